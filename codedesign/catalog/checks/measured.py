"""Checks of the catalog's measurements. Error counts are compared statistically, so they outlive any one sampler."""

import math
from contextlib import suppress

import numpy as np
from scipy.special import bdtrc, gammaln

from codedesign.catalog import measurements
from codedesign.catalog.checks.case import Case, Finding, differs
from codedesign.catalog.entry import Entry
from codedesign.catalog.study import MAX_WORDS_LISTED
from codedesign.simulation.broadcast.trials import simulate_broadcast
from codedesign.simulation.intervals import Rate, binomial_rate
from codedesign.support.errors import TooLarge

FALSE_ALARM = 1e-8
"""The most that a true figure fails by chance. The shipped catalog holds about 2,000 of them."""
_SUSPICIOUS = 0.01
_MOST_WORDS_AT_FIRST, _TIMES_MORE_IF_SUSPICIOUS = 4000, 8
_WORDS_WORTH_ONE = 2
"""For a code too large to list, stored runs may have sent each word several times, which widens their scatter."""
_BROADCAST_TRIALS = 100


def chance_of_gap(errors: int, words: int, other_errors: int, other_words: int) -> float:
    """Return how likely two runs with one error rate are to differ this much, by Fisher's exact test."""
    total = errors + other_errors
    shares = np.arange(max(0, total - other_words), min(total, words) + 1)
    cells = shares, words - shares, total - shares, other_words - total + shares
    logs = -gammaln(np.add(cells, 1)).sum(axis=0)
    chances = np.exp(logs - logs.max())
    return min(1, 2 * float(min(chances[shares <= errors].sum(), chances[shares >= errors].sum()) / chances.sum()))


def _chance(stored_rate: float, stored_words: int, found: Rate, words: int, worth: float) -> float:
    """Compare as runs of independent words. Those of a weighted sampler count as fewer, going by its interval."""
    plain = binomial_rate(round(found.value * words), words)
    spread = max(1, ((found.high - found.low) / (plain.high - plain.low)) ** 2)
    stored_words, words = round(stored_words / max(worth, spread)), round(words / spread)
    return chance_of_gap(round(stored_rate * stored_words), stored_words, round(found.value * words), words)


def decoder_conflict(entry: Entry) -> str | None:
    record = entry.decoder
    assert record is not None
    if len(record.errors) != len(record.sigma):
        return f"it has {len(record.errors)} counts for {len(record.sigma)} levels of noise"
    return f"it has more errors than its {record.words:,} words" if max(record.errors) > record.words else None


def decoder(case: Case) -> Finding | None:
    """Simulate with fresh noise. A level that looks wrong gets a longer run, and only that can fail it."""
    claimed = case.entry.decoder
    assert claimed is not None
    size = case.size_in_reach if case.entry.size is None else case.size.value
    worth = 1 if size is not None and size <= MAX_WORDS_LISTED else _WORDS_WORTH_ONE
    doubted = list(zip(claimed.sigma, claimed.errors, strict=True))
    runs = [(min(claimed.words, _MOST_WORDS_AT_FIRST), _SUSPICIOUS)]
    runs.append((_TIMES_MORE_IF_SUSPICIOUS * min(claimed.words, 10 * _MOST_WORDS_AT_FIRST), FALSE_ALARM))
    for number, (words, threshold) in enumerate(runs, 1):
        levels = sorted({sigma for sigma, _ in doubted})
        fresh = claimed.model_copy(update={"sigma": levels, "words": words, "seed": claimed.seed + number})
        try:
            run = measurements.simulation(case.study, size, fresh)
        except TooLarge:  # no words can be drawn fairly
            return None
        found = {point.noise: point.word for point in run}
        doubted = [
            (sigma, errors)
            for sigma, errors in doubted
            if _chance(errors / claimed.words, claimed.words, found[sigma], words, worth) < threshold
        ]
        if not doubted:
            return Finding(None, "simulating again with fresh noise", True)
    sigma, errors = doubted[0]
    fault = f"claimed {errors:,} errors in {claimed.words:,} at σ = {sigma:g}, found a rate of {found[sigma]}"
    return Finding(fault, "simulating again with fresh noise", True)


def layout(case: Case) -> Finding:
    return Finding(differs(case.entry.layout, measurements.layout(case.entry)), "estimating again", True)


def broadcast(case: Case) -> Finding:
    """The figure is a bound and is computed again. For a small code, its protocol is also run against the target."""
    claimed = case.entry.broadcast
    assert claimed is not None
    plan = measurements.broadcast_plan(case.entry, claimed.senders, claimed.epsilon, claimed.target)
    if not math.isclose(claimed.transmissions, plan.transmissions):
        return Finding(differs(claimed.transmissions, plan.transmissions), "planning again", True)
    if not case.quick and case.small:
        with suppress(TooLarge):
            run = simulate_broadcast(plan.protocol, claimed.epsilon, trials=_BROADCAST_TRIALS, seed=1, workers=1)
            errors = run.errors
            met = not errors or bdtrc(errors - 1, _BROADCAST_TRIALS, claimed.target) >= FALSE_ALARM
            fault = f"its protocol failed {errors} of {_BROADCAST_TRIALS} times, for a target of {claimed.target:g}"
            return Finding(None if met else fault, "planning again, and simulating the plan", True)
    return Finding(None, "planning again", True)
