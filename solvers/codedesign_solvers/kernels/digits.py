"""Big integers as kernels take them: one a row, in 32-bit digits, the least significant first."""

import numpy as np

from codedesign_solvers.kernels.jit import inline

DIGIT_BITS = 32
DIGIT_MASK = 2**DIGIT_BITS - 1


def digit_count(number: int) -> int:
    return max(1, -(-number.bit_length() // DIGIT_BITS))


def from_integers(numbers: np.ndarray | list[int], width: int) -> np.ndarray:
    """Return rows of `width` digits for numbers that fit."""
    if width <= 2:
        return np.ascontiguousarray(np.array(numbers, "<u8").view("<u4").reshape(-1, 2)[:, :width])
    octets = bytearray().join(int(number).to_bytes(4 * width, "little") for number in numbers)
    return np.frombuffer(octets, "<u4").reshape(-1, width)


def to_integers(rows: np.ndarray) -> np.ndarray:
    """Return the numbers as uint64 where the rows are that narrow, and otherwise as Python integers."""
    if rows.shape[1] == 1:
        return rows[:, 0].astype(np.uint64)
    rows = np.ascontiguousarray(rows, "<u4")
    if rows.shape[1] == 2:
        return rows.view("<u8")[:, 0]
    return np.array(
        [int.from_bytes(row, "little") for row in rows.view(f"V{4 * rows.shape[1]}")[:, 0].tolist()], object
    )


def from_bits(bits: np.ndarray, width: int) -> np.ndarray:
    """Read each row of 0 and 1 as a number, the most significant bit first."""
    padded = np.zeros((len(bits), DIGIT_BITS * width), np.uint8)
    padded[:, padded.shape[1] - bits.shape[1] :] = bits
    return np.packbits(padded).view(">u4").reshape(-1, width)[:, ::-1].astype(np.uint32, order="C")


def to_bits(rows: np.ndarray, count: int) -> np.ndarray:
    """Return the lowest `count` bits of each number, the most significant first."""
    size = DIGIT_BITS * rows.shape[1]
    bits = np.unpackbits(rows[:, ::-1].astype(">u4", order="C").view(np.uint8)).reshape(-1, size)
    return np.ascontiguousarray(bits[:, size - count :])


def less_than(rows: np.ndarray, bound: int) -> np.ndarray:
    """Say of each number whether it is less than `bound`, which must fit the rows."""
    less = np.zeros(len(rows), bool)
    for digits, limit in zip(rows.T, from_integers([bound], rows.shape[1])[0], strict=True):
        less = (digits < limit) | ((digits == limit) & less)
    return less


def uniform_below(bound: int, count: int, random: np.random.Generator) -> np.ndarray:
    """Draw numbers that are exactly uniform on 0 to `bound` - 1."""
    width = digit_count(bound)
    if width <= 2:
        return from_integers(random.integers(bound, size=count, dtype=np.uint64), width)
    rows, missing = np.empty((count, width), np.uint32), np.arange(count)
    while len(missing):
        drawn = random.integers(DIGIT_MASK, size=(len(missing), width), dtype=np.uint32, endpoint=True)
        drawn[:, -1] >>= DIGIT_BITS * width - bound.bit_length()
        rows[missing] = drawn
        missing = missing[~less_than(drawn, bound)]
    return rows


@inline
def add_product(
    sums: np.ndarray, sum_at: int, sum_width: int, terms: np.ndarray, term_at: int, term_width: int, factor: int
) -> None:
    """Add a number times one digit to another number, both within flat arrays. The sum must fit."""
    carry = np.uint64(0)
    for place in range(sum_width):
        at = np.uint64(sum_at + place)
        carry += np.uint64(sums[at])
        if place < term_width:
            carry += np.uint64(terms[np.uint64(term_at + place)]) * np.uint64(factor)
        sums[at] = carry
        carry >>= np.uint64(DIGIT_BITS)


@inline
def take_if_fits(
    rests: np.ndarray, rest_at: int, rest_width: int, terms: np.ndarray, term_at: int, term_width: int
) -> np.int64:
    """Subtract a number from one that is at least as wide, unless it is larger; return 1 if it was subtracted."""
    borrow = np.int64(0)
    for place in range(rest_width):
        borrow += np.int64(rests[np.uint64(rest_at + place)])
        if place < term_width:
            borrow -= np.int64(terms[np.uint64(term_at + place)])
        borrow >>= DIGIT_BITS
    fits, borrow = borrow + 1, np.int64(0)  # multiplying by `fits` leaves no branch to mispredict
    for place in range(rest_width):
        borrow += np.int64(rests[np.uint64(rest_at + place)])
        if place < term_width:
            borrow -= fits * np.int64(terms[np.uint64(term_at + place)])
        rests[np.uint64(rest_at + place)] = borrow
        borrow >>= DIGIT_BITS
    return fits
