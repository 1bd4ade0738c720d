"""Certificates of a minimum distance: a folder with the claim, a DIMACS formula, its refutation, and perhaps cases."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from codedesign.analysis.distance_result import Distance
from codedesign.codes.code import ConstraintCode, require_code
from codedesign.codes.display import bit_string
from codedesign.support.errors import CodeDesignError, InvalidInput, TooLarge
from codedesign.support.outputs import save_outputs
from codedesign.support.storage import PathLike, as_path, as_written
from codedesign_solvers.core import Budget, Constraint, fingerprint, in_order, spelled
from codedesign_solvers.proofs import Claim, Encoding, cases_fault, numbers_in, parity_fault, proof_fault, prove

FORMAT = "codedesign-certificate"
VERSION = 2
"""The latest. A proof that version 1 can hold is written as version 1."""
MANIFEST, FORMULA, PROOF, CASES = "certificate.json", "formula.cnf", "proof.drat", "cases.tree"
_LINES_A_SLICE = 2**16


class InvalidCertificate(CodeDesignError):
    """A certificate does not prove what it claims, or is about another code."""


class _Manifest(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    format: Literal["codedesign-certificate"]
    version: Literal[1, 2]
    distance: int | None
    witness: list[Annotated[str, Field(pattern="^[01]+$")]]
    proof_sha256: str
    length: int
    constraints: list[tuple[list[int], int, int] | tuple[list[int], list[int], str]]
    covers: list[list[int]]
    symmetries: list[list[int]]
    # Since version 2:
    equations: list[list[tuple[int, int]]] = []
    families: list[list[int]] = []
    cases_sha256: str | None = None
    information_sets: list[list[int]] | None = None


def check_certificate(
    path: PathLike, code: ConstraintCode | str | None = None, *, seconds: float | None = None
) -> Distance:
    """Return the distance that a certificate proves, or raise `InvalidCertificate` naming what fails.

    `path` is its folder. Without `code`, it is the distance of the constraints that the certificate itself lists.
    Running out of `seconds` raises `OutOfTime`.

    >>> import codedesign as cd
    >>> check_certificate(cd.minimum_distance("net:5:3", certificate="proof").certificate, "net:5:3")
    <Distance 6, by a checked DRAT proof>
    """
    budget, folder = Budget(seconds), as_folder(path)
    code = None if code is None else require_code(code)
    manifest = _read_manifest(folder)
    try:
        claim = _read_claim(manifest, folder, code, budget)
        _require(claim.fault(budget))
        if manifest.distance != claim.distance:
            _require(f"it claims distance {manifest.distance}, and its witness gives {claim.distance}")
        _require(cases_fault(claim, budget) or parity_fault(claim, budget))
        encoding = Encoding(claim, budget)
        if _read(folder / FORMULA) != encoding.dimacs():
            _require(f"{FORMULA} is not the formula of the claim")
        drat = _read(folder / PROOF, manifest.proof_sha256)
        _require(proof_fault(encoding.variables, encoding.clauses, drat, budget))
    except InvalidCertificate as fault:
        raise InvalidCertificate(f"the certificate in {folder} fails: {fault}") from None
    witness = np.array(claim.words, np.uint8) if claim.distance else None
    return Distance(claim.distance, claim.distance, witness, _method(claim), folder)


def _method(claim: Claim) -> str:
    if claim.information_sets is not None:
        return f"checked {'information sets of' if claim.distance else 'elimination in'} the parity checks"
    proof = "DRAT proof" if claim.cases is None else f"tree of {len(claim.cases):,} cases"
    left = 0 if claim.cases is None else len(claim.open_cases())
    symmetries = f" with {len(claim.symmetries):,} symmetries" if claim.symmetries else ""
    return f"a checked {proof}{symmetries}" + (f", and a DRAT proof for {left:,} of them" if left else "")


def as_folder(path: PathLike) -> Path:
    folder = as_path(path)
    if file := next((each for each in (folder, *folder.parents) if each.is_file()), None):
        raise InvalidInput(f"{file} is a file, and a certificate needs a folder")
    return folder


def already_certified(folder: Path, code: ConstraintCode, budget: Budget) -> bool:
    """Say whether the folder certifies this code. Refuse one that holds another certificate, or a broken one."""
    if not (folder / MANIFEST).exists():
        return False
    try:
        check_certificate(folder, code, seconds=budget.seconds_left)
    except InvalidCertificate as error:
        raise InvalidInput(f"{error}; choose another folder, or use --force (force=True)") from None
    return True


def write_certificate(folder: Path, code: ConstraintCode, pair: np.ndarray | None, budget: Budget, force: bool) -> None:
    """Prove that the pair is a closest one. Nothing is replaced until the proof is checked and all is on disk."""
    from codedesign_solvers.distance import split_cases

    claim, encoding, drat = prove(code.system, pair, budget, split_cases)
    files = {folder / FORMULA: encoding.dimacs(), folder / PROOF: drat}
    later: dict[str, Any] = {"equations": claim.equations or None, "information_sets": claim.information_sets}
    if claim.cases is not None:
        files[folder / CASES] = b"".join(_lines(claim.cases, budget))
        later |= {"families": claim.families, "cases_sha256": fingerprint(files[folder / CASES])}
    later = {name: value for name, value in later.items() if value is not None}
    manifest = {
        "format": FORMAT,
        "version": 1 if code.system.plain and not later else VERSION,
        "distance": claim.distance,
        "witness": [bit_string(np.array(word)) for word in claim.words],
        "proof_sha256": fingerprint(drat),
        "length": claim.length,
        "constraints": list(map(spelled, claim.constraints)),
        "covers": claim.covers,
        "symmetries": claim.symmetries,
    } | later
    fields = ",\n".join(f' "{name}": {json.dumps(value, separators=(",", ":"))}' for name, value in manifest.items())
    save_outputs(files | {folder / MANIFEST: f"{{\n{fields}\n}}\n".encode()}, force)
    if force and claim.cases is None:
        (folder / CASES).unlink(missing_ok=True)


def _lines(cases: np.ndarray, budget: Budget) -> Iterator[bytes]:
    for start in range(0, len(cases), _LINES_A_SLICE):
        budget.check()
        lines = cases[start : start + _LINES_A_SLICE]
        yield b"%d %d %d\n" * len(lines) % tuple(lines.ravel().tolist())


def _read_manifest(folder: Path) -> _Manifest:
    path = folder / MANIFEST
    if not path.is_file():
        raise InvalidInput(f"{folder} holds no certificate: it has no {MANIFEST}")
    try:
        return _Manifest.model_validate_json(as_written(path.read_bytes()))
    except ValidationError as error:
        problems = error.errors()
    for problem in problems:
        if problem["loc"] == ("version",) and isinstance(problem["input"], int) and problem["input"] > VERSION:
            raise InvalidInput(f"{path} has version {problem['input']}, and this release reads {VERSION}; upgrade")
    where = ".".join(map(str, problems[0]["loc"])) or "the file"
    raise InvalidCertificate(f"{path} is damaged, at {where}: {problems[0]['msg']}")


def _require(fault: str | None) -> None:
    if fault:
        raise InvalidCertificate(fault)


def _read(path: Path, digest: str | None = None) -> bytes:
    if not path.is_file():
        _require(f"{path.name} is missing")
    content = as_written(path.read_bytes())
    if digest is not None and fingerprint(content) != digest:
        _require(f"{path.name} has been cut short or altered")
    return content


def _read_claim(manifest: _Manifest, folder: Path, code: ConstraintCode | None, budget: Budget) -> Claim:
    given = (
        Constraint(tuple(points), middle, last)  # type: ignore[arg-type]
        if isinstance(middle, int)
        else (dict(zip(points, middle, strict=False)), last)
        for points, middle, last in manifest.constraints
    )
    try:
        rows = in_order(set(ConstraintCode(manifest.length, given).constraints))
    except (InvalidInput, TooLarge) as error:
        raise InvalidCertificate(str(error)) from None
    if json.dumps(list(map(spelled, rows))) != json.dumps(manifest.constraints):
        _require("its constraints are not in their sorted form")
    if code is not None and (code.length, set(code.constraints)) != (manifest.length, set(rows)):
        _require("its constraints are not those of this code")
    cases = None
    if manifest.cases_sha256 is not None:
        try:
            cases = numbers_in(_read(folder / CASES, manifest.cases_sha256), budget).reshape(-1, 3)
        except ValueError:
            _require(f"{CASES} is not lines of three numbers")
    words = [list(map(int, word)) for word in manifest.witness]
    sets = manifest.model_dump(include={"symmetries", "covers", "equations", "families", "information_sets"})
    return Claim(manifest.length, rows, words, cases=cases, **sets)
