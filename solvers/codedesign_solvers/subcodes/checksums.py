"""Subcodes cut out by a checksum, which beat orbits where the distance asked for is little above the code's own.

Each point gets a label modulo m. If no difference of two close words has labels that sum to 0, the words with any one
checksum keep the distance, and some checksum has at least 1/m of them. Labels that miss a few differences still help.
"""

from collections.abc import Callable, Generator

import numpy as np

from codedesign_solvers.core import Work, unpack
from codedesign_solvers.kernels import kernel, new_stream, random_below
from codedesign_solvers.subcodes.incumbent import Incumbent
from codedesign_solvers.subcodes.tuning import (
    CENTRES,
    COMPARED_LIMBS,
    MAX_DIFFERENCES,
    MAX_MODULUS,
    MODULI_TRIED,
    STEPS_A_MODULUS,
)


def by_checksums(
    words: np.ndarray,
    distance: int,
    incumbent: Incumbent,
    adopt: Callable[[np.ndarray, str], Work],
    random: np.random.Generator,
) -> Work:
    """Try moduli that would give about the best size or more, ever more seldom while that brings nothing."""
    length, count = incumbent.best.length, len(words)
    differences = yield from close_differences(words, length, distance, random)
    record, failures = 0.0, 0
    while differences is not None:
        highest = min(1.1 * count / incumbent.size, MAX_MODULUS)
        promise, labels, modulus = yield from best_labels(differences, highest, random)
        failures += 1
        yield 100 * failures**2
        if count * promise > max(record, 0.7 * incumbent.size):
            record, failures = count * promise, 0
            yield count * length / 2e6
            origin = f"the commonest checksum modulo {modulus} with the labels {labels.tolist()}"
            yield from adopt(commonest_checksum(words, labels, modulus), origin)


def close_differences(
    words: np.ndarray, length: int, distance: int, random: np.random.Generator
) -> Generator[float, None, np.ndarray | None]:
    """Return the differences between some words and those too near them, a column each, or None for too many."""
    found, count = [np.zeros((0, length), np.int8)], 0
    for row in random.integers(len(words), size=min(CENTRES, 1 + COMPARED_LIMBS // words.size)):
        apart = np.bitwise_count(words ^ words[row]).sum(axis=1, dtype=np.int32)
        near = words[(apart > 0) & (apart < distance)]
        if len(near) > MAX_DIFFERENCES // 20:
            return None
        found.append(unpack(near, length).astype(np.int8) - unpack(words[[row]], length).astype(np.int8))
        yield 0.03 + words.size / 500_000
        if (count := count + len(near)) > MAX_DIFFERENCES:
            break
    signed = np.concatenate(found)
    signed *= np.take_along_axis(signed, np.abs(signed).argmax(axis=1)[:, None], axis=1)
    return np.unique(signed.view(f"V{length}")).view(np.int8).reshape(-1, length).T.copy() if count else None


def best_labels(
    differences: np.ndarray, highest: float, random: np.random.Generator
) -> Generator[float, None, tuple[float, np.ndarray, int]]:
    """Try moduli up to about `highest`. Return a guess at the share of the words kept, the labels and the modulus."""
    length, count = differences.shape
    points, columns = np.nonzero(differences)
    by_point = np.searchsorted(points, np.arange(length + 1)), columns.copy(), differences[points, columns]
    best = 0.0, np.zeros(length, np.int64), 2
    for _ in range(MODULI_TRIED):
        centre = best[2] * random.uniform(0.7, 1.02) if best[0] else highest * random.uniform(0.4, 1)
        labels, modulus = np.zeros(length, np.int64), max(2, round(centre))
        moves = STEPS_A_MODULUS // (modulus + 2 * len(columns) // length)
        missed = _relabel(*by_point, count, labels, modulus, moves, new_stream(random))
        share = 1 / modulus / (1 + 8 * missed * modulus / count)
        if share > best[0]:
            best = share, labels, modulus
        yield 4 if missed else 1
    return best


def commonest_checksum(words: np.ndarray, labels: np.ndarray, modulus: int) -> np.ndarray:
    """Return the words that have it."""
    octets, sums = words.astype(">u8").view(np.uint8), np.zeros(len(words), np.int32)
    bits = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1)
    for octet, eight in enumerate(np.pad(labels, (0, -len(labels) % 8)).reshape(-1, 8)):
        sums += (bits @ eight).astype(np.int32)[octets[:, octet]]
    sums %= modulus
    return words[sums == np.bincount(sums).argmax()]


@kernel
def _relabel(
    starts: np.ndarray,
    columns: np.ndarray,
    signs: np.ndarray,
    missed: int,
    best: np.ndarray,
    modulus: int,
    moves: int,
    state: np.ndarray,
) -> int:
    """Give random points the label that misses fewest, with noise. Labels start at 0, where all are `missed`.

    Each sum stays reduced modulo `modulus`, and each count is at most the number of differences.
    """
    labels, sums, misses = np.zeros(len(best), np.int64), np.zeros(missed, np.int64), np.empty(modulus, np.int64)
    fewest, noise = missed, 8 + random_below(state, 24)
    for _ in range(moves):
        point = random_below(state, len(labels))
        for change in range(modulus):
            misses[change] = 0
        for entry in range(starts[point], starts[point + 1]):
            total = sums[columns[entry]]
            misses[total if signs[entry] < 0 or total == 0 else modulus - total] += 1
        chosen, least = 0, 2**62
        for change in range(modulus):
            score = 16 * misses[change] + random_below(state, noise) if misses[change] <= misses[0] + 2 else least
            if score < least:
                chosen, least = change, score
        for entry in range(starts[point], starts[point + 1] if chosen else 0):
            total = sums[columns[entry]] + (chosen if signs[entry] > 0 else modulus - chosen)
            sums[columns[entry]] = total - modulus if total >= modulus else total
        labels[point] = (labels[point] + chosen) % modulus
        missed += misses[chosen] - misses[0]
        if missed < fewest:
            fewest = missed
            for point in range(len(labels)):
                best[point] = labels[point]
            if not missed:
                break
    return fewest
