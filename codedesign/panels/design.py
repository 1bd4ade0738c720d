"""From a list of genes to a panel of barcodes."""

import dataclasses
import os
import reprlib
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from codedesign.analysis.distance import minimum_distance
from codedesign.codes.codebook import Codebook
from codedesign.coding.panel import Panel
from codedesign.formats.genes import GeneList, read_genes
from codedesign.panels import tuning
from codedesign.panels.balance import assigned, even_choice
from codedesign.panels.supply import Need
from codedesign.support.arguments import generator, integer, real
from codedesign.support.errors import InvalidInput, TooLarge
from codedesign_solvers.core import Budget, pack


def barcodes(
    genes: Any,
    length: int | str | None = None,
    weight: int = 4,
    distance: int = 4,
    blanks: int = 0,
    *,
    expression: Any = None,
    readouts: Iterable[str] | None = None,
    seed: int | np.random.Generator | None = 0,
    effort: float = 2,
    seconds: float | None = 120,
) -> Panel:
    """Give each of the `genes`, and so many `blanks`, a word with `weight` ones, at `distance` from all the others.

    `genes` is a list of names, a dict or Series of their expression levels, a `GeneList` or the path of a file. Levels
    may also come as `expression`, in the genes' order or by name. The bits are used evenly, and carry about equal
    expression. `readouts` names the bits. Without those or a `length`, it is the "shortest" that is found.

    A panel that cannot fit raises `DoesNotExist`, and one that is not found `NoKnownConstruction`; both name a length
    that would do. A search at one length may use the `effort`, 1 being about a second's, and the whole call `seconds`.
    The same `seed` gives the same panel.

    >>> panel = barcodes(["Actb", "Gad1", "Sst", "Vip", "Pvalb"], weight=3, blanks=2)
    >>> panel
    <Panel: 5 genes and 2 blanks in 7 bits, weight 3, distance 4>
    >>> panel.names[-3:], panel.loads.sum()
    (('Pvalb', 'Blank-1', 'Blank-2'), np.float64(15.0))
    """
    budget, random, listed = Budget(seconds), generator(seed), _gene_list(genes)
    amounts = _amounts(listed.expression if expression is None else expression, listed.names)
    weight, distance = integer("weight", weight, 1, tuning.MAX_WEIGHT), integer("distance", distance, 1)
    if (count := len(listed.names) + integer("blanks", blanks)) > tuning.MAX_WORDS:
        raise TooLarge(f"a panel may have {tuning.MAX_WORDS:,} genes and blanks, not {count:,}")
    length = None if isinstance(length, str) and length == "shortest" else length
    if readouts is not None:
        readouts = _readouts(readouts, length)
        length = len(readouts)
    need = Need(count, weight, distance, real("effort", effort, 0), random, budget)
    found = need.shortest() if length is None else need.at_length(integer("length", length, 1, tuning.MAX_LENGTH))
    words = assigned(_even_words(need, found), amounts, random, budget)
    if count > 1 and (minimum_distance(words, stop_at=distance).lower or 0) < distance:
        raise AssertionError("the panel failed its check; please report these arguments")
    blank_names = [f"Blank-{number + 1}" for number in range(count - len(listed.names))]
    return Panel(
        pack(words),
        found.length,
        names=[*listed.names, *blank_names],
        ids=[*(listed.ids or listed.names), *blank_names],
        readouts=readouts or [f"bit{point + 1}" for point in range(found.length)],
        distance=distance,
        expression=amounts,
        shortest=need.bound(found.length - 1)[0] < count,
    )


def _even_words(need: Need, found: Codebook) -> np.ndarray:
    """A code that is only just large enough leaves little choice, so where it is uneven a larger one is sought."""

    def chosen(words: Codebook) -> np.ndarray:
        return even_choice(words[:], need.count, need.distance, need.random, need.budget)

    choices, mean = [chosen(found)], need.count * need.weight / found.length
    if np.ptp(choices[0].sum(axis=0)) > max(1, tuning.UNEVEN * mean):
        more = dataclasses.replace(need, count=2 * need.count).search(found.length)
        choices += [chosen(more)] if len(more) >= need.count else []
    return min(choices, key=lambda words: np.ptp(words.sum(axis=0)))


def _gene_list(genes: Any) -> GeneList:
    if isinstance(genes, str | os.PathLike):
        genes = read_genes(genes)
    if not isinstance(genes, GeneList):
        is_series = hasattr(genes, "iloc") and genes.ndim == 1 and all(isinstance(name, str) for name in genes.index)
        has_levels = isinstance(genes, Mapping) or (is_series and genes.dtype.kind in "iuf")
        genes = GeneList(list(genes.keys()), genes) if has_levels else GeneList(genes)
    names = _distinct_names("genes", genes.names)
    if blank := next((name for name in names if "blank" in name.lower()), None):
        raise InvalidInput(f"MERlin would take the gene {blank!r} for a blank; rename it, or count it in blanks")
    if genes.ids is not None and len(genes.ids) != len(names):
        raise InvalidInput(f"give an id for each of the {len(names):,} genes, not {len(genes.ids):,}")
    return genes._replace(names=names)


def _distinct_names(what: str, given: Any) -> list[str]:
    is_list = isinstance(given, Iterable) and not isinstance(given, str | set | frozenset)
    if not is_list or getattr(given, "ndim", 1) != 1 or not (names := list(given)):
        raise InvalidInput(f"{what} must be a list of one or more names, in order, not {reprlib.repr(given)}")
    for place, name in enumerate(names):
        if not isinstance(name, str) or not name.strip() or not "".join(name.split()).isprintable():
            raise InvalidInput(
                f"each of the {what} needs a printable name, and the one at {place} is {reprlib.repr(name)}"
            )
    names = [" ".join(name.split()) for name in names]
    ((commonest, times),) = Counter(names).most_common(1)
    if times > 1:
        raise InvalidInput(f"{commonest!r} is among the {what} {times} times; keep it once")
    return names


def _readouts(given: Any, length: Any) -> list[str]:
    names = _distinct_names("readouts", given)
    if length is not None and integer("length", length) != len(names):
        raise InvalidInput(f"a length of {length} needs as many readouts, not {len(names)}")
    if taken := next((name for name in names if name in ("name", "id") or "version" in name), None):
        raise InvalidInput(f"MERlin would misread a codebook with the readout {taken!r}; rename it")
    return names


def _amounts(expression: Any, names: list[str]) -> np.ndarray:
    if expression is None:
        return np.ones(len(names))
    if hasattr(expression, "items") and all(isinstance(name, str) for name, _ in expression.items()):
        by_name = {" ".join(name.split()): level for name, level in expression.items()}
        if missing := next((name for name in names if name not in by_name), None):
            raise InvalidInput(f"the expression of {missing!r} is not given")
        expression = [by_name[name] for name in names]
    if not isinstance(expression, Iterable) or len(levels := list(expression)) != len(names):
        raise InvalidInput(
            f"expression needs a number for each of {len(names):,} genes, not {reprlib.repr(expression)}"
        )
    amounts = [real(f"the expression of {name}", level, 0, 1e100) for name, level in zip(names, levels, strict=True)]
    if not any(amounts):
        raise InvalidInput("every expression level is 0; give the levels, or leave them out")
    return np.array(amounts)
