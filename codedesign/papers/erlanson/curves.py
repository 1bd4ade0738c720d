"""What the error-rate figures share: the experiment, and tests of the statements made about its curves."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import codedesign as cd
from codedesign.papers.comparison import Finding
from codedesign.papers.exhibit import SEED

if TYPE_CHECKING:
    from matplotlib.figure import Figure

SIGMAS = (0.5, 0.6, 0.7, 0.8, 0.9, 1.0)
NEAR_OPTIMAL = 1.25
"""What "close to" another decoder is taken to mean: at most this many times its errors."""


def run(code: Any, decoders: Any, words: int, sigma: Sequence[float] = SIGMAS, **options: Any) -> cd.Simulation:
    """Give every decoder the same noisy words, the same number at each level."""
    return cd.simulate(code, sigma, decoders=decoders, errors=None, words=words, seed=SEED, **options)


def draw(simulations: Any, **options: Any) -> "Figure":
    return cd.plot_error_curves(simulations, references=False, **options)


def errors(simulation: cd.Simulation, decoder: str) -> int:
    return sum(point.word.errors for point in simulation.curve(decoder))


def fewer(simulation: cd.Simulation, decoder: str, other: str) -> Finding:
    ours, theirs = errors(simulation, decoder), errors(simulation, other)
    return Finding(ours < theirs, f"{ours:,} errors against {theirs:,}", "fewer errors, by any margin")


def close(simulation: cd.Simulation, decoder: str, reference: str) -> Finding:
    ratio = errors(simulation, decoder) / errors(simulation, reference)
    return Finding(ratio <= NEAR_OPTIMAL, f"{ratio:.3f} times as many errors", f"at most {NEAR_OPTIMAL} times")


def unbeaten(simulation: cd.Simulation, decoders: Sequence[str]) -> Finding:
    """Say whether each of these decoders is within two standard errors of the simulation's best."""
    worst = max(errors(simulation, decoder) for decoder in decoders)
    best = min(errors(simulation, decoder) for decoder in simulation.decoders)
    most = best + math.isqrt(4 * best)
    evidence = f"{worst:,} errors, and the fewest is {best:,}"
    return Finding(worst <= most, evidence, f"at most {most:,}, which is two standard errors more")
