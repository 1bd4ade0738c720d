"""Noisy channels. Each sends 1 as +1 and 0 as -1, and gives soft values whose nearest codeword is the most likely."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np

from codedesign.support.arguments import real
from codedesign.support.errors import InvalidInput
from codedesign_solvers.simulation import add_gaussian_noise

NOISE_RANGES = {"sigma": (0, 1e6), "ebn0": (-100, 100), "bsc": (0, 0.5), "z": (0, 1), "erasure": (0, 1)}
GAUSSIAN = ("sigma", "ebn0")


def noise_levels(**given: Any) -> tuple[str, list[float]]:
    """Return the one kind of noise that is not None, and its distinct levels."""
    chosen = {name: levels for name, levels in given.items() if levels is not None}
    if len(chosen) != 1:
        raise InvalidInput(f"give exactly one of {', '.join(given)}")
    ((name, levels),) = chosen.items()
    levels = levels.tolist() if isinstance(levels, np.ndarray) else levels
    levels = list(levels) if isinstance(levels, Iterable) and not isinstance(levels, str) else [levels]
    if not levels:
        raise InvalidInput(f"{name} needs at least one value")
    return name, list(dict.fromkeys(real(name, level, *NOISE_RANGES[name]) for level in levels))


def sigma_for(ebn0: float, rate: float) -> float:
    """Return the noise at which a code of this rate has an Eb/N0, in decibels, of 1 / (2 * rate * sigma²).

    >>> sigma_for(0, rate=0.5)
    1.0
    """
    if not rate > 0:
        raise InvalidInput("a code with one word carries no bits, so it has no Eb/N0; give sigma instead")
    return 10 ** (-ebn0 / 20) / math.sqrt(2 * rate)


def ebn0_for(sigma: float, rate: float) -> float:
    return -20 * math.log10(sigma * math.sqrt(2 * rate))


def transmit(
    words: np.ndarray, channel: str, level: float, random: np.random.Generator, one_weight: bool
) -> np.ndarray:
    """Return float64 received values. `level` is a probability, or sigma on the Gaussian channel.

    On the Z channel a 1 may turn into 0, so a received 1 is certain and must outweigh all the 0s together. If all
    codewords have `one_weight`, any value ranks them alike, and the networks do best with +1.
    """
    if channel in GAUSSIAN:
        received = np.empty(words.shape)
        add_gaussian_noise(words.ravel(), level, random, received.ravel())
        return received
    hit = random.random(words.shape) < level
    if channel == "z":
        return np.array([-1.0, 1.0 if one_weight else words.shape[1]]).take(words > hit)
    return np.array([-1.0, 1.0, 1.0, -1.0] if channel == "bsc" else [-1.0, 1.0, 0.0, 0.0]).take(words + hit + hit)
