"""The geometry of the report's charts. The template draws them as SVG, so that marks can be links."""

import math
from typing import NamedTuple

from codedesign.catalog.entry import Entry
from codedesign.catalog.records import DecoderRecord
from codedesign.simulation.intervals import binomial_rate


class Axis(NamedTuple):
    label: str
    ticks: dict[float, str]
    """Labels by value; the least and the greatest value are the ends of the axis."""

    def share(self, value: float) -> float:
        low, high = min(self.ticks), max(self.ticks)
        return min(1, max(0, (value - low) / (high - low)))


class Mark(NamedTuple):
    x: float
    y: float
    title: str
    series: int = 0
    hollow: bool = False
    link: str | None = None
    span: tuple[float, float] | None = None


class Chart(NamedTuple):
    x: Axis
    y: Axis
    marks: list[Mark]
    legend: tuple[str, ...] = ()
    joined: bool = False


def rate_against_distance(entries: list[Entry]) -> Chart | None:
    shown = [(entry, entry.rate) for entry in entries if entry.rate is not None and entry.proved_distance]
    if not shown:
        return None
    families = tuple(sorted({entry.family or "other" for entry, _ in shown}))
    marks = [
        Mark(
            entry.proved_distance,
            rate,
            f"{entry.name}: length {entry.length}, rate {rate:.4f}",
            series=families.index(entry.family or "other"),
            hollow=entry.distance is None,
            link=f"{entry.stem}.html",
        )
        for entry, rate in shown
    ]
    x = _linear_axis("minimum distance", 0, max(mark.x for mark in marks) + 1, least_step=1)
    return Chart(x, _linear_axis("rate", 0, max(mark.y for mark in marks)), marks, families)


def error_curve(decoder: DecoderRecord) -> Chart:
    """Where no error was seen, a hollow mark shows the top of the interval."""
    marks = []
    for sigma, errors in zip(decoder.sigma, decoder.errors, strict=False):
        rate = binomial_rate(errors, decoder.words)
        span = (math.log10(rate.low), math.log10(rate.high)) if errors else None
        title = f"σ = {sigma:g}: {errors:,} errors in {decoder.words:,} words"
        marks.append(Mark(sigma, math.log10(rate.value or rate.high), title, hollow=not errors, span=span))
    decades = range(-math.ceil(math.log10(decoder.words)) - 1, 1)
    y = Axis("word error rate", {power: f"1e{power}" if power else "1" for power in decades})
    return Chart(_linear_axis("noise σ", min(decoder.sigma) - 0.05, max(decoder.sigma) + 0.05), y, marks, joined=True)


def _linear_axis(label: str, low: float, high: float, least_step: float = 1e-6) -> Axis:
    rough = max(least_step, (high - low) / 12)
    decade = 10.0 ** math.floor(math.log10(rough))
    step = next(decade * factor for factor in (1, 2, 5, 10) if decade * factor >= rough)
    first = math.floor(low / step)
    values = [number * step for number in range(first, max(first + 1, math.ceil(high / step)) + 1)]
    return Axis(label, {value: f"{value:g}" for value in values})
