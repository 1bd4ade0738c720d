"""Words as text, and codes in a notebook."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from codedesign.support import html
from codedesign_solvers.core import Row, System, sums_text

_TERMS_SHOWN = 24


def bit_string(word: np.ndarray) -> str:
    return (np.asarray(word, np.uint8) + ord("0")).tobytes().decode()


def format_word(word: np.ndarray, shape: tuple[int, ...]) -> str:
    """Lay a word out in rows. The layers of a cube stand side by side.

    >>> print(format_word(np.array([1, 0, 0, 1, 0, 1, 1, 0]), (2, 2, 2)))
    1 0   0 1
    0 1   1 0
    """
    across, rows, columns = (1, 1, *shape)[-3:]
    bands = np.reshape(word, (-1, across, rows, columns)).swapaxes(1, 2)
    return "\n\n".join(
        "\n".join("   ".join(" ".join(bit_string(line)) for line in row) for row in band) for band in bands
    )


def bit_lines(words: np.ndarray) -> str:
    """Return rows of 0 and 1 as lines of text."""
    characters = np.full((len(words), words.shape[1] + 1), ord("\n"), np.uint8)
    np.add(words, ord("0"), out=characters[:, :-1])
    return characters.tobytes().decode()


def constraint_kinds(rows: Iterable[Row]) -> list[str]:
    """Return a phrase such as "28 × 3 of 7" for each kind of constraint, the most common first."""
    kinds = Counter((sums_text(row), len(row.points), set(row.weights) <= {1}) for row in rows)
    return [f"{times} × {k} of {size}{'' if unit else ' weighted'}" for (k, size, unit), times in kinds.most_common()]


def sum_text(row: Row) -> str:
    """Return the start of what a constraint adds up.

    >>> from codedesign_solvers.core import constraint_of
    >>> sum_text(constraint_of({0: -1, 2: 1, 5: -3}, range(1)))
    '-x0 + x2 - 3 x5'
    """
    terms = zip(row.points[:_TERMS_SHOWN], row.weights[:_TERMS_SHOWN], strict=True)
    text = " + ".join({1: "", -1: "-"}.get(weight, f"{weight} ") + f"x{point}" for point, weight in terms)
    more = f" + … ({len(row.points):,} terms)" if len(row.points) > _TERMS_SHOWN else ""
    return (text.replace("+ -", "- ") or "0") + more


def code_html(system: System, name: str | None = None) -> str:
    """Show the points of each constraint as a picture, and its weights and allowed sums in a table."""
    rows = system.rows
    corner = np.zeros((min(len(rows), html.MAX_SIDE), min(system.length, html.MAX_SIDE)), bool)
    for cells, row in zip(corner, rows, strict=False):
        cells[[point for point in row.points[: html.MAX_SIDE] if point < html.MAX_SIDE]] = True
    title = f"{name or 'Constraint code'}: length {system.length:,}"
    if not rows:
        return html.card(title, "no constraints")
    listed = ((index, sum_text(row), sums_text(row)) for index, row in enumerate(rows))
    return html.card(
        title,
        ", ".join(constraint_kinds(rows)),
        html.picture(corner, (len(rows), system.length)),
        html.table(("constraint", "sum", "allowed"), listed, len(rows)),
    )
