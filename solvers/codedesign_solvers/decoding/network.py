"""Continuous Hopfield networks on a system's points, with or without a multiplier neuron for each constraint."""

from typing import Any, NamedTuple

import numpy as np

from codedesign_solvers.core import UNLIMITED, Ragged, System
from codedesign_solvers.decoding.network_steps import advance
from codedesign_solvers.decoding.ties import TieBreaker
from codedesign_solvers.decoding.tuning import NETWORK_LANE_CELLS, NETWORK_LANES, WORK_A_SLICE

MAX_GAIN = 1e9
MAX_STEPS = 1_000_000
_UNDISTURBED = np.zeros(1)


class Dynamics(NamedTuple):
    """The coefficients of one step, all float32. With outputs V = tanh(gains[step] * u), starting from u = y:

    excess = sum(V) - clip(sum(V) + multiplier, least, most)         on each constraint
    multiplier += learning * excess
    u = retention * u + excitation * V + field * y - rate * sum(coupling * (excess + multiplier))   on each point
    """

    gains: np.ndarray
    retention: np.ndarray
    excitation: np.ndarray
    rate: np.ndarray
    coupling: np.ndarray
    field: np.float32 = np.float32(0)
    learning: np.float32 = np.float32(0)
    minimum_change: np.float32 = np.float32(0)
    """If positive, a word stops once no output or potential moves by this much, not at the first codeword."""

    @classmethod
    def of(cls, **coefficients: Any) -> "Dynamics":
        converted: dict[str, Any] = {name: np.float32(value) for name, value in coefficients.items()}
        return cls(**converted)


def exponential_gains(first: float, factor: float, steps: int) -> np.ndarray:
    return np.exp(np.minimum(np.log(first) + np.log(factor) * np.arange(steps + 1), np.log(MAX_GAIN)))


def list_totals(lists: Ragged, values: np.ndarray) -> np.ndarray:
    """Sum the values that each list indexes."""
    return np.diff(np.append(0, values[lists.items].cumsum())[lists.starts])


class Settled(NamedTuple):
    words: np.ndarray
    valid: np.ndarray
    steps: np.ndarray


class Network:
    def __init__(self, system: System, dynamics: Dynamics) -> None:
        self._dynamics = dynamics
        sizes = np.diff(system.constraint_points.starts)
        self.sum_bounds = (2 * np.array([system.low, system.high]) - sizes).astype(np.float32)
        """The least and the most that outputs of ±1 may sum to on each constraint."""
        members = _padded(system.constraint_points, 4, system.length)
        holders = _padded(system.point_constraints, 2, len(sizes))
        bounds = np.array([*self.sum_bounds, system.low, system.high], np.float32)
        self._wiring = (*members, *holders, bounds, tuple(TieBreaker.of(system.length)))

    def run(
        self,
        received: np.ndarray,
        strengths: np.ndarray = _UNDISTURBED,
        first_attempt: int = 0,
        history: np.ndarray | None = None,
    ) -> Settled:
        """Settle each float64 row, once for each of the `strengths` of noise that is added to it after scaling.

        The noise depends on the row and on the attempt, which counts on from `first_attempt`.
        For a single run, the float32 rows of `history` take the potentials at each step.
        """
        length = received.shape[1]
        history = np.empty((0, length), np.float32) if history is None else history
        count = len(received) * len(strengths)
        width = max(1, min(count, NETWORK_LANES, NETWORK_LANE_CELLS // max(length, self.sum_bounds.shape[1])))
        heights = [length + 1] * 3 + [2 * length] + [self.sum_bounds.shape[1] + 1] * 2 + [5]
        lanes = (*(_aligned_zeros(height, width) for height in heights), np.full(width, -1), np.zeros(width, np.int32))
        settled = Settled(np.empty((count, length), np.uint8), np.zeros(count, bool), np.empty(count, np.int32))
        rounds = 1 + WORK_A_SLICE // ((length + self._wiring[1].size) * max(16, width))
        loaded, attempts = 0, (first_attempt, strengths)
        while width:
            UNLIMITED.check()
            loaded, width = advance(
                self._wiring, self._dynamics, received, attempts, lanes, loaded, width, rounds, settled, history
            )
        return settled


def _aligned_zeros(rows: int, columns: int) -> np.ndarray:
    """Start on a cache line: vectors that straddle two take twice as long."""
    spare = np.zeros(rows * columns + 16, np.float32)
    return spare[-spare.ctypes.data % 64 // 4 :][: rows * columns].reshape(rows, columns)


def _padded(lists: Ragged, group: int, filler: int) -> Ragged:
    """Cut each list into one or more rows of `group` indices, filling up the last."""
    sizes = np.diff(lists.starts)
    starts = np.append(0, np.maximum(1, -(-sizes // group)).cumsum())
    items = np.full(starts[-1] * group, filler, np.uint64)
    items[np.arange(len(lists.items)) + np.repeat(starts[:-1] * group - lists.starts[:-1], sizes)] = lists.items
    return Ragged(starts, items.reshape(-1, group))
