"""What `verify` found."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Check(NamedTuple):
    """Whether a `claim` of an `entry` is `ok`. The `detail` names the method, or what is wrong."""

    entry: str
    """The file or folder that makes the claim."""
    claim: str
    ok: bool
    detail: str
    repeated: bool = False
    """Whether the check rests on the method that made the claim, so that a fault of that method would pass."""


class Unchecked(NamedTuple):
    entry: str
    claim: str


@dataclass(frozen=True)
class Verification:
    """True if all the `checks` hold. It says nothing about the claims that are `unchecked`."""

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

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        failed = [f"{check.claim} of {check.entry} ({check.detail})" for check in self.checks if not check.ok]
        outcome = f"failed: {'; '.join(failed)}" if failed else f"{len(self.checks):,} claims hold{self.caveats}"
        return f"<Verification: {outcome}>"
