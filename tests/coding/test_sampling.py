import math
import pickle

import numpy as np
import pytest
from scipy.stats import chi2, chisquare

import codedesign as cd
from codedesign.coding import sampling
from codedesign.coding.sampling import sampler_of
from codedesign_solvers.core import UNLIMITED
from codedesign_solvers.ranking import SingleRanking
from codedesign_solvers.sampling import SAMPLERS, RankSampler
from tests.oracles import brute_force, shuffled, wide_code


def assert_uniform(words, code, size):
    distinct, times = np.unique(words, axis=0, return_counts=True)
    assert len(distinct) == size and code.contains(distinct).all()
    assert chisquare(times).pvalue > 0.001


@pytest.mark.parametrize(
    ("code", "size"),
    [
        (shuffled(cd.hypercube_code(5)), 2040),
        (cd.net_code(5, classes=3), 130),
        (cd.ConstraintCode(7, [([0, 2, 4], 1), ([1, 3, 5], (0, 2))]), 42),
    ],
    ids=repr,
)
def test_chi_square(code, size):
    assert_uniform(cd.sample(code, 25 * size, seed=1), code, size)


def test_every_first_and_last_row_of_a_large_array_is_equally_likely():
    words = cd.sample(cd.hypercube_code(12), 20_000, seed=1)
    assert_uniform(words[:, :12], cd.kwta_code(12), 924)
    assert_uniform(words[:, -12:], cd.kwta_code(12), 924)


def test_one_long_constraint_is_sampled_by_shuffling():
    code = cd.kwta_code(7, k=(1, 4))
    assert_uniform(
        RankSampler(SingleRanking(code.constraints[0])).draw(3000, np.random.default_rng(1), UNLIMITED).words, code, 98
    )
    assert (cd.sample(cd.kwta_code(20_000), 300, seed=1).sum(axis=1) == 10_000).all()


def test_a_codebook_and_its_repeats():
    book = cd.Codebook.from_words(["0011", "0011", "0101", "1100"])
    assert_uniform(cd.sample(book, 600, seed=1), cd.kwta_code(4), 3)


def lines(shape, rows, columns):
    cells = np.arange(shape[0] * shape[1]).reshape(shape)
    return cd.ConstraintCode(cells.size, [*zip(cells, rows, strict=True), *zip(cells.T, columns, strict=True)])


@pytest.mark.parametrize("method", SAMPLERS.engines)
@pytest.mark.parametrize(
    "code",
    [
        shuffled(cd.hypercube_code(4)),
        cd.hypercube_code(3, k=(0, 1)),
        cd.array_code((2, 6), per_axis=[(2, 3), (1, 2)]),
        cd.array_code((3, 4), per_axis=[2, (0, 2)]),
        lines((4, 4), [0, (1, 3), 4, (2, 4)], [(0, 4), 2, (1, 2), 3]),
        cd.ConstraintCode(
            9, [([p + shift for p in c.points], (0, 1)) for shift in (0, 5) for c in cd.hypercube_code(2).constraints]
        ),
        shuffled(cd.net_code(5, classes=3)),
    ],
    ids=repr,
)
def test_every_method_is_uniform(code, method):
    if method == "rows" and code.length == 25:
        with pytest.raises(cd.InvalidInput, match="two-dimensional arrays"):
            cd.Sampler(code, method=method)
        return
    size, sampler = cd.count(code), sampler_of(code, method, UNLIMITED, exact=False)
    words, weights = sampler.draw(15 * size, np.random.default_rng(1), UNLIMITED)
    assert sampler.method == method and (weights is None) == (method in ("ranking", "rejection"))
    assert_uniform(words if weights is None else words.repeat(weights.astype(int), axis=0), code, size)


@pytest.mark.parametrize("method", ["auto", "particles", "rejection"])
def test_codes_with_any_constraints_are_uniform(method):
    """One chi-square over many codes, whose statistics and degrees of freedom add up."""
    statistic = freedom = 0
    for seed in range(40):
        code = wide_code(seed, 8)
        if not len(expected := brute_force(code)):
            with pytest.raises(cd.InvalidInput if method == "auto" else (cd.InvalidInput, cd.TooLarge)):
                cd.sample(code, 1, method=method)
            continue
        sampler = sampler_of(code, method, UNLIMITED, exact=False)
        words, weights = sampler.draw(12 * len(expected) + 20, np.random.default_rng(seed), UNLIMITED)
        distinct, places = np.unique(words, axis=0, return_inverse=True)
        assert np.array_equal(distinct, expected)
        statistic, freedom = statistic + chisquare(np.bincount(places, weights)).statistic, freedom + len(expected) - 1
    assert chi2.sf(statistic, freedom) > 0.001


def test_weights_too_large_to_number_are_sampled_exactly():
    weights = np.random.default_rng(0).integers(2**50, size=100)
    code = cd.ConstraintCode(100, [(dict(enumerate(weights.tolist())), (None, int(weights.sum()) // 2))])
    sampler = cd.Sampler(code, method="rejection")
    assert sampler.exact and code.contains(sampler.sample(100, seed=1)).all()


def test_a_code_may_be_a_string_and_words_may_be_strings_or_an_array():
    assert cd.net_code(5, 3).contains(cd.sample("net:5:3", 5)).all()
    for words in ["0011", "0101"], np.array([[0, 0, 1, 1], [0, 1, 0, 1]]):
        assert_uniform(cd.sample(words, 100, seed=1), cd.kwta_code(4), 2)


@pytest.mark.parametrize(("side", "k"), [(40, 1), (40, 39), (40, (0, 1)), (14, 7), (10, (3, 6))])
def test_the_weights_of_rows_add_up_to_the_size(side, k):
    code = cd.hypercube_code(side, k=k)
    ((source, _),) = sampler_of(code, "rows", UNLIMITED, exact=False)._parts
    logs = np.concatenate([source._propose(1000, np.random.default_rng(seed), UNLIMITED)[1] for seed in range(4)])
    assert np.exp(logs - math.log(cd.count(code))).mean() == pytest.approx(1, abs=0.02)


def test_the_method_is_named(caplog):
    with caplog.at_level("INFO", "codedesign"):
        sampler = cd.Sampler(cd.hypercube_code(40), approximate=True)
    assert sampler.method == "rows" and "sampling by rows" in caplog.text and "by rows" in repr(sampler)
    assert not cd.sample(cd.hypercube_code(4), 1, method="particles").exact
    for code, method in (cd.kwta_code(4), "pool"), (cd.Codebook.from_words(["01"]), "rows"):
        with pytest.raises(cd.InvalidInput, match="ranking"):
            cd.sample(code, 1, method=method)


def test_approximation_is_asked_for_and_labelled():
    code = cd.ConstraintCode(579, cd.hypercube_code(24).constraints)
    with pytest.raises(cd.TooLarge, match="approximate=True"):
        cd.sample(code, 1)
    words = cd.sample(code, 20, seed=1, approximate=True)
    assert code.contains(words).all() and 0 < words[:, 576:].mean() < 1
    assert not words.exact and not pickle.loads(pickle.dumps(words[:2])).exact and "approximately" in repr(words)
    assert type(words * 2.0) is np.ndarray
    assert cd.sample(cd.hypercube_code(6), 3, approximate=True).exact


def test_a_short_listing_comes_before_particles():
    assert cd.Sampler(cd.net_code(9, classes=5, k=3), approximate=True).exact


def test_seeds_repeat():
    sampler = cd.Sampler(cd.hypercube_code(10))
    words = sampler.sample(np.int64(5), seed=3)
    assert sampler.exact and (words == cd.sample(sampler.code, 5, seed=np.random.default_rng(3))).all()
    assert (words == pickle.loads(pickle.dumps(sampler)).sample(5, 3)).all() and (words != sampler.sample(5, 4)).any()
    assert sampler.sample(0).shape == (0, 100)


@pytest.mark.parametrize("approximate", [False, True])
def test_bad_input(approximate):
    with pytest.raises(cd.InvalidInput, match="no words"):
        cd.sample(cd.net_code(4, classes=5), 1, approximate=approximate)
    with pytest.raises(cd.InvalidInput, match="count must be"):
        cd.sample(cd.kwta_code(4), -1, approximate=approximate)
    with pytest.raises(cd.TooLarge, match="in batches"):
        cd.sample(cd.kwta_code(4), sampling.MAX_CELLS, approximate=approximate)


@pytest.mark.slow
def test_a_net_too_large_to_list_is_sampled_exactly():
    sampler = cd.Sampler(code := cd.net_code(9, classes=3))
    assert sampler.exact and code.contains(sampler.sample(50, seed=1)).all()
