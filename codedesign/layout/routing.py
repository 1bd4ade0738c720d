"""Track assignment for nodes on a grid, with a channel below each row and to the right of each column.

Axis 0 is about rows: horizontal buses, and sizes measured downwards. Axis 1 is about columns. Horizontal and vertical
wires lie on separate layers, so they cross freely. Along a channel, node i has slot 2i and the channel after it 2i + 1.
"""

import bisect
import heapq
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from codedesign.layout.formulas import Style
from codedesign_solvers.core import System


class Route(NamedTuple):
    """A constraint's bus is a comb: a branch along each line of nodes that it touches, joined by a trunk."""

    axis: int
    """Which way the branches run."""
    trunk: int
    """The crossing channel that holds the trunk. A single branch needs none."""
    band: int = 0
    """Only buses of one band share a track."""


class Arrangement(NamedTuple):
    cells: np.ndarray
    """Each point's row and column."""
    routes: Sequence[Route]


class Segment(NamedTuple):
    first_slot: int
    last_slot: int
    wires: int
    constraint: int


class Wiring(NamedTuple):
    """A routed decoder. Each size is a pair: the heights of the rows, then the widths of the columns."""

    system: System
    arrangement: Arrangement
    node_sizes: Sequence[np.ndarray]
    channel_sizes: Sequence[np.ndarray]
    tracks: dict[tuple[int, int, int], int]
    """The first track of each segment, by constraint, axis and channel."""

    @property
    def size(self) -> tuple[int, int]:
        height, width = (int(self.node_sizes[axis].sum() + self.channel_sizes[axis].sum()) for axis in (0, 1))
        return width, height


def assign_tracks(system: System, arrangement: Arrangement, style: Style) -> Wiring:
    """Give every segment of every bus its tracks, and every node room for its pins."""
    cells = arrangement.cells
    positions = cells.tolist()
    pins = np.zeros((2, system.length), np.int64)
    segments: dict[tuple[int, int, int], list[Segment]] = defaultdict(list)
    for index, (constraint, (axis, trunk, band)) in enumerate(zip(system.constraints, arrangement.routes, strict=True)):
        wires = style.wires(len(constraint.points))
        pins[1 - axis, list(constraint.points)] += wires
        branches: dict[int, list[int]] = defaultdict(list)
        for point in constraint.points:
            branches[positions[point][axis]].append(2 * positions[point][1 - axis])
        if len(branches) > 1:
            segments[1 - axis, trunk, band].append(Segment(2 * min(branches) + 1, 2 * max(branches) + 1, wires, index))
            for slots in branches.values():
                slots.append(2 * trunk + 1)
        for channel, slots in branches.items():
            segments[axis, channel, band].append(Segment(min(slots), max(slots), wires, index))

    node_sizes = [np.ones(count, np.int64) for count in cells.max(axis=0) + 1]
    for axis in (0, 1):
        np.maximum.at(node_sizes[axis], cells[:, axis], style.node_side(pins[axis]))
    channel_sizes = [np.zeros_like(sizes) for sizes in node_sizes]
    tracks = {}
    for (axis, channel, _), sharing in sorted(segments.items()):
        placed, channel_sizes[axis][channel] = _left_edge(sharing, int(channel_sizes[axis][channel]))
        tracks.update({(constraint, axis, channel): track for constraint, track in placed})
    return Wiring(system, arrangement, node_sizes, channel_sizes, tracks)


def _left_edge(segments: list[Segment], next_track: int) -> tuple[list[tuple[int, int]], int]:
    """Return each segment's constraint and first track, and the first track left unused.

    Sweeping along the channel, a segment takes the narrowest free lane that holds it, or else opens a lane. For buses
    of one width this uses as many tracks as the most crowded slot needs, which is the least possible.
    """
    free: list[tuple[int, int]] = []  # lanes as (wires, first track), sorted
    busy: list[tuple[int, tuple[int, int]]] = []  # a heap of (last slot, lane)
    placed = []
    for first_slot, last_slot, wires, constraint in sorted(segments):
        while busy and busy[0][0] < first_slot:
            bisect.insort(free, heapq.heappop(busy)[1])
        narrowest = bisect.bisect_left(free, (wires, 0))
        if narrowest < len(free):
            lane = free.pop(narrowest)
        else:
            lane, next_track = (wires, next_track), next_track + wires
        heapq.heappush(busy, (last_slot, lane))
        placed.append((constraint, lane[1]))
    return placed, next_track
