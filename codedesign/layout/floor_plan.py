"""A routed decoder as rectangles, and as SVG."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from codedesign.codes.code import ConstraintCode, require_code
from codedesign.layout.estimate import wire, wired_system
from codedesign.layout.formulas import Style
from codedesign.layout.routing import Wiring
from codedesign.support.errors import TooLarge

MAX_DRAWN_INCIDENCES = 2**17
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7f3c8d", "#8c6d31")
_PIXELS = 720

Span = tuple[float, float]


class Box(NamedTuple):
    kind: str
    """Either "node", "bus", "tap" for the wires from a node to a bus, or "contact" where two layers are joined."""
    owner: int
    """A node's point; otherwise the constraint."""
    axis: int
    """The way that the wires run, which is also their layer."""
    rows: Span
    columns: Span


def floor_plan(code: ConstraintCode | str, *, case: str = "worst", bus: str = "full", processor: int = 1) -> str:
    """Return the layout of a `code` as SVG text, one unit a wire, ready to embed in a page.

    `case`, `bus` and `processor` are as for `estimate_layout`.
    """
    code, style = require_code(code), Style(case, bus, processor)
    if max(code.length, sum(len(row.points) for row in code.constraints)) > MAX_DRAWN_INCIDENCES:
        raise TooLarge(f"a floor plan shows at most {MAX_DRAWN_INCIDENCES:,} nodes or taps; estimate_layout takes more")
    system, structure = wired_system(code, style)
    wiring = wire(system, structure, style)
    outlines: dict[tuple[str, float], list[str]] = defaultdict(list)
    for kind, owner, _, (top, bottom), (left, right) in boxes(wiring, style):
        if kind == "node":
            paint = "#22272e", 1.0
        elif kind == "contact":
            paint = "#000", 1.0
            x, y, radius = (left + right) / 2, (top + bottom) / 2, (right - left) / 5
            left, right, top, bottom = x - radius, x + radius, y - radius, y + radius
        else:
            group = wiring.arrangement.routes[owner].band if structure else owner
            paint = _COLOURS[group % len(_COLOURS)], 0.8 if kind == "bus" else 0.4
        outlines[paint].append(f"M{left:.10g} {top:.10g}H{right:.10g}V{bottom:.10g}H{left:.10g}z")
    width, height = wiring.size
    scale = _PIXELS / max(width, height)
    # A white edge parts neighbouring buses, and is thin enough to leave a single wire visible.
    edge = min(0.2 * style.wires(min((len(points) for points, _, _ in system.constraints), default=1)), 0.8 / scale)
    paths = "\n".join(
        f'<path fill="{colour}" fill-opacity="{opacity}" d="{"".join(outline)}"/>'
        for (colour, opacity), outline in sorted(outlines.items(), key=lambda item: item[0][1])
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img" '
        f'width="{max(1, width * scale):.0f}" height="{max(1, height * scale):.0f}">\n'
        f"<title>Floor plan of a decoder with {code.length:,} nodes, its buses and their contacts</title>\n"
        f'<rect width="{width}" height="{height}" fill="#fff"/>\n'
        f'<g stroke="#fff" stroke-width="{edge:.3g}">\n{paths}\n</g>\n</svg>\n'
    )


def boxes(wiring: Wiring, style: Style) -> Iterator[Box]:
    """Yield every node, tap, contact and stretch of bus. In the best case a tap stands for both its halves."""
    node_spans, channel_starts = [], []
    for nodes, channels in zip(wiring.node_sizes, wiring.channel_sizes, strict=True):
        ends = np.cumsum(nodes + channels) - channels
        node_spans.append(list(zip((ends - nodes).tolist(), ends.tolist(), strict=True)))
        channel_starts.append(ends.tolist())
    cells = wiring.arrangement.cells.tolist()
    for point, (row, column) in enumerate(cells):
        yield Box("node", point, 0, node_spans[0][row], node_spans[1][column])

    def tracks(constraint: int, axis: int, channel: int, wires: int) -> Span:
        first = channel_starts[axis][channel] + wiring.tracks[constraint, axis, channel]
        return first, first + wires

    pins_used: dict[tuple[int, int], float] = defaultdict(float)
    for index, (axis, trunk, _) in enumerate(wiring.arrangement.routes):
        points = wiring.system.constraints[index].points
        wires = style.wires(len(points))
        tap_width = wires if style.case == "worst" else wires / 2
        reach: dict[int, list[float]] = defaultdict(list)
        for point in points:
            channel = cells[point][axis]
            first_pin = node_spans[1 - axis][cells[point][1 - axis]][0] + pins_used[point, axis]
            pins_used[point, axis] += tap_width
            pins = first_pin, first_pin + tap_width
            reach[channel] += pins
            branch = tracks(index, axis, channel, wires)
            yield _strip("tap", index, 1 - axis, pins, (channel_starts[axis][channel], branch[1]))
            yield _strip("contact", index, axis, branch, pins)
        trunk_tracks = tracks(index, 1 - axis, trunk, wires) if len(reach) > 1 else ()
        for channel, ends in reach.items():
            extent = min(*ends, *trunk_tracks), max(*ends, *trunk_tracks)
            branch = tracks(index, axis, channel, wires)
            yield _strip("bus", index, axis, branch, extent)
            if trunk_tracks:
                yield _strip("contact", index, axis, branch, trunk_tracks)
        if trunk_tracks:
            extent = tracks(index, axis, min(reach), wires)[0], tracks(index, axis, max(reach), wires)[1]
            yield _strip("bus", index, 1 - axis, trunk_tracks, extent)


def _strip(kind: str, constraint: int, axis: int, across: Span, along: Span) -> Box:
    return Box(kind, constraint, axis, *((across, along) if axis == 0 else (along, across)))
