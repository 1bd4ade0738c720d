"""Brute force and seeded awkward codes, sharing nothing with the engines."""

import numpy as np

import codedesign as cd


def brute_force(code):
    """Return every codeword in lexicographic order, by trying all words."""
    words = (np.arange(2**code.length)[:, None] >> np.arange(code.length)[::-1] & 1).astype(np.uint8)
    for constraint in code.constraints:
        sums = words[:, list(constraint.points)] @ np.array(constraint.weights, np.int64)
        words = words[np.isin(sums, [value for value in np.unique(sums).tolist() if value in constraint.sums])]
    return words


def brute_distance(words):
    """Return the least distance between two rows, or None if there are not two."""
    return min((int((words[:row] != words[row]).sum(axis=1).min()) for row in range(1, len(words))), default=None)


def irregular_code(seed, max_length=12):
    """Return a small code that may have ranges, slack, repeats, free points, one word or none."""
    random = np.random.default_rng(seed)
    length = int(random.integers(1, max_length + 1))
    planted = random.integers(0, 2, length)
    ranged_share = random.choice([0, 0.3, 1])
    constraints = []
    for _ in range(random.integers(0, length + 2)):
        points = random.choice(length, random.integers(1, min(length, 7) + 1), replace=False)
        k = planted[points].sum() if random.random() < 0.95 else random.integers(0, len(points) + 2)
        if random.random() < ranged_share:
            k = (max(0, k - random.integers(0, 2)), k + random.integers(0, 3))
        constraints += [(points, k)] * (2 if random.random() < 0.1 else 1)
    return cd.ConstraintCode(length, constraints)


def wide_constraints(seed, max_length=12):
    """Return a length and `(weights, k, test of a sum)` of every kind. Most seeds leave at least one word."""
    random = np.random.default_rng([seed, 14])
    length = int(random.integers(2, max_length + 1))
    planted, constraints = random.integers(0, 2, length), []
    kinds = random.choice(7, random.integers(1, 4))
    scales = random.choice(6, random.integers(1, 3), p=[0.35, 0.2, 0.25, 0.1, 0.05, 0.05])
    for _ in range(random.integers(1, length // 2 + 3)):
        points = random.choice(length, random.integers(1, min(length, 8) + 1), replace=False)
        low, high = [(1, 1), (1, 4), (-3, 3), (-2, -2), (-900, 900), (-(2**56), 2**56)][random.choice(scales)]
        weights = random.integers(low, high + 1, len(points))
        at = int(weights @ planted[points]) + int(random.random() < 0.04)
        other, step = int(weights @ random.integers(0, 2, len(points))), int(random.integers(2, 6))
        ends, listed = (min(at, other), max(at, other)), {at, other, at + step}
        k, test = [
            (at, at.__eq__),
            (ends, range(ends[0], ends[1] + 1).__contains__),
            ((at, None), at.__le__),
            ((None, at), at.__ge__),
            (listed, listed.__contains__),
            (cd.modulo(step, at), lambda total, at=at, step=step: (total - at) % step == 0),
            (cd.modulo(2, at), lambda total, at=at: (total - at) % 2 == 0),
        ][random.choice(kinds)]
        constraints.append((dict(zip(points.tolist(), weights.tolist(), strict=True)), k, test))
    if random.random() < 0.2:  # some points that are all equal
        tied = np.flatnonzero(planted == planted[0])[:3].tolist()
        constraints.append((dict.fromkeys(tied, 1), {0, len(tied)}, {0, len(tied)}.__contains__))
    return length, constraints


def wide_code(seed, max_length=12):
    """Return a small code with weights, open ranges, sets, residues or parities."""
    length, constraints = wide_constraints(seed, max_length)
    return cd.ConstraintCode(length, [(weights, k) for weights, k, _ in constraints])


def shuffled(code, seed=0):
    """Return the code with its points and its constraints in another order."""
    random = np.random.default_rng(seed)
    moved = code.permuted(random.permutation(code.length)).constraints
    return cd.ConstraintCode(code.length, [moved[index] for index in random.permutation(len(moved))])
