"""What commands print: a table, or one JSON document and nothing else."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from codedesign.support.json_text import to_json
from codedesign.support.text import cell_text


def print_json(document: Any) -> None:
    print(to_json(document, allow_nan=False))


def print_facts(facts: Mapping[str, Any]) -> None:
    """Print names beside their values."""
    print_table((), facts.items())


def print_table(headings: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    from rich.console import Console
    from rich.table import Table

    table = Table(box=None, show_header=bool(headings), pad_edge=False)
    for heading in headings or ("", ""):
        table.add_column(heading, overflow="fold")  # a number is never cut short
    for row in rows:
        table.add_row(*map(cell_text, row))
    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = 100_000
    with console.capture() as captured:
        console.print(table)
    print("\n".join(line.rstrip() for line in captured.get().splitlines()))
