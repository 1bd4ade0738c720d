"""Projective planes, from their lines or from those of an affine plane."""

import numpy as np

from codedesign.designs.planes import ProjectivePlane
from codedesign.formats.incidence import Blocks
from codedesign.formats.source import Source
from codedesign.formats.syntax.rows import commonest
from codedesign.support.errors import InvalidInput, TooLarge


def plane_of(source: Source, design: Blocks) -> ProjectivePlane:
    size = commonest([len(block) for block in design.blocks] or [0])
    affine = design.length == size**2
    order = size if affine else size - 1
    total = order**2 + order + (not affine)
    for index, block in enumerate(design.blocks):
        if len(block) != size:
            raise _fault(source, design, index, f"has {len(block)} points and most have {size}")
    if order < 2 or len(design.blocks) != total or not (affine or design.length == total):
        raise source.error(
            f"it is not a plane: it has {len(design.blocks)} blocks of {size} on {design.length} points, and a plane "
            "of order n has n² + n + 1 lines of n + 1 on as many points, or n² + n lines of n on n² points"
        )
    lines = np.array(design.blocks)
    try:
        return ProjectivePlane(_completed(lines) if affine else lines)
    except TooLarge:
        raise
    except InvalidInput:
        raise _fault(source, design, _most_at_fault(lines), "shares two points with another") from None


def _fault(source: Source, design: Blocks, index: int, fault: str) -> InvalidInput:
    name, line = ("this block", design.lines[index]) if design.lines else (f"block {index}", None)
    return source.error(f"it is not a plane: {name} {fault}", line)


def _completed(lines: np.ndarray) -> np.ndarray:
    """Give each line the point at infinity of its parallel through point 0."""
    order = lines.shape[1]
    through_origin = lines[(lines == 0).any(axis=1)]
    if len(through_origin) != order + 1:
        raise InvalidInput("not an affine plane")
    met = np.array([np.isin(lines, line).sum(axis=1) for line in through_origin])
    at_infinity = order**2 + (met != 1).argmax(axis=0)
    return np.vstack([order**2 + np.arange(order + 1), np.column_stack([lines, at_infinity])])


def _most_at_fault(lines: np.ndarray) -> int:
    """Return the line that shares two points with most others: after one slip, the line that has it."""
    through = [np.array(indices, int) for indices in Blocks(int(lines.max()) + 1, lines.tolist()).dual().blocks]
    clashes = [(np.bincount(np.concatenate([through[point] for point in line])) > 1).sum() for line in lines.tolist()]
    return int(np.argmax(clashes))
