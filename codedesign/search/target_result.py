"""What a search by target returns, and the constructions that bring a short code to the target."""

import math
from dataclasses import dataclass, replace

import numpy as np

from codedesign.analysis.distance_result import Distance
from codedesign.codes.classical import Classical, best_classical
from codedesign.codes.code import ConstraintCode
from codedesign.codes.display import code_html
from codedesign.search.target_candidates import Layout
from codedesign.support import html
from codedesign.support.amounts import amount


@dataclass(frozen=True, eq=False, repr=False)
class BestCode:
    """A constraint `code` with its exact `size`, and the `origin` that says how it was built.

    `proof` holds the distance, two words that attain it and what excludes less. The code is `optimal` if it is proved
    that no constraint code with the target's length and distance is larger. The search measured `tried` candidates, and
    passed over `unsettled` more for want of an exact size or distance. `classical` shows the price of the constraints.
    """

    code: ConstraintCode
    size: int
    proof: Distance
    origin: str
    optimal: bool = False
    tried: int = 0
    unsettled: int = 0

    @property
    def distance(self) -> int:
        """At least the target."""
        assert self.proof.lower is not None
        return self.proof.lower

    @property
    def witness(self) -> np.ndarray:
        """Two codewords at that distance, as rows."""
        assert self.proof.witness is not None
        return self.proof.witness

    @property
    def rate(self) -> float:
        return math.log2(self.size) / self.code.length

    @property
    def classical(self) -> Classical:
        """The `name` and `size` of a BCH, Golay or like code with this length and distance."""
        return best_classical(self.code.length, self.distance)

    def __repr__(self) -> str:
        parameters = f"length {self.code.length}, {amount(self.size)} words, distance {self.distance}"
        classical = f"a classical code has {amount(self.classical.size)}"
        return f"<BestCode: {parameters}, {'' if self.optimal else 'not proved '}largest; {self.origin}; {classical}>"

    def _repr_html_(self) -> str:
        facts = {"size": self.size, "rate": self.rate, "distance": self.distance, "proved largest": self.optimal}
        facts |= {self.classical.name: self.classical.size}
        return html.card(self.origin, html.facts(facts), code_html(self.code.system))


def laid_out(short: BestCode, layout: Layout) -> BestCode:
    """Repeat a code and set blocks of it side by side. A repeat is the complement, so that a constraint can tie it."""
    if layout == (1, 1):
        return short
    length, constraints = short.code.length, []
    block = length * layout.repeats
    for start in range(0, layout.blocks * block, block):
        constraints += [(np.add(points, start), (low, high)) for points, low, high in short.code.system.constraints]
        constraints += [((start + copy % length, start + copy), (1, 1)) for copy in range(length, block)]
    pair = short.witness
    pair = np.hstack([pair, *[1 - pair] * (layout.repeats - 1)])
    pair = np.hstack([pair, *[pair[[0, 0]]] * (layout.blocks - 1)])
    how = f", written {layout.repeats} times" * (layout.repeats > 1) + f", in {layout.blocks} blocks" * (
        layout.blocks > 1
    )
    distance = short.distance * layout.repeats
    proof = Distance(distance, distance, pair, f"{short.proof.method}, on {length} points{how}")
    origin = f"{short.origin}, on {length} points{how}"
    return BestCode(ConstraintCode(layout.blocks * block, constraints), short.size**layout.blocks, proof, origin)


def padded(found: BestCode, length: int) -> BestCode:
    """Fill up the length with points that are always 0."""
    spare = range(found.code.length, length)
    if not spare:
        return found
    code = ConstraintCode(length, [*found.code.system.constraints, (spare, 0)])
    proof = replace(found.proof, witness=np.pad(found.witness, [(0, 0), (0, len(spare))]))
    return BestCode(code, found.size, proof, f"{found.origin}, and {len(spare)} fixed at 0")


def punctured(found: BestCode) -> BestCode:
    """Drop a point where the witness differs from a code of one weight, which keeps the size and costs 1 in distance.

    Each constraint through the point is restated on the points outside it, so that only the weight becomes a range.
    """
    pair, length = found.witness, found.code.length
    dropped, weight = int(np.flatnonzero(pair[0] != pair[1])[-1]), int(pair[0].sum())
    constraints = [(list(range(length - 1)), (weight - 1, weight))]
    for points, low, high in found.code.system.constraints:
        if dropped in points:
            points, low, high = tuple(set(range(length)) - set(points)), max(weight - high, 0), weight - low
        if points:
            constraints.append(([point - (point > dropped) for point in points], (low, high)))
    distance, method = found.distance - 1, f"{found.proof.method}, before a point was dropped"
    proof = Distance(distance, distance, np.delete(pair, dropped, axis=1), method)
    return BestCode(ConstraintCode(length - 1, constraints), found.size, proof, f"{found.origin}, less one point")
