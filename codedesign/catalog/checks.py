"""One function for each claim of an entry. It recomputes the claim, and returns what is wrong or None."""

import math
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from codedesign.analysis.amounts import amount
from codedesign.analysis.certificates import check_certificate
from codedesign.analysis.classes import WordClass, profiles_of
from codedesign.analysis.distance import minimum_distance
from codedesign.analysis.estimate import estimate_count
from codedesign.analysis.symmetry import automorphisms, structure
from codedesign.catalog import measurements
from codedesign.catalog.entry import Entry, fingerprint, rate
from codedesign.catalog.study import Study
from codedesign.catalog.summary import distance_text
from codedesign.codes.codebook import Codebook
from codedesign.codes.display import bit_string
from codedesign.formats.codebooks import read_codebook
from codedesign.support.arguments import bit_rows
from codedesign_solvers.core import Budget, sort_keys
from codedesign_solvers.groups import IncidenceGraph

_SECONDS_FOR_AN_ESTIMATE = 5


class Case:
    """An entry under examination."""

    def __init__(self, entry: Entry, folder: Path, budget: Budget) -> None:
        self.entry, self.folder, self.budget = entry, folder, budget

    @property
    def seconds(self) -> float | None:
        return self.budget.seconds_left

    @cached_property
    def study(self) -> Study:
        return Study(self.entry)

    @property
    def size(self) -> int:
        return self.study.size(self.seconds)

    @property
    def classes(self) -> list[WordClass]:
        return self.study.classes(self.seconds)

    @cached_property
    def stored_classes(self) -> list[WordClass | None]:
        """The class of each stored representative, which may be any of its words."""
        stored = [record.representative for record in self.entry.classes or []]
        by_word = {bit_string(each.representative): each for each in self.classes}
        if by_word.keys() >= set(stored):
            return [by_word[word] for word in stored]
        graph = IncidenceGraph(structure(self.study.subject))
        by_form = {graph.canonical_form(each.representative).key: each for each in self.classes[: len(stored)]}
        return [by_form.get(graph.canonical_form(word).key) for word in bit_rows("word", stored, self.entry.length)]

    def holds(self, words: Codebook) -> bool:
        if self.entry.words is not None:
            return set(map(bit_string, words)) <= set(self.entry.words)
        return all(self.study.code.contains(batch).all() for batch in words.batches())


def _differs(claimed: object, found: object) -> str | None:
    shown = [amount(value) if isinstance(value, int) else value for value in (claimed, found)]
    return None if claimed == found else f"claimed {shown[0]}, recomputed {shown[1]}"


def _constraints(case: Case) -> str | None:
    entry, code = case.entry, case.study.code
    if fingerprint(code, entry.words) != entry.fingerprint:
        return "the length, constraints or words do not match the fingerprint"
    if entry.words is None or (len(set(entry.words)) == len(entry.words) and code.contains(case.study.book()).all()):
        return None
    return "the words are not distinct solutions of the constraints"


def _size(case: Case) -> str | None:
    return _differs(case.entry.size, case.size)


def _size_estimate(case: Case) -> str | None:
    """An estimate cannot be proved, so it fails only if a far more cautious one contradicts it."""
    claimed, seconds = case.entry.size_estimate, min(_SECONDS_FOR_AN_ESTIMATE, case.budget.remaining)
    assert claimed is not None
    found = estimate_count(case.study.code, seconds, precision=0.1, confidence=0.9999, seed=2)
    within = claimed.value is None or claimed.lower <= claimed.value <= claimed.upper
    return None if within and claimed.lower <= found.upper and found.lower <= claimed.upper else f"a new one is {found}"


def _rate(case: Case) -> str | None:
    claimed, found = case.entry.rate, rate(case.entry.size, case.entry.length)
    close = claimed is not None and found is not None and math.isclose(claimed, found, abs_tol=2e-12)
    return None if close or claimed == found else f"claimed {claimed}, and the claimed size gives {found}"


def _distance(case: Case) -> str | None:
    """An upper bound is the witness's to prove."""
    entry = case.entry
    if entry.distance_bounds is None:
        return _differs(entry.distance, minimum_distance(case.study.subject, seconds=case.seconds).value)
    if entry.distance is not None:
        return f"it is claimed to be {entry.distance}, and also not to be settled"
    least = entry.distance_bounds[0]
    found = minimum_distance(case.study.subject, seconds=case.seconds, stop_at=least)
    if found.lower is None or found.lower >= least:
        return None
    return f"claimed {distance_text(entry)}, recomputed {found.value}"


def _witness(case: Case) -> str | None:
    entry = case.entry
    apart = entry.distance_bounds[1] if entry.distance_bounds else entry.distance
    if entry.witness is None:
        return None if apart is None else "it is missing"
    if not case.holds(Codebook.from_words(entry.witness)):
        return "a word of it is not in the code"
    found = sum(a != b for a, b in zip(*entry.witness, strict=True))
    return None if found and found == apart else f"its words are {found} apart, and the claimed distance is {apart}"


def _largest(case: Case) -> str | None:
    entry, distance = case.entry, case.entry.largest_at or 0
    if entry.words is None or 0 < entry.proved_distance < distance:
        return f"the entry is not a subcode at distance {distance}"
    most = measurements.subcode(entry.code, distance).upper
    return None if most <= len(entry.words) else f"subcodes of up to {amount(most)} words are not excluded"


def _group(case: Case) -> str | None:
    return _differs(case.entry.group_order, automorphisms(case.study.subject, seconds=case.seconds).order)


def _classes(case: Case) -> str | None:
    entry = case.entry
    if (fault := _differs(entry.class_count, len(case.classes))) or entry.classes is None:
        return fault
    if len(entry.classes) != entry.class_count:
        return f"{len(entry.classes)} are listed, and there are {entry.class_count}"
    for number, (record, found) in enumerate(zip(entry.classes, case.stored_classes, strict=True), 1):
        if found is None or found in case.stored_classes[: number - 1]:
            return f"the representative of class {number} is not a codeword of a class of its own"
        if fault := _differs(record.size, found.size):
            return f"the size of class {number}: {fault}"
    return None


def _profiles(case: Case) -> str | None:
    found = [each for each in case.stored_classes if each is not None]
    if len(found) < len(case.stored_classes):
        return "a representative is not a codeword"
    pairs = zip(case.entry.classes or [], profiles_of(found, case.budget), strict=True)
    wrong = [number for number, (record, counts) in enumerate(pairs, 1) if record.profile not in (None, list(counts))]
    return f"the profile of class {wrong[0]} is not the recomputed one" if wrong else None


def _codebook(case: Case) -> str | None:
    path = case.folder / str(case.entry.codebook)
    words = read_codebook(path, length=case.entry.length)
    if not case.holds(words):
        return f"{path} has a word that is not in the code"
    if len(np.unique(sort_keys(words.packed))) < len(words):
        return f"{path} repeats a word"
    return None if len(words) == case.size else f"{path} has {len(words):,} words of {amount(case.size)}"


def _certificate(case: Case) -> str | None:
    proved = check_certificate(case.folder / str(case.entry.certificate), case.study.code, seconds=case.seconds)
    return _differs(case.entry.distance, proved.value)


def _decoder(case: Case) -> str | None:
    claimed = case.entry.decoder
    assert claimed is not None
    found = measurements.decoder_errors(case.entry, case.study, claimed)
    # Processors round differently, which can change the fate of a word that lies on a border.
    close = (abs(old - new) <= 1 + new / 50 for old, new in zip(claimed.errors, found, strict=False))
    return None if len(found) == len(claimed.errors) and all(close) else _differs(claimed.errors, found)


def _layout(case: Case) -> str | None:
    return _differs(case.entry.layout, measurements.layout(case.entry))


def _broadcast(case: Case) -> str | None:
    claimed = case.entry.broadcast
    assert claimed is not None
    found = measurements.broadcast(case.entry, claimed.senders, claimed.epsilon, claimed.target)
    return _differs(claimed.transmissions, found.transmissions)


class Claim(NamedTuple):
    name: str
    made: Callable[[Entry], bool]
    fault: Callable[[Case], str | None]
    cheap: bool = False
    """Whether a quick run checks it on a large code too."""


CLAIMS = [
    Claim("constraints", lambda entry: True, _constraints, cheap=True),
    Claim("size", lambda entry: entry.size is not None, _size),
    Claim("size estimate", lambda entry: entry.size_estimate is not None, _size_estimate),
    Claim("rate", lambda entry: True, _rate, cheap=True),
    Claim("distance", lambda entry: True, _distance),
    Claim("witness", lambda entry: True, _witness, cheap=True),
    Claim("largest", lambda entry: entry.largest_at is not None, _largest),
    Claim("group order", lambda entry: entry.group_order is not None, _group, cheap=True),
    Claim("classes", lambda entry: entry.class_count is not None or entry.classes is not None, _classes),
    Claim("profiles", lambda entry: any(each.profile is not None for each in entry.classes or []), _profiles),
    Claim("codebook", lambda entry: entry.codebook is not None, _codebook),
    Claim("certificate", lambda entry: entry.certificate is not None, _certificate),
    Claim("decoder", lambda entry: entry.decoder is not None, _decoder),
    Claim("layout", lambda entry: entry.layout is not None, _layout, cheap=True),
    Claim("broadcast", lambda entry: entry.broadcast is not None, _broadcast),
]
