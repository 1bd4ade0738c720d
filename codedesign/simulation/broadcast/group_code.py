"""A designed code as the group code, and the bound on its error."""

import contextlib
import functools
import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from codedesign.codes.accepted import require_words
from codedesign.codes.code import ConstraintCode
from codedesign.codes.codebook import Codebook
from codedesign.simulation.binomial import at_least, binomial_pmf
from codedesign.simulation.broadcast.links import MAX_GROUP, estimate_error, second_hop
from codedesign.simulation.broadcast.scores import (
    SHARE_FOR_STOPPING,
    VOTE_WEIGHT,
    chance_beyond,
    helper_weight,
    rival_margins,
)
from codedesign.support.arguments import integer, real
from codedesign.support.errors import InvalidInput, TooLarge

if TYPE_CHECKING:
    from codedesign.coding.encoder import Encoder

MAX_LENGTH = 1000
_MAX_LISTED_WORDS = 1 << 20
_SECONDS_FOR_DISTANCE = 30
_MEAN_CANDIDATES = 256


class GroupCode:
    """A `code` or words, with the `size` and distances that the bound needs. They are computed unless given.

    `distances` maps each distance to the mean number of other codewords at that distance from one, or an upper bound.
    Failing that, `distance` is a lower bound on the minimum distance.

    >>> GroupCode("hypercube:4x4")
    <GroupCode: 6 bits in 16>
    """

    def __init__(
        self,
        code: Any,
        *,
        size: int | None = None,
        distances: Mapping[int, float] | None = None,
        distance: int | None = None,
    ) -> None:
        code = require_words(code)
        if code.length > MAX_LENGTH:
            raise TooLarge(f"a group code has at most {MAX_LENGTH:,} points, and this one has {code.length:,}")
        self.code, self.length = code, code.length
        self.size = self.encoder.size if size is None else integer("size", size, 0, 2**self.length)
        if self.size < 2:
            raise InvalidInput(f"a group code needs at least 2 words to carry a bit, and this one has {self.size}")
        self.bits = min(self.size.bit_length() - 1, MAX_GROUP)
        """The most senders that a group can have."""
        if distances is None:
            distances = self._distances() if distance is None else self._at_worst(distance)
        if not isinstance(distances, Mapping):
            raise InvalidInput("distances must map each distance to a number of words, as in {4: 12.8, 6: 19.2}")
        self.distances = {
            integer("a distance", apart, 1, self.length): real("a mean number of words", mean, 0)
            for apart, mean in distances.items()
            if apart and mean
        }
        if sum(self.distances.values()) < (self.size - 1) * (1 - 1e-3):
            raise InvalidInput("distances must count all the other codewords; leave it out to have it computed")

    @functools.cached_property
    def encoder(self) -> "Encoder":
        from codedesign.coding.encoder import Encoder

        return Encoder(self.code)

    def _distances(self) -> Mapping[int, float]:
        from codedesign.analysis.classes import distance_distribution
        from codedesign.analysis.distance import minimum_distance

        if isinstance(self.code, Codebook) or self.size <= _MAX_LISTED_WORDS:
            with contextlib.suppress(TooLarge):
                distribution = distance_distribution(self.code)
                if distribution[0] > 1:
                    raise InvalidInput("a group code must not repeat a word, and this codebook does")
                return {distance: float(mean) for distance, mean in enumerate(distribution)}
        return self._at_worst(minimum_distance(self.code, seconds=_SECONDS_FOR_DISTANCE).lower or 1)

    def _at_worst(self, distance: int) -> Mapping[int, float]:
        least = integer("distance", distance, 1, self.length)
        return {apart: min(self.size, math.comb(self.length, apart)) for apart in range(least, self.length + 1)}

    def group_bound(self, bits: int, repeats: int, helpers: int, epsilon: float) -> float:
        """Return an upper bound on the chance that a group of `bits` senders is decoded wrongly.

        `repeats` and `helpers` are as in `TwoPhase`, and each link flips a bit with probability `epsilon`.
        """
        return self.search(bits, repeats, helpers, epsilon)[1]

    def search(self, bits: int, repeats: int, helpers: int, epsilon: float) -> tuple[int, float]:
        """Return the radius, in overruled votes, within which the receiver tries every message, and its error bound.

        It errs only if some rival scores no worse than the truth, or if the truth is no candidate: it lies beyond the
        radius and, independently, the decoder misses it in the second phase. A helper with a wrong estimate is taken to
        send a wrong bit. Messages use only a power of two of the words, which at worst have all the neighbours.
        `bits`, `repeats`, `helpers` and `epsilon` are as for `group_bound`.
        """
        flip, copies = second_hop(estimate_error(bits, repeats, epsilon), epsilon), helpers // self.length
        margins, rivals = map(np.concatenate, zip(*rival_margins(bits, repeats, epsilon), strict=True))
        leads = np.append(0, margins * VOTE_WEIGHT / helper_weight(bits, repeats, epsilon))
        # For each distance, the chance that the second phase makes up for no lead, and for each first-phase lead.
        upsets = np.array([at_least(binomial_pmf(copies * d, flip), (copies * d + leads) / 2) for d in self.distances])
        neighbours = np.array(list(self.distances.values())) * (self.size / 2 ** (self.size.bit_length() - 1))
        # Each rival's codeword is uniform among those of the other messages, which at worst are the most confusable.
        confusions = upsets[:, 1:] @ rivals
        worst_first = np.argsort(-confusions)
        shares = np.diff((neighbours[worst_first].cumsum() / float(2**self.bits - 1)).clip(max=1), prepend=0)
        outscored = float(shares @ confusions[worst_first])
        missed = min(1, neighbours @ upsets[:, 0]) * chance_beyond(bits, repeats, epsilon, _MEAN_CANDIDATES)
        radius = int(np.argmax(missed <= max(SHARE_FOR_STOPPING * outscored, missed[-1])))
        return radius, min(1.0, outscored + float(missed[radius]))

    def __repr__(self) -> str:
        return f"<GroupCode: {self.bits} bits in {self.length}>"


AnyCode = ConstraintCode | Codebook | GroupCode | str


def as_group_code(code: AnyCode | None) -> GroupCode | None:
    return code if code is None or isinstance(code, GroupCode) else GroupCode(code)
