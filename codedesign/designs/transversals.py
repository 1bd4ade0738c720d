"""Transversals and orthogonal mates of a Latin square, or of several orthogonal ones at once."""

from collections.abc import Generator, Iterator
from itertools import count, islice
from typing import Any

import numpy as np

from codedesign.designs.existence import why_no_net
from codedesign.designs.latin import are_orthogonal, as_squares
from codedesign.designs.nets import Net
from codedesign.support.arguments import integer
from codedesign.support.errors import DoesNotExist, TooLarge
from codedesign_solvers.core import Budget, progress
from codedesign_solvers.designs import exact_covers

MAX_ORDER = 128
MAX_LISTED = 2_000_000


def transversals(squares: Any, limit: int | None = None, *, seconds: float | None = None) -> np.ndarray:
    """Return the sets of cells that meet every row, column and symbol once, each as its column in every row.

    They come in lexicographic order. With `limit`, they are the first that the search finds.
    `squares` is a Latin square, several orthogonal ones or a `Net`. Running out of `seconds` raises `OutOfTime`.

    >>> transversals([[0, 1, 2], [1, 2, 0], [2, 0, 1]]).tolist()
    [[0, 1, 2], [1, 2, 0], [2, 0, 1]]
    """
    budget, design = Budget(seconds), _as_net(squares)
    limit = None if limit is None else integer("limit", limit, 0, MAX_LISTED)
    found = [np.empty((0, design.order), dtype=np.int16)]
    with progress("listing transversals") as advance:
        for listed in _gather(design, found, np.random.default_rng(0)):  # in natural order, large tables stall
            if limit is not None and listed >= limit:
                break
            budget.check()
            advance(len(found[-1]))
    columns = (np.concatenate(found)[:limit] - np.arange(0, design.order**2, design.order, dtype=np.int16)).astype(
        np.uint8
    )
    return columns[np.lexsort(columns.T[::-1])].astype(np.int64)


def count_transversals(squares: Any, *, seconds: float | None = None) -> int:
    """Count the transversals without storing them.

    `squares` is a Latin square, several orthogonal ones or a `Net`. Running out of `seconds` raises `OutOfTime`.
    """
    budget, total = Budget(seconds), 0
    with progress("counting transversals") as advance:
        for batch in _transversal_batches(_as_net(squares)):
            budget.check()
            total += len(batch)
            advance(len(batch))
    return total


def orthogonal_mate(squares: Any, *, seconds: float | None = None) -> np.ndarray:
    """Return a Latin square orthogonal to each of the given ones, or raise `DoesNotExist` if there is none.

    `squares` is a Latin square, several orthogonal ones or a `Net`. Running out of `seconds` raises `OutOfTime`.

    >>> orthogonal_mate([[0, 1, 2], [1, 2, 0], [2, 0, 1]]).tolist()
    [[0, 1, 2], [2, 0, 1], [1, 2, 0]]
    """
    budget, design = Budget(seconds), _as_net(squares)
    reason = why_no_net(design.order, design.classes + 1)
    if reason is None:
        with progress("looking for a mate") as advance:
            for larger in extension_search(design, np.random.default_rng(0)):
                if larger is not None:
                    return larger.squares()[-1]
                budget.check()
                advance(1)
    given = "this square" if design.classes == 3 else "all these squares"
    raise DoesNotExist(f"no Latin square is orthogonal to {given} ({reason or 'no transversals partition the cells'})")


def extensions(design: Net) -> Iterator[Net]:
    """Yield every way to add a class to a small net on the grid."""
    return filter(None, _partitions(design, None))


def extension_search(design: Net, random: np.random.Generator) -> Iterator[Net | None]:
    """Yield None after each slice of work, and the net with one more class whenever one is found."""
    if design.classes > 2 and not _excluded_by_parity(design) and (shifts := _group_shifts(design)) is not None:
        cells = yield from _random_transversal(design, random)
        if cells is None:
            return
        rows, columns = np.divmod(cells, design.order)
        larger = _with_class(design, rows * design.order + shifts[:, columns])
        if are_orthogonal(larger.squares()):  # certain for one square; with more, they must share its group
            yield larger
    yield from _partitions(design, random)


def _as_net(squares: Any) -> Net:
    order = squares.order if isinstance(squares, Net) else as_squares(squares).shape[-1]
    if order > MAX_ORDER:  # before the squares are checked, which takes long at large orders
        raise TooLarge(f"transversals and mates are searched for up to order {MAX_ORDER}, not {order}")
    return squares.on_grid() if isinstance(squares, Net) else Net.from_squares(squares)


def _transversal_batches(design: Net, random: np.random.Generator | None = None) -> Iterator[np.ndarray]:
    """Yield batches of transversals, each as its ascending points."""
    if _excluded_by_parity(design):
        return
    points = np.arange(design.order**2) if random is None else random.permutation(design.order**2)
    points = points.astype(np.int16)  # there are at most 2¹⁴, and millions of transversals are stored
    lines_through = design.labels.T + design.order * np.arange(design.classes)
    for batch in exact_covers(lines_through[points], design.classes * design.order):
        yield np.sort(points[batch], axis=1)


def _gather(design: Net, found: list[np.ndarray], random: np.random.Generator | None = None) -> Iterator[int]:
    """Append the transversals to `found`, and yield their number so far after each batch."""
    listed = 0
    for batch in _transversal_batches(design, random):
        found.append(batch)
        listed += len(batch)
        yield listed
        if listed > MAX_LISTED:
            raise TooLarge(
                f"there are over {MAX_LISTED:,} transversals, too many to list or to search for a mate; "
                "use transversals with a limit, or count_transversals"
            )


def _partitions(design: Net, random: np.random.Generator | None) -> Iterator[Net | None]:
    found = [np.empty((0, design.order), dtype=np.int16)]
    yield from (None for _ in _gather(design, found, random))
    lines = np.concatenate(found)
    for batch in exact_covers(lines, design.order**2):
        yield from (_with_class(design, lines[cover]) for cover in batch)
        yield None


def _random_transversal(design: Net, random: np.random.Generator) -> Generator[None, None, np.ndarray | None]:
    """Restart in a new order with slowly growing patience, since an unlucky start can cost a search dearly."""
    for patience in count(1):
        slices = 0
        for batch in islice(_transversal_batches(design, random), patience):
            if len(batch):
                return batch[0]
            slices += 1
            yield None
        if slices < patience:
            break
    return None


def _with_class(design: Net, lines: np.ndarray) -> Net:
    labels = np.empty(design.order**2, np.int64)
    labels[lines] = lines[:, :1]  # a line is named by its cell in row 0
    return Net.unchecked(np.vstack([design.labels, labels]), design.order)


def _group_shifts(design: Net) -> np.ndarray | None:
    """If the first square is a relabelled group table, return the group as permutations of the columns."""
    square = design.labels[2].reshape(design.order, design.order)
    table = np.argsort(square[0])[square]
    table = table[np.argsort(table[:, 0])].astype(np.uint8)
    return table.T.astype(np.int64) if np.array_equal(table[table], table[:, table]) else None


def _excluded_by_parity(design: Net) -> bool:
    """Hall and Paige: a group with a non-trivial cyclic Sylow 2-subgroup has no transversal."""
    if design.order % 2 or design.classes < 3 or (shifts := _group_shifts(design)) is None:
        return False
    # Exactly then some element, acting on the group, is an odd permutation.
    inversions = np.triu(shifts[:, :, None] > shifts[:, None, :]).sum(axis=(1, 2))
    return bool((inversions % 2).any())
