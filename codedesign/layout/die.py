"""From wires to millimetres: what fits on a die."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from codedesign.designs.recipes import best_recipe
from codedesign.layout.estimate import Layout
from codedesign.layout.formulas import Style, family_size
from codedesign.support.arguments import integer, real
from codedesign.support.errors import InvalidInput, TooLarge

MAX_WIRES = 10**9


class Fit(NamedTuple):
    """A layout on a die: its `width` and `height` in millimetres, its `area`, and whether it `fits`.

    It is `multiplexed` if it has more nodes than pads, and then there are up to `nodes_per_pad`.
    """

    width: float
    height: float
    area: float
    fits: bool
    multiplexed: bool
    nodes_per_pad: int


@dataclass(frozen=True)
class Die:
    """A die of `width` by `height` millimetres, square by default, with wires `pitch` micrometres apart.

    A layout must stay under the `usable` share of each side; the rest is for power, ground and processing.
    There are `pads` connections to the outside. The defaults are Erlanson's, which allow under 1,000 wires each way.

    >>> Die().largest("net", 4)
    <Layout: 768 × 768 wires by net formula, worst case, full bus>
    >>> _.side, Die().fit(_).width
    (8, 5.376)
    """

    width: float = 10.0
    height: float | None = None
    pitch: float = 7.0
    usable: float = 0.7
    pads: int = 256

    def __post_init__(self) -> None:
        vars(self).update(
            width=_positive("the die's width", self.width),
            height=_positive("the die's height", self.width if self.height is None else self.height),
            pitch=_positive("pitch", self.pitch),
            usable=_positive("usable", self.usable, 1),
            pads=integer("pads", self.pads, 1),
        )
        if max(self.wires) > MAX_WIRES:
            raise TooLarge(f"a die may span {MAX_WIRES:,} wires; give its sides in mm and the pitch in micrometres")

    @property
    def wires(self) -> tuple[int, int]:
        """The greatest width and height that fit, in wires."""
        # Decimal fractions, since a layout can lie exactly on the limit and 0.7 is not a binary one.
        share, pitch, *sides = (Fraction(str(value)) for value in (self.usable, self.pitch, self.width, self.height))
        width, height = (math.ceil(1000 * side * share / pitch) - 1 for side in sides)
        return width, height

    def fit(self, layout: Layout) -> Fit:
        """Return the physical size of a `layout`, whether it fits either way round, and what its pads need."""
        if not isinstance(layout, Layout):
            raise InvalidInput(f"fit takes the result of estimate_layout(code), not a {type(layout).__name__}")
        width, height = layout.width * self.pitch / 1000, layout.height * self.pitch / 1000
        fits, sharing = self._holds(layout.width, layout.height), -(-layout.nodes // self.pads)
        return Fit(width, height, width * height, fits, sharing > 1, sharing)

    def largest(
        self, family: str, degree: int, *, case: str = "worst", bus: str = "full", processor: int = 1
    ) -> Layout | None:
        """Return the largest layout of a `family` that fits, if any does.

        That is a "hypercube" of `degree` dimensions or a "net" of `degree` classes. A net's order must have a known
        construction, and be at least its number of classes, or the code is empty. `case`, `bus` and `processor` are as
        for `estimate_layout`.
        """
        style = Style(case, bus, processor)
        side = 0
        for bit in reversed(range(MAX_WIRES.bit_length())):
            if self._holds(*family_size(family, degree, side + 2**bit, style)):
                side += 2**bit
        degree = int(degree)
        is_net = family == "net"
        while is_net and side >= degree > 3 and best_recipe(side).classes < degree:
            side -= 1
        if side < max(2, degree * is_net):
            return None
        nodes = side ** (2 if is_net else degree)
        return Layout(*family_size(family, degree, side, style), nodes, style, family, degree, side)

    def _holds(self, width: int, height: int) -> bool:
        return min(width, height) <= min(self.wires) and max(width, height) <= max(self.wires)


def _positive(name: str, value: float, high: float = math.inf) -> float:
    if real(name, value) <= 0:
        raise InvalidInput(f"{name} must be more than 0, not {value}")
    return real(name, value, 0, high)
