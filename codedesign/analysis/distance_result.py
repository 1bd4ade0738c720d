"""The answer to a question about minimum distance."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from codedesign.support import html
from codedesign.support.errors import OutOfTime


@dataclass(frozen=True, eq=False, repr=False)
class Distance:
    """Bounds on a minimum distance. With fewer than two words there is none, and both bounds are None.

    No two words are closer than `lower`; `method` says what shows that, or that there are not two. The `witness` is
    two words, as rows, that are `upper` apart; both are None if time ran out before two words were found.
    `certificate` is the folder of the certificate, if one was asked for and finished in time.

    >>> import codedesign as cd
    >>> cd.minimum_distance("net:4:2")
    <Distance 4, by the constraint-graph bound, 2a for a = 2 classes>
    """

    lower: int | None
    upper: int | None
    witness: np.ndarray | None
    method: str
    certificate: Path | None = None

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

    def _repr_html_(self) -> str:
        facts = {"proved by" if self.exact else "lower bound by": self.method, "certificate": self.certificate}
        pictures = [] if self.witness is None else [html.picture(self.witness)]
        return html.card(f"Distance {self}", html.facts(facts), *pictures)
