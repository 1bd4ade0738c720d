"""Checks of the group, of the classes of words under it, and of their profiles."""

from collections.abc import Hashable, Sequence
from contextlib import suppress

import numpy as np

from codedesign.analysis.classes import profiles_of
from codedesign.analysis.symmetry import automorphisms, structure
from codedesign.catalog.checks.case import GROUP_STEPS, Case, Finding, differs
from codedesign.catalog.entry import Entry
from codedesign.codes.codebook import Codebook
from codedesign.formats.words import pack_strings
from codedesign.support.errors import InvalidInput, TooLarge
from codedesign_solvers.groups import IncidenceGraph
from codedesign_solvers.proofs import count_automorphisms, distances_from


def group(case: Case) -> Finding:
    if case.thorough and case.group is not None:
        return Finding(differs(case.entry.group_order, case.group.order), "a backtrack search down a stabiliser chain")
    order = automorphisms(case.study.subject, seconds=case.seconds).order
    return Finding(differs(case.entry.group_order, order), "asking BLISS again", True)


def classes_conflict(entry: Entry) -> str | None:
    if entry.classes is not None and len(entry.classes) != entry.class_count:
        return f"{len(entry.classes)} are listed, and {entry.class_count} claimed"
    return None


def classes(case: Case) -> Finding:
    if not case.holds(_representatives(case.entry)):
        return Finding("a representative is not a codeword", "testing each word")
    return _by_listing(case) or _by_stabilisers(case) or _by_the_same_engine(case)


def _representatives(entry: Entry) -> Codebook:
    words = [record.representative for record in entry.classes or []]
    if set(map(len, words)) - {entry.length}:
        raise InvalidInput(f"a representative does not have {entry.length} bits")
    return Codebook(pack_strings(words, entry.length), entry.length)


def _fault(entry: Entry, count: int, stored: Sequence[tuple[Hashable, int]]) -> str | None:
    """Compare with the number of classes, and with the class and its size for each stored representative."""
    seen = set()
    for number, (record, (label, size)) in enumerate(zip(entry.classes or [], stored, strict=True), 1):
        if label in seen:
            return f"the representative of class {number} is not a codeword of a class of its own"
        if fault := differs(record.size, size):
            return f"the size of class {number}: {fault}"
        seen.add(label)
    return differs(entry.class_count, count)


def _by_listing(case: Case) -> Finding | None:
    if case.words is None or case.orbits is None:
        return None
    sizes, words, stored = np.bincount(case.orbits), case.words.packed, []
    for word in _representatives(case.entry).packed:
        case.budget.check()
        alike = np.flatnonzero(words[:, 0] == word[0])
        orbit = case.orbits[alike[distances_from(word, words[alike]).argmin()]]
        stored.append((orbit, int(sizes[orbit])))
    method = "applying checked symmetries to all the words"
    return Finding(_fault(case.entry, len(sizes), stored), method, case.size.repeated)


def _by_stabilisers(case: Case) -> Finding | None:
    """Words with different canonical forms, whose orbits add up to the size, stand for all the classes."""
    entry, system = case.entry, structure(case.study.subject)
    if case.group is None or entry.size is None:
        return None
    words = list(_representatives(entry))
    if entry.classes is None:  # the first method may suggest them, since they are checked
        words = [each.representative for each in case.study.classes(case.seconds)]
    graph, budget = IncidenceGraph(system, case.budget), case.budget.allowing(steps=5 * GROUP_STEPS)
    with suppress(TooLarge):
        sizes = [case.group.order // count_automorphisms(system, budget, word).order for word in words]
        found = [(graph.canonical_form(word).key, size) for word, size in zip(words, sizes, strict=True)]
        fault = _fault(entry, len(dict(found)), found if entry.classes else [])
        if sum(dict(found).values()) != case.size.value or (words and not case.holds(Codebook.from_words(words))):
            fault = fault or "the classes do not add up to the code"
        return Finding(fault, "stabilisers and canonical forms, whose orbits add up to the size", case.size.repeated)
    return None


def _by_the_same_engine(case: Case) -> Finding:
    stored = [(place, case.study.classes()[place].size) for place in _places(case)]
    return Finding(_fault(case.entry, len(case.study.classes(case.seconds)), stored), "classifying again", True)


def _places(case: Case) -> list[int]:
    """Return where each stored representative, which may be any word of its class, is among the recomputed classes."""
    found, stored = case.study.classes(case.seconds), list(_representatives(case.entry))
    by_word = {each.representative.tobytes(): place for place, each in enumerate(found)}
    if all(word.tobytes() in by_word for word in stored):
        return [by_word[word.tobytes()] for word in stored]
    graph, by_form = IncidenceGraph(structure(case.study.subject), case.budget), {}
    for place, each in enumerate(found):
        case.budget.check()
        by_form[graph.canonical_form(each.representative).key] = place
    return [by_form[graph.canonical_form(word).key] for word in stored]


def profiles(case: Case) -> Finding:
    entry = case.entry
    if not case.holds(stored := _representatives(entry)):
        return Finding("a representative is not a codeword", "testing each word")
    if case.words is None:
        found = list(map(list, profiles_of([case.study.classes()[place] for place in _places(case)], case.budget)))
        method, repeated = "counting distances again", True
    else:
        words, found = np.asfortranarray(case.words.packed), []
        for word in stored.packed:
            case.budget.check()
            found.append(np.bincount(distances_from(word, words), minlength=entry.length + 1).tolist())
        method, repeated = "comparing each representative with all the words", case.size.repeated
    pairs = enumerate(zip(entry.classes or [], found, strict=True), 1)
    wrong = [number for number, (record, counts) in pairs if record.profile not in (None, counts)]
    return Finding(f"the profile of class {wrong[0]} is not the recomputed one" if wrong else None, method, repeated)
