"""Reading a code, squares or a plane from any file that holds them, and saying what was read."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from codedesign.codes.code import ConstraintCode, check_size
from codedesign.codes.codebook import Codebook
from codedesign.codes.sums import HALF, K, checked_k
from codedesign.designs.nets import Classes, Net
from codedesign.designs.planes import ProjectivePlane
from codedesign.formats.incidence import Blocks
from codedesign.formats.planes import plane_of
from codedesign.formats.reading import Reading
from codedesign.formats.sections import picked
from codedesign.formats.source import Source, option
from codedesign.formats.summary import k_text, summary
from codedesign.support.errors import InvalidInput
from codedesign.support.storage import PathLike


def read_code(
    path: PathLike,
    k: K | None = None,
    *,
    pick: int | None = None,
    form: str | None = None,
    base: int | None = None,
    points: str | None = None,
    length: int | None = None,
    net: Classes | None = None,
    infinity: int | None = None,
) -> ConstraintCode:
    """Return the code with `k` ones on each block of the file at `path`, or on each line of its squares' net.

    k has any form that `ConstraintCode` takes, such as 2, (0, 2), {0, 2} or "even". The default is "half", but
    parity checks have none, and OPB states its own bounds.
    The options are needed only where an error asks for them: `pick` (from 1) among several designs, the file's
    `form`, the `base` that points count from, whether the `points` are "rows" or "columns", and their number,
    `length`. `net` takes parallel classes of the squares, or of a plane without its line `infinity`.
    """
    file = CodeFile(Reading(Source(path), "constraints", form, base, points, length), k, net, infinity)
    return file.code(file.picked(pick))


def read_codes(path: PathLike, k: K | None = None, **options: Any) -> list[ConstraintCode]:
    """Return a code for each design in the file at `path`. `k` and the `options` are `read_code`'s, without `pick`."""
    file = _code_file(path, "constraints", k, options)
    return [file.code(index) for index in range(len(file.reading.designs))]


def describe_file(path: PathLike, k: K | None = None, *, pick: int | None = None, **options: Any) -> str:
    """Say in one line what is read from the file at `path`. `k`, `pick` and the `options` are those of `read_code`."""
    constrains = k is not None or any(options.get(name) is not None for name in ("net", "infinity"))
    file = _code_file(path, "constraints" if constrains else "either", k, options)
    file.subject(index := file.picked(pick))
    return file.summary(index)


def _code_file(path: PathLike, wanted: Any, k: K | None, options: dict[str, Any]) -> "CodeFile":
    if unknown := options.keys() - {"form", "base", "points", "length", "net", "infinity"}:
        raise InvalidInput(f"{min(unknown)} is not an option of reading; see read_code")
    net, infinity = options.pop("net", None), options.pop("infinity", None)
    return CodeFile(Reading(Source(path), wanted, **options), k, net, infinity)


def read_squares(path: PathLike, *, pick: int | None = None) -> np.ndarray:
    """Return the Latin squares in the file at `path` as an array (count, n, n) on the symbols 0 to n - 1.

    They need not be orthogonal. `pick`, from 1, keeps one design: a set of MOLS, or a square that is in none.
    """
    return squares_in(Reading(Source(path), "squares"), pick)


def squares_in(reading: Reading, pick: int | None) -> np.ndarray:
    if reading.format.holds != "squares":
        raise reading.source.error(f"it holds {reading.format.holds}, and no Latin squares")
    return np.concatenate(reading.designs) if pick is None else picked(reading.source, reading.designs, pick)


def read_plane(
    path: PathLike, *, pick: int | None = None, base: int | None = None, points: str | None = None
) -> ProjectivePlane:
    """Return the plane in the blocks or matrix at `path`. An affine plane is completed by a new line 0.

    Each record of a list is a line; with `points="rows"` each is a point, and lists the lines through it. `pick`, from
    1, chooses among several planes, and `base` is the number of the first point.
    """
    return plane_in(Reading(Source(path), "constraints", base=base, points=points), pick)


def plane_in(reading: Reading, pick: int | None) -> ProjectivePlane:
    if not isinstance(reading.designs[0], Blocks):
        raise reading.source.error(f"it holds {reading.format.holds}, not the lines of a plane")
    return plane_of(reading.source, picked(reading.source, reading.designs, pick))


@dataclass
class CodeFile:
    """A file's designs, with what turns each into a code. Only those that are asked for are built."""

    reading: Reading
    k: K | None = None
    net: Classes | None = None
    infinity: int | None = None

    def __post_init__(self) -> None:
        source, holds = self.reading.source, self.reading.format.holds
        self.k = None if self.k is None else checked_k(self.k)
        if holds == "words" and self.reading.wanted == "constraints":
            raise source.error(
                "it holds a list of words, and this needs constraints; see verify and read_codebook, "
                f"or if it is an incidence matrix give {option('points', 'rows', 'columns')}"
            )
        if self.reading.format.name == "opb" and any(given is not None for given in (self.k, self.net, self.infinity)):
            raise source.error("OPB states its own constraints and bounds; leave out k, net and infinity")
        if holds == "squares" and self.infinity is not None:
            raise source.error("it holds Latin squares, and only a plane has a line at infinity")

    def picked(self, pick: int | None) -> int:
        return picked(self.reading.source, range(len(self.reading.designs)), pick)

    def subject(self, index: int) -> ConstraintCode | Codebook:
        """Return a design's code, or the file's words."""
        design = self.reading.designs[index]
        if not isinstance(design, Codebook):
            return self.code(index)
        self.reading.source.require_length(design.length, self.reading.length)
        return design

    def code(self, index: int) -> ConstraintCode:
        source, designs = self.reading.source, self.reading.designs
        design, name = designs[index], source.path.name + (f":{index + 1}" if len(designs) > 1 else "")
        source.require_length(design[0].size if isinstance(design, np.ndarray) else design.length, self.reading.length)
        if isinstance(design, ConstraintCode):
            return design
        if isinstance(design, Blocks) and self.net is None and self.infinity is None:
            return ConstraintCode(design.length, self._constraints(design), name=name)
        whole = (
            plane_of(source, design).net(self.infinity or 0) if isinstance(design, Blocks) else Net.from_squares(design)
        )
        net = whole if self.net is None else whole.select(self.net)
        check_size(net.order**2, net.labels.size)
        lines = Blocks(net.order**2, net.lines.reshape(-1, net.order).tolist())
        return ConstraintCode(lines.length, self._constraints(lines), name=name, shape=(net.order, net.order))

    def _constraints(self, design: Blocks) -> list[tuple[Sequence[int], Any]]:
        if self.k is None and design.bounds is not None:
            return list(zip(design.blocks, design.bounds, strict=True))
        if self.k is None and design.needs_k:
            raise self.reading.source.error(
                f"{design.needs_k}; say how many points of a row are 1 with {option('k', 'even', 'half', 'N')}"
            )
        return [(block, HALF if self.k is None else self.k) for block in design.blocks]

    def summary(self, index: int) -> str:
        design = self.reading.designs[index]
        details = [] if self.net is None else [f"classes {self.net} of the net"]
        details += [] if self.infinity is None else [f"without line {self.infinity}"]
        if isinstance(design, Blocks | np.ndarray):
            is_stated = self.k is None and isinstance(design, Blocks) and design.bounds is not None
            details.append("k as it states" if is_stated else f"k = {k_text(self.k)}")
        return summary(self.reading, index, *details)
