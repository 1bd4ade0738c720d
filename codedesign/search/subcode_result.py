"""What a search for a subcode returns."""

from collections.abc import Iterable

import numpy as np

from codedesign.codes.code import ConstraintCode
from codedesign.codes.codebook import Codebook


class Subcode(Codebook):
    """Words at `distance` or more from each other, in lexicographic order.

    No such subcode has more than `upper` words, and `reason`, which reads after "by", says why. The words of a named
    codebook keep their `names`.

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
    ) -> None:
        super().__init__(packed, length, code=code, complete=complete, names=names)
        self.distance, self.upper, self.reason = distance, upper, reason

    @property
    def optimal(self) -> bool:
        """Whether it is proved that no subcode with this distance is larger."""
        return len(self) == self.upper

    def __repr__(self) -> str:
        from codedesign.support.amounts import amount

        words = "1 word" if len(self) == 1 else f"{len(self):,} words"
        verdict = "largest" if self.optimal else f"not proved largest, at most {amount(self.upper)}"
        return f"<Subcode: {words} of length {self.length} at distance {self.distance}; {verdict}, by {self.reason}>"
