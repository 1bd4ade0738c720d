"""An entry's numbers as the pages show, sort and plot them."""

import math
from decimal import Decimal
from typing import Any, NamedTuple

from codedesign.catalog import summary
from codedesign.catalog.entry import Entry
from codedesign.simulation.intervals import binomial_rate

HEADINGS = {
    "length": "Length",
    "size": "Size",
    "rate": "Rate",
    "distance": "Distance",
    "group": "Group order",
    "classes": "Classes",
    "area": "Chip area",
    "broadcast": "Broadcast cost",
}
"""Each is a term of the glossary."""

_TERMS = HEADINGS | {"layout": "Chip area", "largest": "Largest subcode", "profiles": "Profile"}
_LONGEST_IN_A_TABLE = 10**12


class Cell(NamedTuple):
    key: float | None
    """What it is sorted and filtered by; None if unknown."""
    text: str
    remark: str = ""


class Fact(NamedTuple):
    term: str
    text: str
    remark: str = ""


def cells(entry: Entry) -> dict[str, Cell]:
    """Return a cell for each of the `HEADINGS`."""
    cost, estimate = entry.broadcast, entry.size_estimate and entry.size_estimate.value
    size = _count(entry.size)
    if entry.size is None and estimate:
        size = _count(estimate)._replace(remark="an estimate")
    area = _count(entry.layout.width * entry.layout.height if entry.layout else None)
    return {
        "length": Cell(entry.length, f"{entry.length:,}"),
        "size": size,
        "rate": Cell(entry.rate, summary.rate_text(entry)),
        "distance": Cell(entry.proved_distance or None, summary.distance_text(entry)),
        "group": _count(entry.group_order),
        "classes": _count(entry.class_count),
        "area": area._replace(remark="of the parent code") if entry.layout and entry.words is not None else area,
        "broadcast": Cell(cost.transmissions, f"{cost.transmissions:.2f}") if cost else _count(None),
    }


def _count(number: int | None) -> Cell:
    """The key is a logarithm, since a count may be too large for a float."""
    if number is None:
        return Cell(None, "–")
    text = f"{number:,}" if number < _LONGEST_IN_A_TABLE else f"about {Decimal(number):.3e}".replace("+", "")
    return Cell(math.log2(number + 1), text)


def facts(entry: Entry) -> list[Fact]:
    """Return each claim under its term in the glossary, with how it was established."""
    found = []
    for claim, text in summary.facts(entry).items():
        method, term = entry.methods.get(claim, ""), _TERMS.get(claim, claim.capitalize())
        text = text.removesuffix(f" ({method})")
        if claim == "layout" and entry.layout:
            text = f"{text}, or {entry.layout.width * entry.layout.height:,} grid squares"
            text = text if entry.words is None else f"that of the parent code: {text}"
        if claim not in ("code", "codebook"):
            found.append(Fact(term, text.removeprefix("order ") if claim == "group" else text, method))
    return found


def error_curve(entry: Entry) -> dict[str, Any] | None:
    """Return the word error rates with their 95% intervals."""
    if (decoder := entry.decoder) is None:
        return None
    points = []
    for sigma, errors in zip(decoder.sigma, decoder.errors, strict=False):
        rate = binomial_rate(errors, decoder.words)
        title = f"σ = {sigma:g}: {errors:,} errors in {decoder.words:,} words"
        points.append({"sigma": sigma, "rate": rate.value, "low": rate.low, "high": rate.high, "title": title})
    return {"name": f"{entry.name}, {decoder.name} decoder", "points": points}


def compared(entry: Entry) -> dict[str, Any]:
    """Return what the comparison shows of a code."""
    values = {"Family": (entry.family or "–", "")} | {HEADINGS[name]: cell[1:] for name, cell in cells(entry).items()}
    return {"name": entry.name, "values": values, "curve": error_curve(entry)}


def profile(counts: list[int] | None) -> str:
    return summary.profile_text(counts or [])
