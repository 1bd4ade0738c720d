"""Rare errors and further channels, against rates that are known exactly."""

import itertools
import json

import numpy as np
import pytest
from scipy import integrate, stats

import codedesign as cd

UNEVEN = ["0000000", "1110000", "0011110", "1101101", "0000011", "1111111"]
"""Words of different weights, with no two alike in their rivals."""


def exact_rate(words, chances):
    """Return 1 - Σ max p(y|c) / M over all outputs y, as a sum of positive terms."""
    words, chances = cd.Codebook.from_words(words)[:], np.array(chances)
    outputs = np.array(list(itertools.product(range(chances.shape[1]), repeat=words.shape[1])))
    likelihoods = np.sort(chances[words[None], outputs[:, None]].prod(axis=2), axis=1)
    return likelihoods[:, :-1].sum() / len(words)


def orthogonal_rate(size, sigma):
    def wrong(x):
        return stats.norm.pdf(x) * -np.expm1((size - 1) * stats.norm.logcdf(x + 2 / sigma))

    return integrate.quad(wrong, -1 / sigma - 10, 10, epsabs=0, points=[-1 / sigma])[0]


def discrete_cases(p):
    return [
        ({"bsc": p}, [[1 - p, p], [p, 1 - p]]),
        ({"z": p}, [[1, 0], [p, 1 - p]]),
        ({"erasure": p}, [[1 - p, 0, p], [0, 1 - p, p]]),
        ({"one_to_zero": p, "zero_to_one": p / 7}, [[1 - p / 7, p / 7], [p, 1 - p]]),
        ({"zero_to_one": p}, [[1 - p, p], [0, 1]]),
    ]


def word_rate(code, **options):
    return cd.simulate(code, **{"decoders": "ml", "workers": 1, **options}).points[0].word


@pytest.mark.parametrize("code", [UNEVEN, cd.kwta_code(5, 2), cd.kwta_code(6, {0, 3, 6})], ids=["list", "even", "set"])
@pytest.mark.parametrize(("p", "rare"), [(1e-4, True), (0.2, False)])
def test_discrete_channels_give_the_exact_rate(code, p, rare):
    words = code if isinstance(code, list) else cd.codewords(code)
    for noise, chances in discrete_cases(p):
        rate = word_rate(code, **noise, rare=rare, errors=1000, words=100_000, confidence=0.9999)
        assert rate.low < exact_rate(words, chances) < rate.high, noise


@pytest.mark.parametrize("runs", [100, pytest.param(2000, marks=pytest.mark.slow)])
def test_the_intervals_cover_the_truth(runs):
    for code, noise, truth in (
        (cd.kwta_code(16, 1), {"sigma": 0.2}, orthogonal_rate(16, 0.2)),
        (UNEVEN, {"bsc": 1e-6}, exact_rate(UNEVEN, discrete_cases(1e-6)[0][1])),
    ):
        rates = [word_rate(code, **noise, rare=True, errors=30, confidence=0.9, seed=seed) for seed in range(runs)]
        assert sum(rate.low < truth < rate.high for rate in rates) >= stats.binom.ppf(0.01, runs, 0.9)
        errors, expected = sum(rate.errors for rate in rates), truth * sum(rate.trials for rate in rates)
        assert abs(errors - expected) < 4 * expected**0.5


def test_the_net_at_one_in_a_trillion_meets_the_union_bound():
    (point,) = cd.simulate("net:7:4", sigma=0.38, rare=True)
    bound = cd.union_bound("net:7:4", 0.38)
    assert point.word.low < bound.word[0] < point.word.high < 1e-12 and point.bit.low < bound.bit[0] < point.bit.high
    assert 0.85 * point.word.value < point.word.low and point.word.high < 1.15 * point.word.value
    assert point.draws < 10**5 and point.message_bit is None


def test_a_few_words_with_a_near_rival_are_not_missed():
    words = cd.hamming_code()[:]
    words = np.vstack([words, words[1234] ^ (np.arange(15) == 0)])
    rate = word_rate(words, sigma=0.15, rare=True, confidence=0.999)
    assert rate.low < 2 / 2049 * stats.norm.sf(1 / 0.15) < rate.high


def test_it_agrees_with_plain_simulation():
    rare = cd.simulate("hypercube:4x4", sigma=[0.52, 0.9], rare=True, errors=2000, by_class=True, confidence=0.999)
    plain = cd.simulate("hypercube:4x4", sigma=[0.52, 0.9], decoders="ml", errors=400, by_class=True, confidence=0.999)
    assert [bool(point.draws) for point in rare] == [True] * 3 + [False] * 3
    for ours, theirs in zip(rare, plain, strict=True):
        assert ours.word.low < theirs.word.high and theirs.word.low < ours.word.high
        assert ours.bit.low < theirs.bit.high and theirs.bit.low < ours.bit.high


def test_it_resumes_and_is_written_and_drawn():
    options = {"code": "hypercube:4x4", "ebn0": [4, 14], "rare": True, "errors": 50}
    result = cd.simulate(**options, journal="run.jsonl", workers=2)
    assert result == cd.simulate(**options, workers=1) == cd.simulate(**options, journal="run.jsonl")
    with pytest.raises(cd.InvalidInput, match="jsonl"):
        cd.simulate(**{**options, "rare": False}, decoders="ml", journal="run.jsonl")
    rows = json.loads(json.dumps(result.document()))["points"]
    assert rows[0]["draws"] is None and rows[1]["words"] > 1e6 * rows[1]["draws"] and "importance" in repr(result)
    assert cd.plot_error_curves(result).axes[0].get_ylim()[0] < 1e-9


def test_refusals():
    for code, options, error, message in (
        ("hypercube:4x4", {"decoders": "hopfield"}, cd.InvalidInput, "unreliable"),
        ("hypercube:4x4", {"decoders": lambda y: y > 0}, cd.InvalidInput, "unreliable"),
        ("hypercube:4x4", {"sigma": None, "channel": lambda words, random: words}, cd.InvalidInput, "likelihoods"),
        ("hypercube:4x4", {"sigma": 0.01}, cd.InvalidInput, "below 1e-250"),
        ("hypercube:8x8x8", {}, cd.TooLarge, "too large"),
    ):
        with pytest.raises(error, match=message):
            cd.simulate(code, **{"sigma": 0.3, "rare": True, **options})
    assert (
        word_rate(["01"], sigma=0.3, rare=True, words=9).errors == word_rate(UNEVEN, bsc=0, rare=True, words=9).errors
    )


def bright(words, random, noise):
    return 100 + 450 * (2 * words + random.normal(0, noise, words.shape)).clip(0)


def test_own_channels():
    def flips(words, random):
        return words ^ (random.random(words.shape) < 0.1)

    def erases(words, random):
        return (2 * words - 1) * (random.random(words.shape) > 0.3)

    for channel, chances in (flips, discrete_cases(0.1)[0][1]), (erases, discrete_cases(0.3)[2][1]):
        rate = word_rate(UNEVEN, channel=channel, errors=2000, confidence=0.999)
        assert rate.low < exact_rate(UNEVEN, chances) < rate.high
    result = cd.simulate(["0", "1"], channel=bright, noise=[0.5, 1], levels=(100, 1000), errors=2000, confidence=0.999)
    assert all(point.word.low < stats.norm.sf(1 / point.noise) < point.word.high for point in result)
    assert result.document()["channel_settings"] == {"function": "bright", "levels": [100, 1000]}
    assert cd.plot_error_curves(result).axes[0].get_xlabel() == "Noise"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"channel": bright, "noise": 0.5}, "levels"),
        ({"channel": bright}, r"bright\(words, random\)"),
        ({"channel": bright, "noise": 0.5, "levels": (100, 1000), "journal": "run.jsonl"}, "settings"),
        ({"channel": bright, "sigma": 0.5}, "exactly one"),
        ({"channel": lambda words, random: words[1:]}, "returned"),
        ({"channel": lambda words, random: words[:, 1:]}, "needs 7"),
        ({"channel": lambda words, random: words * np.nan}, "nan"),
        ({"channel": "bsc"}, "function"),
        ({"noise": 0.5}, "own channel"),
        ({"one_to_zero": 0.6, "zero_to_one": 0.4}, "less than 1"),
        ({"bsc": 0.1, "zero_to_one": 0.1}, "exactly one"),
    ],
)
def test_bad_channels(options, message):
    with pytest.raises(cd.InvalidInput, match=message):
        cd.simulate(UNEVEN, **options)


def test_a_journal_knows_the_second_rate():
    cd.simulate(UNEVEN, one_to_zero=0.1, zero_to_one=0.04, journal="run.jsonl")
    with pytest.raises(cd.InvalidInput, match="jsonl"):
        cd.simulate(UNEVEN, one_to_zero=0.1, zero_to_one=0.05, journal="run.jsonl")
