"""The answer to a question about minimum distance."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from codedesign.support.errors import OutOfTime


@dataclass(frozen=True, eq=False, repr=False)
class Distance:
    """Bounds on a minimum distance. With fewer than two words there is none, and both bounds are None."""

    lower: int | None
    upper: int | None
    """The distance of the witness; None if time ran out before two words were found."""
    witness: np.ndarray | None
    """Two words, as rows."""
    method: str
    """What excludes a distance below `lower`, or what shows that there are not two words."""
    certificate: Path | None = None
    """The folder of the certificate, if one was asked for and finished in time."""

    @property
    def exact(self) -> bool:
        """Whether the question is settled: false only if time ran out, or a named method gave up."""
        return self.lower == self.upper

    @property
    def value(self) -> int | None:
        """The distance, or None for fewer than two words. Raises `OutOfTime` if only bounds are known."""
        if not self.exact:
            raise OutOfTime(f"the distance is only known to be {self}; allow more seconds, or use .lower and .upper")
        return self.lower

    def __str__(self) -> str:
        if self.exact:
            return "none (fewer than two words)" if self.lower is None else str(self.lower)
        return f"at least {self.lower}" if self.upper is None else f"from {self.lower} to {self.upper}"

    def __repr__(self) -> str:
        return f"<Distance {self}, by {self.method}>"
