"""The layered graph of any system: a layer for each point, and a state for each set of counts of open constraints."""

import heapq
from collections.abc import Iterator, Sequence

import numpy as np

from codedesign_solvers.core import UNLIMITED, Budget, System
from codedesign_solvers.diagrams.layers import MAX_LAYER, Layer, carry_counts, graph_budget, join, new_edges
from codedesign_solvers.diagrams.ordering import order_points
from codedesign_solvers.kernels import kernel, to_integers
from codedesign_solvers.structure import merged

UNIT_FACTORS = np.ones((2, 1), np.uint32)
"""Either bit stands for one word."""


def count_layered(system: System, max_states: int, budget: Budget = UNLIMITED, order: np.ndarray | None = None) -> int:
    """Return the number of solutions, or raise `TooLarge` after `max_states` states. One layer is kept at a time."""
    if (system := merged(system)).contradictory:
        return 0
    order = order_points(system, budget).points if order is None else order
    counts, budget = np.ones((1, 1), np.uint32), graph_budget(budget, max_states)
    for layer in _layers(system, order.tolist(), budget):
        counts = carry_counts(
            counts, layer.parents, layer.children, len(layer.states), layer.choices, UNIT_FACTORS, budget
        )
    return sum(to_integers(counts).tolist())


class LayeredGraph:
    """Every solution as a path from state 1 of the first layer to state 1 after the last.

    `tables[t][state, bit]` is the next state when point `order[t]` is `bit`. State 0 means that no solution goes on
    from there, and all other states lie on a solution.
    """

    def __init__(
        self,
        system: System,
        max_states: int,
        budget: Budget = UNLIMITED,
        max_layer: int = MAX_LAYER,
        order: np.ndarray | None = None,
    ) -> None:
        self.length = system.length
        self.tables: list[np.ndarray] = []
        self.order = order_points(system, budget).points if order is None else order
        if not (system := merged(system)).contradictory:
            self._build(system, graph_budget(budget, max_states, max_layer))

    @property
    def empty(self) -> bool:
        return not self.tables

    def joined_tables(self) -> tuple[np.ndarray, np.ndarray]:
        """Return the first row of each layer, and all the tables as one."""
        return np.cumsum([0, *map(len, self.tables)]), np.concatenate(self.tables)

    def _build(self, system: System, budget: Budget) -> None:
        edges = [layer[:4] for layer in _layers(system, self.order.tolist(), budget)]
        numbers = np.ones(1, np.int32)
        while edges:
            budget.check()
            size, *layer = edges.pop()
            child_numbers, numbers = numbers, np.zeros(size, np.int32)
            self.tables.append(_keep_live(*layer, child_numbers, numbers))
        self.tables = self.tables[::-1] if numbers[0] else []


def _layers(system: System, order: Sequence[int], budget: Budget) -> Iterator[Layer]:
    """Yield the layers that can be reached from the start. Each open constraint borrows a bit field of the state."""
    bits = max(1, int(system.high.max(initial=0)).bit_length())
    left = [len(constraint.points) for constraint in system.constraints]
    fields: dict[int, int] = {}
    spare: list[int] = []
    states = np.zeros((1, 1), np.int64)
    for point in order:
        rules = []
        for index in system.through[point]:
            if index not in fields:
                fields[index] = heapq.heappop(spare) if spare else len(fields)
            _, low, high = system.constraints[index]
            left[index] -= 1
            limb, position = divmod(fields[index], 63 // bits)
            if limb == states.shape[1]:
                states = np.pad(states, ((0, 0), (0, 1)))
            rules.append((limb, position * bits, low, high, left[index]))
        for index in system.through[point]:
            if not left[index]:
                heapq.heappush(spare, fields.pop(index))
        parents, choices, reached = new_edges(2 * len(states), states.shape[1])
        edges = _branch(states, np.array(rules, np.int64).reshape(-1, 5), (1 << bits) - 1, parents, choices, reached)
        layer = join(len(states), parents[:edges], choices[:edges], reached[:edges], budget)
        yield layer
        states = layer.states
        if not len(states):
            return


@kernel
def _branch(
    states: np.ndarray, rules: np.ndarray, mask: int, parents: np.ndarray, bits: np.ndarray, reached: np.ndarray
) -> int:
    """Write an edge for each way to set a point that leaves its constraints within reach; return how many.

    A rule is a constraint's limb, shift, bounds and points left after this one. Counts that meet a constraint whatever
    follows have the same future, so all become `low`; the field of a closed constraint is cleared.
    """
    (count, limbs), edges = states.shape, 0
    for parent in range(count):
        for bit in range(2):
            for limb in range(limbs):
                reached[edges, limb] = states[parent, limb]
            possible = True
            for rule in range(len(rules)):
                home, shift, left = np.uint64(rules[rule, 0]), rules[rule, 1], rules[rule, 4]
                low, high = rules[rule, 2], rules[rule, 3]
                before = states[parent, home] >> shift & mask
                ones = before + bit
                possible &= (low - left <= ones) & (ones <= high)
                ones = min(ones, low) if ones + left <= high else ones
                reached[edges, home] += ((ones if left else 0) - before) << shift
            parents[edges], bits[edges] = parent, bit
            edges += possible
    return edges


@kernel
def _keep_live(
    parents: np.ndarray, bits: np.ndarray, children: np.ndarray, child_numbers: np.ndarray, numbers: np.ndarray
) -> np.ndarray:
    """Give `numbers` from 1 to the states that have a numbered child, and return their table."""
    live = 0
    for edge in range(len(parents)):
        if child_numbers[children[edge]] and not numbers[parents[edge]]:
            live += 1
            numbers[parents[edge]] = live
    table = np.zeros((live + 1, 2), np.int32)
    for edge in range(len(parents)):
        table[numbers[parents[edge]], bits[edge]] = child_numbers[children[edge]]
    return table
