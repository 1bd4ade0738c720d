"""Colours of a plane's points and lines that every isomorphism keeps.

A plane is so regular that graph isomorphism, unaided, tries nearly every quadrangle: minutes at order 16.
Colours that tell the orbits apart bring that down to milliseconds.
"""

import numpy as np

from codedesign.designs.plane_incidence import Incidence
from codedesign_solvers.core import progress
from codedesign_solvers.designs import intercalates


def is_desarguesian(plane: Incidence) -> bool:
    """Say whether the plane is a translation plane whose multiplication is that of a field."""
    slopes = _quasifield(plane, 0)
    return slopes is not None and np.array_equal(slopes[:, slopes], slopes[:, slopes].swapaxes(0, 1))


def colours(plane: Incidence) -> tuple[np.ndarray, np.ndarray]:
    """Return a colour for each point and for each line."""
    points, lines = map(_ranks, _sign_products(plane) if plane.order % 2 else _fano_counts(plane))
    if points.any() or lines.any():
        return points, lines
    return _translation_lines(plane.dual()), _translation_lines(plane)  # signs miss some semifield planes


def _translation_lines(plane: Incidence) -> np.ndarray:
    return np.array([_quasifield(plane, line) is not None for line in range(len(plane.lines))], int)


def _quasifield(plane: Incidence, line: int) -> np.ndarray | None:
    """If this is a translation line, return each non-zero slope as a map of the additive group.

    It is one exactly when the other lines read c = slope(r) + intercept, with a group's sum and additive slopes.
    """
    points = plane.net(line).lines[2:]
    # A line's points ascend by row, and ordering the lines by their first point indexes them by intercept.
    by_intercept = np.argsort(points[:, :, :1], axis=1)
    column = np.take_along_axis((points % plane.order).astype(np.uint16), by_intercept, axis=1)
    column = column[:, :, np.argsort(column[0, 0])]  # name the rows so that the first slope is 1
    add, slopes = column[0], column[:, 0]
    is_translation = (
        np.array_equal(column, add[:, slopes].swapaxes(0, 1))
        and np.array_equal(add[add], add[:, add])
        and np.array_equal(slopes[:, add], add[slopes[:, :, None], slopes[:, None, :]])
    )
    return slopes if is_translation else None


def _ranks(multisets: np.ndarray) -> np.ndarray:
    keys = [row.tobytes() for row in np.sort(multisets, axis=1)]
    rank = {key: index for index, key in enumerate(sorted(set(keys)))}
    return np.array([rank[key] for key in keys])


def _sign_products(plane: Incidence) -> tuple[np.ndarray, np.ndarray]:
    """Conway's fingerprint, which separates well at odd orders and hardly at all at even ones.

    A point off a line matches the line's points with its own lines, by a permutation that has a sign. Renumbering
    changes the signs of whole rows and columns, and so keeps the size of every inner product.
    """
    size = len(plane.lines)
    signs = np.empty((size, size), np.float32)  # sums of this many signs are exact
    joining_line = np.empty(size, np.uint8)
    by_position = plane.lines.T.copy()
    with progress("colouring the plane", size) as advance:
        for point, pencil in enumerate(plane.pencils):
            joining_line[plane.lines[pencil]] = np.arange(len(pencil))[:, None]
            images = joining_line.take(by_position)
            inversions = np.zeros(images.shape, bool)
            for gap in range(1, len(images)):
                inversions[gap:] ^= images[:-gap] > images[gap:]
            signs[point] = np.where(np.logical_xor.reduce(inversions), -1, 1)
            signs[point, pencil] = 0
            advance(1)
    return np.abs(signs @ signs.T), np.abs(signs.T @ signs)


def _fano_counts(plane: Incidence) -> tuple[np.ndarray, np.ndarray]:
    """Count the subplanes of order 2 that hold each point together with each of its lines."""
    by_line = np.empty(plane.lines.shape, np.int64)
    with progress("colouring the plane", len(by_line)) as advance:
        for line in range(len(by_line)):
            by_line[line] = intercalates(plane.net(line).labels.astype(np.uint8), plane.order)
            advance(1)
    return by_line.ravel()[np.argsort(plane.lines, axis=None)].reshape(by_line.shape), by_line
