"""A catalog as static HTML pages, which need no server and no network."""

import os
import reprlib
from collections.abc import Iterable
from pathlib import Path

from codedesign.catalog import summary
from codedesign.catalog.browse import read_catalog
from codedesign.catalog.entry import Entry
from codedesign.codes.display import constraint_kinds, sum_text
from codedesign.layout.floor_plan import floor_plan
from codedesign.report import charts, pictures
from codedesign.report.pages import render
from codedesign.support.errors import InvalidInput, TooLarge
from codedesign.support.outputs import save_outputs
from codedesign.support.storage import PathLike, as_path
from codedesign_solvers.core import progress, sums_text

MAX_WORDS_DRAWN = 300
MAX_SUMS_LISTED = 100


def write_report(catalog: Iterable[Entry] | PathLike, out: PathLike, *, force: bool = False) -> Path:
    """Write an index and a page for each entry of a `catalog` to the folder `out`, and return the path of the index.

    Different pages already there are replaced only with `force`.
    """
    given = read_catalog(catalog) if isinstance(catalog, str | os.PathLike) else catalog
    listed, folder = list(given) if isinstance(given, Iterable) else [given], as_path(out)
    if not all(isinstance(entry, Entry) for entry in listed):
        raise InvalidInput(f"expected a catalog, its folder or a list of entries, not {reprlib.repr(catalog)}")
    entries = list({entry.stem: entry for entry in listed}.values())
    index = render("index.html", entries=entries, summary=summary, chart=charts.rate_against_distance(entries))
    pages = {}
    with progress("Drawing pages", len(entries)) as advance:
        for entry in entries:
            pages[folder / f"{entry.stem}.html"] = _entry_page(entry).encode()
            advance(1)
    save_outputs(pages | {folder / "index.html": index.encode()}, force)
    return folder / "index.html"


def _entry_page(entry: Entry) -> str:
    code, fits = entry.code, entry.length <= pictures.MAX_LENGTH
    panels = pictures.panels(code) if fits else []
    try:
        plan = floor_plan(code) if panels and code.system.plain else None
    except TooLarge:
        plan = None
    weighted = [(index, row) for index, row in enumerate(code.constraints) if set(row.weights) - {1}]
    return render(
        "entry.html",
        entry=entry,
        summary=summary,
        board=pictures.Board(code) if fits else None,
        panels=panels,
        drawn=sum(len(set(panel.values())) for panel in panels),
        kinds=constraint_kinds(code.constraints),
        weighted=[(index, sum_text(row), sums_text(row)) for index, row in weighted[:MAX_SUMS_LISTED]],
        unlisted=len(weighted[MAX_SUMS_LISTED:]),
        chart=entry.decoder and charts.error_curve(entry.decoder),
        floor_plan=plan,
        most_words=MAX_WORDS_DRAWN,
    )
