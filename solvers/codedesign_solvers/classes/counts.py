"""The table of engines that count classes without keeping a word of each."""

import math
from dataclasses import replace

from codedesign_solvers.classes import tuning
from codedesign_solvers.classes.blocks import BlockClasses
from codedesign_solvers.classes.cycle_index import FixedMatrices
from codedesign_solvers.classes.engines import CLASSIFIERS
from codedesign_solvers.classes.fixed_words import FixedWords
from codedesign_solvers.classes.problem import Classification
from codedesign_solvers.classes.self_dual import SelfDualMatrices
from codedesign_solvers.core import Budget, Engine, EngineTable, Sums, TooLarge, require
from codedesign_solvers.listing import Job


def _line_sums(asked: Classification) -> list[Sums] | None:
    """Return the sums of the columns and of the rows of an array whose parallel lines are all alike."""
    if not asked.grid or not asked.system or asked.complement or 1 in asked.grid.points.shape:
        return None
    sums = [{asked.system.rows[index].sums for index in lines} for lines in asked.grid.lines]
    return [each.pop() for each in sums] if all(len(each) == 1 for each in sums) else None


def _mean(asked: Classification, job: Job, order: int) -> int:
    mean, remainder = divmod(asked.add_up(job), order)
    if remainder:
        raise AssertionError(f"the fixed words do not add up to a multiple of {order}")
    return mean


def _by_blocks(asked: Classification, budget: Budget) -> int:
    assert asked.system
    return BlockClasses(asked.system).count


def _by_cycle_types(asked: Classification, budget: Budget) -> int:
    """With transposition, the classes that it does not keep fall together in pairs."""
    sums = _line_sums(asked)
    assert asked.system and asked.grid and sums
    (height, width), (columns, rows) = asked.grid.points.shape, sums
    ways = FixedMatrices(height, width, rows, columns), FixedMatrices(width, height, columns, rows)
    job = min(ways, key=lambda job: job.cost)
    if job.cost > tuning.CHEAP_SUM and not asked.seems_over(
        min(job.cost // tuning.ARRAY_CLASS, tuning.MAX_COUNTED_CLASSES)
    ):
        require(math.inf, budget)
    if job.cost > tuning.LONGEST_SUM:
        raise TooLarge("Burnside's lemma would take many hours for this array")
    classes = _mean(asked, job, math.factorial(job.width))
    if asked.axis_swaps and (height, rows) == (width, columns):
        return (classes + _mean(asked, SelfDualMatrices(width, rows), math.factorial(width))) // 2
    return classes


def _by_fixed_words(asked: Classification, budget: Budget) -> int:
    assert asked.system
    if asked.at_hand or asked.length < tuning.SHORTEST_GENERATED:
        require(math.inf, budget)
    job = FixedWords(asked.system, asked.group, asked.complement, budget)
    if job.parts > tuning.MOST_CONJUGACY_CLASSES:
        require(math.inf, budget)
    return _mean(asked, job, job.order)


def _by_enumeration(asked: Classification, budget: Budget) -> int:
    batches = CLASSIFIERS.choose(replace(asked, most=tuning.MAX_COUNTED_CLASSES), budget)[1].batches
    return sum(len(sizes) for _, sizes in batches)


CLASS_COUNTERS: EngineTable[Classification, int] = EngineTable(
    "counting classes",
    Engine(
        "blocks",
        "disjoint constraints without weights, under their whole group",
        _by_blocks,
        applies=lambda p: p.disjoint and not p.complement,
    ),
    Engine(
        "array",
        f"a two-dimensional array of at most {tuning.MAX_CELLS:,} cells whose parallel lines are alike",
        _by_cycle_types,
        applies=_line_sums,
        decisive=True,
    ),
    Engine(
        "burnside",
        "a group that keeps the constraints and is small enough to list",
        _by_fixed_words,
        applies=lambda p: p.system and p.group.order * p.length <= tuning.MAX_GROUP_ENTRIES and p.keeps_constraints,
    ),
    Engine("enumeration", "classes that can be gone through", _by_enumeration),
)
