"""Codes from incidence structures: spaces, planes, nets, graphs, matrices and lists of blocks."""

import reprlib
from collections.abc import Iterable, Mapping, Set
from typing import Any

import numpy as np

from codedesign.codes.blocks import BlockOrbits
from codedesign.codes.code import ConstraintCode, check_size
from codedesign.codes.operations import fixed_by
from codedesign.codes.sums import HALF, K, checked_k, modulo
from codedesign.designs.groups.group import require_group
from codedesign.designs.nets import Net
from codedesign.designs.planes import ProjectivePlane
from codedesign.designs.spaces import Space
from codedesign.support.arguments import bit_rows, choice, integer
from codedesign.support.arrays import plain_array
from codedesign.support.errors import InvalidInput

Structure = tuple[int, list[list[int]]]
"""The number of points, and the blocks."""


def incidence_code(
    structure: Any,
    k: K | None = None,
    *,
    dimension: int | None = None,
    dual: bool = False,
    group: Any = None,
    form: str | None = None,
    length: int | None = None,
) -> ConstraintCode:
    """Return the sets of points that meet every block of a `structure` in `k` points, by default half of it.

    The blocks are the lines of a plane, net or space, or a space's subspaces of another `dimension`; the edges of a
    networkx graph; the rows of a 0-1 matrix; or lists of points from 0, of which there are `length`. `form` is "matrix"
    or "blocks" where that is in doubt, and for a graph may be "neighbours" or "balls", which add the vertex itself.

    With `dual` a word is a set of blocks, k of them through each point. A `group` on the points must keep the words.

    >>> import codedesign as cd
    >>> incidence_code(cd.projective_plane(4), k={0, 2})
    <ConstraintCode: length 21, 21 × 0,2 of 5>
    >>> incidence_code(cd.projective_space(3, 2), k=1, dual=True)  # spreads
    <ConstraintCode pg:3:2:dual: length 35, 15 × 1 of 7>
    """
    k = HALF if k is None else checked_k(k)
    length = None if length is None else integer("length", length, 1)
    if dimension is not None and not isinstance(structure, Space):
        raise InvalidInput(f"dimension chooses among the subspaces of a Space, not of {reprlib.repr(structure)}")
    points, blocks = _structure(structure, 1 if dimension is None else dimension, form, length)
    if length not in (None, points):
        raise InvalidInput(f"this structure has {points:,} points, not {length:,}")
    name, shape = None, [structure.order] * 2 if isinstance(structure, Net) else None
    if isinstance(structure, Space):
        name = f"{structure.name[:2].lower()}:{structure.dimension}:{structure.order}"
        name += f":{dimension}" * (dimension not in (None, 1)) + ":dual" * bool(dual)
        shape = None if structure.projective else [structure.order] * structure.dimension
    code = ConstraintCode(points, [(block, k) for block in blocks], name=name, shape=shape)
    if dual:
        if not blocks:
            raise InvalidInput("this structure has no blocks to choose from")
        orbits = BlockOrbits([row.points for row in code.constraints])
        code = ConstraintCode(len(blocks), [(each, k) for each in code.system.through], name=name, block_orbits=orbits)
        group = None if group is None else require_group(group, points).on(blocks)
    return code if group is None else fixed_by(code, group)


def parity_code(matrix: Any, syndrome: Any = None) -> ConstraintCode:
    """Return the words whose product with a parity-check `matrix` over GF(2) is the `syndrome`, by default 0.

    >>> parity_code(["1010101", "0110011", "0001111"])
    <ConstraintCode: length 7, 3 × 0mod2 of 4>
    """
    length, checks = _matrix_rows(matrix)
    bits = np.zeros(len(checks), int) if syndrome is None else bit_rows("syndrome", syndrome).ravel()
    if len(bits) != len(checks):
        raise InvalidInput(f"the syndrome needs a bit for each of the {len(checks):,} checks, not {len(bits):,}")
    return ConstraintCode(length, [(check, modulo(2, bit)) for check, bit in zip(checks, bits, strict=True)])


def _structure(structure: Any, dimension: int, form: str | None, length: int | None) -> Structure:
    if isinstance(structure, Space | ProjectivePlane | Net):
        if form is not None:
            raise InvalidInput(f"form is for graphs, matrices and lists, not for {structure!r}")
        lines = structure.subspaces(dimension) if isinstance(structure, Space) else structure.lines
        check_size(points := int(lines.max()) + 1, lines.size)
        return points, lines.reshape(-1, lines.shape[-1]).tolist()
    if hasattr(structure, "to_networkx"):
        structure = structure.to_networkx()
    if hasattr(structure, "adj") and hasattr(structure, "edges"):
        return _graph_blocks(structure, choice("form", form or "edges", ("edges", "neighbours", "balls")))
    form = None if form is None else choice("form", form, ("matrix", "blocks"))
    if form == "matrix" or (form is None and hasattr(structure, "tocsr")):
        return _matrix_rows(structure)
    rows = plain_array(structure)
    rows = list(rows) if np.iterable(rows) and not isinstance(rows, str | Mapping) else [None]
    if not all(map(np.iterable, rows)):
        raise InvalidInput(
            f"expected a space, plane, net, graph, matrix or list of blocks, not {reprlib.repr(structure)}"
        )
    if any(isinstance(row, Mapping) for row in rows):
        raise InvalidInput("a block has no weights, so it cannot be a dict; give weighted points to ConstraintCode")
    if form is None and _is_matrix(rows := [row if hasattr(row, "__len__") else list(row) for row in rows]):
        return _matrix_rows(structure if hasattr(structure, "shape") else rows)
    blocks = [[integer("a point", point) for point in row] for row in rows]
    named = {point for block in blocks for point in block}
    if length is None and (not named or len(named) <= max(named)):
        missing = min(set(range(len(named) + 1)) - named)
        raise InvalidInput(f"no block holds point {missing}; number the points from 0, or give their number as length")
    return length or len(named), blocks


def _is_matrix(rows: list[Any]) -> bool:
    if not rows or any(isinstance(row, Set) or len(row) != len(rows[0]) for row in rows):
        return False
    if isinstance(rows[0], str) or np.asarray(rows[0]).dtype.kind in "bf":
        return True
    if not all(np.isin(row, (0, 1)).all() for row in rows):
        return False
    if all(len(set(row)) == len(row) for row in rows):
        raise InvalidInput(f'{reprlib.repr(rows)} could be a matrix or blocks; give form="matrix" or form="blocks"')
    return True


def _matrix_rows(matrix: Any) -> Structure:
    if not hasattr(matrix, "tocsr"):
        rows = bit_rows("matrix row", matrix)
        check_size(rows.shape[1], int(rows.sum()))
        return rows.shape[1], [np.flatnonzero(row).tolist() for row in rows]
    sparse = matrix.tocsr(copy=True)
    sparse.sum_duplicates()
    sparse.eliminate_zeros()
    if (wrong := sparse.data != 1).any():
        raise InvalidInput(f"a matrix must hold only 0 and 1, not {sparse.data[wrong][0]}")
    check_size(sparse.shape[-1], sparse.nnz)
    return sparse.shape[-1], [row.tolist() for row in np.split(sparse.indices, sparse.indptr[1:])[:-1]]


def _graph_blocks(graph: Any, form: str) -> Structure:
    """Vertices 0 to n - 1 keep their numbers. Any others are numbered in the graph's order."""
    vertices: Iterable[Any] = range(len(graph)) if set(graph) == set(range(len(graph))) else graph
    number = {vertex: index for index, vertex in enumerate(vertices)}
    if form == "edges":
        sets = [set(edge) for edge in graph.edges()]
    else:
        sets = [{*graph.adj[vertex], *([vertex] if form == "balls" else [])} for vertex in number]
    if form == "edges" and (loops := [edge for edge in sets if len(edge) == 1]):
        raise InvalidInput(f"vertex {reprlib.repr(loops[0].pop())} has a loop, which is no block of two points")
    return len(number), [[number[vertex] for vertex in block] for block in sets]
