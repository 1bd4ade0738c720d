"""Seeded symmetric codes, and linear codes whose distances are published."""

import numpy as np

import codedesign as cd


def symmetric_code(seed):
    """Return a small array, or the cyclic shifts of a few constraints, often with ranges."""
    random = np.random.default_rng(seed)

    def bounds(size):
        low = int(random.integers(1, size))
        return low, low + int(random.random() < 0.4)

    if seed % 3 == 0:
        rows, columns = random.integers(2, 4, 2)
        return cd.array_code((rows, columns), per_axis=[bounds(columns), bounds(rows)])
    length, stride = int(random.choice([6, 8, 10])), int(random.integers(1, 3))
    blocks = [random.choice(length, random.integers(2, 6), replace=False) for _ in range(random.integers(1, 3))]
    based = [(block, bounds(len(block))) for block in blocks]
    shifts = range(0, length, stride)
    return cd.ConstraintCode(length, [((block + shift) % length, k) for block, k in based for shift in shifts])


def cyclic_wide_code(seed):
    """Return the shifts of a constraint with weights, a set or a residue, perhaps with a prescribed shift."""
    random = np.random.default_rng(seed)
    length, size = int(random.choice([6, 8, 9, 10])), int(random.integers(3, 6))
    block, weights = random.choice(length, size, replace=False), random.choice([1, 1, 2, -1], size).tolist()
    k = [{0, 2}, cd.modulo(3, 1), (1, 2), "even", {0, 1, 3}][seed % 5]
    rows = [(dict(zip(((block + shift) % length).tolist(), weights, strict=True)), k) for shift in range(0, length, 2)]
    rows += [(range(length), length // 2)] * (seed % 3 == 0)
    rows += [({point, -point % length}, {0, 2}) for point in range(1, (length + 1) // 2) if seed % 4 == 0]
    return cd.ConstraintCode(length, rows)


def checked_by(matrix, parity=0):
    return cd.ConstraintCode(len(matrix[0]), [(np.flatnonzero(row), cd.modulo(2, parity)) for row in matrix])


def bch(degree, designed):
    """Return the narrow-sense binary BCH code of length 2^degree - 1."""
    polynomial, powers = {4: 0x13, 5: 0x25, 6: 0x43, 7: 0x89, 8: 0x11D}[degree], [1]
    for _ in range(2**degree - 2):
        powers.append(powers[-1] << 1 ^ polynomial * (powers[-1] >> degree - 1))
    roots = np.array(powers)[np.arange(1, designed, 2)[:, None] * np.arange(len(powers)) % len(powers)]
    return checked_by([row >> bit & 1 for row in roots for bit in range(degree)])


def quadratic_residue(prime):
    """Return the extended quadratic residue code, which is its own dual, for a prime that is 7 modulo 8."""
    squares = np.isin(np.arange(prime), np.arange(1, prime) ** 2 % prime)
    return checked_by([[*np.roll(squares, shift), 1] for shift in range(prime)])


def tanner():
    """Return Tanner's (155, 64, 20) LDPC code."""
    shifts = [[5**row * 2**column % 31 for column in range(5)] for row in range(3)]
    return checked_by(np.block([[np.roll(np.eye(31, dtype=int), shift, 1) for shift in row] for row in shifts]))


def gallager(length, seed=0):
    """Return a random LDPC code with three checks a point and six points a check."""
    random = np.random.default_rng(seed)
    checks = np.vstack([random.permutation(length).reshape(-1, 6) for _ in range(3)])
    return cd.ConstraintCode(length, [(points, "even") for points in checks])
