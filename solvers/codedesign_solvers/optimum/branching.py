"""Branch and bound on the linear relaxation: the one search for a best word, in decoding as in optimisation."""

from typing import Any, NamedTuple

import numpy as np

from codedesign_solvers.core import Row, System, modulus
from codedesign_solvers.kernels import helper, lean_kernel
from codedesign_solvers.optimum.choices import (
    LEAN,
    NONE_BROKEN,
    History,
    broken_row,
    firmest_point,
    fractional_point,
    learn,
    new_history,
)
from codedesign_solvers.optimum.propagation import Node, fix, is_free, propagate, release, root_node, terms_of
from codedesign_solvers.optimum.relaxation import Layout, Relaxation, is_one, refresh, reset, upper_bound
from codedesign_solvers.optimum.simplex import INFEASIBLE, PIVOTED, STUCK, pivot
from codedesign_solvers.optimum.tuning import MOST_EQUATIONS, STEPS_A_BASIS, STEPS_A_NODE, STEPS_A_REFRESH

PAUSED, IMPROVED, EXHAUSTED = range(3)

_STATE = np.dtype(
    [(name, np.int64) for name in ("steps", "reset_at", "refresh_at", "node_steps", "branched", "excluding")]
    + [(name, np.float64) for name in ("best", "margin", "allowance", "tilt", "tolerance", "root_bound", "rival")]
)


class Tree(NamedTuple):
    node: Node
    lp: Relaxation
    history: History
    states: np.ndarray
    """One record, whose fields `descend` explains."""


class Trees:
    """What all searches of a system share. It has no contradictory constraint."""

    def __init__(self, system: System) -> None:
        self._root = root = root_node(system)
        linear = [row for row in system.rows if _bounds_its_sum(row)]
        if len(linear) > MOST_EQUATIONS:
            linear = sorted(linear, key=lambda row: -len(row.points))[: MOST_EQUATIONS // 4]
        relaxed = system if len(linear) == len(system.rows) else System(system.length, tuple(linear))
        self._layout = Layout(relaxed, (root.rows, root.columns) if relaxed is system else terms_of(relaxed))
        rows = len(linear)
        self.step_cost = 500 + len(root.rows.indices) + 12 * system.length + min(system.length, rows) * rows
        """Roughly the operations in one step."""
        self.idle: list[Tree] = []
        """Trees that batches have finished with. Making one costs more than a short search."""

    def new(self) -> Tree:
        """Return a tree to `assume` values in and `start`."""
        lp = self._layout.relaxation()
        return Tree(self._root.copy(lp.lower, lp.upper), lp, new_history(len(self._root.trail)), np.zeros(1, _STATE))


def _bounds_its_sum(row: Row) -> bool:
    """Say whether the least or the greatest allowed sum tells the relaxation anything, beyond a residue's ends."""
    return (row.sums[0], row.sums[-1]) != row.reach and modulus(row) != 2


@lean_kernel
def descend(tree: Tree, gains: np.ndarray, direction: np.ndarray, word: np.ndarray, until: int) -> int:
    """Search for a solution whose total gain is above `best`, until it is in `word`, none is left, or `steps` reaches
    `until`. The caller sets:

    - `margin`: a node is dropped when its bound beats `best` by no more than this;
    - `allowance`: and also when its bound is this far below `root_bound`, the least bound seen at the root;
    - `tilt`: how far the relaxation's gains lean along `direction`. Bounds allow for it, and totals are without it;
    - `excluding`: whether `word` is to be passed over and left as it is, for the total of the next best.

    `rival` bounds the solutions other than `word` in all that was dropped, and sharply so if it is within `tolerance`
    of `best`. Bounds include their rounding, and a comparison with NaN drops nothing. Where the relaxation fails or
    settles nothing, a free point is branched on all the same, so every search ends.
    """
    node, lp, history, states = tree
    state, cursor = states[0], node.cursor[0]
    while state.steps < until:
        if state.steps >= state.reset_at:
            reset(lp, gains)
            state.reset_at, state.refresh_at = state.steps + STEPS_A_BASIS + 50 * len(lp.basis), 0
        if state.steps >= state.refresh_at:
            refresh(lp, gains, direction, state.tilt)
            state.refresh_at = state.steps + STEPS_A_REFRESH
        state.steps, state.node_steps = state.steps + 1, state.node_steps + 1

        outcome, bound, cutoff = INFEASIBLE, -np.inf, max(state.best + state.margin, state.root_bound - state.allowance)
        if cursor.checked == cursor.depth or propagate(node):
            bound = upper_bound(lp) + state.tilt * len(gains)
            if cursor.depth == cursor.assumed and bound < state.root_bound:
                state.root_bound = bound
                cutoff = max(state.best + state.margin, bound - state.allowance)
            if bound <= cutoff:
                close = bound >= state.best - state.tolerance and state.best > -np.inf
                state.rival = max(state.rival, bound - _least_loss(lp, word) if close else bound)
            elif state.node_steps < STEPS_A_NODE * (len(lp.basis) + 8):
                outcome = pivot(lp)
            else:
                outcome = STUCK
        if outcome == PIVOTED:
            continue
        if state.branched >= 0:
            learn(
                history, state.branched, np.int64(lp.lower[state.branched]), cutoff if outcome == INFEASIBLE else bound
            )
        state.branched, state.node_steps = -1, 0
        if outcome == STUCK:
            state.reset_at = 0

        point = -1 if outcome == INFEASIBLE else fractional_point(lp, history, direction)
        if outcome != INFEASIBLE and point < 0:
            row = broken_row(node, lp)
            if row == NONE_BROKEN and _take(state, lp, gains, word):
                return IMPROVED
            point = firmest_point(node, lp, row)
        if point >= 0:
            _branch(tree, point, bound, bound - cutoff, direction)
        elif not _backtrack(node, state):
            return EXHAUSTED
    return PAUSED


@lean_kernel
def start(tree: Tree, best: float, margin: float, allowance: float) -> None:
    """Go back to the root. The basis and the pseudocosts stay."""
    release(tree.node, tree.node.cursor[0].assumed)
    state = tree.states[0]
    state.best, state.margin, state.allowance, state.root_bound, state.rival = best, margin, allowance, np.inf, -np.inf
    state.branched, state.node_steps = -1, 0


@helper
def _take(state: Any, lp: Relaxation, gains: np.ndarray, word: np.ndarray) -> bool:
    """Keep the rounded point, which is a solution, if it is the best so far."""
    total, differs = 0.0, False
    for point in range(len(gains)):
        total += gains[point] * is_one(lp, point)
        differs |= word[point] != is_one(lp, point)
    if total <= state.best or (state.excluding and not differs):
        state.rival = max(state.rival, total if differs else -np.inf)
        return False
    state.rival, state.best, state.refresh_at = max(state.rival, state.best), total, 0
    for point in range(0 if state.excluding else len(gains)):
        word[point] = is_one(lp, point)
    return True


@helper
def _branch(tree: Tree, chosen: int, bound: float, room: float, direction: np.ndarray) -> None:
    """Fix the points whose other value costs more than the room that is left, then round the chosen one."""
    node, lp, history, states = tree
    state, cursor = states[0], node.cursor[0]
    for point in range(len(direction)):
        if abs(lp.gains[point]) >= room and is_free(node, point):
            fix(node, point, lp.gains[point] > 0)
            state.rival = max(state.rival, bound - abs(lp.gains[point]))
    if propagate(node) and is_free(node, chosen):  # otherwise the next step sees what has changed
        value = lp.values[chosen] if lp.position[chosen] < 0 else lp.basic_values[lp.position[chosen]]
        history.bounds[chosen], history.fractions[chosen], state.branched = bound, value, chosen
        fix(node, chosen, value + LEAN * direction[chosen] > 0.5)
        node.trail[cursor.depth - 1] = chosen


@helper
def _backtrack(node: Node, state: Any) -> bool:
    """Give the latest point that has one left its other value."""
    place = node.cursor[0].depth - 1
    while place >= 0 and node.trail[place] < 0:
        place -= 1
    if place < 0:
        return False
    state.branched = point = node.trail[place]
    other = node.lower[point] == 0
    release(node, place)
    fix(node, point, other)
    return True


@helper
def _least_loss(lp: Relaxation, word: np.ndarray) -> float:
    """Return an amount by which each solution of the node, but for `word`, falls short of the node's bound.

    The variables outside the basis decide the rest. So if they give `word`, any other moves one of them by its unit.
    """
    least = np.inf
    for variable in range(len(lp.gains)):
        if variable < len(word) and is_one(lp, variable) != word[variable]:
            return 0.0
        if lp.position[variable] < 0 and lp.lower[variable] != lp.upper[variable]:
            unit = 1.0 if variable < len(word) else lp.units[variable - len(word)]
            least = min(least, abs(lp.gains[variable]) * unit)
    return least
