"""How each claim of an entry is checked: by a second method where one is in reach, and else by the first again."""

from collections.abc import Callable
from typing import NamedTuple

from codedesign.catalog.checks import distances, measured, sizes, symmetry
from codedesign.catalog.checks.case import Case, Finding
from codedesign.catalog.entry import Entry


class Claim(NamedTuple):
    name: str
    made: Callable[[Entry], bool]
    check: Callable[[Case], Finding | None]
    """It returns None if it has no way to check."""
    affordable: Callable[[Case], bool] = lambda case: case.thorough
    """Whether this run checks it. That depends on the code, and never on what is claimed about it."""
    conflict: Callable[[Entry], str | None] = lambda entry: None
    """What the entry itself shows to be wrong. Every run looks for it."""


def _always(_: object) -> bool:
    return True


def _states(*fields: str) -> Callable[[Entry], bool]:
    return lambda entry: any(getattr(entry, field) is not None for field in fields)


def _countable(case: Case) -> bool:
    return case.thorough or case.quick_size is not None


CLAIMS = [
    Claim("constraints", _always, sizes.constraints, _always),
    Claim("size", _states("size"), sizes.size, _countable, sizes.size_conflict),
    Claim("size estimate", _states("size_estimate"), sizes.estimate, _countable, sizes.estimate_conflict),
    Claim("rate", _states("size", "rate"), sizes.true_rate, _countable, sizes.rate_conflict),
    Claim("distance", _always, distances.distance, conflict=distances.distance_conflict),
    Claim("witness", _always, distances.witness, _always),
    Claim("largest", _states("largest_at"), distances.largest, conflict=distances.largest_conflict),
    Claim("group order", _states("group_order"), symmetry.group, _always),
    Claim("classes", _states("class_count", "classes"), symmetry.classes, conflict=symmetry.classes_conflict),
    Claim("profiles", lambda entry: any(each.profile is not None for each in entry.classes or []), symmetry.profiles),
    Claim("codebook", _states("codebook"), sizes.codebook),
    Claim("certificate", _states("certificate"), distances.certificate, conflict=distances.certificate_conflict),
    Claim("decoder", _states("decoder"), measured.decoder, conflict=measured.decoder_conflict),
    Claim("layout", _states("layout"), measured.layout, _always),
    Claim("broadcast", _states("broadcast"), measured.broadcast),
]
