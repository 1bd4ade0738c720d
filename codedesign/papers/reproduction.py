"""Recompute both papers, and report how the results compare with print."""

import base64
import hashlib
import importlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from codedesign.papers.comparison import AGREES, DIFFERS, ERRATUM, UNCOMPARED, Comparison, as_text
from codedesign.papers.errata import Erratum
from codedesign.papers.exhibit import Exhibit
from codedesign.report.pages import render
from codedesign.support import html
from codedesign.support.arguments import choice
from codedesign.support.errors import InvalidInput
from codedesign.support.storage import PathLike, as_path, write_text
from codedesign_solvers.core import progress

PAGE = "index.html"
PARTS = {
    "single": ("erlanson.single_constraint", "Erlanson, chapter 2: a single constraint"),
    "random": ("erlanson.random_codes", "Erlanson, chapter 3: random constraints"),
    "hypercubes": ("erlanson.hypercubes", "Erlanson, chapter 4: hypercube codes"),
    "gain": ("erlanson.gain", "Erlanson, chapter 4: decoding"),
    "nets": ("erlanson.nets", "Erlanson, chapter 5: net codes"),
    "errors": ("erlanson.code_comparisons", "Erlanson, chapters 4 and 5: error rates of different codes"),
    "layout": ("erlanson.layout", "Erlanson, chapter 6: layout"),
    "broadcast": ("erlanson.broadcast", "Erlanson, chapter 7: broadcast"),
    "clique": ("salavati", "Salavati: the clique memory"),
}
_SEAL = "\n<!-- codedesign reproduce, version 1, SHA-256 of the text above: "


@dataclass(frozen=True, repr=False)
class Reproduction:
    """The exhibits of the `parts` that were run, under their headings, and whether the run was `quick`."""

    quick: bool
    parts: dict[str, list[Exhibit]]

    def comparisons(self) -> Iterator[tuple[Exhibit, str, Comparison]]:
        for exhibits in self.parts.values():
            for exhibit in exhibits:
                yield from ((exhibit, *named) for named in exhibit.comparisons())

    @property
    def differences(self) -> list[str]:
        """Each difference that no erratum explains, as a sentence."""
        return [
            f"{exhibit.label}, {name}: printed {as_text(cell.printed)}, "
            + (f"corrected to {as_text(cell.expected.right)}, " if cell.erratum else "")
            + f"computed {as_text(cell.computed)}"
            for exhibit, name, cell in self.comparisons()
            if cell.status == DIFFERS
        ]

    @property
    def ok(self) -> bool:
        return not self.differences

    @property
    def counts(self) -> dict[str, int]:
        seen = Counter(cell.status for _, _, cell in self.comparisons())
        return {status: seen[status] for status in (AGREES, ERRATUM, DIFFERS, UNCOMPARED)}

    def rows(self) -> list[dict[str, Any]]:
        """Return every comparison as a flat record of text."""
        return [
            {
                "exhibit": exhibit.label,
                "what": name,
                "printed": None if cell.printed is None else as_text(cell.printed),
                "computed": as_text(cell.computed),
                "status": cell.status,
                "tolerance": cell.tolerance,
                "erratum": cell.erratum and cell.erratum.reason,
            }
            for exhibit, name, cell in self.comparisons()
        ]

    def html(self) -> str:
        """Return the page, which needs no other file."""
        cited: dict[Erratum, dict[str, None]] = {}
        for exhibit, _, cell in self.comparisons():
            if cell.erratum:
                cited.setdefault(cell.erratum, {})[exhibit.label] = None
        page = render(
            "reproduction.html",
            "codedesign.papers",
            result=self,
            whole=len(self.parts) == len(PARTS),
            errata={erratum: number for number, erratum in enumerate(cited, 1)},
            cited=cited,
            text=as_text,
            encoded=lambda picture: base64.b64encode(picture).decode(),
        )
        return _sealed(page)

    def __repr__(self) -> str:
        return f"<Reproduction: {', '.join(f'{status} {count}' for status, count in self.counts.items())}>"

    def _repr_html_(self) -> str:
        differences = html.table(("difference",), zip(self.differences)) if self.differences else None
        return html.card("Reproduction", html.facts(self.counts), differences)


def reproduce(
    out: PathLike | None = None, *, quick: bool = False, parts: Iterable[str] | str | None = None, force: bool = False
) -> Reproduction:
    """Recompute every table and data figure of both papers, or some `parts`, and write `index.html` in `out`.

    `quick` makes the simulations smaller. An earlier page is replaced only if nobody has edited it, or with `force`.

    >>> reproduce(parts="single").ok
    True
    """
    given = parts if isinstance(parts, Iterable) and not isinstance(parts, str) else [parts]
    wanted = {choice("a part", part, PARTS) for part in (given if parts else PARTS)}
    page = None if out is None else as_path(out) / PAGE
    if page:
        _check_target(page, force)
    done = {}
    with progress("Reproducing the papers", len(wanted)) as advance:
        for part, (module, heading) in PARTS.items():
            if part in wanted:
                done[heading] = list(importlib.import_module(f"codedesign.papers.{module}").exhibits(quick))
                advance(1)
    result = Reproduction(bool(quick), done)
    if page:
        _check_target(page, force)
        write_text(page, result.html())
    return result


def _sealed(page: str) -> str:
    return f"{page}{_SEAL}{hashlib.sha256(page.encode()).hexdigest()} -->\n"


def _check_target(page: Path, force: bool) -> None:
    page.parent.mkdir(parents=True, exist_ok=True)
    if page.exists() and not force:
        present = page.read_text("utf-8", errors="replace")
        if present != _sealed(present.rpartition(_SEAL)[0]):
            raise InvalidInput(f"{page} is not an unedited page from reproduce; choose another folder, or use --force")
