import math

import numpy as np
import pytest

import codedesign as cd
from tests.oracles import irregular_code, shuffled, wide_code

SUMS = [0, 1, 2, 3, (0, 1), (1, 2), (1, 3), (2, 3), {0, 2}, {0, 3}, "odd", (0, None)]


@pytest.mark.parametrize(
    ("side", "k", "classes"),
    [
        (8, 4, 194),
        (10, 4, 121_790),
        (11, 5, 156_473_848),
        (11, 6, 156_473_848),
    ],
)
def test_regular_arrays(side, k, classes):
    assert cd.count_classes(shuffled(cd.hypercube_code(side, k=k)), axis_swaps=False, method="array") == classes


def test_all_matrices_and_all_graphs():
    assert cd.count_classes(cd.array_code((6, 6), k=(0, 6)), axis_swaps=False) == 251_610
    assert cd.count_classes(cd.array_code((8, 8), k=(0, 8)), axis_swaps=False) == 14_685_630_688
    assert cd.count_classes(cd.design_code(1, 8, 2, (0, 7)), method="burnside") == 12_346


@pytest.mark.parametrize("seed", range(60))
def test_arrays_agree_with_listing(seed):
    random = np.random.default_rng(seed)
    cells = np.arange(16).reshape(4, 4) if seed % 2 else np.arange(18 - seed % 4 * 3).reshape(3, -1)
    across, down = (SUMS[index] for index in random.integers(0, len(SUMS), 2))
    down = across if seed % 4 == 1 else down
    code = cd.ConstraintCode(cells.size, [*((line, across) for line in cells), *((line, down) for line in cells.T)])
    for axis_swaps in False, True:
        expected = len(cd.classes(code, axis_swaps=axis_swaps, method="listing"))
        assert cd.count_classes(shuffled(code, seed), axis_swaps=axis_swaps, method="array") == expected


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("family", [irregular_code, wide_code])
def test_any_code_agrees_with_listing(family, seed):
    code = family(seed, max_length=7)
    expected = len(cd.classes(code, method="listing"))
    assert cd.count_classes(code) == cd.count_classes(code, method="burnside") == expected


@pytest.mark.parametrize("code", [cd.hypercube_code(4), cd.kwta_code(6, (2, 4)), cd.net_code(4, 3)], ids=repr)
def test_complements(code):
    assert (
        cd.count_classes(code, True, method="burnside") == len(cd.classes(code, True)) == cd.count_classes(code, True)
    )


def test_necklaces_too_many_to_list():
    rotations = sum(math.comb(math.gcd(step, 60), math.gcd(step, 60) // 2) for step in range(0, 60, 2))
    assert cd.count_classes(cd.kwta_code(60), group="cyclic:60") == rotations // 60


def test_disjoint_constraints_and_words():
    code = cd.ConstraintCode(4000, [(range(start, start + 20), "even") for start in range(0, 4000, 20)])
    assert cd.count_classes(code) == math.comb(210, 10)
    assert cd.count_classes(["1100", "0011", "1111"]) == 2


def test_a_journal_is_resumed(tmp_path):
    path = tmp_path / "run.jsonl"
    expected = cd.count_classes("hypercube:10x10", journal=path, workers=2)
    path.write_text("".join(path.read_text().splitlines(keepends=True)[:20]))
    assert cd.count_classes("hypercube:10x10", journal=path) == expected


@pytest.mark.slow
def test_the_tallest_array():
    lines = np.arange(1024).reshape(512, 2)
    code = cd.ConstraintCode(1024, [*((line, 1) for line in lines), *((line, 256) for line in lines.T)])
    assert cd.count_classes(code, method="array") == 1


@pytest.mark.slow
def test_transposition_agrees_with_enumeration():
    assert cd.count_classes("hypercube:10x10", method="array") == cd.count_classes(
        "hypercube:10x10", method="enumeration"
    )
