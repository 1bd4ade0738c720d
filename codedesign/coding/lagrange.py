"""The recommended network: Hopfield's, with a Lagrange multiplier neuron for each constraint."""

import numpy as np

from codedesign.codes.code import ConstraintCode, require_code
from codedesign.coding.decoder import BatchDecoder, Decoded, refuse_empty
from codedesign.support.arguments import integer, real
from codedesign_solvers.core import System
from codedesign_solvers.decoding import MAX_STEPS, Dynamics, Network, Settled, exponential_gains, list_totals

_PATIENCE = 100  # a word that takes more steps has usually met a fractional optimum and left it by chance
_RESTART_STEPS = 60
_RESTARTS_A_ROUND = 16
_STRENGTHS = 0.25, 0.8  # the weakest and strongest disturbance of a round, against a signal of ±1
_CONVINCING = 3  # restarts that must agree on a codeword
_VALUES_A_RETRY = 2**20


class LagrangeDecoder(BatchDecoder):
    """A network that keeps the received word as an input while multipliers learn what each constraint needs.

    It decodes `code`. The gain grows by `gaingain` at each of at most `steps` steps. A word that is slow to settle is
    run again from up to `restarts` disturbed copies, and the nearest codeword that any run reaches is kept.

    >>> from codedesign import hypercube_code
    >>> LagrangeDecoder(hypercube_code(2)).decode([0.9, 0.2, -0.4, 0.3]).words.tolist()
    [1, 0, 0, 1]
    """

    code: ConstraintCode

    def __init__(
        self, code: ConstraintCode | str, *, gaingain: float = 1.01, steps: int = 500, restarts: int = 512
    ) -> None:
        self.code = code = require_code(code)
        code.system.require_plain("the Lagrange network, whose multipliers push a count of ones into an interval,")
        gaingain, steps = real("gaingain", gaingain, 1), integer("steps", steps, 1, MAX_STEPS)
        restarts = integer("restarts", restarts, 0, 2**16)
        self.settings = {"gaingain": gaingain, "steps": steps, "restarts": restarts}
        refuse_empty(code)
        self._network = _network(code.system, exponential_gains(1, gaingain, steps), commitment=0.5)
        self._retry = _network(code.system, exponential_gains(1, 1.02, _RESTART_STEPS), commitment=1)

    def decode_rows(self, received: np.ndarray) -> Decoded:
        settled = self._network.run(received)
        doubtful = np.flatnonzero(~settled.valid | (settled.steps > _PATIENCE))
        sightings = _CONVINCING * settled.valid  # the first run's codeword stands unless one round beats it
        for done in range(0, self.settings["restarts"], _RESTARTS_A_ROUND):
            if not len(doubtful):
                break
            strengths = np.linspace(*_STRENGTHS, min(_RESTARTS_A_ROUND, self.settings["restarts"] - done))
            size = 1 + _VALUES_A_RETRY // (len(strengths) * self.code.length)
            for rows in np.split(doubtful, range(size, len(doubtful), size)):
                self._restart(received[rows], strengths, 1 + done, rows, settled, sightings)
            doubtful = doubtful[sightings[doubtful] < _CONVINCING]
        return Decoded(settled.words, settled.valid, steps=settled.steps)

    def _restart(
        self,
        received: np.ndarray,
        strengths: np.ndarray,
        first_attempt: int,
        rows: np.ndarray,
        best: Settled,
        sightings: np.ndarray,
    ) -> None:
        """Keep the nearest codeword so far for each of `rows`, and count the restarts that have come as near."""
        words, valid, steps = self._retry.run(received, strengths, first_attempt)
        words = np.hstack([best.words[rows, None], words.reshape(len(rows), len(strengths), -1)])
        valid = np.hstack([best.valid[rows, None], valid.reshape(len(rows), -1)])
        losses = np.where(words != (received > 0)[:, None], np.abs(received)[:, None], 0).sum(axis=2)
        losses[~valid] = np.inf
        nearest = valid & (losses == losses.min(axis=1, keepdims=True))
        sightings[rows] = sightings[rows] * nearest[:, 0] + nearest[:, 1:].sum(axis=1)
        best.words[rows], best.valid[rows] = words[np.arange(len(rows)), nearest.argmax(axis=1)], valid.any(axis=1)
        best.steps[rows] += steps.reshape(len(rows), -1).sum(axis=1)


def _network(system: System, gains: np.ndarray, commitment: float) -> Network:
    """Scale the coefficients to the code.

    All points share one leak and one weight on the input. Self-excitation apart, the potentials are then the received
    word less a multiplier on each constraint, whose signs, once they are a codeword, are the most likely one. Dividing
    each coupling by the constraint's row sum in AAᵀ keeps the steps stable however irregular the code is.
    """
    degrees = np.diff(system.point_constraints.starts)
    overlaps = list_totals(system.constraint_points, degrees)
    leak = np.full(system.length, 1.5 / max(3, degrees.sum() / max(1, len(overlaps))))
    dynamics = Dynamics.of(
        gains=gains,
        retention=1 - leak,
        excitation=commitment * leak,
        rate=np.ones(system.length),
        coupling=1 / np.maximum(overlaps, 1),
        field=2 * leak[0],
        learning=1,
    )
    return Network(system, dynamics)
