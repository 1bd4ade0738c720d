import pickle

import numpy as np
import pytest
from scipy.stats import chisquare

import codedesign as cd
from codedesign.coding import numbering, sampling
from codedesign_solvers.core import UNLIMITED
from codedesign_solvers.ranking import SingleRanking
from codedesign_solvers.sampling import ParticleSampler, RejectionSampler, relaxed
from tests.oracles import shuffled


def assert_uniform(words, code, size):
    distinct, times = np.unique(words, axis=0, return_counts=True)
    assert len(distinct) == size and code.contains(distinct).all()
    assert chisquare(times).pvalue > 0.001


def drawn_from(source, count):
    random, words = np.random.default_rng(1), []
    while len(words) < count:
        words.extend(source.draw(count - len(words), random))
    return np.array(words)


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
    assert_uniform(drawn_from(SingleRanking(code.constraints[0]), 3000), code, 98)
    assert (cd.sample(cd.kwta_code(20_000), 300, seed=1).sum(axis=1) == 10_000).all()


def test_a_codebook_and_its_repeats():
    book = cd.Codebook.from_words(["0011", "0011", "0101", "1100"])
    assert_uniform(cd.sample(book, 600, seed=1), cd.kwta_code(4), 3)


def test_rejection_is_uniform():
    code = shuffled(cd.net_code(5, classes=3))
    wider = numbering.number_system(relaxed(code.system), UNLIMITED)
    assert wider.size == 2040
    assert_uniform(drawn_from(RejectionSampler(code.system, wider, UNLIMITED), 4000), code, 130)


def test_particles_are_nearly_uniform():
    code = cd.net_code(5, classes=3)
    assert_uniform(drawn_from(ParticleSampler(code.system, UNLIMITED), 2500), code, 130)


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
