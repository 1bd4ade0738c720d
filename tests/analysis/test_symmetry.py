import math
import signal
import subprocess
import sys
from itertools import permutations

import numpy as np
import pytest
from sympy.combinatorics import Permutation, PermutationGroup

import codedesign as cd
from codedesign_solvers.backends import worker
from codedesign_solvers.groups import IncidenceGraph
from tests.oracles import irregular_code, shuffled
from tests.reference import build, rows_with


def generated_order(generators):
    identity = Permutation(generators.shape[1] - 1)
    return PermutationGroup([identity, *map(Permutation, generators.tolist())]).order()


def keeps(code, permutation):
    return {
        (tuple(sorted(permutation[p] for p in points)), low, high) for points, low, high in code.constraints
    } == set(code.constraints)


@pytest.mark.parametrize("row", rows_with("group_order"))
def test_reference_group_orders(row):
    code = shuffled(build(row))
    group = cd.automorphisms(code)
    assert group.order == row["group_order"]
    assert all(keeps(code, generator) for generator in group.generators.tolist())


@pytest.mark.parametrize("seed", range(40))
def test_group_against_all_permutations(seed):
    code = irregular_code(seed, max_length=6)
    group = cd.automorphisms(code)
    assert group.order == sum(keeps(code, permutation) for permutation in permutations(range(code.length)))
    assert generated_order(group.generators) == group.order
    assert all(keeps(code, generator) for generator in group.generators.tolist())


@pytest.mark.parametrize("seed", range(20))
def test_colours_split_twins(seed):
    code = irregular_code(seed, max_length=6)
    colours = np.random.default_rng(seed).integers(0, 2, code.length)
    order, generators = IncidenceGraph(code.system).symmetry(colours)
    kept = [p for p in permutations(range(code.length)) if (colours[list(p)] == colours).all() and keeps(code, p)]
    assert order == len(kept) == generated_order(generators)
    assert set(map(tuple, generators.tolist())) <= set(kept)


@pytest.mark.parametrize(
    ("shape", "per_axis"),
    [((4, 4), [2, 1]), ((3, 1, 3), [1, 1, 1]), ((2, 3, 2), [1, 1, 1]), ((2, 2, 2), [1, 1, (0, 1)]), ((1, 1), [1, 0])],
)
def test_the_closed_form_for_arrays_agrees_with_bliss(shape, per_axis):
    code = shuffled(cd.array_code(shape, per_axis=per_axis))
    group = cd.automorphisms(code)
    assert group.order == IncidenceGraph(code.system).order() == generated_order(group.generators)
    assert all(keeps(code, generator) for generator in group.generators.tolist())


def test_keeping_the_axes():
    assert cd.automorphisms(shuffled(cd.hypercube_code(4, 3)), axis_swaps=False).order == 24**3
    assert cd.automorphisms(cd.net_code(7, 4), axis_swaps=False).order == 49 * 6  # translations and dilations
    with pytest.raises(cd.InvalidInput, match="only arrays and nets"):
        cd.automorphisms(cd.ConstraintCode(3, [([0, 1], 1), ([1, 2], 1)]), axis_swaps=False)


def test_huge_groups():
    assert cd.automorphisms(cd.kwta_code(5000)).order == math.factorial(5000)
    assert "about 4.229e16325" in repr(cd.automorphisms(cd.kwta_code(5000)))
    assert cd.automorphisms(cd.hypercube_code(100)).order == 2 * math.factorial(100) ** 2
    overlapping = cd.ConstraintCode(3000, [(range(2000), 5), (range(1000, 3000), 5)])
    assert cd.automorphisms(overlapping).order == 2 * math.factorial(1000) ** 3
    assert cd.equivalent(overlapping, shuffled(overlapping))


@pytest.mark.slow
def test_an_order_with_more_digits_than_python_reads():
    code = cd.ConstraintCode(640, [([point], 1) for point in range(320)])
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(640)
    try:
        assert cd.automorphisms(code).order == math.factorial(320) ** 2
    finally:
        sys.set_int_max_str_digits(limit)


def test_a_time_limit_stops_bliss():
    assert cd.automorphisms(cd.net_code(23, 3), seconds=60).order == 23**2 * 22 * 6
    with pytest.raises(cd.OutOfTime):
        cd.automorphisms(cd.ConstraintCode(40_000, [([p, p + 1], 1) for p in range(0, 40_000, 2)]), seconds=1)


@pytest.mark.parametrize("seed", range(40))
def test_equivalence_carries_the_permutation(seed):
    code = irregular_code(seed)
    other = shuffled(code, seed)
    assert set(code.permuted(cd.equivalent(code, other).permutation).constraints) == set(other.constraints)


def test_inequivalent_codes():
    path = [([0, 1], 1), ([1, 2], 1), ([2, 3], (0, 1))]
    moved_bound = [([0, 1], 1), ([1, 2], (0, 1)), ([2, 3], 1)]
    assert not cd.equivalent(cd.ConstraintCode(4, path), cd.ConstraintCode(4, moved_bound))
    assert not cd.equivalent(cd.ConstraintCode(4, path), cd.ConstraintCode(5, path))
    assert not cd.equivalent(cd.kwta_code(6, 2), cd.kwta_code(6, 3))
    assert cd.equivalent(cd.net_code(7, 4), cd.net_code(7, [0, 1, 2, 4])).permutation is None
    assert cd.equivalent(cd.ConstraintCode(4, path), cd.ConstraintCode(4, path * 2))


def test_codebooks_are_compared_by_their_words():
    fano = np.array([np.roll([1, 1, 0, 1, 0, 0, 0], shift) for shift in range(7)])
    book, other = cd.Codebook.from_words(fano), cd.Codebook.from_words(fano[:, [3, 1, 0, 2, 6, 5, 4]])
    assert cd.automorphisms(book).order == 168
    moved = np.empty_like(fano)
    moved[:, cd.equivalent(book, other).permutation] = fano
    assert all(word in other for word in moved)
    with pytest.raises(cd.InvalidInput, match="two codes or two codebooks"):
        cd.equivalent(book, cd.kwta_code(7))


def test_igraph_stays_whole_for_its_other_users():
    script = (
        "import sys, codedesign as cd\n"
        "assert cd.automorphisms(cd.ConstraintCode(3, [([0, 1], 1), ([1, 2], 1)])).order == 2\n"
        "import igraph\n"
        "assert igraph.split_join_distance([0, 0, 1], [0, 1, 1]) == (1, 1)\n"
        "assert igraph.drawing.matplotlib.graph.mpl is sys.modules['matplotlib']\n"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_calls_with_a_time_limit_share_one_process():
    code = cd.net_code(23, 4)
    assert cd.automorphisms(code, seconds=60).order == cd.automorphisms(code).order
    kept = [each.process.pid for each in worker._idle]
    cd.automorphisms(code, seconds=60)
    assert kept and [each.process.pid for each in worker._idle] == kept
    worker._idle[-1].process.kill(), worker._idle[-1].process.wait()
    assert cd.automorphisms(code, seconds=60).order == cd.automorphisms(code).order


def test_a_long_chain_has_an_order_though_its_generators_do_not_fit():
    """Neighbouring constraints share a pair of twins, and the chain can be turned round."""
    chain = cd.ConstraintCode(40_000, [(range(first, first + 4), 2) for first in range(0, 39_997, 2)])
    group = cd.automorphisms(chain)
    assert group.order == 2**20_001
    with pytest.raises(cd.TooLarge, match="generators"):
        _ = group.generators


@pytest.mark.skipif(sys.platform == "win32", reason="needs an interval timer")
def test_ctrl_c_inside_bliss_is_a_keyboard_interrupt():
    pairs = cd.ConstraintCode(20_000, [([point, point + 1], 1) for point in range(0, 20_000, 2)])
    graph, previous = IncidenceGraph(pairs.system), signal.signal(signal.SIGPROF, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        signal.setitimer(signal.ITIMER_PROF, 0.15)
        graph.order()
    signal.signal(signal.SIGPROF, previous)
