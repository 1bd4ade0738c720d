"""Turn a trade into a pair of words, or show that it fits none."""

from collections.abc import Generator

import numpy as np

from codedesign_solvers.backends import decide, suits_sat
from codedesign_solvers.core import System, Work, interleave, throttled
from codedesign_solvers.distance.bounds import Bracket
from codedesign_solvers.distance.tabu import constraint_sums, random_word, repair

_TABU_HEAD_START = 1.5


def extend(system: System, moves: np.ndarray, bracket: Bracket) -> Work:
    """Offer two words that differ by the moves. Ending without an offer proves that there are none."""
    moved, before = moves >> 1, moves & 1
    change = np.zeros(system.length, np.int64)
    change[moved] = 1 - 2 * before
    shift = constraint_sums(system, change)
    low, high = system.low - np.minimum(shift, 0), system.high - np.maximum(shift, 0)
    start = random_word(system, np.random.default_rng(moves))
    start[moved] = before

    def by_sat() -> Work:
        held = [([point + 1], bit, bit) for point, bit in zip(moved.tolist(), before.tolist(), strict=True)]
        lines = ([point + 1 for point in constraint.points] for constraint in system.constraints)
        yield from accept(decide(system.length, [*held, *zip(lines, low.tolist(), high.tolist(), strict=True)]))

    def accept(search: Generator[float, None, np.ndarray | None]) -> Work:
        word = yield from search
        if word is not None:
            bracket.offer(np.array([word, word + change], np.uint8))

    searches = [accept(repair(system, low, high, start, moved))]
    if suits_sat(system):
        searches.append(throttled(by_sat(), delay=_TABU_HEAD_START * (1 + system.length / 100)))
    yield from interleave(searches, first_wins=True)
