"""The kernel of a particle filter: give each particle both bits, score the children, and keep some at random."""

import numpy as np

from codedesign_solvers.estimation.counters import after_one
from codedesign_solvers.kernels import float_kernel, kernel

_WIDEST_STEP = 80.0
_LEAST_PROMISE = 1e-100
"""With these limits a child that can go on never has probability 0."""


@kernel
def advance(
    states: np.ndarray,
    log_weights: np.ndarray,
    promises: np.ndarray,
    alive: int,
    first: int,
    end: int,
    offsets: np.ndarray,
    starts: np.ndarray,
    holders: np.ndarray,
    rows: np.ndarray,
    steps: np.ndarray,
    widths: np.ndarray,
    moduli: np.ndarray,
    chances: np.ndarray,
    gains: np.ndarray,
    terms: np.ndarray,
) -> tuple[int, bool]:
    """Set the points from `first` to `end`; return the number of survivors, and whether any were thinned out.

    Particles alternate between the two halves of the first three arrays. A state has each constraint's counter, then
    the word in octets, and both fit int16. The chances of being kept add up to at most `room`, so the survivors fit.

    Each phase gives a particle a promise, up to scale: its weight times the guess. Any further rows of `promises` are
    hedges, with the square root of the guess. A child's score is the sum of its shares of these. The root is the better
    score where most children have no completion at all, and it softens a poor guess.
    """
    room, guesses, thinned = states.shape[1] - 1, promises.shape[1], False
    shares, scores, pulls = np.empty((guesses, 2 * room + 2)), np.empty(2 * room + 2), np.empty(room + 1)
    changes = np.empty(2 * room + 2)
    for point in range(first, end):
        now, then = point % 2, 1 - point % 2
        for phase in range(len(chances)):
            hedge = len(chances) + phase
            _pull(gains[phase, point], states[now, :alive], pulls)
            base, mean, half_share, zero_constant, one_constant = terms[phase, point]
            for parent in range(alive):
                pull = base - pulls[parent]
                shared = -mean * pull - half_share * pull * pull
                changes[2 * parent], changes[2 * parent + 1] = shared + zero_constant, shared + pull + one_constant
            for entry in range(starts[point], starts[point + 1]):
                holder, row, step = np.uint64(holders[entry]), rows[entry], steps[entry]
                width, modulus = widths[holder], moduli[holder]
                for parent in range(alive):
                    state = np.int64(states[now, parent, holder])
                    before = chances[phase, np.uint64(row + state - width)]
                    changes[2 * parent] += chances[phase, np.uint64(row + state)] - before
                    moved = after_one(state, step, modulus, width)
                    changes[2 * parent + 1] += chances[phase, np.uint64(row + moved)] - before
            for parent in range(alive):
                for bit in range(2):
                    change = changes[2 * parent + bit]
                    root = (change > -np.inf) * np.exp(np.float32(min(max(change, -_WIDEST_STEP), _WIDEST_STEP) / 2))
                    shares[phase, 2 * parent + bit] = promises[now, phase, parent] * root * root
                    if hedge < guesses:
                        shares[hedge, 2 * parent + bit] = promises[now, hedge, parent] * root
        _share_out(shares, scores[: 2 * alive])
        threshold = _threshold(scores[: 2 * alive], room)
        thinned |= threshold > 0
        kept, clock = 0, offsets[point]  # systematic sampling: a child is kept when the clock passes 1
        for child in range(2 * alive):
            chance = scores[child] / threshold if scores[child] < threshold else 1.0 * (scores[child] > 0)
            clock += chance
            if clock >= 1:
                clock -= 1
                parent, bit = child >> 1, child & 1
                old, new = states[now, parent], states[then, kept]
                for column in range(len(old)):
                    new[column] = old[column]
                for entry in range(starts[point], starts[point + bit]):
                    holder = np.uint64(holders[entry])
                    new[holder] = after_one(np.int64(old[holder]), steps[entry], moduli[holder], widths[holder])
                new[len(widths) + point // 8] += bit << point % 8
                log_weights[then, kept] = log_weights[now, parent] - np.log(chance)
                for guess in range(guesses):
                    promises[then, guess, kept] = max(shares[guess, child] / chance, _LEAST_PROMISE)
                kept += 1
        alive = kept
    return alive, thinned


@float_kernel
def _pull(gain: np.ndarray, states: np.ndarray, pulls: np.ndarray) -> None:
    for particle in range(len(states)):
        total = np.float32(0)
        for constraint in range(len(gain)):
            total += gain[constraint] * np.float32(states[particle, constraint])
        pulls[particle] = total


@float_kernel
def _share_out(shares: np.ndarray, scores: np.ndarray) -> None:
    """Scale the first `len(scores)` columns so that each row sums to 1, unless it is all 0, and add up the rows."""
    scores[:] = 0
    for guess in range(len(shares)):
        total = 0.0
        for child in range(len(scores)):
            total += shares[guess, child]
        for child in range(len(scores) if total else 0):
            shares[guess, child] /= total
            scores[child] += shares[guess, child]


@kernel
def _threshold(scores: np.ndarray, room: int) -> float:
    """Return a low t such that keeping each with probability min(1, score / t) keeps at most `room`; 0 if all fit."""
    if np.count_nonzero(scores) <= room:
        return 0.0
    threshold = np.inf
    for _ in range(3):
        sure, rest = 0, 0.0
        for score in scores:
            sure += score > threshold
            rest += score * (score <= threshold)
        threshold = rest / (room - sure) * (1 + 1e-9)  # rounding must not let the sure ones fill the room
    return threshold
