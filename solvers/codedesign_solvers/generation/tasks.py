"""A search cut into tasks. Each is short and depends on nothing but its input, so that threads, a cluster and a
journal all give the same classes in the same order."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple, Protocol

import numpy as np

from codedesign_solvers.core import Budget, fingerprint
from codedesign_solvers.generation.tuning import FIRST_TASK, LONGEST_TASK, NODES_A_TASK, TASKS_A_ROUND
from codedesign_solvers.kernels import inline

_FACTOR_BITS = 47


class Task(NamedTuple):
    kind: Literal["descend", "extend", "probe"]
    nodes: np.ndarray
    nanoseconds: int = 0

    @property
    def key(self) -> str:
        """Journals store it. A new layout of the nodes, or new canonical labels, need a new version here."""
        return f"{self.kind} 1/{self.nanoseconds}/{fingerprint(self.nodes.tobytes())[:32]}"


class Outcome(NamedTuple):
    words: np.ndarray
    stabilisers: np.ndarray
    """A row of factors of the order for each word."""
    nodes: np.ndarray
    """What is left to search."""
    cost: float
    word_labels: np.ndarray = np.zeros((0, 2), np.uint64)
    node_labels: np.ndarray = np.zeros((0, 2), np.uint64)
    counted: bool = True
    """Whether each node and word still knows how many it stands for."""


class Found(NamedTuple):
    """New classes, perhaps none: a word of each and the order of its stabiliser. Then the work since the last."""

    words: np.ndarray
    stabilisers: list[int]
    cost: float


class Search(Protocol):
    def work(self, task: Task, budget: Budget) -> Outcome: ...


Runner = Callable[[Search, list[Task], Budget], Iterable[Outcome]]
"""Gives the outcomes of some tasks in their order."""


def run_here(search: Search, tasks: list[Task], budget: Budget) -> Iterator[Outcome]:
    return (search.work(task, budget) for task in tasks)


def depth_first(search: Search, stack: np.ndarray, run: Runner, budget: Budget) -> Iterator[Outcome]:
    """Deal the top of a stack of nodes to tasks, and put back what they leave, until nothing is left."""
    nanoseconds, layers = FIRST_TASK, [stack] if len(stack) else []
    while layers:
        rest, top = np.split(nodes := layers.pop(), [max(0, len(nodes) - TASKS_A_ROUND * NODES_A_TASK)])
        tasks = [Task("descend", top[first::TASKS_A_ROUND], nanoseconds) for first in range(TASKS_A_ROUND)]
        left = []
        for outcome in run(search, tasks[: len(top)], budget):
            left.append(outcome.nodes)
            yield outcome
        layers += [layer for layer in (rest, np.concatenate(left)) if len(layer)]
        nanoseconds = min(2 * nanoseconds, LONGEST_TASK)


def with_room(rows: np.ndarray, used: int, spare: int) -> np.ndarray:
    """Return an array that starts with the used rows, and has at least `spare` more."""
    if used + spare <= len(rows):
        return rows
    larger = np.empty((2 * used + spare + 64, rows.shape[1]), rows.dtype)
    larger[:used] = rows[:used]
    return larger


def factor_count(order: int) -> int:
    """Return how many factors hold any divisor of a group's order."""
    return order.bit_length() // _FACTOR_BITS + 1


def products(factors: np.ndarray) -> list[int]:
    return list(map(math.prod, factors.tolist()))


@inline
def multiply(factors: np.ndarray, row: int, amount: int) -> None:
    """Multiply a row of factors by an amount below 2¹⁶. A factor takes no more once it has reached 2⁴⁷."""
    place = 0
    while factors[row, place] >> _FACTOR_BITS:
        place += 1
    factors[row, place] *= amount
