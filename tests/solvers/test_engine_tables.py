"""Every engine of every table, against brute force, closed forms and the other engines."""

import logging
import math
from collections import Counter

import numpy as np
import pytest

import codedesign as cd
from codedesign.analysis.counting import recount
from codedesign_solvers.classes import CLASSIFIERS
from codedesign_solvers.core import UNLIMITED, Engine, EngineTable, require
from codedesign_solvers.counting import COUNTERS, layers
from codedesign_solvers.distance import DISTANCE_SEARCHES
from codedesign_solvers.listing import LISTERS
from codedesign_solvers.ranking import RANKERS
from tests.oracles import brute_distance, brute_force, irregular_code, shuffled, wide_code

STRUCTURED = [
    cd.kwta_code(9, (2, 5)),
    cd.hypercube_code(4),
    cd.array_code((3, 4), k=(1, 2)),
    cd.array_code((2, 2, 4)),
    cd.array_code((2, 3, 3), k=(0, 1)),
    cd.array_code((2, 2, 3), k=1),
    cd.net_code(4, 3),
    cd.net_code(3, 3, k=(1, 2)),
]
WIDE = [
    cd.kwta_code(9, {1, 2, 7}),
    cd.hypercube_code(4, k="even"),
    cd.array_code((3, 5), k="odd"),
    cd.array_code((2, 3, 2), k="even"),
    cd.net_code(4, 4, k={0, 2}),
    cd.net_code(4, 3, k="1mod3"),
    cd.ConstraintCode(12, [({p: p + 1 for p in range(12)}, 30), (range(12), 5)]),
    cd.ConstraintCode(12, [*cd.array_code((3, 4), k="even").constraints, ([0, 5, 10], {0, 3}), (range(12), (0, 8))]),
    cd.ConstraintCode(14, [(range(first, first + 6), "odd") for first in (0, 4, 8)]),
]


@pytest.fixture(scope="module")
def cases():
    codes = [*map(shuffled, STRUCTURED), *(irregular_code(seed, 10) for seed in range(120))]
    return [(code, brute_force(code)) for code in codes]


@pytest.fixture(scope="module")
def all_cases(cases):
    codes = [*map(shuffled, WIDE), *(wide_code(seed, 10) for seed in range(120))]
    return cases[:70] + [(code, brute_force(code)) for code in codes]


def answers(ask, cases):
    """Return the answer for each case that the engine takes, beside the case's words."""
    found = []
    for code, words in cases:
        try:
            found.append((ask(code), code, words))
        except cd.InvalidInput as error:
            assert isinstance(error, cd.TooLarge) or "does not apply" in str(error) or not len(words)
    assert sum(len(words) > 2 for _, _, words in found) >= 2
    return found


@pytest.mark.parametrize("method", ["auto", *COUNTERS.engines])
def test_counting(method, all_cases):
    for size, code, words in answers(
        lambda code: cd.count(code, method=method), all_cases[:: 9 if method == "sat" else 1]
    ):
        assert size == len(words), code.constraints


@pytest.mark.parametrize("method", ["auto", *COUNTERS.engines])
def test_weight_distribution(method, all_cases):
    for found, code, words in answers(
        lambda code: cd.weight_distribution(code, method=method), all_cases[:: 9 if method == "sat" else 1]
    ):
        assert found == np.bincount(words.sum(axis=1, dtype=int), minlength=code.length + 1).tolist(), code.constraints


@pytest.mark.parametrize("method", ["auto", *LISTERS.engines])
def test_listing(method, all_cases):
    for book, code, words in answers(
        lambda code: cd.codewords(code, method=method), all_cases[:: 3 if method == "sat" else 1]
    ):
        assert np.array_equal(book, words), code.constraints


@pytest.mark.parametrize("method", RANKERS.engines)
def test_ranking(method, all_cases):
    for encoder, code, words in answers(lambda code: cd.Encoder(code, method=method), all_cases):
        numbered = encoder.unrank(range(encoder.size))
        assert np.array_equal(np.unique(numbered, axis=0), words) and encoder.rank(numbered) == [*range(len(words))]
        assert np.array_equal(numbered, cd.Encoder(code).unrank(range(len(words))))


@pytest.mark.parametrize("method", DISTANCE_SEARCHES.engines)
def test_distance(method, cases):
    proves = method != "quotients"
    few = [case for case in cases if len(case[1]) > 1][: 60 if proves else 8]
    few += [(code, brute_force(code)) for code in WIDE[1:4]]
    for found, code, words in answers(
        lambda c: cd.minimum_distance(c, method=method, seconds=60 if proves else 0.05), few
    ):
        assert found.lower <= brute_distance(words) <= (found.upper or code.length)
        assert found.exact or not proves


@pytest.mark.parametrize("method", CLASSIFIERS.engines)
def test_classes(method, cases):
    def classes(code):
        return cd.classes(code, method=method, group=cd.automorphisms(code) if method == "subgroup" else None)

    for found, code, words in answers(classes, cases):
        generators, unseen, sizes = cd.automorphisms(code).generators, set(map(bytes, words)), Counter()
        for each in found:
            orbit = [bytes(each.representative)]
            unseen.remove(orbit[0])
            for word in orbit:
                images = {bytes(np.frombuffer(word, np.uint8)[generator]) for generator in generators} & unseen
                unseen -= images
                orbit += images
            sizes[each.size == len(orbit)] += 1
        assert not unseen and not sizes[False]


def planted(seed, length, constraints, slack):
    random = np.random.default_rng(seed)
    word = random.integers(0, 2, length)
    lines = [random.choice(length, random.integers(4, 10), replace=False) for _ in range(constraints)]
    return cd.ConstraintCode(
        length, [(line, (word[line].sum(), word[line].sum() + slack * (i % 2))) for i, line in enumerate(lines)]
    )


@pytest.mark.parametrize("seed", range(6))
def test_counters_agree_past_the_reach_of_brute_force(seed):
    code = planted(seed, 34, 14 + 4 * (seed % 2), slack=seed % 2)
    methods = ["diagram", "backtracking", "cover", *(() if seed % 2 else ("join", "lattice"))]
    assert {cd.count(code, method=method) for method in methods} == {cd.count(code)}


@pytest.mark.parametrize("side", [126, 128, 180, 182, 254, 256, 360, 362, 638])
def test_long_cubes_where_small_integers_end(side):
    """Each layer is one of two diagonals, and half of the layers take each."""
    assert cd.count(cd.array_code((2, 2, side))) == math.comb(side, side // 2)


@pytest.mark.parametrize("side", [128, pytest.param(638, marks=pytest.mark.slow)])
def test_long_cubes_by_layers(side):
    assert cd.count(cd.array_code((2, 2, side)), method="layers") == math.comb(side, side // 2)


def test_a_layers_needs_keep_distinct_colours_at_the_greatest_side():
    needs = np.array([[0, 1, 2**15, 2**16, 2**16], [2**16, 1, 2**15, 2**16, 0]], np.int32)
    assert layers._colours(needs, 2**16).tolist() == [low * (2**16 + 1) + high for low, high in needs.T.tolist()]


@pytest.mark.parametrize(
    ("code", "size"),
    [
        (lambda: cd.array_code((2, 66)), math.comb(66, 33)),
        (lambda: cd.array_code((2, 68)), math.comb(68, 34)),
        (lambda: cd.array_code((2, 1000)), math.comb(1000, 500)),
        (lambda: cd.array_code((3, 255), per_axis=[85, 1]), math.factorial(255) // math.factorial(85) ** 3),
        (lambda: cd.hypercube_code(256, k=1), math.factorial(256)),
        (lambda: cd.hypercube_code(64, k=63), math.factorial(64)),
        (lambda: cd.hypercube_code(65, k=(0, 1)), sum(math.comb(65, r) ** 2 * math.factorial(r) for r in range(66))),
        (lambda: cd.array_code((2, 2**15), per_axis=[1, (0, 1)]), 2**15 * (2**15 - 1)),
        (lambda: cd.array_code((2, 2, 300), per_axis=[(0, 1), (0, 1), (0, 1)]), None),
        (lambda: cd.hypercube_code(2, 12), 2),
        (lambda: cd.kwta_code(2**18, 3), math.comb(2**18, 3)),
    ],
    ids=range(11),
)
def test_closed_forms_at_the_edges(code, size):
    assert cd.count(code()) == (size or cd.count(code(), method="diagram"))


@pytest.mark.parametrize("ones", [127, 128, 255, 256, 2**15])
def test_a_diagrams_fields_hold_their_counts(ones):
    """Two nested constraints that each leave two points at 0."""
    code = cd.ConstraintCode(ones + 7, [(range(ones + 2), ones), (range(ones + 7), ones + 3)])
    assert cd.count(code, method="diagram") == math.comb(ones + 2, 2) * math.comb(5, 3)


@pytest.mark.parametrize("length", [63, 64, 65, 127, 128, 129, 255, 256])
@pytest.mark.parametrize("method", ["diagram", "lattice", "backtracking", "cover"])
def test_listing_at_the_ends_of_limbs(length, method):
    """Three of any five neighbours: the words have period 5."""
    code = cd.ConstraintCode(length, [(range(first, first + 5), 3) for first in range(length - 4)])
    expected = [np.resize(word, length) for word in brute_force(cd.kwta_code(5, 3))]
    assert np.array_equal(cd.codewords(code, method=method), expected)


@pytest.mark.parametrize("constraints", [50, 62, 68, 69])
def test_a_lattice_with_huge_vectors_keeps_its_words(constraints):
    """The last two points are twins, which gives one short vector beside the huge ones."""
    random = np.random.default_rng(constraints)
    word, rows = np.append(random.integers(0, 2, 69), [0, 1]), random.random((constraints, 70)) < 0.5
    lines = [np.flatnonzero(np.append(row, row[-1])) for row in rows]
    code = cd.ConstraintCode(71, [(line, word[line].sum()) for line in lines])
    assert np.array_equal(cd.codewords(code, method="lattice"), [word, word[[*range(69), 70, 69]]])
    assert cd.count(cd.ConstraintCode(71, [(line, word[line].sum() + 1) for line in lines])) == 0


@pytest.mark.parametrize(
    "code", [cd.net_code(7, 4), cd.hypercube_code(6), cd.array_code((2, 2, 40)), cd.kwta_code(99)], ids=repr
)
def test_a_recount_uses_another_engine(code, caplog):
    with caplog.at_level(logging.INFO, "codedesign"):
        size = cd.count(code)
    first = next(line for line in caplog.messages if line.startswith("counting")).split()[2].rstrip(",")
    again, second = recount(code)
    assert again == size and first in COUNTERS.engines and second not in (first, "")


def test_the_chooser_takes_the_cheapest_and_says_why(caplog):
    def gives_up(problem, budget):
        raise cd.TooLarge("it is too wide")

    def costing(cost):
        return lambda problem, budget: require(cost, budget) or cost

    table = EngineTable(
        "guessing",
        Engine("hopeful", "anything", costing(9e9)),
        Engine("narrow", "narrow things", gives_up, cost=lambda problem: 1),
        Engine("unfit", "nothing", costing(0), applies=lambda problem: False),
        Engine("steady", "anything", costing(5e9), cost=lambda problem: 5e9),
    )
    with caplog.at_level(logging.INFO, "codedesign"):
        assert table.choose(None, UNLIMITED) == ("steady", 5e9)
    assert "hopeful needs over 9 s; narrow gave up, since it is too wide" in caplog.text
    assert table.choose(None, UNLIMITED, "hopeful") == table.choose(None, UNLIMITED, without=["steady"])
    with pytest.raises(cd.TooLarge, match="too wide"):
        table.choose(None, UNLIMITED, at_most=1e9)
    with pytest.raises(cd.InvalidInput, match="it takes nothing"):
        table.choose(None, UNLIMITED, "unfit")
    with pytest.raises(cd.InvalidInput, match="auto, hopeful, narrow"):
        table.choose(None, UNLIMITED, "other")
