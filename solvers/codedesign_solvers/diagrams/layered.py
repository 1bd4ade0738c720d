"""The layered graph of any system: a layer for each point, and a state for each set of sums of open constraints."""

import heapq
from collections.abc import Iterator, Sequence

import numpy as np

from codedesign_solvers.core import UNLIMITED, AllowedSums, Budget, System, modulus
from codedesign_solvers.diagrams.layers import Layer, carry_counts, graph_budget, join, new_edges
from codedesign_solvers.diagrams.ordering import order_points
from codedesign_solvers.diagrams.tuning import MAX_LAYER
from codedesign_solvers.kernels import digit_count, from_integers, kernel, lean_kernel, next_allowed, to_integers
from codedesign_solvers.structure import merged

UNIT_FACTORS = np.ones((2, 1), np.uint32)
"""Either bit stands for one word."""


def count_layered(
    system: System,
    max_states: int,
    budget: Budget = UNLIMITED,
    order: np.ndarray | None = None,
    shifts: Sequence[int] = (),
) -> int:
    """Return the number of solutions, or raise `TooLarge` after `max_states` states. One layer is kept at a time.

    With `shifts`, a 1 at point p multiplies a solution's share by 2 ** `shifts[p]`.
    """
    if (system := merged(system)).contradictory:
        return 0
    points = (order_points(system, budget).points if order is None else order).tolist()
    counts, budget = np.ones((1, 1), np.uint32), graph_budget(budget, max_states)
    for point, layer in zip(points, _layers(system, points, budget), strict=False):
        factors = from_integers([1, 1 << shifts[point]], digit_count(1 << shifts[point])) if shifts else UNIT_FACTORS
        counts = carry_counts(counts, layer.parents, layer.children, len(layer.states), layer.choices, factors, budget)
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
    """Yield the layers that can be reached from the start.

    Each open constraint borrows a bit field of the state, for how far its sum is above the least that it could be.
    """
    reaches = [row.reach for row in system.rows]
    moduli = [0] * len(reaches) if system.plain else [modulus(row) for row in system.rows]
    lows, highs, steps = (column.tolist() for column in system.allowed[:3])
    tops = (step - 1 if step else high - least for step, high, (least, _) in zip(moduli, highs, reaches, strict=True))
    bits = max(1, max(tops, default=0).bit_length())
    left, weights, starts = (
        [most - least for least, most in reaches],
        system.point_weights.tolist(),
        system.point_constraints.starts,
    )
    fields: dict[int, int] = {}
    spare: list[int] = []
    states = np.zeros((1, 1), np.int64)
    for point in order:
        ranged, gapped = [], []
        for index, weight in zip(system.through[point], weights[starts[point] : starts[point + 1]], strict=True):
            if index not in fields:
                fields[index] = heapq.heappop(spare) if spare else len(fields)
            left[index] -= abs(weight)
            limb, position = divmod(fields[index], 63 // bits)
            if limb == states.shape[1]:
                states = np.pad(states, ((0, 0), (0, 1)))
            least, rule = reaches[index][0], (limb, position * bits, max(-weight, 0), max(weight, 0), left[index])
            if steps[index] == 1:
                ranged.append((*rule, lows[index] - least, highs[index] - least))
            else:
                gapped.append((*rule, index, least, moduli[index]))
        for index in system.through[point]:
            if not left[index]:
                heapq.heappush(spare, fields.pop(index))
        parents, choices, reached = new_edges(2 * len(states), states.shape[1])
        rules = np.array(ranged, np.int64).reshape(-1, 7), np.array(gapped, np.int64).reshape(-1, 8)
        edges = _branch(states, *rules, (1 << bits) - 1, system.allowed, parents, choices, reached)
        layer = join(len(states), parents[:edges], choices[:edges], reached[:edges], budget)
        yield layer
        states = layer.states
        if not len(states):
            return


@lean_kernel
def _branch(
    states: np.ndarray,
    ranged: np.ndarray,
    gapped: np.ndarray,
    mask: int,
    allowed: AllowedSums,
    parents: np.ndarray,
    bits: np.ndarray,
    reached: np.ndarray,
) -> int:
    """Write an edge for each way to set a point that leaves its constraints within reach; return how many.

    A rule is a constraint's limb and shift, what a 0 and a 1 add, and the weight left after this point. Then come the
    bounds of a range, or else the constraint's index, least sum and modulus. Sums that meet a range whatever follows
    have the same future, so all become `low`; a residue keeps only its remainder; the field of a closed constraint is
    cleared. A field can overflow only on an edge that is dropped.
    """
    (count, limbs), edges = states.shape, 0
    for parent in range(count):
        for bit in range(2):
            for limb in range(limbs):
                reached[edges, limb] = states[parent, limb]
            possible = True
            for rule in range(len(ranged)):
                home, shift, left = np.uint64(ranged[rule, 0]), ranged[rule, 1], ranged[rule, 4]
                low, high = ranged[rule, 5], ranged[rule, 6]
                before = states[parent, home] >> shift & mask
                total = before + ranged[rule, np.uint64(2 + bit)]
                possible &= (low - left <= total) & (total <= high)
                total = min(total, low) if total + left <= high else total
                reached[edges, home] += ((total if left else 0) - before) << shift
            for rule in range(len(gapped)):
                home, shift, left = np.uint64(gapped[rule, 0]), gapped[rule, 1], gapped[rule, 4]
                before = states[parent, home] >> shift & mask
                total = before + gapped[rule, 2 + bit]
                if gapped[rule, 7] > 0:
                    total %= gapped[rule, 7]
                least = total + gapped[rule, 6]
                nearest = next_allowed(allowed, gapped[rule, 5], least)
                possible &= nearest <= least + left
                reached[edges, home] += ((total if left else 0) - before) << shift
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
