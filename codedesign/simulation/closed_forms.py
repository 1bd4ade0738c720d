"""Error rates that need no simulation: the union bound, no coding at all, and Hamming's (15, 11) code."""

import functools
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from codedesign.codes.accepted import require_words
from codedesign.codes.codebook import Codebook
from codedesign.simulation.channels import noise_levels

HAMMING_RATE = 11 / 15


class ErrorRates(NamedTuple):
    """Word and code-bit error rates, with an entry for each noise level."""

    word: np.ndarray
    bit: np.ndarray


def q_function(x: Any) -> np.ndarray:
    """Return the probability that a standard normal variable exceeds x."""
    from scipy.special import ndtr

    return ndtr(-np.asarray(x, float))


def union_bound(
    code: Any,
    sigma: Any = None,
    *,
    bsc: Any = None,
    z: Any = None,
    erasure: Any = None,
    seconds: float | None = 60,
) -> ErrorRates:
    """Return upper bounds on the error rates of maximum likelihood, from the distance distribution of a `code`.

    Give levels of one kind of noise, as for `simulate`: `sigma`, `bsc`, `z` or `erasure`. `seconds` limits the time.

    >>> from codedesign import hypercube_code
    >>> union_bound(hypercube_code(2), sigma=[1.0]).word.round(5).tolist()  # two words, so exactly Q(2 / sigma)
    [0.02275]
    """
    from codedesign.analysis.classes import distance_distribution

    channel, levels = noise_levels(sigma=sigma, bsc=bsc, z=z, erasure=erasure)
    return distribution_bound(distance_distribution(require_words(code), seconds=seconds), channel, np.array(levels))


def distribution_bound(distribution: Sequence[Any], channel: str, levels: np.ndarray) -> ErrorRates:
    """Add up, over the other codewords, the chance that each looks at least as likely as the one that was sent."""
    from scipy.special import bdtrc, log_ndtr, xlogy

    distances = np.array([distance for distance, words in enumerate(distribution) if distance and words], int)
    # In logarithms, since a long code has more neighbours than a float can hold.
    log_words = [math.log(distribution[d].numerator) - math.log(distribution[d].denominator) for d in distances]
    level = levels[:, None]
    with np.errstate(divide="ignore", over="ignore"):
        if channel == "sigma":
            log_chances = log_ndtr(-np.sqrt(distances) / level)
        elif channel == "bsc":
            tails, chernoff = (
                bdtrc((distances - 1) // 2, distances, level),
                xlogy(distances / 2, 4 * level * (1 - level)),
            )
            log_chances = np.where(tails > 0, np.log(tails), chernoff)
        else:  # all the differences are erased; on the Z channel, Bhattacharyya's bound
            log_chances = xlogy(distances / (2 if channel == "z" else 1), level)
        terms = np.exp(log_chances + log_words)
        return ErrorRates(terms.sum(axis=1).clip(max=1), (terms @ distances / (len(distribution) - 1)).clip(max=1))


def uncoded_rates(channel: str, levels: np.ndarray, bits: float) -> ErrorRates:
    """Return the exact rates for a word of `bits` random bits sent as they are. An erased bit is guessed."""
    with np.errstate(divide="ignore"):
        bit = q_function(1 / levels) if channel == "sigma" else levels if channel == "bsc" else levels / 2
    return ErrorRates(-np.expm1(bits * np.log1p(-bit)), bit)


@functools.cache
def hamming_code() -> Codebook:
    """Return the 2,048 words of Hamming's (15, 11) code.

    >>> hamming_code()
    <Codebook: 2,048 words of length 15>
    """
    words = np.arange(2**15)[:, None] >> np.arange(15)[::-1] & 1
    return Codebook.from_words(words[np.bitwise_xor.reduce(words * np.arange(1, 16), axis=1) == 0])


def hamming_rates(flip: np.ndarray) -> ErrorRates:
    """Return the exact rates of Hamming's (15, 11) code with hard decisions, each wrong with probability `flip`.

    The code is perfect, so the decoder adds a codeword exactly when the noise is within one bit of it.
    """
    weights, words = np.unique(hamming_code().weights[1:], return_counts=True)
    wrong, right = flip[:, None], 1 - flip[:, None]

    def pattern(ones: np.ndarray) -> np.ndarray:
        return wrong**ones * right ** np.abs(15 - ones)

    chances = words * (pattern(weights) + weights * pattern(weights - 1) + (15 - weights) * pattern(weights + 1))
    return ErrorRates(chances.sum(axis=1), chances @ weights / 15)
