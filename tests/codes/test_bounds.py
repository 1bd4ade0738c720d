import math

import numpy as np
import pytest
from scipy.optimize import linprog

import codedesign as cd

TABLE = [
    (n, d, w) for n in range(6, 73) for d in range(4, 19, 2) for w in range(n // 2 + 1) if cd.known_record(n, d, w)
]


@pytest.mark.parametrize(("cell", "size"), [((7, 4, 3), 7), ((12, 4, 6), 132), ((24, 8, 8), 759), ((91, 18, 10), 91)])
def test_steiner_systems_meet_both_bounds(cell, size):
    assert cd.johnson_bound(*cell) == cd.delsarte_bound(*cell) == size


def test_no_bound_is_below_a_known_code():
    assert len(TABLE) == 1274
    for cell in TABLE:
        assert cd.known_record(*cell).lower <= min(cd.johnson_bound(*cell), cd.delsarte_bound(*cell))


def test_johnson_lies_between_the_best_triple_packing_and_schoenheims_bound():
    for n in range(7, 60):
        schoenheim = n * ((n - 1) // 2) // 3
        assert schoenheim - (n % 6 == 5) <= cd.johnson_bound(n, 4, 3) <= schoenheim


@pytest.mark.parametrize(("n", "d", "w"), [cell for cell in TABLE if cell[0] <= 28][::20])
def test_delsarte_matches_floating_point_on_hahn_polynomials(n, d, w):
    def hahn(k, i):
        terms = (math.comb(k, j) * math.comb(n + 1 - k, j) * math.comb(i, j) for j in range(k + 1))
        return sum((-1) ** j * term / (math.comb(w, j) * math.comb(n - w, j)) for j, term in enumerate(terms))

    steps = range(d // 2, w + 1)
    solved = linprog(-np.ones(len(steps)), [[-hahn(k, i) for i in steps] for k in range(1, w + 1)], np.ones(w))
    assert cd.delsarte_bound(n, d, w) == math.floor((1 - solved.fun) * (1 + 1e-11))


@pytest.mark.parametrize("bound", [cd.johnson_bound, cd.delsarte_bound])
def test_edges(bound):
    assert bound(9, 2, 4) == 126
    assert bound(9, 10, 4) == bound(9, 2, 0) == bound(9, 2, 9) == 1
    assert bound(np.int64(20), 5, 13) == bound(20, 6, 7)
    with pytest.raises(cd.TooLarge):
        bound(10**6, 4, 1000)
    with pytest.raises(cd.InvalidInput, match="weight"):
        bound(5, 2, 6)


def test_records_are_credited_and_cover_complements():
    assert cd.known_record(24, 7, 16)[:2] == (759, 759)
    assert "Brouwer" in cd.known_record(24, 8, 8).source
    assert cd.known_record(16, 4, 7) == (841, None, "Iskandar arXiv:2611.24958 (2026-11-10)")
    assert cd.known_record(49, 8, 21) is None
