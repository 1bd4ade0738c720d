"""Subsets of points, which every reader of blocks or matrices returns."""

from typing import NamedTuple

from codedesign.codes.code import Bounds


class Blocks(NamedTuple):
    """Subsets of the points 0 to `length` - 1."""

    length: int
    blocks: list[list[int]]
    lines: list[int] | None = None
    """The line of the file that gave each block, if one did."""
    numbering: str = ""
    """How the file names the points."""
    bounds: list[Bounds] | None = None
    are_checks: bool = False
    """Whether the file's form is that of parity checks, so that half of each block is no fair default."""

    def dual(self) -> "Blocks":
        through: list[list[int]] = [[] for _ in range(self.length)]
        for index, block in enumerate(self.blocks):
            for point in block:
                through[point].append(index)
        return Blocks(len(self.blocks), through, numbering="the rows", are_checks=self.are_checks)

    def with_points_as(self, axis: str | None) -> "Blocks":
        """Return these, or their dual if each row of the file is a point."""
        return self.dual() if axis == "rows" else self
