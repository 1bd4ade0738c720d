"""A catalog as static HTML pages, which need no server and no network."""

import os
import reprlib
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

from codedesign.catalog.browse import Catalog, read_catalog
from codedesign.catalog.entry import Entry
from codedesign.codes.bounds import TABLE_DATE
from codedesign.codes.display import constraint_kinds, sum_text
from codedesign.layout.floor_plan import floor_plan
from codedesign.report import constant_weight, figures, pictures
from codedesign.report.downloads import Downloads, downloads, entry_sources
from codedesign.report.glossary import glossary_html
from codedesign.report.pages import render
from codedesign.support.errors import InvalidInput, TooLarge
from codedesign.support.outputs import save_outputs
from codedesign.support.storage import PathLike, as_path
from codedesign_solvers.core import progress, sums_text

MAX_WORDS_DRAWN = 300
MAX_SUMS_LISTED = 100


def write_report(catalog: Iterable[Entry] | PathLike, out: PathLike, *, force: bool = False) -> Path:
    """Write a `catalog` as a site in the folder `out`, and return the path of its index.

    Each entry gets a page and its files to download, so `verify` checks the site as it does a catalog. Different
    files already there are replaced only with `force`.

    >>> import codedesign as cd
    >>> write_report([cd.design("net:5:3")], "site").name
    'index.html'
    >>> cd.verify("site").ok
    True
    """
    given = read_catalog(catalog) if isinstance(catalog, str | os.PathLike) else catalog
    listed, folder = list(given) if isinstance(given, Iterable) else [given], as_path(out)
    if not all(isinstance(entry, Entry) for entry in listed):
        raise InvalidInput(f"expected a catalog, its folder or a list of entries, not {reprlib.repr(catalog)}")
    source = given.folder if isinstance(given, Catalog) else None
    sources = entry_sources(source, folder) if source else {}
    by_stem = {entry.stem: entry for entry in listed}
    # A filter chooses among the entries, so the folder's recipes go only with all of them.
    stored = constant_weight.stored_codes(source) if source and sources.keys() <= by_stem.keys() else []
    page = partial(render, figures=figures, has_constant_weight=bool(stored))
    entries, files, pages = [], {code.link: code.source.read_bytes() for code in stored}, {}
    with progress("Drawing pages", len(by_stem)) as advance:
        for stem, entry in by_stem.items():
            offered = downloads(sources.get(stem, entry))
            entries.append(offered.entry)
            files |= offered.files
            pages[f"{stem}.html"] = page("entry.html", **_entry_values(offered))
            advance(1)
    pages["glossary.html"] = page("glossary.html", glossary=glossary_html())
    pages["compare.html"] = page("compare.html", codes={entry.stem: figures.compared(entry) for entry in entries})
    pages["index.html"] = page("index.html", entries=entries)
    if stored:
        cited = list(dict.fromkeys(code.record.source for code in stored if code.record))
        pages["constant-weight.html"] = page(
            "constant-weight.html",
            codes=stored,
            date=TABLE_DATE,
            sources=cited,
            comparisons=constant_weight.COMPARISONS,
        )
    files |= {name: text.encode() for name, text in pages.items()}
    save_outputs({folder / name: content for name, content in files.items()}, force)
    return folder / "index.html"


def _entry_values(offered: Downloads) -> dict[str, Any]:
    entry = offered.entry
    code, fits = entry.code, entry.length <= pictures.MAX_LENGTH
    panels = pictures.panels(code) if fits else []
    try:
        plan = floor_plan(code) if panels and code.system.plain else None
    except TooLarge:
        plan = None
    weighted = [(index, row) for index, row in enumerate(code.constraints) if set(row.weights) - {1}]
    return {
        "entry": entry,
        "files": offered.files,
        "board": pictures.Board(code) if fits else None,
        "panels": panels,
        "drawn": sum(len(set(panel.values())) for panel in panels),
        "kinds": constraint_kinds(code.constraints),
        "weighted": [(index, sum_text(row), sums_text(row)) for index, row in weighted[:MAX_SUMS_LISTED]],
        "unlisted": len(weighted[MAX_SUMS_LISTED:]),
        "floor_plan": plan,
        "most_words": MAX_WORDS_DRAWN,
    }
