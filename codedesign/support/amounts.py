"""Counts as text, however large."""

import math


def amount(number: int) -> str:
    """Return a count in full, or rounded and marked so once it would not fit on a line.

    >>> amount(5726), amount(math.factorial(1000))
    ('5,726', 'about 4.024e2567')
    """
    if number < 10**48:
        return f"{number:,}"
    exponent, fraction = divmod(math.log10(number), 1)
    digits, _, carry = f"{10**fraction:.3e}".partition("e")
    return f"about {digits}e{int(exponent) + int(carry)}"
