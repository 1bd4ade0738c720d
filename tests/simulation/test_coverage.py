"""Default intervals hold the truth, where that is known in closed form and depends on the word sent."""

import math

import numpy as np
import pytest
from scipy.stats import binom, chisquare

import codedesign as cd
from codedesign.simulation import monte_carlo, sources
from codedesign.simulation.intervals import binomial_rate
from codedesign.simulation.schedule import _batches
from codedesign_solvers.sampling import rows

SURE = {"confidence": 0.9999, "errors": None, "decoders": "ml"}


def holds(rate, value):
    return rate.low <= value <= rate.high


def misses(truth, measure, runs, code, **options):
    results = (cd.simulate(code, seed=seed, workers=1, **{"decoders": "ml", **options}) for seed in range(runs))
    return sum(not holds(getattr(result.points[0], measure), truth) for result in results)


def on_the_z_channel(by_weight, z, length):
    """With upper bounds alone, what is received is a codeword and the likeliest one: every lost 1 is an error."""
    shares = np.array([count / sum(by_weight) for count in by_weight])
    weights = np.arange(len(shares))
    return 1 - shares @ (1 - z) ** weights, shares @ weights * z / length


def rook_placements(side):
    return [math.comb(side, ones) * math.perm(side, ones) for ones in range(side + 1)]


def test_the_large_ranged_array():
    """Words decoded from noise are far lighter than uniform ones, and gave 0.118 here."""
    (point,) = cd.simulate(cd.hypercube_code(128, k=(0, 16)), z=0.0005, decoders="ml", errors=500)
    assert holds(point.word, 0.63) and point.word.high - point.word.low < 0.08


@pytest.mark.parametrize(("side", "method"), [(8, "ranking"), (8, "rows"), (8, "particles"), (60, "rows")])
def test_ranged_arrays_on_the_z_channel(side, method):
    result = cd.simulate(cd.hypercube_code(side, k=(0, 1)), z=0.5 / side, method=method, words=50_000 // side, **SURE)
    word, bit = on_the_z_channel(rook_placements(side), 0.5 / side, side**2)
    assert result.method == method and holds(result.points[0].word, word) and holds(result.points[0].bit, bit)
    assert ("weighted" in repr(result)) == (method != "ranking")


def test_one_long_ranged_constraint():
    result = cd.simulate(cd.kwta_code(5000, (0, 500)), z=0.001, words=1500, **SURE)
    word, bit = on_the_z_channel([math.comb(5000, ones) for ones in range(501)], 0.001, 5000)
    assert holds(result.points[0].word, word) and holds(result.points[0].bit, bit) and result.points[0].message_bit


def test_weights_put_a_poor_guide_right(monkeypatch):
    """The guide leans far towards 0, and the ceiling is far too low."""
    code, build = cd.hypercube_code(4, k=(0, 1)), rows.build_row_guide
    monkeypatch.setattr(rows, "build_row_guide", lambda *given: (guide := build(*given))._replace(odds=guide.odds / 3))
    monkeypatch.setattr(rows, "MAX_SPREAD", 9)
    monkeypatch.setattr(rows, "ROW_HEADROOM", -2.5)
    monkeypatch.setattr(monte_carlo, "code_source", lambda *_: source)
    source = sources.CodeSource(code, "rows", False)
    word, bit = on_the_z_channel(rook_placements(4), 0.9, 16)
    assert source.draw(20_000, np.random.default_rng(0)).words.mean() * 0.9 < 0.97 * bit
    (point,) = cd.simulate(code, z=0.9, words=200_000, **SURE)
    assert holds(point.word, word) and holds(point.bit, bit) and point.bit.high - point.bit.low < 0.04 * bit
    assert misses(bit, "bit", 200, code, z=0.9, errors=None, words=500) <= 16


def test_errors_that_only_rare_words_make():
    """The decoder fails on one word in 2,048, always. Sending each word many times hid that from the interval."""
    code = cd.kwta_code(17, (0, 17))

    def decode(y):
        return (y > 0) & ~(y[:, :11] > 0).all(axis=1, keepdims=True)

    assert misses(2.0**-11, "word", 40, code, bsc=0, decoders=decode, errors=20) <= 4


def test_bit_errors_that_come_in_rare_bursts():
    """One word in 8 has one wrong bit, and one in 1,024 has all 100 wrong."""
    code = cd.kwta_code(100, (0, 100))

    def decode(y):
        words = (y > 0) ^ (y[:, :10] > 0).all(axis=1, keepdims=True)
        words[:, 0] ^= (y[:, :3] < 0).all(axis=1)
        return words

    assert misses((1 / 8 + 100 / 1024) / 100, "bit", 100, code, bsc=0, decoders=decode) <= 5


@pytest.mark.parametrize("errors", [1, 3, 10, 100])
@pytest.mark.parametrize("length", [16, 4096])
def test_stopping_at_a_number_of_errors_keeps_the_coverage(errors, length):
    """Exactly, by following the distribution of the errors through the batches."""
    for truth in np.geomspace(0.002, 0.7, 25):
        running, words, missed = np.ones(1), 0, 0.0
        for batch in _batches(0, None, length, 10**7):
            words += batch.words
            counts = np.convolve(running, binom.pmf(np.arange(batch.words + 1), batch.words, truth))
            ends = [count for count in np.flatnonzero(counts > 1e-9).tolist() if count >= errors]
            missed += sum(
                counts[count] for count in ends if not holds(binomial_rate(count, words, sequential=True), truth)
            )
            if (running := counts[:errors]).sum() < 1e-6:
                break
        assert missed < 0.05


def test_the_words_of_a_class_are_uniform():
    code = cd.hypercube_code(5)
    for source, word_class in zip(sources.class_sources(code, 0), cd.classes(code), strict=True):
        words = source.draw(100 * word_class.size, np.random.default_rng(1)).words
        _, times = np.unique(words @ (1 << np.arange(25)), return_counts=True)
        assert len(times) == word_class.size and chisquare(times).pvalue > 0.001


@pytest.mark.parametrize(("size", "messages", "trials"), [(64, 2, 100), (256, 4, 200), (32, 20, 1000), (64, 100, 6)])
def test_recall_of_pairs(size, messages, trials):
    """A probe fails just if another message has the symbol that is left, and not the other."""
    truth = 1 - (1 - (size - 1) / size**2) ** (messages - 1)
    rates = (cd.simulate_recall(2, size, messages, erased=1, trials=trials, seed=seed) for seed in range(60))
    assert sum(not (holds(rate.error, truth) and holds(rate.cluster_error, truth / 2)) for rate in rates) <= 5
