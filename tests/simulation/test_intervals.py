import numpy as np
import pytest

from codedesign.simulation.intervals import Sums, binomial_rate, clustered_rate


def bit_rate(wrong_bits, words, width=36):
    wrong_bits = np.array(wrong_bits, int)
    return clustered_rate(Sums.of(np.pad(wrong_bits, (0, words - len(wrong_bits))), np.full(words, width)))


@pytest.mark.parametrize(
    ("errors", "trials", "ends"), [(5, 20, (0.0866, 0.4910)), (0, 10, (0, 0.3085)), (10, 10, (0.6915, 1))]
)
def test_clopper_pearson_values(errors, trials, ends):
    assert binomial_rate(errors, trials)[2:] == pytest.approx(ends, abs=1e-4)


def test_bits_that_all_fail_together_count_as_one():
    assert bit_rate([36] * 7, 1000)[2:] == pytest.approx(binomial_rate(7, 1000)[2:])
    assert bit_rate([], 1000).high == pytest.approx(binomial_rate(0, 1000).high)
    assert bit_rate([1] * 7, 1000, width=1) == binomial_rate(7, 1000)


@pytest.mark.parametrize("word_error_rate", [0.002, 0.02, 0.6])
def test_intervals_for_clustered_bits_cover_and_binomial_ones_do_not(word_error_rate):
    sizes, shares = np.array([4, 6, 8, 14]), np.array([0.6, 0.25, 0.1, 0.05])
    truth = word_error_rate * (sizes @ shares) / 36
    runs = np.random.default_rng(0).multinomial(2000, [*(word_error_rate * shares), 1 - word_error_rate], 1500)[:, :4]
    clustered = [bit_rate(sizes.repeat(run), 2000) for run in runs]
    naive = [binomial_rate(run @ sizes, 2000 * 36) for run in runs]
    covered, naively = (np.mean([rate.low <= truth <= rate.high for rate in rates]) for rates in (clustered, naive))
    assert covered > 0.935 and naively < 0.8
