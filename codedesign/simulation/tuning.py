"""The choice of gaingain by experiment."""

from typing import Any, NamedTuple

from codedesign.codes.code import ConstraintCode, require_code
from codedesign.coding.hopfield import HopfieldDecoder
from codedesign.simulation.monte_carlo import simulate
from codedesign.simulation.results import Simulation
from codedesign.support.errors import InvalidInput


class Tuning(NamedTuple):
    gaingain: float
    decoder: HopfieldDecoder
    simulation: Simulation
    """Every candidate's rates. The winner's are flattered by the choice: measure it again with another seed."""

    def __repr__(self) -> str:
        return f"<Tuning: gaingain {self.gaingain:g} is the best of {len(self.simulation.decoders)}>"


def tune_gaingain(
    code: ConstraintCode | str,
    sigma: Any = 0.8,
    *,
    candidates: Any = (1.01, 1.02, 1.03, 1.04, 1.05, 1.07, 1.1, 1.15, 1.2),
    words: int = 20_000,
    seed: int | None = 0,
    workers: int | None = None,
    **settings: Any,
) -> Tuning:
    """Return the gaingain of the `candidates` with the fewest word errors on a `code`; of equals, the quickest.

    All decode the same `words` at each `sigma`. `seed` and `workers` go to `simulate`, and `settings` to each
    `HopfieldDecoder`.

    >>> tune_gaingain("hypercube:4x4", candidates=[1.05, 3], words=2000).gaingain
    1.05
    """
    code = require_code(code)
    try:
        decoders = {f"gaingain {each}": HopfieldDecoder(code, gaingain=each, **settings) for each in candidates}
    except TypeError as error:
        raise InvalidInput(f"give a list of candidates and other settings of HopfieldDecoder: {error}") from None
    simulation = simulate(code, sigma, decoders=decoders, errors=None, words=words, seed=seed, workers=workers)

    def errors_and_steps(label: str) -> tuple[int, float]:
        curve = simulation.curve(label)
        return sum(point.word.errors for point in curve), sum(point.mean_steps or 0 for point in curve)

    best = decoders[min(decoders, key=errors_and_steps)]
    return Tuning(best.settings["gaingain"], best, simulation)
