"""Erlanson's Hopfield network, in which the points of each constraint inhibit one another."""

from typing import Any, NamedTuple

import numpy as np

from codedesign.codes.code import ConstraintCode, require_code
from codedesign.coding.decoder import BatchDecoder, Decoded, refuse_empty
from codedesign.coding.received import checked_readings, finite_rows, received_values
from codedesign.support.arguments import choice, integer, real
from codedesign.support.errors import InvalidInput, TooLarge
from codedesign_solvers.decoding import MAX_GAIN, MAX_STEPS, Dynamics, Network, exponential_gains, list_totals

SCHEDULES = ("exponential", "additive", "stepped", "constant")
STOPS = ("codeword", "minimum-change")
_LONGEST_PUBLISHED = 6  # n - 1 on the thesis's longest lines
_MAX_MATRIX_ENTRIES = 2**26


class Trajectory(NamedTuple):
    """One word's run, with a row for the start and one for each step."""

    gains: np.ndarray
    potentials: np.ndarray
    outputs: np.ndarray
    energies: np.ndarray


class HopfieldDecoder(BatchDecoder):
    """The published network: du/dt = TV + θ - λu with V = tanh(gain * u), started at the received word.

    It decodes `code`, with a gain that starts at `gain`. The "exponential" `schedule` multiplies it by `gaingain` at
    each step, "additive" adds `increment` at each step, "stepped" adds as much in a jump every `interval` steps, and
    "constant" keeps it. A word stops at the first codeword, or with `stop="minimum-change"` once no neuron moves by
    `tolerance`, and after `steps` at the latest.

    >>> from codedesign import kwta_code
    >>> HopfieldDecoder(kwta_code(4, k=2)).decode([0.9, 0.2, -0.4, 0.3]).words.tolist()
    [1, 0, 0, 1]
    """

    code: ConstraintCode

    def __init__(
        self,
        code: ConstraintCode | str,
        *,
        schedule: str = "exponential",
        gain: float | None = None,
        gaingain: float = 1.07,
        increment: float | None = None,
        interval: int = 10,
        steps: int = 500,
        stop: str = "codeword",
        tolerance: float = 1e-3,
    ) -> None:
        self.code = require_code(code)
        system = self.code.system
        system.require_plain("the Hopfield network, in which the points of a constraint inhibit one another equally,")
        sizes = np.diff(system.constraint_points.starts)
        self._degrees = np.diff(system.point_constraints.starts)
        self.leaks = list_totals(system.point_constraints, sizes - 1)
        """λ of each point: the sum of its weights' magnitudes."""
        self.thresholds = list_totals(system.point_constraints, system.low + system.high - sizes)
        """θ of each point: the sum of 2k - n over its constraints, with k in the middle of a range."""
        # Above its critical gain a neuron is bistable. That is n - 1 where its constraints have n points.
        critical = (self.leaks / np.maximum(self._degrees, 1)).clip(min=1)
        # A gain of 1 is too faint to move long lines, so those start at a higher gain from a smaller input.
        self._shrink = max(1.0, min(critical[self.leaks > 0].tolist(), default=0) / _LONGEST_PUBLISHED)
        constant = choice("schedule", schedule, SCHEDULES) == "constant"
        default_gain = 1.5 * critical.max() if constant else self._shrink
        self.settings = {
            "schedule": schedule,
            "gain": real("gain", default_gain if gain is None else gain, 1e-6, MAX_GAIN),
            "gaingain": real("gaingain", gaingain, 1),
            "increment": real("increment", critical.max() / 25 if increment is None else increment, 0, MAX_GAIN),
            "interval": integer("interval", interval, 1, MAX_STEPS),
            "steps": integer("steps", steps, 1, MAX_STEPS),
            "stop": choice("stop", stop, STOPS),
            "tolerance": real("tolerance", tolerance, 1e-12),
        }
        refuse_empty(self.code)
        # dt·λ·n = 1 at each point, since no one dt suits all sizes. Lines far from half full are less stiff.
        share = np.clip(sizes / 2, system.low, system.high).clip(0.5, sizes - 0.5) / np.maximum(sizes, 1)
        stiffness = list_totals(system.point_constraints, 2 * sizes * np.sqrt(np.abs(share * (1 - share))))
        time_steps = 1 / np.maximum(2, critical * stiffness)
        dynamics = Dynamics.of(  # the kernel holds u * shrink
            gains=_gains(**self.settings) / self._shrink,
            retention=1 - time_steps * self.leaks,
            excitation=self._shrink * time_steps * self._degrees,
            rate=self._shrink * time_steps,
            coupling=np.ones(len(sizes)),
            minimum_change=tolerance if stop == "minimum-change" else 0,
        )
        self._network = Network(system, dynamics)

    def decode_rows(self, received: np.ndarray) -> Decoded:
        words, valid, steps = self._network.run(received)
        return Decoded(words, valid, steps=steps)

    @property
    def weights(self) -> np.ndarray:
        """The matrix T: minus the number of constraints that two points share, and 0 on the diagonal."""
        if self.code.length**2 > _MAX_MATRIX_ENTRIES:
            raise TooLarge(f"a weight matrix may have {_MAX_MATRIX_ENTRIES:,} entries; use code.constraint_graph()")
        weights = np.zeros((self.code.length,) * 2)
        for constraint in self.code.constraints:
            weights[np.ix_(constraint.points, constraint.points)] -= 1
        np.fill_diagonal(weights, 0)
        return weights

    def energy(self, outputs: Any, gain: float | np.ndarray = np.inf) -> np.ndarray:
        """Return Hopfield's energy -V·TV/2 - θ·V + Σ λ ∫ artanh(v)/gain dv of outputs V, each from -1 to 1.

        V is `outputs`, and `gain` is infinite by default. A constraint with a range charges nothing for sums within it.
        """
        from scipy.special import xlogy

        values = received_values(outputs, self.code.length, hard=False).astype(float)
        if not (np.all(np.abs(values) <= 1) and np.asarray(gain).dtype.kind in "iuf" and np.all(np.greater(gain, 0))):
            raise InvalidInput("the energy needs outputs from -1 to 1 and a positive gain")
        total = -(self._degrees * values**2).sum(axis=-1) / 2
        for constraint, least, most in zip(self.code.constraints, *self._network.sum_bounds.tolist(), strict=True):
            sums = values[..., list(constraint.points)].sum(axis=-1)
            total += ((sums - sums.clip(least, most)) ** 2 - ((least + most) / 2) ** 2) / 2
        integrals = (xlogy(1 + values, 1 + values) + xlogy(1 - values, 1 - values)) / 2
        return total + integrals @ self.leaks / gain

    def trajectory(self, y: Any, *, hard: bool | None = None, levels: Any = None) -> Trajectory:
        """Return every step that `decode` takes on one received word `y`; `hard` and `levels` are as there."""
        rows = finite_rows(np.atleast_2d(checked_readings(y, self.code, hard, levels)))
        if len(rows) != 1:
            raise InvalidInput(f"a trajectory follows one received word, not {len(rows)}")
        gains = _gains(**self.settings)[: self._network.run(rows).steps[0] + 1]
        potentials = np.empty((len(gains), self.code.length), np.float32)
        self._network.run(rows, history=potentials)
        potentials /= self._shrink
        outputs = np.tanh(gains[:, None] * potentials)
        return Trajectory(gains, potentials, outputs, self.energy(outputs, gains))


def _gains(
    schedule: str, gain: float, gaingain: float, increment: float, interval: int, steps: int, **_others: Any
) -> np.ndarray:
    if schedule == "exponential":
        return exponential_gains(gain, gaingain, steps)
    step = np.arange(steps + 1)
    return gain + increment * {"additive": step, "stepped": step - step % interval, "constant": 0 * step}[schedule]
