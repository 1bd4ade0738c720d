"""What a search for a subcode returns."""

import reprlib
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from codedesign.codes.code import ConstraintCode
from codedesign.codes.codebook import Codebook
from codedesign.codes.recipes import Recipe, recipe_of
from codedesign.support.errors import InvalidInput


class Subcode(Codebook):
    """Words at `distance` or more from each other, in lexicographic order.

    No such subcode has more than `upper` words, and `reason`, which reads after "by", says why. The words of a named
    codebook keep their `names`. The `origin` says how the words were found, and some `generators` permute them; the
    `recipe` holds both. `stored` marks a code that was read and not searched for, and `interrupted` a search
    that Ctrl-C ended.

    `packed`, `length`, `code` and `complete` are as for any `Codebook`.
    """

    def __init__(
        self,
        packed: np.ndarray,
        length: int,
        *,
        code: ConstraintCode | None,
        complete: bool,
        distance: int,
        upper: int,
        reason: str,
        names: Iterable[str] | None = None,
        generators: np.ndarray | None = None,
        origin: str = "a search",
        stored: bool = False,
        interrupted: bool = False,
    ) -> None:
        super().__init__(packed, length, code=code, complete=complete, names=names)
        self.distance, self.upper, self.reason = distance, upper, reason
        if not isinstance(generators, np.ndarray | None):
            raise InvalidInput(f"generators must be an array of permutations, not {reprlib.repr(generators)}")
        self.generators = np.zeros((0, length), np.int64) if generators is None else generators
        self.origin, self.stored, self.interrupted = origin, stored, interrupted

    @cached_property
    def recipe(self) -> Recipe:
        """A group, one word of each of its orbits, and the origin."""
        return recipe_of(self, self.generators, self.origin)

    @property
    def optimal(self) -> bool:
        """Whether it is proved that no subcode with this distance is larger."""
        return len(self) == self.upper

    def __repr__(self) -> str:
        from codedesign.support.amounts import amount

        words = "1 word" if len(self) == 1 else f"{len(self):,} words"
        verdict = "largest" if self.optimal else f"not proved largest, at most {amount(self.upper)}"
        label = "Subcode" + ", stored" * self.stored + ", interrupted" * self.interrupted
        return f"<{label}: {words} of length {self.length} at distance {self.distance}; {verdict}, by {self.reason}>"
