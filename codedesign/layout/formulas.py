"""Closed forms for the size of hypercube and net decoders on Thompson's grid, in wires.

Each is written once, in arithmetic that works on an integer and on a sympy symbol alike.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

from codedesign.support.arguments import choice, integer
from codedesign.support.errors import InvalidInput

FAMILIES = ("hypercube", "net")
MAX_DEGREE = 256
ONE_WIRE_PITCH = 3
"""Processor widths from one node to the next in Mead's layout: the node, the constraint's wire and a select line."""


@dataclass(frozen=True)
class Style:
    """How constraints are wired; `estimate_layout` describes the choices."""

    case: str = "worst"
    bus: str = "full"
    processor: int = 1

    def __post_init__(self) -> None:
        choice("case", self.case, ("worst", "best"))
        choice("bus", self.bus, ("full", "two-wire", "one-wire"))
        vars(self)["processor"] = integer("processor", self.processor, 1, 10**9)
        if self.processor != 1 and self.bus != "one-wire":
            raise InvalidInput("a processor's size follows from its pins; only the one-wire layout takes processor")

    def wires(self, points: Any) -> Any:
        """Return the width of the bus that joins this many points."""
        return {"full": points, "two-wire": 2, "one-wire": 1}[self.bus]

    def node_side(self, pins: Any) -> Any:
        """Return the length of a node's side, given its pins to the buses that run along that side."""
        return pins if self.case == "worst" else (pins + 1) // 2


def family_size(family: str, degree: int, side: Any, style: Style) -> tuple[Any, Any]:
    """Return the width and height of a hypercube of `degree` dimensions, or of a net of `degree` classes."""
    choice("family", family, FAMILIES)
    degree = integer("the number of dimensions or classes", degree, 1, MAX_DEGREE)
    if style.bus == "one-wire":
        if degree != 2:
            raise InvalidInput("the one-wire layout is for rows and columns only, as in hypercube:6x6")
        return (ONE_WIRE_PITCH * style.processor * side,) * 2
    across, down = (degree + 1) // 2, degree // 2  # of the constraints on a node, how many run each way
    if family == "hypercube":
        return _hypercube_extent(side, across, down, style), _hypercube_extent(side, down, across, style)
    if degree == 1:
        return side * style.node_side(style.wires(side)), side * (style.wires(side) + 1)
    return _net_extent(side, across, down, style), _net_extent(side, down, across, style)


def _hypercube_extent(side: Any, along: int, crossing: int, style: Style) -> Any:
    """Each node has pins to the buses along its line, and beside it pass side**level buses of each crossing axis."""
    wires = style.wires(side)
    return side**along * (style.node_side(along * wires) + wires * sum(side**level for level in range(crossing)))


def _net_extent(order: Any, along: int, crossing: int, style: Style) -> Any:
    """The first class each way follows the grid. A further class lies at the edge, with a branch from every node."""
    wires = style.wires(order)
    nodes = order * style.node_side(crossing * wires)
    return nodes + crossing * order * wires + (along - 1) * order**2 * wires


class LayoutFormula(NamedTuple):
    """The `width`, `height` and `area` in wires, as sympy expressions in the symbol `side`."""

    side: Any
    width: Any
    height: Any
    area: Any


def layout_formula(
    family: str, degree: int, *, case: str = "worst", bus: str = "full", processor: int = 1
) -> LayoutFormula:
    """Return the size of a `family`'s decoders for any side.

    That is a "hypercube" of `degree` dimensions or a "net" of `degree` classes. `case`, `bus` and `processor` are as
    for `estimate_layout`.

    >>> layout_formula("hypercube", 4).width
    N**4 + 3*N**3
    """
    import sympy

    side = sympy.Symbol("N" if choice("family", family, FAMILIES) == "hypercube" else "n", integer=True, positive=True)
    width, height = map(sympy.expand, family_size(family, degree, side, Style(case, bus, processor)))
    return LayoutFormula(side, width, height, sympy.expand(width * height))
