"""The geometry of pictures of a code's constraints and words."""

import math

import numpy as np

from codedesign.codes.code import ConstraintCode

MAX_LENGTH = 1024
MAX_PANELS = 18
_LONGEST_ROW = 32


class Board:
    """Where each point is drawn: in the code's shape, with the layers of a cube side by side."""

    def __init__(self, code: ConstraintCode) -> None:
        shape = code.shape
        if len(shape) == 1 and code.length > _LONGEST_ROW:
            shape = (math.ceil(math.sqrt(code.length)),) * 2
        across, rows, columns = (1, 1, *shape)[-3:]
        band, layer, row, column = np.unravel_index(np.arange(code.length), (code.length, across, rows, columns))
        x, y = layer * (columns + 1) + column, band * (rows + 1) + row
        self.cells: list[tuple[int, int]] = list(zip(x.tolist(), y.tolist(), strict=True))
        self.width, self.height = int(x.max()) + 1, int(y.max()) + 1

    def path(self, word: str, bit: str) -> str:
        """Return the SVG path of a square on each cell where the word has this bit."""
        return "".join(f"M{x} {y}h.9v.9h-.9z" for (x, y), own in zip(self.cells, word, strict=False) if own == bit)


def panels(code: ConstraintCode) -> list[dict[int, int]]:
    """Deal the constraints into panels in which none overlap: a net gets one for each parallel class.

    A panel maps each of its points to the index of the constraint that holds it.
    """
    dealt: list[dict[int, int]] = []
    for index, points in enumerate(row.points for row in code.constraints):
        panel = next((panel for panel in dealt if panel.keys().isdisjoint(points)), None)
        if panel is not None:
            panel.update(dict.fromkeys(points, index))
        elif len(dealt) < MAX_PANELS:
            dealt.append(dict.fromkeys(points, index))
    return dealt
