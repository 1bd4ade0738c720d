"""What a search of nets returns."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from codedesign.analysis.distance_result import Distance
from codedesign.analysis.estimate import CountEstimate
from codedesign.codes.code import ConstraintCode
from codedesign.designs.nets import Net
from codedesign.support import html
from codedesign.support.errors import OutOfTime


@dataclass(frozen=True, eq=False, repr=False)
class NetEntry:
    """One `net` and its `origin`, with the size and distance of its `code`.

    `size` is the exact number of words, or None if that was out of reach. Then `estimate` is an interval, unless the
    net had no time at all. `bounds` is what is proved about the distance, with the witness.
    """

    net: Net
    origin: str
    code: ConstraintCode
    size: int | None
    estimate: CountEstimate | None
    bounds: Distance

    @property
    def distance(self) -> int | None:
        """The distance, or None for fewer than two words. Raises `OutOfTime` if only `bounds` are known."""
        if not self.bounds.exact:
            raise OutOfTime(f"the distance is only known to be {self.bounds}; allow more seconds, or use .bounds")
        return self.bounds.lower

    @property
    def settled(self) -> bool:
        """Whether the size and the distance are both exact."""
        return self.size is not None and self.bounds.exact

    @property
    def rate(self) -> float | None:
        """Bits a point, from the size or else from its estimate; None without either, or without words."""
        words = merit(self)[0]
        return math.log2(words) / self.code.length if words else None

    @property
    def size_text(self) -> str:
        return str(self.estimate or "unknown") if self.size is None else f"{self.size:,}"

    @property
    def columns(self) -> dict[str, Any]:
        """The entry as a row of a table."""
        rate = f"about {self.rate:.3f}" if self.estimate and self.rate is not None else self.rate
        distance = self.distance if self.bounds.exact else self.bounds
        return {"classes": self.net.classes, "size": self.size_text, "rate": rate, "distance": distance}

    def __repr__(self) -> str:
        return f"<NetEntry {self.origin}: {self.net.classes} classes; size {self.size_text}; distance {self.bounds}>"

    def _repr_html_(self) -> str:
        return html.card(self.origin, html.facts(self.columns), self.net._repr_html_())


@dataclass(frozen=True, eq=False, repr=False)
class NetSearch(Sequence[NetEntry]):
    """A list of `entries`, by number of classes and then from the largest code down.

    It is `exhaustive` if every net with these parameters is here, with its exact size and distance. `scope` says which
    nets were covered.
    """

    entries: tuple[NetEntry, ...]
    exhaustive: bool
    scope: str

    @cached_property
    def front(self) -> list[NetEntry]:
        """The entries that no other matches in both rate and distance, by rising distance. Of equals, the first.

        An unsettled entry competes with its estimated rate and its proved lower bound.
        """
        rated = [entry for entry in self if entry.rate is not None and entry.bounds.lower is not None]
        front: list[NetEntry] = []
        for entry in sorted(rated, key=merit, reverse=True):
            if not front or merit(entry)[1] > merit(front[-1])[1]:
                front.append(entry)
        return front

    def table(self) -> tuple[tuple[str, ...], list[tuple[Any, ...]]]:
        """Return headings, and a row for each entry."""
        rows = [
            (number, *entry.columns.values(), "*" * (entry in self.front), entry.origin)
            for number, entry in enumerate(self)
        ]
        return ("net", "classes", "size", "rate", "distance", "front", "origin"), rows

    def __len__(self) -> int:
        return len(self.entries)

    def __getitem__(self, index: Any) -> Any:
        return self.entries[index]

    def __repr__(self) -> str:
        nets = "1 net" if len(self) == 1 else f"{len(self):,} nets"
        heading = f"<NetSearch: {nets}, {'' if self.exhaustive else 'not '}exhaustive ({self.scope})"
        return "\n  ".join([heading + ("; its front:" if self.front else ""), *map(repr, self.front)]) + ">"

    def _repr_html_(self) -> str:
        return html.card(
            self.scope.capitalize(), html.facts({"exhaustive": self.exhaustive}), html.table(*self.table())
        )


def merit(entry: NetEntry) -> tuple[int, int]:
    """Return the number of words and the distance, as far as they are known."""
    return (entry.estimate.value if entry.estimate else entry.size) or 0, entry.bounds.lower or 0
