"""The size of a code's decoder on Thompson's grid."""

from dataclasses import asdict, dataclass

import numpy as np

from codedesign.codes.code import ConstraintCode, require_code
from codedesign.layout.formulas import FAMILIES, ONE_WIRE_PITCH, LayoutFormula, Style, family_size, layout_formula
from codedesign.layout.regular import Structure, find_structure
from codedesign.layout.routing import Wiring, assign_tracks
from codedesign.support import html
from codedesign.support.errors import InvalidInput
from codedesign_solvers.core import System


@dataclass(frozen=True, repr=False)
class Layout:
    """An estimate of the `width` and `height`, in wires, of a decoder with so many `nodes` wired in one `style`.

    A hypercube or a net also has its `family`, its `degree` (the number of dimensions or classes) and its `side`.
    """

    width: int
    height: int
    nodes: int
    style: Style
    family: str | None = None
    degree: int | None = None
    side: int | None = None

    @property
    def area(self) -> int:
        return self.width * self.height

    @property
    def method(self) -> str:
        return f"{self.family} formula" if self.family else "placement and track assignment"

    @property
    def formula(self) -> LayoutFormula | None:
        """The size of the family's decoders of any side."""
        return layout_formula(self.family, self.degree, **asdict(self.style)) if self.family and self.degree else None

    def __repr__(self) -> str:
        style = f"{self.style.case} case, {self.style.bus} bus"
        return f"<Layout: {self.width:,} × {self.height:,} wires by {self.method}, {style}>"

    def _repr_html_(self) -> str:
        size = {"width in wires": self.width, "height in wires": self.height, "area": self.area, "nodes": self.nodes}
        return html.card(
            f"Layout by {self.method}", html.facts(size | {"case": self.style.case, "bus": self.style.bus})
        )


def estimate_layout(
    code: ConstraintCode | str, *, case: str = "worst", bus: str = "full", processor: int = 1
) -> Layout:
    """Estimate the size of the chip that holds the decoding network of a `code`.

    In the "worst" `case` a node's pins to parallel buses all leave on one side, and in the "best" on two. A "full"
    `bus` has a wire for each point of its constraint. "two-wire" is the winner-take-all circuit, for k = 1. "one-wire"
    is Mead's layout of rows and columns, where the side of a `processor`, in wires, sets the scale.

    >>> from codedesign.codes.families import net_code
    >>> estimate_layout(net_code(7, classes=4))
    <Layout: 539 × 539 wires by net formula, worst case, full bus>
    """
    code, style = require_code(code), Style(case, bus, processor)
    system, structure = wired_system(code, style)
    if structure and structure.family in FAMILIES:
        family, degree, side, _ = structure
        return Layout(*family_size(family, degree, side, style), code.length, style, family, degree, side)
    return Layout(*wire(system, structure, style).size, code.length, style)


def wired_system(code: ConstraintCode, style: Style) -> tuple[System, Structure | None]:
    """Return the constraints that need a bus, and their structure, if the style suits them."""
    code.system.require_plain("the layout, which wires up a Hopfield network,")
    constraints = tuple(constraint for constraint in code.system.distinct().constraints if constraint.points)
    if style.bus == "two-wire" and any((low, high) != (1, 1) for _, low, high in constraints):
        raise InvalidInput("a two-wire bus picks a single winner, so every k must be 1; use the full bus")
    system = System(code.length, constraints)
    structure = find_structure(system)
    if style.bus == "one-wire" and not (structure and structure.degree == 2):
        raise InvalidInput("the one-wire layout is for rows and columns only, as in hypercube:6x6")
    return system, structure


def wire(system: System, structure: Structure | None, style: Style) -> Wiring:
    if structure is None:
        from codedesign.layout.placement import place_and_route

        return place_and_route(system, style)
    wiring = assign_tracks(system, structure.arrangement, style)
    if style.bus != "one-wire":
        return wiring
    nodes = [np.full_like(sizes, style.processor) for sizes in wiring.node_sizes]
    return wiring._replace(node_sizes=nodes, channel_sizes=[(ONE_WIRE_PITCH - 1) * sizes for sizes in nodes])
