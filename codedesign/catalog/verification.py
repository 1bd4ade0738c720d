"""Recompute what entries, catalogs and certificates claim."""

from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from codedesign.analysis.certificates import MANIFEST, InvalidCertificate, check_certificate
from codedesign.catalog.checks import CLAIMS, Case, Claim
from codedesign.catalog.entry import Entry
from codedesign.catalog.index import INDEX, read_index
from codedesign.catalog.store import SUFFIX, DamagedFile, entry_files, read_with_edits
from codedesign.support.errors import CodeDesignError, OutOfTime
from codedesign.support.parallel import run_parts
from codedesign.support.storage import PathLike, as_path
from codedesign_solvers.core import Budget, progress

QUICK_LENGTH = 49
QUICK_SIZE = 10_000
_NAMES_SHOWN = 10


class Check(NamedTuple):
    entry: str
    """The file or folder that makes the claim."""
    claim: str
    ok: bool
    detail: str


@dataclass(frozen=True)
class Verification:
    """True if every claim that was checked holds."""

    checks: list[Check]
    skipped: int = 0
    """How many claims a quick run left out."""

    @property
    def ok(self) -> bool:
        return all(check.ok for check in self.checks)

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        failed = [f"{check.claim} of {check.entry} ({check.detail})" for check in self.checks if not check.ok]
        outcome = f"failed: {'; '.join(failed)}" if failed else f"{len(self.checks):,} claims hold"
        return f"<Verification: {outcome}{f', {self.skipped:,} not checked' if self.skipped else ''}>"


def verify(
    path: PathLike,
    quick: bool = False,
    *,
    seconds: float | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
) -> Verification:
    """Recompute every claim of an entry, of the entries in a folder, or of a certificate, from the constraints.

    `quick` checks small codes in full and only the cheap claims of the others. Running out of `seconds` raises
    `OutOfTime`, since it shows neither that a claim holds nor that it fails.
    """
    budget, path = Budget(seconds), as_path(path)
    path = path.parent if path.name in (INDEX, MANIFEST) else path
    certificates, indexes = [file.parent for file in sorted(path.rglob(MANIFEST))], sorted(path.rglob(INDEX))
    files = sorted(path.rglob(f"*{SUFFIX}")) if certificates or indexes else entry_files(path)
    checks: list[Check] = []
    entries: dict[Path, Entry] = {}
    skipped = 0
    with progress("Verifying", len(files)) as advance:
        work = partial(_verify_entry, quick=quick, budget=budget)
        for file, (result, entry) in zip(
            files, run_parts(work, files, workers=workers, executor=executor), strict=True
        ):
            checks += result.checks
            skipped += result.skipped
            if entry is not None:
                entries[file] = entry
            advance(1)
    answered_for = {file.parent / entry.certificate for file, entry in entries.items() if entry.certificate}
    checks += [_verify_certificate(folder, budget) for folder in certificates if folder not in answered_for]
    return Verification(checks + [_verify_index(index, entries) for index in indexes], skipped)


def _verify_entry(file: Path, quick: bool, budget: Budget) -> tuple[Verification, Entry | None]:
    try:
        entry, edited = read_with_edits(file)
    except DamagedFile as error:
        return Verification([Check(str(file), "format", False, str(error))]), None
    case, checks = Case(entry, file.parent, budget), []
    small = entry.length <= QUICK_LENGTH and entry.size is not None and entry.size <= QUICK_SIZE
    made = [claim for claim in CLAIMS if claim.made(entry)]
    chosen = [claim for claim in made if claim.cheap or small or not quick]
    for claim in chosen:
        fault = _fault(claim, case)
        checks.append(Check(str(file), claim.name, fault is None, fault or "recomputed"))
        if not checks[0].ok:  # the other claims are about a different code
            break
    detail = f"changed since the entry was written: {', '.join(edited)}" if edited else "no field has changed"
    return Verification([*checks, Check(str(file), "checksums", not edited, detail)], len(made) - len(chosen)), entry


def _fault(claim: Claim, case: Case) -> str | None:
    try:
        case.budget.check()
        return claim.fault(case)
    except OutOfTime:
        raise OutOfTime(f"time ran out on the {claim.name} of {case.entry.name}; allow more seconds") from None
    except (CodeDesignError, OSError) as error:
        return str(error)


def _verify_certificate(folder: Path, budget: Budget) -> Check:
    try:
        proved = check_certificate(folder, seconds=budget.seconds_left)
    except InvalidCertificate as error:
        return Check(str(folder), "certificate", False, str(error))
    return Check(str(folder), "certificate", True, f"distance {proved}, by {proved.method}")


def _verify_index(index: Path, entries: dict[Path, Entry]) -> Check:
    try:
        listed = read_index(index)
    except DamagedFile as error:
        return Check(str(index), "format", False, str(error))
    present = {entry.name for file, entry in entries.items() if file.is_relative_to(index.parent)}
    if missing := [name for name in listed if name not in present]:
        names = ", ".join(missing[:_NAMES_SHOWN]) + ", ..." * (len(missing) > _NAMES_SHOWN)
        detail = f"{len(missing):,} of {len(listed):,} are missing ({names}); `codedesign catalog build` makes them"
        return Check(str(index), "entries", False, detail)
    return Check(str(index), "entries", True, f"all {len(listed):,} are there")
