"""Constant-weight codes on disk: a folder with one recipe for each cell."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from codedesign.analysis.distance import minimum_distance
from codedesign.catalog.browse import shipped_catalog
from codedesign.catalog.store import DamagedFile, locked, read_document
from codedesign.catalog.verdicts import Check, Unchecked, Verification
from codedesign.codes.codebook import Codebook
from codedesign.codes.families import kwta_code
from codedesign.codes.recipes import Recipe, recipe_fields, recipe_from
from codedesign.codes.upper_bounds import computed_bound, with_table
from codedesign.search.subcode_result import Subcode
from codedesign.support.arguments import integer
from codedesign.support.errors import InvalidInput, OutOfTime
from codedesign.support.json_text import to_json
from codedesign.support.storage import PathLike, as_path, write_text
from codedesign_solvers.core import UNLIMITED, Budget, distinct_words, pack

FORMAT, VERSION, SUFFIX = "codedesign-recipe", 1, "recipe.json"

_QUICK_WORDS = 5000


class Cell(NamedTuple):
    length: int
    distance: int
    weight: int

    def __str__(self) -> str:
        return f"A({self.length},{self.distance},{self.weight})"

    @property
    def shape(self) -> tuple[int, int]:
        return self.length, self.weight

    def path(self, folder: Path) -> Path:
        return folder / f"a{self.length}.{self.distance}.{self.weight}.{SUFFIX}"


def shipped_codes() -> Path:
    return shipped_catalog() / "constant-weight"


def stored_code(length: int, distance: int, weight: int, *, folder: PathLike | None = None) -> Subcode:
    """Return the stored code of a `length`, `distance` and `weight`, expanded from its recipe and checked.

    It comes from the recipes that ship with the package, or from those in a `folder` that `sweep` has filled.

    >>> stored_code(24, 8, 12)
    <Subcode, stored: 2,576 words of length 24 at distance 8; largest, by the Delsarte bound>
    """
    length, distance = integer("length", length, 1), integer("distance", distance, 1)
    weight, folder = integer("weight", weight, 0, length), shipped_codes() if folder is None else as_path(folder)
    cell = Cell(length, distance + distance % 2, min(weight, length - weight))
    if (recipe := stored_recipe(folder, cell)) is None:
        raise InvalidInput(f"{folder} has no code for {cell}; best_subcode searches for one")
    words = checked_words(folder, cell, recipe).packed
    if weight != cell.weight:
        words = distinct_words(words ^ pack(np.ones((1, length), np.uint8)))
    upper, reason = with_table(computed_bound(*cell), *cell, len(words))
    return Subcode(
        words,
        length,
        code=kwta_code(length, weight),
        complete=False,
        distance=distance,
        upper=upper,
        reason=reason,
        generators=recipe.group.generators,
        origin=recipe.origin,
        stored=True,
    )


def read_recipe(file: Path) -> tuple[Cell, Recipe]:
    document = read_document(file, FORMAT, VERSION)
    try:
        recipe = recipe_from(document)
        distance, weight = integer("distance", document.get("distance"), 1), integer("weight", document.get("weight"))
    except InvalidInput as error:
        raise DamagedFile(f"{file}: {error}") from None
    return Cell(recipe.seeds.length, distance, weight), recipe


def stored_recipe(folder: Path, cell: Cell) -> Recipe | None:
    """Return a cell's recipe, not yet checked."""
    if not cell.path(folder).is_file():
        return None
    stated, recipe = read_recipe(cell.path(folder))
    if stated != cell:
        raise DamagedFile(f"{cell.path(folder)} is about {stated}")
    return recipe


def checked_words(folder: Path, cell: Cell, recipe: Recipe) -> Codebook:
    book, checks = _examined(str(cell.path(folder)), cell, recipe, UNLIMITED)
    for check in checks:
        if not check.ok:
            raise DamagedFile(f"{check.entry} fails in its {check.claim}: {check.detail}")
    return book


def store(folder: Path, cell: Cell, recipe: Recipe) -> bool:
    """Check a code and write it, unless the folder has one as large. Say whether it was written."""
    with locked(folder):
        if (old := stored_recipe(folder, cell)) is not None and old.size >= recipe.size:
            return False
        checked_words(folder, cell, recipe)
        document = {"format": FORMAT, "version": VERSION, **cell._asdict(), **recipe_fields(recipe)}
        lines = ",\n".join(f"{to_json(name)}: {to_json(value)}" for name, value in document.items())
        write_text(cell.path(folder), f"{{\n{lines}\n}}\n")
    return True


def verify_recipe(file: Path, quick: bool, budget: Budget) -> Verification:
    """Expand a recipe and check its claims. `quick` passes over the large ones."""
    try:
        cell, recipe = read_recipe(file)
    except DamagedFile as error:
        return Verification([Check(str(file), "format", False, str(error))])
    if quick and recipe.size > _QUICK_WORDS:
        return Verification([], [Unchecked(str(file), claim) for claim in ("size", "weight", "distance")])
    return Verification(_examined(str(file), cell, recipe, budget)[1])


def _examined(name: str, cell: Cell, recipe: Recipe, budget: Budget) -> tuple[Codebook, list[Check]]:
    """The orbits are expanded and compared by routines that no search for a subcode uses."""
    try:
        budget.afford(recipe.size * recipe.group.generators.size / 2e7)
        book = recipe.words()
    except InvalidInput as error:
        return recipe.seeds, [Check(name, "size", False, str(error))]
    weights = np.unique(book.weights).tolist()
    found = minimum_distance(book, stop_at=cell.distance, seconds=budget.seconds_left)
    holds = found.lower is None or found.lower >= cell.distance
    if not holds and (found.upper or cell.distance) >= cell.distance:
        raise OutOfTime(f"time ran out on the distance of {name}; allow more seconds")
    return book, [
        Check(name, "size", True, "by expanding the orbits"),
        Check(name, "weight", set(weights) <= {cell.weight}, f"claimed {cell.weight}, found {weights}"),
        Check(name, "distance", holds, f"claimed at least {cell.distance}, found {found}"),
    ]
