"""A plain search for a subcode of a given size, without symmetry or kernels. Sets of words are Python integers."""

import numpy as np

from codedesign_solvers.core import Budget
from codedesign_solvers.proofs.word_lists import distances_from


def has_subcode(words: np.ndarray, distance: int, size: int, budget: Budget) -> bool:
    """Say whether `size` of the packed words are `distance` or more apart. The budget may limit `steps`."""
    far = []
    for word in words:
        budget.spend("steps", len(words) / 8)
        far.append(int.from_bytes(np.packbits(distances_from(word, words) >= distance, bitorder="little"), "little"))

    def spare(candidates: int, wanted: int) -> int:
        """Return what is left once `wanted` - 1 sets of mutually close words are taken out. A subcode needs one."""
        budget.spend("steps", candidates.bit_count())
        for _ in range(wanted - 1):
            close = candidates
            while close:
                lowest = close & -close
                candidates ^= lowest
                close &= ~(far[lowest.bit_length() - 1] | lowest)
        return candidates

    everything = (1 << len(words)) - 1
    pending = [(everything, spare(everything, size), size)]
    while pending:
        candidates, branches, wanted = pending.pop()
        if wanted <= 0:
            return True
        if branches:
            lowest = branches & -branches
            left = candidates & far[lowest.bit_length() - 1]
            pending += [(candidates ^ lowest, branches ^ lowest, wanted), (left, spare(left, wanted - 1), wanted - 1)]
    return False
