"""Check what a search for a subcode is given, and what it found, by means that share nothing with the search."""

import contextlib
from typing import Any

import numpy as np

from codedesign.analysis.distance import minimum_distance
from codedesign.analysis.listing import codewords
from codedesign.codes.code import ConstraintCode
from codedesign.codes.codebook import Codebook
from codedesign.codes.display import bit_string
from codedesign.codes.orbits import orbit_union
from codedesign.codes.recipes import MAX_RECIPE_LIMBS, Recipe
from codedesign.codes.upper_bounds import with_table
from codedesign.designs.groups.group import require_group
from codedesign.designs.groups.permutations import cycle_text
from codedesign.search.subcode_candidates import symmetry_of
from codedesign.search.subcode_groups import Start
from codedesign.search.subcode_result import Subcode
from codedesign.search.subcode_search import Outcome
from codedesign.search.tuning import SAMPLED_LIMBS
from codedesign.support.errors import InvalidInput, OutOfTime, TooLarge
from codedesign_solvers.core import Budget, distinct_words, limb_count, moved, sort_keys
from codedesign_solvers.groups import word_orbits
from codedesign_solvers.subcodes import Found, spanning

Words = ConstraintCode | Codebook


def checked_group(code: Words, group: Any, budget: Budget) -> np.ndarray:
    """Return the generators that move a point. Each must carry the code to itself."""
    if group is None:
        return np.zeros((0, code.length), np.int64)
    generators = require_group(group, code.length).generators
    for generator in generators:
        if not _keeps(code, generator, budget):
            text = cycle_text(generator)
            raise InvalidInput(f"the group must keep the code, and its generator {text[:200]} is not seen to")
    return generators[(generators != np.arange(code.length)).any(axis=1)]


def checked_start(code: Words, distance: int, group: np.ndarray, given: Any, budget: Budget) -> Start:
    """Accept words of the code, or a recipe. Their orbits under the group must keep the distance."""
    book = given.words() if isinstance(given, Recipe) else Codebook.from_words(given)
    if len(book) and book.length != code.length:
        raise InvalidInput(f"start has words of length {book.length:,}, and the code's have {code.length:,}")
    known, origin = None, "the words given"
    if isinstance(given, Recipe):
        known, origin = given.group.generators, given.origin
    elif isinstance(given, Subcode):
        known, origin = given.generators, given.origin
    book = Codebook(book.packed.reshape(-1, limb_count(code.length)), code.length)
    book = orbit_union(book, list(group), MAX_RECIPE_LIMBS // limb_count(code.length))
    if (outside := _first_outside(code, book)) is not None:
        raise InvalidInput(f"start has the word {bit_string(outside)}, which is not in the code")
    if (pair := _close_pair(book, distance)) is not None:
        what = "the orbits of start have" if len(group) else "start has"
        raise InvalidInput(f"{what} two words nearer than {distance}: {' and '.join(map(bit_string, pair))}")
    if known is None:
        known = symmetry_of(book, Budget(None if budget.seconds is None else budget.remaining / 2)).generators
    useful = [row for row in known if _keeps(book, row, budget) and _keeps(code, row, budget)]
    return Start(book.packed.copy(), np.vstack([group, *useful]), origin)


def generators_of(found: Found, group: np.ndarray) -> np.ndarray:
    """Return generators that take no complement. A prescribed group that is too large to list has only its own."""
    if len(permutations := found.permutations()) == 1:
        return group
    return spanning(permutations).generators[:, : found.length].astype(np.int64)


def checked_result(code: Words, distance: int, group: np.ndarray, outcome: Outcome, interrupted: bool) -> Subcode:
    """A whole code's distance is already proved."""
    book = Codebook(outcome.found.words(), code.length)
    everything = len(book) == outcome.total
    valid = (everything and outcome.proved) or (
        _first_outside(code, book) is None and _close_pair(book, distance) is None
    )
    if not valid or len(book) > outcome.bound.size:
        raise AssertionError("the subcode failed its check; please report this code")
    parent = code.code if isinstance(code, Codebook) else code
    upper, reason = with_table(outcome.bound, code.length, distance, outcome.weight, len(book))
    return Subcode(
        book.packed,
        code.length,
        code=parent,
        complete=parent is None or (everything and (isinstance(code, ConstraintCode) or code.complete)),
        distance=distance,
        upper=upper,
        reason=reason,
        names=_names_in(code, book.packed) if isinstance(code, Codebook) else None,
        generators=generators_of(outcome.found, group),
        origin=outcome.found.origin,
        interrupted=interrupted,
    )


def _keeps(code: Words, permutation: np.ndarray, budget: Budget) -> bool:
    """A permutation may keep the words and not the constraints, which shows only if the words can be listed."""
    if isinstance(code, ConstraintCode):
        rows, images = set(code.constraints), permutation.tolist()
        if all(moved(row, images) in rows for row in rows):
            return True
    with contextlib.suppress(InvalidInput, OutOfTime, TooLarge):
        if isinstance(code, ConstraintCode):
            code = codewords(code, limit=SAMPLED_LIMBS // limb_count(code.length), seconds=budget.seconds_left)
            if not code.complete:
                return False
        word_orbits(distinct_words(code.packed), code.length, permutation[None])
        return True
    return False


def _first_outside(code: Words, book: Codebook) -> np.ndarray | None:
    if isinstance(code, Codebook):
        inside = np.isin(sort_keys(book.packed), sort_keys(code.packed))
    else:
        inside = np.concatenate([np.ones(0, bool), *map(code.contains, book.batches(1 + 2**22 // code.length))])
    return None if inside.all() else book[int(inside.argmin())]


def _close_pair(book: Codebook, distance: int) -> np.ndarray | None:
    if len(book) < 2 or ((found := minimum_distance(book, stop_at=distance)).lower or 0) >= distance:
        return None
    return found.witness if found.witness is not None else book[:2]


def _names_in(book: Codebook, words: np.ndarray) -> list[str] | None:
    """Return the name of each of these words of the book. One that is listed twice has its first name."""
    if book.names is None:
        return None
    keys, first = np.unique(sort_keys(book.packed), return_index=True)
    return [book.names[index] for index in first[np.searchsorted(keys, sort_keys(words))]]
