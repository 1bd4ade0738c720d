"""Wassermann's lattice enumeration for exact systems: list the ±1 vectors of a coset of the integer kernel.

A word x is the vector y = 2x - 1. Its coefficients in a reduced basis are chosen from the last to the first. Those
chosen so far fix w, the projection of y on the space orthogonal to the other basis vectors, and for any ±1 vector
|w|² = <w, y> is at most the 1-norm of w (Hölder). That test prunes.

Rounding. Every test is loosened by a margin that covers two errors, so no word is lost:
- w is a float32 sum of at most n terms with 1-norms of at most n. In any order of evaluation its 1-norm is off by less
  than 8n²u, where u = 2⁻²⁴; the margin allows twice that.
- The orthonormal directions come from a float64 QR. `_qr_error` bounds the effect from the measured residuals, and
  the margin allows that bound too.
Each word found is then checked in integers, so no false one is kept.
"""

import zlib
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from codedesign_solvers.backends import Coset
from codedesign_solvers.core import Budget, Ragged, System, TooLarge, pack, unpack
from codedesign_solvers.kernels import float_kernel, inline, popcount
from codedesign_solvers.listing.jobs import TreeSearch, split_levels
from codedesign_solvers.listing.tuning import BATCH_LIMBS, NANOSECONDS_A_SLICE, PRUNING_EXPONENTS, SHARED_NODES

_VECTOR_LANES = 64

Share = tuple[int, int, int, int]
"""Which nodes are searched: the number of top coefficients whose parities spell the part, as in journals of the
first release; the part; the number of parts; and the level whose nodes are dealt to them in turn."""


class _Tables(NamedTuple):
    directions: np.ndarray
    """The orthonormal direction of each level."""
    coupling: np.ndarray
    """Entry (level, i) is how far a unit of coefficient i moves y along that direction; the last i is the offset."""
    settled_starts: np.ndarray
    settled: np.ndarray
    """For each level, the points that no lower basis vector moves."""
    masks: np.ndarray
    ones: np.ndarray
    length: int
    margin: float


class _State(NamedTuple):
    coefficients: np.ndarray
    projections: np.ndarray
    squared_norms: np.ndarray
    centres: np.ndarray
    """Where y stands along each level's direction when that level's coefficient is 0."""
    headings: np.ndarray
    """+1 while a level's coefficient walks up from the centre, then -1 while it walks down; 0 before it starts."""
    cursor: np.ndarray
    """The level, and how many nodes of the shared level were reached."""


class LatticeLister(TreeSearch):
    NANOSECONDS_A_STEP = 18

    def __init__(self, system: System, coset: Coset | None, budget: Budget, first_release: bool = False) -> None:
        """With `first_release`, the parts are those that its journals hold, for which the basis must be FLINT's."""
        self.coset, self._name = coset, "LatticeLister" if first_release else "BKZ"
        length, dimension = system.length, len(coset.basis) if coset else 0
        self._parities = split_levels(dimension) if first_release else 0
        self.parts, self._shared_level = 2**self._parities, -1
        self._weighted = system if system.weighted else None
        self._settled_words = None
        self._basis_digest = zlib.crc32(np.vstack(coset).tobytes()) if coset else 0
        if coset is None or not dimension:
            words = coset.offset[None] if coset else np.zeros((0, length), int)
            self._settled_words = pack(words[np.isin(words, (0, 1)).all(axis=1)].astype(np.uint8))
            return
        vectors = np.vstack([2 * coset.basis, 2 * coset.offset - 1]).T.astype(float)
        directions, triangle = np.linalg.qr(vectors[:, :-1])
        directions *= np.sign(triangle.diagonal())
        coupling = np.triu(directions.T @ vectors)
        fixed_part = vectors[:, -1] - directions @ coupling[:, -1]
        margin = 16 * length**2 * 2.0**-24 + _qr_error(vectors, directions, coupling, fixed_part)
        if not margin < 0.25:
            raise TooLarge("the lattice is too ill-conditioned to be searched safely")
        padded = np.zeros((dimension + 1, length + -length % _VECTOR_LANES), np.float32)
        padded[:, :length] = np.vstack([directions.T, fixed_part])
        self._fixed_part, self._fixed_norm = padded[-1], fixed_part @ fixed_part
        settling_level = np.where(coset.basis.any(axis=0), (coset.basis != 0).argmax(axis=0), dimension - 1)
        settled = Ragged.of([np.flatnonzero(settling_level == level).tolist() for level in range(dimension)])
        checked = System(length, () if system.weighted else system.rows)
        self._tables = _Tables(padded[:-1], coupling, *settled, pack(checked.incidence()), checked.low, length, margin)
        if not first_release:
            self._shared_level = self._wide_level(budget)
            self._share_out()

    def _wide_level(self, budget: Budget) -> int:
        """Return an early level with enough nodes to share out, or else the one after which the tree narrows."""
        widest, most = 0, 0
        for level in range(len(self._tables.directions) - 1, 0, -2):
            nodes = self._nodes_at(level, budget)
            widest, most = (level, nodes) if nodes > most else (widest, most)
            if most >= SHARED_NODES or nodes + 8 < most:
                break
        return widest

    def _nodes_at(self, level: int, budget: Budget) -> int:
        budget.check()
        state = self._start()
        for _ in self._slices(state, (0, -1, 1, level), NANOSECONDS_A_SLICE // self.NANOSECONDS_A_STEP):
            budget.check()
        return state.cursor[1]

    @property
    def signature(self) -> str:
        return f"{self._name}/{self.parts}/{self._basis_digest}"  # the parts depend on the basis that was found

    def slices(self, part: int, steps: int) -> Iterator[np.ndarray]:
        if self._settled_words is not None:
            return iter([self._settled_words])
        return self._slices(self._start(), (self._parities, part, self.parts, self._shared_level), steps)

    def likeliest_first(self, budget: Budget) -> Iterator[np.ndarray]:
        """Search ever wider parts of the tree around its centre, and at last all of it. Words may come repeatedly."""
        if self._settled_words is not None:
            yield self._settled_words
            return
        for pruning in (*PRUNING_EXPONENTS, 0):
            for batch in self._slices(
                self._start(), (0, 0, 1, -1), NANOSECONDS_A_SLICE // self.NANOSECONDS_A_STEP, pruning
            ):
                budget.check()
                yield batch

    def _start(self) -> _State:
        dimension, width = self._tables.directions.shape
        coefficients, squared_norms, centres, headings = np.zeros((4, dimension + 1))
        projections = np.zeros((dimension + 1, width), np.float32)
        coefficients[-1], projections[-1], squared_norms[-1] = 1, self._fixed_part, self._fixed_norm
        return _State(coefficients, projections, squared_norms, centres, headings, np.array([dimension - 1, 0]))

    def _slices(self, state: _State, share: Share, steps: int, pruning: float = 0) -> Iterator[np.ndarray]:
        dimension, limbs, length = len(self._tables.directions), self._tables.masks.shape[1], self._tables.length
        unused = 1 - np.minimum(1, (np.arange(dimension, 0, -1) / dimension) ** pruning + 0.1)
        radii = length - (length - self._fixed_norm) * unused + self._tables.margin
        found = np.empty((BATCH_LIMBS // limbs, limbs), np.uint64)
        while state.cursor[0] < dimension:
            words = found[: _search(self._tables, state, radii, share, steps, found)].copy()
            yield words[self._weighted.satisfied_by(unpack(words, length))] if self._weighted and len(words) else words


def _qr_error(vectors: np.ndarray, directions: np.ndarray, coupling: np.ndarray, fixed_part: np.ndarray) -> float:
    """Bound what the inexact factorisation adds to either side of a test, for the coefficients of a true word.

    The vectors differ from the computed frame times `coupling`, and the frame from an orthogonal one, by at most
    `residual` an entry. A word has norm √n, which bounds its coefficients; its coordinates are then off by at most
    n × residual × (their sum + n), and a test weighs those errors by at most n in all.
    """
    length, dimension = directions.shape
    residual = length * 2.0**-52 * np.abs(vectors).max() + max(
        np.abs(directions @ coupling[:, :-1] - vectors[:, :-1]).max(),
        np.abs(directions.T @ directions - np.eye(dimension)).max(),
        np.abs(directions.T @ fixed_part).max(),
    )
    coefficient_sum = 2 * np.abs(np.linalg.inv(coupling[:, :-1])).sum() * (length**0.5 + np.abs(coupling[:, -1]).max())
    return float(length**2 * residual * (coefficient_sum + length))


@inline
def _store_word(signs: np.ndarray, tables: _Tables, word: np.ndarray) -> bool:
    """Pack the signs, and check the constraints in integers."""
    for limb in range(len(word)):
        bits = np.uint64(0)
        for offset in range(min(64, tables.length - 64 * limb)):
            bits |= np.uint64(signs[np.uint64(64 * limb + offset)] > 0) << np.uint64(63 - offset)
        word[limb] = bits
    for constraint in range(len(tables.ones)):
        ones = 0
        for limb in range(len(word)):
            ones += popcount(word[limb] & tables.masks[constraint, limb])
        if ones != tables.ones[constraint]:
            return False
    return True


@float_kernel
def _search(tables: _Tables, state: _State, radii: np.ndarray, share: Share, nodes: int, found: np.ndarray) -> int:
    """Go on from `state` for at most `nodes` nodes, and return how many words were put in `found`.

    A w that fails Hölder's test also rules out every y further along the level's direction, since <w, y> only grows
    there, so the walk in that direction ends. A settled point of w is an odd integer and must be ±1. `radii` bounds
    |w|² at each level; the length there loses no word.
    """
    directions, coupling, settled_starts, settled, _, _, _, margin = tables
    coefficients, projections, squared_norms, centres, headings, cursor = state
    dimension, width = directions.shape
    (level, dealt), words = cursor, 0
    parities, part, parts, shared_level = share
    for _ in range(nodes):
        if level == dimension or words == len(found):
            break
        spacing = coupling[level, level]
        if headings[level] == 0:
            centre = 0.0
            for above in range(np.uint64(level + 1), np.uint64(dimension + 1)):
                centre += coupling[level, above] * coefficients[above]
            centres[level], headings[level], coefficients[level] = centre, 1, np.ceil(-centre / spacing)
        else:
            coefficients[level] += headings[level]

        along = centres[level] + coefficients[level] * spacing
        squared_norm = squared_norms[level + 1] + along * along
        one_norm = np.float32(0)
        if squared_norm <= radii[level]:
            for point in range(width):
                moved = projections[level + 1, point] + np.float32(along) * directions[level, point]
                projections[level, point] = moved
                one_norm += abs(moved)
        if squared_norm > one_norm + margin:
            if headings[level] > 0:
                headings[level], coefficients[level] = -1, np.ceil(-centres[level] / spacing)
            else:
                headings[level] = 0
                level += 1
            continue

        from_top = dimension - 1 - level
        wanted = from_top >= parities or (int(coefficients[level]) ^ part >> from_top) & 1 == 0
        for slot in range(settled_starts[level], settled_starts[level + 1]):
            wanted &= abs(projections[level, settled[slot]]) < 2
        if wanted and level == shared_level:
            wanted, dealt = dealt % parts == part, dealt + 1
        if wanted and level:
            squared_norms[level] = squared_norm
            level -= 1
        elif wanted:
            words += _store_word(projections[0], tables, found[words])
    cursor[0], cursor[1] = level, dealt
    return words
