"""The stored constant-weight codes of a catalog, beside our copy of the table."""

from pathlib import Path
from typing import NamedTuple

from codedesign.catalog.stored_codes import SUFFIX, Cell, checked_words, read_recipe
from codedesign.codes.bounds import Record, known_record
from codedesign.codes.recipes import Recipe

FOLDER = Path("constant-weight")
ABOVE, EQUAL, BELOW, ABSENT = COMPARISONS = "above", "equal", "below", "not listed"


class StoredCode(NamedTuple):
    cell: Cell
    recipe: Recipe
    record: Record | None
    source: Path

    @property
    def comparison(self) -> str:
        if self.record is None:
            return ABSENT
        return (
            ABOVE if self.recipe.size > self.record.lower else EQUAL if self.recipe.size == self.record.lower else BELOW
        )

    @property
    def link(self) -> str:
        """Its file in the site, where `stored_code` and `verify` find it."""
        return self.cell.path(FOLDER).as_posix()


def stored_codes(catalog: Path) -> list[StoredCode]:
    """Return the largest code of each cell. One above the table is expanded and checked before a page says so."""
    largest: dict[Cell, StoredCode] = {}
    for file in sorted(catalog.rglob(f"*{SUFFIX}")):
        cell, recipe = read_recipe(file)
        if cell not in largest or recipe.size > largest[cell].recipe.size:
            largest[cell] = StoredCode(cell, recipe, known_record(*cell), file)
    for code in largest.values():
        if code.comparison == ABOVE:
            checked_words(code.source.parent, code.cell, code.recipe)
    return [largest[cell] for cell in sorted(largest)]
