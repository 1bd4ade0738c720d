"""A projective plane as two bare tables, which is all that its invariants and its group need."""

from typing import NamedTuple

import numpy as np

from codedesign.designs.nets import Net


class Incidence(NamedTuple):
    lines: np.ndarray
    """The points of each line, ascending."""
    pencils: np.ndarray
    """The lines through each point, ascending."""

    @property
    def order(self) -> int:
        return self.lines.shape[1] - 1

    def dual(self) -> "Incidence":
        return Incidence(self.pencils, self.lines)

    def net(self, line: int) -> Net:
        """Return the affine plane left by deleting a line."""
        through = self.pencils[self.lines[line]]
        parallels = self.lines[through[through != line]].reshape(self.order + 1, self.order, -1)
        labels = np.empty((self.order + 1, len(self.lines)), np.int64)
        labels[np.arange(self.order + 1)[:, None, None], parallels] = np.arange(self.order)[:, None]
        return Net.unchecked(np.delete(labels, self.lines[line], axis=1), self.order).on_grid()
