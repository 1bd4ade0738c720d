"""Generation up to symmetry for any system.

A node stands for the words that have its ones. Nodes gain one 1 at a time, and those that are equivalent are merged.
When merging no longer pays, a plain search completes the rest, and the words are told apart by their labels. This is
the method of seeds in Kaski and Östergård's classifications, and so is the check: each node knows how many it stands
for, modulo a prime, and the words reached must add up to the sum of |G| / |stabiliser|.
"""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from codedesign_solvers.core import Budget, System, constraint_of, log, scaled, shifted
from codedesign_solvers.generation import tuning
from codedesign_solvers.generation.labelling import Labeller
from codedesign_solvers.generation.steps import PRIME, Steps, multiplicities
from codedesign_solvers.generation.tasks import Found, Outcome, Runner, Task, depth_first, products
from codedesign_solvers.groups import Symmetry, comparable
from codedesign_solvers.structure import narrowed


def suits_generation(system: System) -> bool:
    sizes = system.length <= tuning.MAX_POINTS and len(system.rows) <= tuning.MAX_CONSTRAINTS
    return sizes and sum(len(row.points) for row in system.rows) <= tuning.MAX_INCIDENCES


class Generation:
    """The classes of a system's words under its `symmetry_group`, with or without axis swaps."""

    def __init__(self, system: System, group: Symmetry, budget: Budget) -> None:
        self.order, self._length = group.order, system.length
        self._labeller = Labeller(comparable(system), group, budget)
        system = narrowed(system, budget)
        self._flipped = _mostly_ones(system)
        self._steps = Steps(complemented(system) if self._flipped else system, self._labeller)

    def estimate(self, budget: Budget) -> tuple[float, float]:
        """Return rough figures for the number of words, and for the cost of finding them all without symmetry."""
        return self._steps.probe(self._steps.root, 4 * tuning.LEAST_PROBE, budget)[1:]

    def cost(self, words: float, search: float) -> float:
        """Return a guess at the cost of `classes`, from an `estimate`."""
        return tuning.SET_UP + (search + words * self._labeller.cost) * min(1, tuning.TYPICAL_REPEATS / self.order)

    def classes(self, run: Runner, budget: Budget) -> Iterator[Found]:
        """Yield each class once, as soon as it is met."""
        seen: set[bytes] = set()
        reached, size, counted = 0, 0, True
        for outcome in self._outcomes(run, budget):
            labels = _as_bytes(outcome.word_labels)
            new = [row for row, label in enumerate(labels) if label not in seen]
            seen.update(labels)
            words = (outcome.words[new, : self._length] == 1).view(np.uint8) ^ np.uint8(self._flipped)
            factors = zip(products(outcome.stabilisers[new]), self._labeller.twin_orders(words), strict=True)
            stabilisers = list(map(math.prod, factors))
            reached, counted = reached + int(multiplicities(outcome.words).sum()), counted and outcome.counted
            size += sum(self.order // each for each in stabilisers)
            yield Found(words, stabilisers, outcome.cost)
        if counted and (reached - size) % PRIME:
            raise AssertionError(f"the classes hold {size} words, and the search met another number")
        log.info(
            "the sum of |G| / |stabiliser| %s", "agrees with double counting" if counted else "cannot be double counted"
        )

    def _outcomes(self, run: Runner, budget: Budget) -> Iterator[Outcome]:
        """Extend the nodes with the fewest ones first, so that all that are equivalent have met by then."""
        frontier = _Frontier(self._steps.root)
        spent, next_probe, merged, nodes_a_task = 0.0, float(tuning.FIRST_PROBE), 0, 1
        while frontier.size and merged < tuning.MAX_MERGED and frontier.size * self._length < tuning.MAX_PENDING_BYTES:
            if spent >= next_probe:
                sample = frontier.sample(tuning.PROBED_NODES)
                effort = max(tuning.LEAST_PROBE, int(spent * tuning.PROBE_SHARE))
                (probe,) = run(self._steps, [Task("probe", sample, effort)], budget)
                yield probe._replace(cost=0)
                if probe.cost * frontier.size / len(sample) * tuning.MERGING_SHARE <= spent:
                    break
                next_probe = spent * tuning.PROBE_GROWTH
            nodes, before = frontier.take(tuning.TASKS_A_ROUND * nodes_a_task), spent
            tasks = [Task("extend", part) for part in np.array_split(nodes, math.ceil(len(nodes) / nodes_a_task))]
            for outcome in run(self._steps, tasks, budget):
                frontier.merge(outcome.nodes, outcome.node_labels)
                spent, merged = spent + outcome.cost, merged + len(outcome.nodes)
                yield outcome
            nodes_a_task = math.ceil(tuning.MERGING_TASK * len(nodes) / (spent - before))
        while frontier.size:
            yield from depth_first(self._steps, frontier.take(frontier.size), run, budget)


class _Frontier:
    """The nodes still to be extended, by their number of ones and their label."""

    def __init__(self, root: np.ndarray) -> None:
        self._levels: dict[int, dict[bytes, bytes]] = defaultdict(dict)
        self._width, self.size = root.shape[1], 0
        self.merge(root, np.zeros((len(root), 2), np.uint64))

    def merge(self, nodes: np.ndarray, labels: np.ndarray) -> None:
        ones = (nodes[:, :-4] == 1).sum(axis=1).tolist()
        for level, label, node in zip(
            map(self._levels.__getitem__, ones), _as_bytes(labels), _as_bytes(nodes), strict=True
        ):
            if (known := level.get(label)) is None:
                level[label] = node
                self.size += 1
            else:
                total = int.from_bytes(known[-4:], "little") + int.from_bytes(node[-4:], "little")
                level[label] = known[:-4] + (total % PRIME).to_bytes(4, "little")

    def take(self, most: int) -> np.ndarray:
        """Remove and return some of the nodes with the fewest ones."""
        level = self._levels[ones := min(self._levels)]
        taken = [level.popitem()[1] for _ in range(min(most, len(level)))]
        if not level:
            del self._levels[ones]
        self.size -= len(taken)
        return self._as_array(taken)

    def sample(self, most: int) -> np.ndarray:
        nodes = itertools.chain.from_iterable(level.values() for level in self._levels.values())
        return self._as_array(list(itertools.islice(nodes, 0, None, math.ceil(self.size / most))))

    def _as_array(self, nodes: list[bytes]) -> np.ndarray:
        return np.frombuffer(bytearray().join(nodes), np.uint8).reshape(-1, self._width)


def _as_bytes(rows: np.ndarray) -> list[bytes]:
    return np.ascontiguousarray(rows).view(f"V{rows.shape[1] * rows.itemsize}")[:, 0].tolist()


def _mostly_ones(system: System) -> bool:
    """Say whether the allowed sums lean to words with more ones than zeros. Those are better built by their zeros."""
    leaning = (
        (row.sums[0] + row.sums[-1] - sum(row.weights)) * sum(row.weights) / (row.reach[1] - row.reach[0]) ** 2
        for row in system.rows
        if row.points and row.sums
    )
    return sum(leaning) > 1e-9


def complemented(system: System) -> System:
    """Return the system whose words are the complements of this one's."""
    rows = (
        constraint_of(dict(zip(row.points, row.weights, strict=True)), shifted(scaled(row, -1).sums, sum(row.weights)))
        if row.sums
        else row
        for row in system.rows
    )
    return System(system.length, tuple(rows))
