"""Measured error rates with their confidence intervals."""

import math
from typing import NamedTuple

import numpy as np

from codedesign.support.arguments import integer, real


class Rate(NamedTuple):
    """The `errors` among some `trials`, and an interval from `low` to `high` that holds their true share.

    >>> Rate(errors=5, trials=100, low=0.0164, high=0.113).value
    0.05
    """

    errors: int
    trials: int
    low: float
    high: float

    @property
    def value(self) -> float:
        return self.errors / self.trials

    def __repr__(self) -> str:
        return f"{self.value:.3g} [{self.low:.3g}, {self.high:.3g}]"


class Sums(NamedTuple):
    """Totals over independent clusters of trials. Those of separate batches add up."""

    errors: int
    trials: int
    error_squares: int
    products: int
    trial_squares: int

    @classmethod
    def of(cls, errors: np.ndarray, trials: np.ndarray) -> "Sums":
        """Sum up, given the number of errors and of trials in each cluster."""
        return cls(*map(int, (errors.sum(), trials.sum(), errors @ errors, errors @ trials, trials @ trials)))


def binomial_rate(errors: int, trials: int, confidence: float = 0.95, *, sequential: bool = False) -> Rate:
    """Return the rate of independent trials, with Clopper and Pearson's exact interval.

    `sequential` says that the run was to end once it had enough errors.

    >>> binomial_rate(0, 1000)
    0 [0, 0.00368]
    """
    trials = integer("trials", trials, 1)
    errors = integer("errors", errors, 0, trials)
    shapes = (errors, trials - errors + 1), (errors + 1, trials - errors)
    return _rate(errors, trials, *shapes, confidence, sequential)


def clustered_rate(sums: Sums, confidence: float = 0.95, *, sequential: bool = False, burst: float = math.inf) -> Rate:
    """Return the rate of trials that depend on one another within a cluster, as the bits of a word do.

    Errors may come in bursts that the run happened to miss, so the variance seen is not enough. As in Gaffke's bound,
    each limit adds one cluster that is as bad, or as good, as any can be, and takes a quantile of the mean under
    Dirichlet weights; a beta distribution with the same mean and variance gives it. For clusters of one trial this is
    Clopper and Pearson's interval. Where errors are known to come at most `burst` at a time, the added cluster is
    that far beyond two deviations. Unequal clusters count as the fewer equal ones that carry as much.

    >>> clustered_rate(Sums.of(np.repeat([4, 0], [100, 9900]), np.full(10_000, 16)))
    0.0025 [0.00204, 0.00315]
    """
    errors, trials = sums.errors, sums.trials
    if sums.trial_squares == trials:
        return binomial_rate(errors, trials, confidence, sequential=sequential)
    share, clusters, size = errors / trials, trials**2 / sums.trial_squares, sums.trial_squares / trials
    spread = trials**2 * sums.error_squares - 2 * trials * errors * sums.products + errors**2 * sums.trial_squares
    variance = max(spread / (trials**2 * sums.trial_squares), share * (1 - share) / size)
    reach = burst / size + 2 * math.sqrt(variance)

    def shape(added: float) -> tuple[float, float]:
        mean = (clusters * share + added) / (clusters + 1)
        squares = clusters * (variance + (share - mean) ** 2) + (added - mean) ** 2
        total = max(mean * (1 - mean) * (clusters + 1) * (clusters + 2) / squares - 1, 1) if squares else 1
        return mean * total, (1 - mean) * total

    return _rate(errors, trials, shape(max(0, share - reach)), shape(min(1, share + reach)), confidence, sequential)


def _rate(
    errors: int,
    trials: int,
    lower: tuple[float, float],
    upper: tuple[float, float],
    confidence: float,
    sequential: bool,
) -> Rate:
    """Take the limits from two beta distributions.

    A run that stops at a count of errors has two chances to overstate the rate: by stopping a batch too early, and by
    too many errors in the batch after. So its lower limit gets half the usual tail.
    """
    from scipy.special import betaincinv

    tail = (1 - real("confidence", confidence, 0, 1)) / 2
    low = betaincinv(*lower, tail / 2 if sequential else tail) if errors else 0
    high = betaincinv(*upper, 1 - tail) if errors < trials else 1
    return Rate(errors, trials, float(min(low, errors / trials)), float(max(high, errors / trials)))
