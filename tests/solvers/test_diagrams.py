"""The layered graph and the array graph, against brute force, published counts and each other."""

import math
import signal

import numpy as np
import pytest

import codedesign as cd
from codedesign_solvers.core import UNLIMITED, Budget, pack, unpack
from codedesign_solvers.counting import count_array
from codedesign_solvers.diagrams import LayeredGraph, count_layered, find_plane_array, walking
from codedesign_solvers.kernels import digit_count, from_integers, to_integers, uniform_below
from codedesign_solvers.ranking import SingleRanking, listed
from codedesign_solvers.ranking.arrays import ArrayRanking
from codedesign_solvers.ranking.layered import LayeredRanking
from codedesign_solvers.structure import merged
from tests import reference
from tests.oracles import brute_force, irregular_code, shuffled

STATES = 2**24


def array_of(code):
    return find_plane_array(merged(code.system))


def uneven_array(seed, longest):
    """Return an array with other bounds on every line."""
    random = np.random.default_rng(seed)
    cells = np.arange(math.prod(shape := random.integers(2, longest + 1, 2))).reshape(shape)
    planted, slack = random.integers(0, 2, cells.size), random.integers(1, 4)
    bounds = random.integers(0, slack, (sum(shape), 2)) * [-1, 1] + (random.random((sum(shape), 1)) < 0.03)
    lines = zip([*cells, *cells.T], bounds, strict=True)
    return cd.ConstraintCode(cells.size, [(line, tuple(np.maximum(0, planted[line].sum() + k))) for line, k in lines])


@pytest.mark.parametrize("suffix_limbs", [0, 4, 2**17])
def test_layered_graph_counts_and_walks_as_brute_force_does(suffix_limbs, monkeypatch):
    monkeypatch.setattr(walking, "SUFFIX_LIMBS", suffix_limbs)
    for seed in range(150):
        code = irregular_code(seed)
        expected, graph = brute_force(code), LayeredGraph(code.system, STATES)
        words = [word for batch in walking.walk(graph, 5) for word in unpack(batch, code.length).tolist()]
        assert words == sorted(expected.tolist(), key=lambda word: [word[point] for point in graph.order])
        assert count_layered(code.system, STATES) == len(expected)


def test_walk_of_words_longer_than_a_limb():
    code = shuffled(cd.hypercube_code(5, dims=3, k=1))
    words = np.concatenate(list(walking.walk(LayeredGraph(code.system, STATES))))
    assert len(np.unique(words, axis=0)) == len(words) == 161_280
    assert code.contains(unpack(words, code.length)).all()


def test_components_free_points_and_chains_are_cheap():
    assert cd.count(cd.net_code(31, classes=1)) == math.comb(31, 15) ** 31
    assert cd.count(cd.ConstraintCode(5000, [(range(1000), 500)])) == math.comb(1000, 500) << 4000
    chain = shuffled(cd.ConstraintCode(2000, [([point, point + 1], (0, 1)) for point in range(1999)]))
    fibonacci = 1, 2
    for _ in range(2000):
        fibonacci = fibonacci[1], sum(fibonacci)
    assert count_layered(chain.system, 20_000) == fibonacci[0]


def test_states_of_several_limbs():
    code = cd.ConstraintCode(22, [([left, right], (0, 1)) for left in range(10) for right in range(10, 22)])
    assert count_layered(code.system, STATES) == 2**10 + 2**12 - 1


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs an interval timer")
def test_an_interrupt_arrives_as_itself():
    system, array = cd.net_code(9, classes=4).system, array_of(cd.hypercube_code(20))
    count_array(array_of(cd.hypercube_code(4)), STATES), LayeredGraph(cd.hypercube_code(4).system, STATES)  # compile
    earlier = signal.signal(signal.SIGPROF, signal.default_int_handler)
    try:
        for job in [lambda: LayeredGraph(system, STATES), lambda: count_array(array, 2**28)] * 4:
            with pytest.raises(KeyboardInterrupt):
                signal.setitimer(signal.ITIMER_PROF, 0.02)
                job()
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, earlier)


def test_limits_are_kept():
    with pytest.raises(cd.TooLarge):
        count_layered(cd.net_code(9, classes=4).system, 1000)
    with pytest.raises(cd.TooLarge):
        count_array(array_of(cd.hypercube_code(40)), STATES)
    with pytest.raises(cd.OutOfTime):
        LayeredGraph(cd.hypercube_code(6).system, STATES, Budget(0))
    with pytest.raises(cd.OutOfTime):
        count_array(array_of(cd.hypercube_code(6)), STATES, Budget(0))


@pytest.mark.parametrize("row", reference.rows_with("size", lambda row: row.get("dims") == 2))
def test_reference_arrays(row):
    array = array_of(shuffled(reference.build(row)))
    assert count_array(array, STATES) == ArrayRanking(array, STATES).size == row["size"]


@pytest.mark.parametrize(
    "code",
    [
        cd.hypercube_code(7, k=(0, 3)),
        cd.hypercube_code(6, k=(2, 4)),
        cd.hypercube_code(9, k=2),
        cd.array_code((4, 40)),
        cd.array_code((3, 60), per_axis=[20, 1]),
        cd.array_code((5, 7), per_axis=[(2, 4), 2]),
        cd.array_code((7, 5), per_axis=[2, (2, 4)]),
        cd.array_code((5, 6)),
    ],
    ids=repr,
)
def test_array_and_layered_counts_agree(code):
    array = array_of(shuffled(code))
    assert count_array(array, STATES) == ArrayRanking(array, STATES).size == count_layered(code.system, STATES)


def test_arrays_with_other_bounds_on_every_line():
    for seed in range(120):
        code = uneven_array(seed, 6)
        if not code.system.contradictory:
            assert count_array(array_of(code), STATES) == count_layered(code.system, STATES)


def test_array_ranking_accepts_just_the_solutions():
    for seed in range(60):
        code = uneven_array(seed, 4)
        if code.system.contradictory:
            continue
        ranking, words = ArrayRanking(array_of(code), STATES), brute_force(cd.ConstraintCode(code.length, []))
        ranks, valid = ranking.rank(words := np.ascontiguousarray(words))
        assert (valid == code.contains(words)).all()
        assert sorted(ranks[valid, 0]) == list(range(ranking.size))
        assert (ranking.unrank(ranks[valid]) == words[valid]).all()


def test_permutation_matrices_past_many_digits():
    assert count_array(array_of(cd.hypercube_code(100, k=1)), STATES) == math.factorial(100)


@pytest.mark.parametrize("k", [0, 1, 40, 89, (0, 30), (20, 50), (60, 90)])
def test_single_constraint_ranks_as_its_graph_does(k):
    code = cd.kwta_code(90, k)
    single, layered = SingleRanking(code.constraints[0]), LayeredRanking(LayeredGraph(code.system, STATES))
    ends = from_integers([0, single.size - 1], digit_count(single.size))
    ranks = np.concatenate([ends, uniform_below(single.size, 30, np.random.default_rng(1))])
    words = single.unrank(ranks)
    assert single.size == layered.size and (words == layered.unrank(ranks)).all()
    assert (single.rank(words)[0] == ranks).all() and (layered.rank(words)[0] == ranks).all()


def test_large_uniform_numbers_cover_their_range_evenly():
    bound = 5 << 94
    numbers = to_integers(uniform_below(bound, 20_000, np.random.default_rng(1)))
    assert np.bincount((numbers >> 94).astype(int)) == pytest.approx([4000] * 5, rel=0.06)


def test_sorting_in_place(monkeypatch):
    monkeypatch.setattr(listed, "SORTED_AT_ONCE", 200)
    monkeypatch.setattr(listed, "PARTITIONED_AT_ONCE", 700)
    words = np.random.default_rng(1).integers(0, 2, (5000, 128), dtype=np.uint8)
    words[:, :60] = 1
    packed = listed.gather_sorted(np.array_split(pack(words), 17), 128, UNLIMITED)
    assert unpack(packed, 128).tolist() == sorted(words.tolist())
