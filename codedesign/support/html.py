"""Tables and pictures for notebooks. Every value is escaped, unless it is the `Markup` that these functions return."""

import html
import itertools
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import Any

import numpy as np

from codedesign.support.text import cell_text

MAX_ROWS = 30
MAX_CHARACTERS = 300
MAX_SIDE = 128
"""The rows and the columns that a picture shows."""
MAX_SQUARE_SIDE = 25
_PICTURE_PIXELS = 480


class Markup(str):
    """HTML that is not escaped again."""


def escaped(value: Any) -> Markup:
    """Return a value as it stands in a table, with the middle of a long one left out.

    >>> escaped("<b>"), escaped(1234)
    ('&lt;b&gt;', '1,234')
    """
    if isinstance(value, Markup):
        return value
    if isinstance(value, int) and value.bit_length() > 3 * MAX_CHARACTERS // 2:
        return Markup(f"about {Decimal(value):.3e}")  # Python refuses to print the longest in full
    text = cell_text(value.item() if isinstance(value, np.generic) else value)
    if len(text) > MAX_CHARACTERS:
        text = f"{text[: MAX_CHARACTERS // 2]} … {text[-MAX_CHARACTERS // 2 :]}"
    return Markup(html.escape(text))


def table(headings: Sequence[Any], rows: Iterable[Iterable[Any]], total: int | None = None) -> Markup:
    """Return the first `MAX_ROWS` rows, and say how many are left out. Lazy `rows` need their `total`."""
    if total is None:
        rows = list(rows)
        total = len(rows)
    body = "".join(_row("td", row) for row in itertools.islice(rows, MAX_ROWS))
    head = f"<thead>{_row('th', headings)}</thead>" if headings else ""
    return Markup(f"<table>{head}<tbody>{body}</tbody></table>{left_out(total - MAX_ROWS, 'rows')}")


def facts(values: Mapping[str, Any]) -> Markup:
    """Return names beside their values, leaving out those that are None."""
    rows = (
        f'<tr><th>{escaped(name)}</th><td style="text-align:left">{escaped(value)}</td></tr>'
        for name, value in values.items()
        if value is not None
    )
    return Markup(f"<table><tbody>{''.join(rows)}</tbody></table>")


def picture(cells: np.ndarray, total: tuple[int, int] | None = None) -> Markup:
    """Draw a matrix, such as words in rows, with a filled cell for each entry that is not 0.

    Past `MAX_SIDE` it shows the top left corner. Give the `total` shape if `cells` is only that corner.
    """
    rows, columns = total or cells.shape
    shown = cells[:MAX_SIDE, :MAX_SIDE]
    height, width = shown.shape
    scale = min(14, _PICTURE_PIXELS // max(height, width, 1))
    edges = np.argwhere(np.diff(np.pad(shown != 0, ((0, 0), (1, 1))))).reshape(-1, 4)
    runs = "".join(f"M{start} {row}H{stop}v1H{start}z" for row, start, _, stop in edges.tolist())
    return Markup(
        f'<svg width="{width * scale}" height="{height * scale}" viewBox="0 0 {width} {height}" role="img" '
        f'shape-rendering="crispEdges" fill="currentColor" style="margin:2px 6px 2px 0">'
        f'<rect width="{width}" height="{height}" opacity="0.1"/><path d="{runs}"/></svg>'
        f"{left_out(rows - height, 'rows')}{left_out(columns - width, 'columns')}"
    )


def word_picture(word: np.ndarray, shape: tuple[int, ...] | None = None) -> Markup:
    """Draw a word in its code's shape. The layers of a cube stand one above the other."""
    return picture(np.reshape(word, (-1, shape[-1] if shape else len(word))))


def square(symbols: np.ndarray) -> Markup:
    """Draw a matrix of whole numbers with a colour for each, or past `MAX_SQUARE_SIDE` its top left corner."""
    shown = symbols[:MAX_SQUARE_SIDE, :MAX_SQUARE_SIDE]
    height, width = shown.shape
    cells = "".join(
        f'<rect x="{x}" y="{y}" width=".95" height=".95" fill="hsl({symbol * 137 % 360} 65% 78%)"/>'
        f'<text x="{x}.47" y="{y}.65">{symbol}</text>'
        for (y, x), symbol in np.ndenumerate(shown.astype(int))
    )
    return Markup(
        f'<svg width="{20 * width}" height="{20 * height}" viewBox="0 0 {width} {height}" role="img" font-size=".5" '
        f'text-anchor="middle" style="margin:2px 10px 2px 0">{cells}</svg>'
        f"{left_out(len(symbols) - height, 'rows')}{left_out(symbols.shape[1] - width, 'columns')}"
    )


def joined(parts: Iterable[Any]) -> Markup:
    return Markup("".join(map(escaped, parts)))


def card(title: Any, *parts: Any) -> Markup:
    """Return what `_repr_html_` returns: a title above tables, pictures and text. Parts that are None are left out."""
    blocks = "".join(f"<div>{escaped(part)}</div>" for part in parts if part is not None)
    return Markup(f"<div><strong>{escaped(title)}</strong>{blocks}</div>")


def left_out(count: int, what: str) -> Markup:
    return Markup(f"<div><em>{escaped(what)} not shown: {count:,}</em></div>" if count > 0 else "")


def _row(tag: str, cells: Iterable[Any]) -> str:
    return f"<tr>{''.join(f'<{tag}>{escaped(cell)}</{tag}>' for cell in cells)}</tr>"
