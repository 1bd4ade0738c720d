"""Words to send, noise on the way, and errors at the end."""

import numpy as np

from codedesign_solvers.kernels import kernel


@kernel
def add_gaussian_noise(bits: np.ndarray, sigma: float, random: np.random.Generator, received: np.ndarray) -> None:
    """Send flat bits as ±1, with numpy's own normal deviates: three times as fast when compiled into the loop."""
    for index in range(len(bits)):
        received[index] = 2.0 * bits[index] - 1.0 + sigma * random.standard_normal()


@kernel
def count_wrong_bits(sent: np.ndarray, decoded: np.ndarray) -> np.ndarray:
    """Return the distance of each row from the same row of an array of the same shape. It is at most the length."""
    wrong = np.empty(len(sent), np.int64)
    for row in range(len(sent)):
        bits = 0
        for point in range(sent.shape[1]):
            bits += sent[row, point] != decoded[row, point]
        wrong[row] = bits
    return wrong


@kernel
def shuffle_within_orbit(word: np.ndarray, permutations: np.ndarray, choices: np.ndarray) -> np.ndarray:
    """Return the word once for each row of `choices`, moved by those permutations in turn. Points fit their int32."""
    words, moved = np.empty((len(choices), len(word)), np.uint8), np.empty((2, len(word)), np.uint8)
    for row in range(len(choices)):
        moved[0] = word
        for step in range(choices.shape[1]):
            before, after, permutation = moved[step & 1], moved[1 - (step & 1)], permutations[choices[row, step]]
            for point in range(len(word)):
                after[point] = before[np.uint32(permutation[point])]
        words[row] = moved[choices.shape[1] & 1]
    return words
