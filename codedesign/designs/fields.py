"""Finite fields as plain integer tables."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np


class Field(NamedTuple):
    """The tables of GF(order), numbered as galois numbers it: by coefficients modulo the Conway polynomial."""

    add: np.ndarray
    multiply: np.ndarray
    powers: np.ndarray
    """The non-zero elements, as successive powers of a primitive one."""


def prime_power(number: int) -> tuple[int, int] | None:
    """Return the prime and the exponent, if the (small) number is a power of a prime.

    >>> prime_power(81), prime_power(12)
    ((3, 4), None)
    """
    factors = prime_factors(number)
    return (factors[0], len(factors)) if len(set(factors)) == 1 else None


def prime_factors(number: int) -> list[int]:
    """Factor by trial division: importing a library for this would cost more than building a whole net."""
    factors, divisor = [], 2
    while divisor * divisor <= number:
        if number % divisor:
            divisor += 1
        else:
            factors.append(divisor)
            number //= divisor
    return [*factors, number] if number > 1 else factors


def abelian_group(moduli: Sequence[int]) -> np.ndarray:
    """Return the addition table of a product of cyclic groups, with the first as the most significant digit."""
    table = np.zeros((1, 1), np.int64)
    for modulus in moduli:
        cyclic = np.add.outer(np.arange(modulus), np.arange(modulus)) % modulus
        table = table_product(table, cyclic)
    return table


def table_product(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Return the direct product of two Latin squares, or of two lists of them square by square."""
    side = first.shape[-1] * second.shape[-1]
    product = first[..., :, None, :, None] * second.shape[-1] + second[..., None, :, None, :]
    return product.reshape(*first.shape[:-2], side, side)


@functools.lru_cache(maxsize=8)
def field(order: int) -> Field:
    """Return the field of a prime power order."""
    factors = prime_factors(order)
    powers = _powers_modulo(order) if len(factors) == 1 else _powers_in_extension(factors[0], len(factors))
    logarithms = np.argsort(powers)
    multiply = np.pad(powers[np.add.outer(logarithms, logarithms) % (order - 1)], (1, 0))
    tables = Field(abelian_group(factors), multiply, powers)
    for table in tables:
        table.flags.writeable = False
    return tables


def _powers_modulo(prime: int) -> np.ndarray:
    cofactors = {(prime - 1) // factor for factor in prime_factors(prime - 1)}
    root = next(root for root in range(1, prime) if all(pow(root, cofactor, prime) != 1 for cofactor in cofactors))
    return np.array([pow(root, exponent, prime) for exponent in range(prime - 1)])


def _powers_in_extension(prime: int, degree: int) -> np.ndarray:
    """FLINT's generator is a root of the Conway polynomial, and so primitive."""
    from flint import fq_default_ctx

    root = fq_default_ctx(prime, degree, fq_type="FQ_NMOD").gen()
    coefficients = [list(map(int, (root**exponent).to_list())) for exponent in range(prime**degree - 1)]
    return np.array(coefficients) @ prime ** np.arange(degree)
