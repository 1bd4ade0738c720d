"""What `verify` found."""

from dataclasses import dataclass, field
from typing import NamedTuple

from codedesign.support import html

HEADINGS = "entry", "claim", "result", "detail"


class Check(NamedTuple):
    """Whether a `claim` of an `entry` is `ok`. The `detail` names the method, or what is wrong.

    It is `repeated` if it rests on the method that made the claim, so that a fault of that method would pass.
    """

    entry: str
    """The file or folder that makes the claim."""
    claim: str
    ok: bool
    detail: str
    repeated: bool = False

    @property
    def verdict(self) -> str:
        return "FAILED" if not self.ok else "repeated" if self.repeated else "ok"


class Unchecked(NamedTuple):
    entry: str
    claim: str


@dataclass(frozen=True)
class Verification:
    """True if all the `checks` hold. It says nothing about the claims that are `unchecked`.

    >>> Verification([Check("a.entry.json", "size", True, "by counting again", repeated=True)])
    <Verification: 1 claim holds, 1 only by repeating the first method>
    """

    checks: list[Check]
    unchecked: list[Unchecked] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        return all(check.ok for check in self.checks)

    @property
    def repeated(self) -> int:
        """How many claims hold only by the method that made them."""
        return sum(check.ok and check.repeated for check in self.checks)

    @property
    def skipped(self) -> int:
        """How many claims were not checked."""
        return len(self.unchecked)

    @property
    def caveats(self) -> str:
        repeated = f", {self.repeated:,} only by repeating the first method" * bool(self.repeated)
        return repeated + f"; {self.skipped:,} not checked" * bool(self.skipped)

    @property
    def summary(self) -> str:
        return f"{sum(check.ok for check in self.checks):,} of {len(self.checks):,} claims hold{self.caveats}"

    def table(self) -> list[tuple[str, str, str, str]]:
        """Return the entry, the claim, the result and the detail of each claim, checked or not."""
        rows = [(check.entry, check.claim, check.verdict, check.detail) for check in self.checks]
        return rows + [(entry, claim, "not checked", "") for entry, claim in self.unchecked]

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        failed = [f"{check.claim} of {check.entry} ({check.detail})" for check in self.checks if not check.ok]
        held = "1 claim holds" if len(self.checks) == 1 else f"{len(self.checks):,} claims hold"
        outcome = f"failed: {'; '.join(failed)}" if failed else f"{held}{self.caveats}"
        return f"<Verification: {outcome}>"

    def _repr_html_(self) -> str:
        """Failures come first, since a long table is cut short."""
        return html.card(self.summary, html.table(HEADINGS, sorted(self.table(), key=lambda row: row[2] != "FAILED")))
