"""Codes whose points stand for blocks, so that a word is a design or a spread."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from codedesign.codes.code import ConstraintCode, require_code
from codedesign.designs.groups.group import Group
from codedesign.support.arguments import one_word
from codedesign.support.errors import InvalidInput


class BlockOrbits(NamedTuple):
    """What each point of a code stands for: a block, with all its images if there is a group."""

    representatives: np.ndarray | Sequence[Sequence[int]]
    group: Group | None = None

    def select(self, points: Iterable[int]) -> "BlockOrbits":
        return BlockOrbits([self.representatives[point] for point in points], self.group)


def blocks(code: ConstraintCode | str, word: Any, *, base_only: bool = False) -> np.ndarray | list[list[int]]:
    """Return the blocks that a `word` of a `code` chooses, in lexicographic order: an array, unless their sizes differ.

    The code is from `design_code`, or from `incidence_code` with `dual`. `base_only` keeps one block of each orbit.

    >>> blocks("pg:3:2:dual", [1] + [0] * 33 + [1]).tolist()
    [[0, 1, 8], [10, 12, 13]]
    """
    code = require_code(code)
    bits = one_word(word, code.shape)[0]
    if len(bits) != code.length:
        raise InvalidInput(f"the word has {len(bits):,} bits, and the code has {code.length:,} points")
    ones = np.flatnonzero(bits).tolist()
    if code.block_orbits is None:
        raise InvalidInput(f"the points of {code!r} stand for no blocks, as those of a design's or a dual code do")
    representatives, group = code.block_orbits
    chosen = sorted(list(map(int, representatives[point])) for point in ones)
    if len(sizes := set(map(len, representatives))) > 1:
        return chosen
    rows = np.array(chosen, np.int32).reshape(len(chosen), sizes.pop())
    if group is None or base_only:
        return rows
    from codedesign_solvers.designs import subset_orbits

    return subset_orbits(group.chain, group.degree, rows)
