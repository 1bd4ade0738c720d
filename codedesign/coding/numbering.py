"""The numbering of a code's words. Stored data relies on it, so the engine that is chosen never changes it.

docs/encoding.md defines it, and tests/stored/encoding-vectors-v1.json pins it.
"""

import numpy as np

from codedesign.codes.code import ConstraintCode
from codedesign.codes.codebook import Codebook
from codedesign.support.arguments import choice
from codedesign.support.errors import InvalidInput
from codedesign_solvers.core import Budget, distinct_words
from codedesign_solvers.ranking import RANKERS, ListedRanking, Ranking, number_system

DEFAULT_SECONDS = 300


def number_words(code: ConstraintCode | Codebook, budget: Budget, method: str = "auto") -> Ranking:
    """Return the numbering of a code that has words, or raise `TooLarge`."""
    if isinstance(code, ConstraintCode):
        return number_system(code.system, budget, RANKERS.checked(method))
    choice("method", method, ("auto", "list"))
    if not len(code):
        raise InvalidInput("the codebook has no words")
    return ListedRanking(distinct_words(code.packed), np.arange(code.length))
