"""Check what entries, recipes, catalogs and certificates claim."""

import threading
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from codedesign.analysis.certificates import MANIFEST, InvalidCertificate, check_certificate
from codedesign.catalog import stored_codes
from codedesign.catalog.checks import CLAIMS, Case, Claim, Finding
from codedesign.catalog.entry import Entry
from codedesign.catalog.index import INDEX, read_index
from codedesign.catalog.store import SUFFIX, DamagedFile, entry_files, read_with_edits
from codedesign.catalog.verdicts import Check, Unchecked, Verification
from codedesign.support.errors import CodeDesignError, OutOfTime
from codedesign.support.parallel import run_parts
from codedesign.support.storage import PathLike, as_path
from codedesign_solvers.core import Budget, abandoned, progress

_NAMES_SHOWN = 10
_SECONDS_TO_READ_A_BYTE = 3e-7


def verify(
    path: PathLike,
    quick: bool = False,
    *,
    seconds: float | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
) -> Verification:
    """Check each claim of the entry, recipe or certificate at `path`, or of all in that folder.

    A claim is checked by a second method, or else marked as `repeated`. `quick` checks small codes in full, and leaves
    the costly claims of the others `unchecked`. Running out of `seconds` raises `OutOfTime`, since it shows neither
    that a claim holds nor that it fails. Entries are shared among `workers` threads, or go to an `executor`.

    >>> import codedesign as cd
    >>> entry = cd.design("net:5:3", out="results")
    >>> verify("results")
    <Verification: 10 claims hold>
    """
    budget, path = Budget(seconds), as_path(path)
    path = path.parent if path.name in (INDEX, MANIFEST) else path
    certificates, indexes = [file.parent for file in sorted(path.rglob(MANIFEST))], sorted(path.rglob(INDEX))
    recipes = [path] if path.name.endswith(stored_codes.SUFFIX) else sorted(path.rglob(f"*{stored_codes.SUFFIX}"))
    files = (sorted(path.rglob(f"*{SUFFIX}")) if certificates or indexes or recipes else entry_files(path)) + recipes
    checks: list[Check] = []
    entries: dict[Path, Entry] = {}
    unchecked: list[Unchecked] = []
    with progress("Verifying", len(files)) as advance:
        work = partial(_verify_entry, quick=quick, budget=budget)
        results = run_parts(work, files, workers=workers, executor=executor, budget=budget)
        for file, (result, entry) in zip(files, results, strict=True):
            checks += result.checks
            unchecked += result.unchecked
            if entry is not None:
                entries[file] = entry
            advance(1)
    answered_for = {file.parent / entry.certificate for file, entry in entries.items() if entry.certificate}
    checks += [_verify_certificate(folder, budget) for folder in certificates if folder not in answered_for]
    return Verification(checks + [_verify_index(index, entries) for index in indexes], unchecked)


def _verify_entry(file: Path, quick: bool, budget: Budget) -> tuple[Verification, Entry | None]:
    budget.check()
    budget.afford(_SECONDS_TO_READ_A_BYTE * file.stat().st_size)
    if file.name.endswith(stored_codes.SUFFIX):
        return stored_codes.verify_recipe(file, quick, budget), None
    try:
        entry, edited = read_with_edits(file)
    except DamagedFile as error:
        return Verification([Check(str(file), "format", False, str(error))]), None
    if entry.codebook is None and file.with_name(f"{entry.stem}.txt").is_file():  # as a site adds one
        entry = entry.claiming(codebook=f"{entry.stem}.txt")
    case, unchecked = Case(entry, file.parent, quick, budget), []
    checks: list[Check] = []
    for claim in (claim for claim in CLAIMS if claim.made(entry)):
        # If the constraints fail, the other claims are about a different code.
        found = _examine(claim, case) if not checks or checks[0].ok else None
        if found is None:
            unchecked.append(Unchecked(str(file), claim.name))
        else:
            detail = found.fault or f"by {found.method}"
            checks.append(Check(str(file), claim.name, found.fault is None, detail, found.repeated))
    detail = f"changed since the entry was written: {', '.join(edited)}" if edited else "no field has changed"
    return Verification([*checks, Check(str(file), "checksums", not edited, detail)], unchecked), entry


def _examine(claim: Claim, case: Case) -> Finding | None:
    if conflict := claim.conflict(case.entry):
        return Finding(conflict, "reading the entry")
    try:
        with _all_work_ending_with(case.budget):
            return claim.check(case) if claim.affordable(case) else None
    except OutOfTime:
        raise OutOfTime(f"time ran out on the {claim.name} of {case.entry.name}; allow more seconds") from None
    except (CodeDesignError, OSError) as error:
        return Finding(str(error), "an attempt to recompute it")


@contextmanager
def _all_work_ending_with(budget: Budget) -> Iterator[None]:
    """Stop the calls that take no `seconds` too, and accept no verdict that a lack of time may have shaped."""
    outer = abandoned.get()

    class Expiry(threading.Event):
        def is_set(self) -> bool:
            return not budget.remaining or (outer is not None and outer.is_set())

    budget.check()
    token = abandoned.set(Expiry())
    try:
        yield
    finally:
        abandoned.reset(token)
        budget.check()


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
