"""A printed value beside a computed one, and the rule that says whether they agree."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NamedTuple

from codedesign.papers.errata import Erratum
from codedesign.support.text import cell_text

AGREES, ERRATUM, DIFFERS, UNCOMPARED = "agrees", "erratum", "differs", "not compared"
_FLOAT_ERROR = Decimal("1e-9")


class Sampled(NamedTuple):
    """A random result, and the range in which a repeat of the experiment may fall."""

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.3g} ({self.low:.3g} to {self.high:.3g})"


class Finding(NamedTuple):
    """Whether a statement holds, the figures that decide it, and what they had to be where the paper does not say."""

    holds: bool
    evidence: str
    tolerance: str = "exactly as stated"

    def __str__(self) -> str:
        return f"{'yes' if self.holds else 'no'}: {self.evidence}"


class Corrected(NamedTuple):
    """A printed value that an erratum replaces. Only `right` is then accepted."""

    printed: Any
    right: Any
    erratum: Erratum


class Quoted(NamedTuple):
    """A printed value that cannot be compared, for a reason that the exhibit gives."""

    printed: Any


@dataclass(frozen=True)
class Comparison:
    """`expected` is None where nothing is printed. A `Decimal` stands for a number rounded to its last digit."""

    expected: Any
    computed: Any

    @property
    def printed(self) -> Any:
        return self.expected.printed if isinstance(self.expected, Corrected | Quoted) else self.expected

    @property
    def erratum(self) -> Erratum | None:
        return self.expected.erratum if isinstance(self.expected, Corrected) else None

    @property
    def status(self) -> str:
        if self.expected is None or isinstance(self.expected, Quoted):
            return UNCOMPARED
        if isinstance(self.expected, Corrected):
            return ERRATUM if _matches(self.expected.right, self.computed) else DIFFERS
        return AGREES if _matches(self.expected, self.computed) else DIFFERS

    @property
    def tolerance(self) -> str | None:
        """How near the computed value must be to the printed one, or to the one that corrects it."""
        if self.status == UNCOMPARED:
            return None
        if isinstance(self.computed, Finding):
            return self.computed.tolerance
        rounding = _rounding(self.expected.right if self.erratum else self.expected, self.computed)
        if rounding is None:
            return "exact"
        margin = "± 10⁻⁹" if rounding == _FLOAT_ERROR else f"± {rounding:,f}"
        return f"in the range {margin}" if isinstance(self.computed, Sampled) else margin


def _rounding(expected: Any, computed: Any) -> Decimal | None:
    """Return how far apart two numbers may be, or None if they must be equal."""
    if isinstance(expected, Decimal):
        return Decimal(5).scaleb(int(expected.as_tuple().exponent) - 1)
    return _FLOAT_ERROR if isinstance(computed, float | Sampled) else None


def _matches(expected: Any, computed: Any) -> bool:
    if isinstance(computed, Finding):
        return computed.holds is expected
    if (rounding := _rounding(expected, computed)) is None:
        return bool(expected == computed)
    if computed is None:
        return False
    _, low, high = computed if isinstance(computed, Sampled) else (computed,) * 3
    return bool(low - float(rounding) <= float(expected) <= high + float(rounding))


def as_text(value: Any) -> str:
    if isinstance(value, Decimal) and value > 100:
        return f"about {value:,f}"
    if type(value) in (tuple, list):
        return "; ".join(map(as_text, value)) or "none"
    return cell_text(value)
