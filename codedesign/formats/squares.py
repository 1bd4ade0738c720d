"""Latin squares: grids, or one square a line."""

from collections import Counter
from collections.abc import Collection
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np

from codedesign.designs.latin import are_orthogonal
from codedesign.formats.reading import Reading
from codedesign.formats.source import Source
from codedesign.formats.square_rows import alphabet_of, first_symbol_rows, is_spelled_in, symbol_rows, without_prose
from codedesign.formats.syntax.rows import INTEGER, Row, commonest, grouped
from codedesign.formats.word_marks import OUR_SQUARES
from codedesign.support.word_columns import is_counting


class _Square(NamedTuple):
    symbols: np.ndarray
    gap: tuple[int, int]


def holds_squares(reading: Reading) -> bool:
    """Say whether most rows use one set of symbols, as those of damaged squares still do and blocks do not."""
    if OUR_SQUARES.match(reading.source.head):
        return True
    rows = [] if reading.sheets[0].holds == "blocks" else first_symbol_rows(reading)
    if not rows:
        return False
    alphabet = alphabet_of(rows)
    related = [row.cells for row in rows if "".join(row.cells).isdigit() or is_spelled_in(row, alphabet)]
    full = [cells for cells in related if set(cells) == alphabet]
    several = len(full) > 1 or len(full[0]) == len(alphabet) ** 2
    return len(alphabet) > 1 and several and 2 * len(full) > len(related)


def read_grids(reading: Reading) -> list[np.ndarray]:
    """Return the sets of MOLS: all the squares, or else each group of them, or else each square alone."""
    squares = _squares(reading)
    stack = np.stack([square.symbols for square in squares])
    if _are_mols(stack):
        return [stack]
    groups = [np.stack(group) for group in grouped(list(stack), [square.gap for square in squares])]
    return [design for group in groups for design in ([group] if _are_mols(group) else group[:, None])]


def _are_mols(stack: np.ndarray) -> bool:
    return len(stack) == 1 or (len(stack) < stack.shape[1] and are_orthogonal(stack))


def _squares(reading: Reading) -> list[_Square]:
    source, rows = reading.source, reading.once(symbol_rows)
    if not rows:
        raise source.error("it holds no Latin squares")
    alphabet = alphabet_of(rows)
    order = len(alphabet)
    rows = without_prose(source, rows, alphabet)
    if order > 2 and len(rows) > 1 and rows[0].tokens in ([str(order)], [str(order)] * 2, list(str(order))):
        source.note(f"took line {rows.pop(0).line} as the order")
    width = commonest(len(row.cells) for row in rows)
    height = 1 if width == order**2 else order
    if len(rows) % height == 1 and is_counting(rows[0].cells) and len(rows) > order > 2:
        source.note(f"took line {rows.pop(0).line} as the numbers of the columns")
    for row in rows:
        if len(row.cells) * height != order**2:
            needed = f"where a square of order {order} needs {order**2 // height}"
            raise source.error(f"this row has {len(row.cells)} symbols, {needed}", row.line)
    if len(rows) < height:
        raise source.error(
            f"it holds {len(rows)} permutations of {order} symbols, too few for a Latin square; "
            "a list of permutations, such as a group's generators, is not a plane or any other design",
            rows[-1].line,
        )
    sound = _sound_squares(rows, alphabet, height)
    squares = [
        _Square(
            sound[index] if index in sound else _square(source, rows[start : start + height], order), rows[start].gap
        )
        for index, start in enumerate(range(0, len(rows), height))
    ]
    ours, stated = OUR_SQUARES.match(source.head), reading.sheets[0].stated
    source.require_count(int(ours[2]) if ours and ours[2] else stated.get("count"), len(squares), "squares")
    source.require_count(max(stated.get("squares", 0), len(squares)), len(squares), "squares")  # more sets may follow
    source.require_count(stated.get("order"), order, "symbols")
    return squares


def _ranks(alphabet: Collection[str]) -> dict[str, int]:
    numeric = all(INTEGER.fullmatch(symbol) and len(symbol) < 20 for symbol in alphabet)
    return {symbol: index for index, symbol in enumerate(sorted(alphabet, key=int if numeric else str))}


def _sound_squares(rows: list[Row], alphabet: frozenset[str], height: int) -> dict[int, np.ndarray]:
    """Return, by their place, the Latin squares on the usual symbols, which are checked all at once."""
    order, cells = len(alphabet), chain.from_iterable(row.cells for row in rows[: len(rows) // height * height])
    stack = np.fromiter(map(_ranks(alphabet).get, cells, repeat(-1)), np.int64).reshape(-1, order, order)
    are_latin = ((np.sort(stack, 2) == np.arange(order)) & (np.sort(stack, 1) == np.arange(order)[:, None])).all((1, 2))
    return {index: stack[index] for index in np.flatnonzero(are_latin).tolist()}


def _square(source: Source, rows: list[Row], order: int) -> np.ndarray:
    """Read a square that has symbols of its own, or name its fault."""
    cells = [cell for row in rows for cell in row.cells]
    rank = _ranks([symbol for symbol, _ in Counter(cells).most_common(order)])
    square = np.array([rank.get(cell, -1) for cell in cells]).reshape(-1, order)
    for fault, across in ((_faults(square), "row"), (_faults(square.T).T, "column")):
        if fault.any():
            at = int(fault.argmax())
            reason = "is not one of its symbols" if square.flat[at] < 0 else f"comes twice in a {across}"
            line = rows[at // len(rows[0].cells)].line
            raise source.error(f"the square is not Latin: {cells[at]!r} {reason}", line)
    if len(square) < order:
        raise source.error(f"the last square has {len(square)} of its {order} rows", rows[-1].line)
    return square


def _faults(square: np.ndarray) -> np.ndarray:
    """Mark each cell that is unknown, or repeats an earlier cell of its row."""
    keys = square + 1 + (square.max() + 2) * np.arange(len(square))[:, None]
    repeated = np.ones(square.size, bool)
    repeated[np.unique(keys, return_index=True)[1]] = False
    return repeated.reshape(square.shape) | (square < 0)
