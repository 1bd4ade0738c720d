"""Look through a catalog: filter its entries and export them as a table."""

import fnmatch
import math
import reprlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from codedesign.catalog.entry import Entry
from codedesign.catalog.records import LONGEST_DECIMAL
from codedesign.catalog.store import SUFFIX, entry_files, read_entry
from codedesign.catalog.summary import OVERVIEW, overview
from codedesign.formats.tables import table_text
from codedesign.support import html
from codedesign.support.amounts import amount
from codedesign.support.arguments import integer, real
from codedesign.support.errors import InvalidInput
from codedesign.support.outputs import save_outputs
from codedesign.support.storage import PathLike, as_path

_PACKAGE = Path(__file__).parent.parent


@dataclass(frozen=True, repr=False)
class Catalog(Sequence[Entry]):
    """A sequence of `entries` in order of length, then of falling distance and size, read from a `folder`.

    >>> read_catalog().filter(family="hypercube", length=16)[0].name
    'hypercube:2x2x2x2'
    """

    entries: tuple[Entry, ...]
    folder: Path | None = field(default=None, compare=False)

    def __len__(self) -> int:
        return len(self.entries)

    def __getitem__(self, index: Any) -> Any:
        return self.entries[index]

    def filter(
        self,
        *,
        name: str | None = None,
        family: str | None = None,
        length: int | None = None,
        max_length: int | None = None,
        min_size: int | None = None,
        min_distance: int | None = None,
        min_rate: float | None = None,
    ) -> "Catalog":
        """Keep the entries that are proved to meet every condition.

        `name` is a pattern such as "net:7:*". `family` and `length` must be equal, and `max_length`, `min_size`,
        `min_distance` and `min_rate` are inclusive limits.
        """
        for what, text in ("name", name), ("family", family):
            if not isinstance(text, str | None):
                raise InvalidInput(f"{what} must be text, not {reprlib.repr(text)}")
        shortest = 0 if length is None else integer("length", length, 1)
        longest = min(shortest or math.inf, math.inf if max_length is None else integer("max_length", max_length))
        size, distance = integer("min_size", min_size or 0), integer("min_distance", min_distance or 0)
        rate = real("min_rate", min_rate or 0, 0, 1)
        return Catalog(
            tuple(
                entry
                for entry in self.entries
                if (name is None or fnmatch.fnmatchcase(entry.name, name))
                and family in (None, entry.family)
                and shortest <= entry.length <= longest
                and (entry.size or 0) >= size
                and entry.proved_distance >= distance
                and (entry.rate or 0) >= rate
            ),
            self.folder,
        )

    def rows(self) -> list[dict[str, Any]]:
        """Return a flat record for each entry, with None for what is unknown or undefined."""
        return [{column: value(entry) for column, value in _COLUMNS.items()} for entry in self.entries]

    def to_csv(self, path: PathLike, *, force: bool = False) -> None:
        """Write `rows()` to `path`. A different file there is replaced only with `force`."""
        text = table_text(list(_COLUMNS), [list(map(_printable, row.values())) for row in self.rows()])
        save_outputs({as_path(path): text.encode()}, force)

    def __repr__(self) -> str:
        return f"<Catalog of {len(self):,} {'entry' if len(self) == 1 else 'entries'}>"

    def _repr_html_(self) -> str:
        return html.card(repr(self)[1:-1], html.table(OVERVIEW, map(overview, self.entries), len(self)))


def _printable(value: Any) -> Any:
    return amount(value) if isinstance(value, int) and value >= LONGEST_DECIMAL else value


def _middle(values: Sequence[float]) -> float:
    return values[len(values) // 2]


_COLUMNS: dict[str, Callable[[Entry], Any]] = {
    "name": lambda entry: entry.name,
    "family": lambda entry: entry.family,
    "length": lambda entry: entry.length,
    "size": lambda entry: entry.size,
    "rate": lambda entry: entry.rate,
    "distance": lambda entry: entry.distance,
    "distance_at_least": lambda entry: entry.proved_distance or None,
    "group_order": lambda entry: entry.group_order,
    "classes": lambda entry: entry.class_count,
    "decoder": lambda entry: entry.decoder and entry.decoder.name,
    "sigma": lambda entry: entry.decoder and _middle(entry.decoder.sigma),
    "word_error_rate": lambda entry: entry.decoder and _middle(entry.decoder.errors) / entry.decoder.words,
    "layout_width": lambda entry: entry.layout and entry.layout.width,
    "layout_height": lambda entry: entry.layout and entry.layout.height,
    "broadcast_transmissions": lambda entry: entry.broadcast and entry.broadcast.transmissions,
    "origin": lambda entry: entry.origin,
    "file": lambda entry: f"{entry.stem}.{SUFFIX}",
}


def shipped_catalog() -> Path:
    """Return the folder of the shipped catalog: inside an installed package, and beside it in a checkout."""
    installed = _PACKAGE / "catalogs"
    return installed if installed.is_dir() else _PACKAGE.parent / "catalogs"


def read_catalog(path: PathLike | None = None) -> Catalog:
    """Read the entries in the folder `path` and below it; by default, the catalog that ships with the package.

    >>> read_catalog().filter(name="net:7:4")[0].size
    5726
    """
    folder = shipped_catalog() if path is None else as_path(path)
    entries = map(read_entry, entry_files(folder))
    ordered = sorted(entries, key=lambda e: (e.length, -e.proved_distance, -(e.size or 0), e.name))
    return Catalog(tuple(ordered), folder.absolute())
