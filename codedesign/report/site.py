"""A catalog as static HTML pages, which need no server and no network."""

import os
import reprlib
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from codedesign.catalog import summary
from codedesign.catalog.browse import read_catalog
from codedesign.catalog.entry import Entry
from codedesign.layout.floor_plan import floor_plan
from codedesign.report import charts, pictures
from codedesign.report.pages import render
from codedesign.support.errors import InvalidInput, TooLarge
from codedesign.support.outputs import save_outputs
from codedesign.support.storage import PathLike, as_path
from codedesign_solvers.core import progress

MAX_WORDS_DRAWN = 300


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
        plan = floor_plan(code) if panels else None
    except TooLarge:
        plan = None
    return render(
        "entry.html",
        entry=entry,
        summary=summary,
        board=pictures.Board(code) if fits else None,
        panels=panels,
        drawn=sum(len(set(panel.values())) for panel in panels),
        kinds=Counter((len(points), low, high) for points, low, high in entry.constraints),
        chart=entry.decoder and charts.error_curve(entry.decoder),
        floor_plan=plan,
        most_words=MAX_WORDS_DRAWN,
    )
