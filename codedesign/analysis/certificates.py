"""Certificates of a minimum distance: a folder with the claim, its DIMACS formula and a DRAT refutation."""

import json
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from codedesign.analysis.distance_result import Distance
from codedesign.codes.code import ConstraintCode, require_code
from codedesign.codes.display import bit_string
from codedesign.support.errors import CodeDesignError, InvalidInput
from codedesign.support.outputs import save_outputs
from codedesign.support.storage import PathLike, as_path, as_written
from codedesign_solvers.core import Budget, Constraint, fingerprint
from codedesign_solvers.proofs import Claim, Encoding, proof_fault, prove

FORMAT = "codedesign-certificate"
VERSION = 1
MANIFEST, FORMULA, PROOF = "certificate.json", "formula.cnf", "proof.drat"


class InvalidCertificate(CodeDesignError):
    """A certificate does not prove what it claims, or is about another code."""


class _Manifest(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    format: Literal["codedesign-certificate"]
    version: Literal[1]
    distance: int | None
    witness: list[Annotated[str, Field(pattern="^[01]+$")]]
    proof_sha256: str
    length: int
    constraints: list[tuple[list[int], int, int]]
    covers: list[list[int]]
    symmetries: list[list[int]]


def check_certificate(path: PathLike, code: ConstraintCode | None = None, *, seconds: float | None = None) -> Distance:
    """Return the distance that a certificate proves, or raise `InvalidCertificate` naming what fails.

    `path` is its folder. Without `code`, it is the distance of the constraints that the certificate itself lists.
    Running out of `seconds` raises `OutOfTime`.
    """
    budget, folder = Budget(seconds), as_folder(path)
    code = None if code is None else require_code(code)
    manifest = _read_manifest(folder)
    constraints = [Constraint(tuple(points), low, high) for points, low, high in manifest.constraints]
    words = [list(map(int, word)) for word in manifest.witness]
    claim = Claim(manifest.length, constraints, words, manifest.symmetries, manifest.covers)
    if fault := _code_fault(claim, code) or claim.fault(budget) or _refutation_fault(claim, manifest, folder, budget):
        raise InvalidCertificate(f"the certificate in {folder} fails: {fault}")
    witness = np.array(words, np.uint8) if claim.distance else None
    method = "a checked DRAT proof" + (f" with {len(claim.symmetries):,} symmetries" if claim.symmetries else "")
    return Distance(claim.distance, claim.distance, witness, method, folder)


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
    claim, encoding, drat = prove(code.system, pair, budget)
    manifest = {
        "format": FORMAT,
        "version": VERSION,
        "distance": claim.distance,
        "witness": [bit_string(np.array(word)) for word in claim.words],
        "proof_sha256": fingerprint(drat),
        "length": claim.length,
        "constraints": claim.constraints,
        "covers": claim.covers,
        "symmetries": claim.symmetries,
    }
    fields = ",\n".join(f' "{name}": {json.dumps(value, separators=(",", ":"))}' for name, value in manifest.items())
    files = {
        folder / FORMULA: encoding.dimacs(),
        folder / PROOF: drat,
        folder / MANIFEST: f"{{\n{fields}\n}}\n".encode(),
    }
    save_outputs(files, force)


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


def _code_fault(claim: Claim, code: ConstraintCode | None) -> str | None:
    try:
        listed = ConstraintCode(claim.length, claim.constraints)
    except InvalidInput as error:
        return str(error)
    if claim.constraints != sorted(set(listed.system.constraints)):
        return "its constraints are not in their sorted form"
    if code is not None and (code.length, set(code.constraints)) != (claim.length, set(claim.constraints)):
        return "its constraints are not those of this code"
    return None


def _refutation_fault(claim: Claim, manifest: _Manifest, folder: Path, budget: Budget) -> str | None:
    if manifest.distance != claim.distance:
        return f"it claims distance {manifest.distance}, and its witness gives {claim.distance}"
    for name in FORMULA, PROOF:
        if not (folder / name).is_file():
            return f"{name} is missing"
    encoding, drat = Encoding(claim, budget), as_written((folder / PROOF).read_bytes())
    if as_written((folder / FORMULA).read_bytes()) != encoding.dimacs():
        return f"{FORMULA} is not the formula of the claim"
    if fingerprint(drat) != manifest.proof_sha256:
        return f"{PROOF} has been cut short or altered"
    return proof_fault(encoding.variables, encoding.clauses, drat, budget)
