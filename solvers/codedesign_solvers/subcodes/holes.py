"""Words that come too near only a few words of a constant-weight code. A word is one limb, and distances are even."""

import numpy as np

from codedesign_solvers.kernels import kernel, popcount, random_below, trailing_zeros

_BLOCK = 128


@kernel
def count_conflicts(words: np.ndarray, code: np.ndarray, distance: int, most: int, conflicts: np.ndarray) -> int:
    """Count the words of the code that are too near each word, or estimate that once it is over `most`.

    Return the nominal nanoseconds. No count exceeds the size of the code.
    """
    cost = 0
    for row in range(len(words)):
        word, count, seen = words[row], 0, 0
        while seen < len(code) and count <= most:
            stop = min(seen + _BLOCK, len(code))
            for other in range(np.uint64(seen), np.uint64(stop)):
                count += popcount(code[other] ^ word) < distance
            seen = stop
        conflicts[row] = count * len(code) // max(seen, 1)
        cost += 10 + seen // 3
    return cost


@kernel
def walk_to_holes(
    code: np.ndarray,
    length: int,
    distance: int,
    starts: np.ndarray,
    visited: np.ndarray,
    conflicts: np.ndarray,
    state: np.ndarray,
) -> int:
    """Walk from each start in turn, by the swap of a 1 and a 0 that leaves fewest conflicts and undoes no recent one.

    Fill in the words visited and their conflicts, and return the nominal nanoseconds. A swap changes a distance by 2
    at most. So it brings a conflict only with a word at just the distance that differs at both points, and ends one
    only with a word 2 nearer that agrees at both. `changes` sums those, and is at most the size of the code.
    """
    points = ~np.uint64(0) << np.uint64(64 - length)
    near, free_from = np.empty(len(code) + 1, np.uint64), np.zeros(64, np.int64)
    changes = np.zeros((64, 64), np.int32)
    word, cost, steps_each = starts[0], 0, len(visited) // len(starts) + 1
    for step in range(len(visited)):
        if step % steps_each == 0:
            word = starts[step // steps_each]
        count = inside = 0
        for other in range(len(code)):
            near[count] = code[other] ^ word
            count += popcount(near[count]) <= distance
        for index in range(count):
            apart = popcount(near[index])
            inside += apart < distance
            if apart >= distance - 2:
                places, change = (near[index], 1) if apart == distance else (points & ~near[index], -1)
                ones = places & word
                while ones:
                    one, zeros = trailing_zeros(ones), places & ~word
                    ones &= ones - np.uint64(1)
                    while zeros:
                        changes[one, trailing_zeros(zeros)] += change
                        zeros &= zeros - np.uint64(1)
        visited[step], conflicts[step] = word, inside
        least, ties, leaving, entering, ones = len(code) + 1, 0, 0, 0, word
        while ones:
            one, zeros = trailing_zeros(ones), points & ~word
            ones &= ones - np.uint64(1)
            while zeros:
                zero = trailing_zeros(zeros)
                zeros &= zeros - np.uint64(1)
                change, changes[one, zero] = changes[one, zero], 0  # type: ignore[assignment]
                if change <= least and max(free_from[one], free_from[zero]) <= step:
                    least, ties = change, ties + 1 if change == least else 1
                    if random_below(state, ties) == 0:
                        leaving, entering = one, zero
        word ^= (np.uint64(1) << np.uint64(leaving)) ^ (np.uint64(1) << np.uint64(entering))
        free_from[leaving] = free_from[entering] = step + 2 + random_below(state, 3)
        cost += length * length + len(code) + count * distance * distance // 3
    return cost
