"""A catalog entry: a code, what is claimed about it, and how each claim was established."""

import json
import math
import re
import reprlib
import zlib
from typing import Any

import numpy as np

from codedesign.catalog.records import EntryFields
from codedesign.catalog.summary import distance_text, facts
from codedesign.codes.accepted import require_words
from codedesign.codes.code import ConstraintCode
from codedesign.codes.codebook import Codebook
from codedesign.codes.display import bit_string
from codedesign.formats.words import pack_strings
from codedesign.support import html
from codedesign.support.amounts import amount
from codedesign.support.errors import InvalidInput
from codedesign_solvers.core import Constraint, Row, fingerprint, sums_text


class Entry(EntryFields):
    """What is known about a code. None means unknown or undefined, and `methods` says which.

    The code has a `length`, `constraints` and a `fingerprint`, and the labels `name`, `family`, `origin` and `shape`.
    With `words`, the entry is about just those. Its claims are the `size` or a `size_estimate`, the `rate`, the
    `distance` or `distance_bounds` with a `witness`, `largest_at`, `group_order`, `class_count` and `classes`, and the
    measurements `decoder`, `layout` and `broadcast`. `codebook` and `certificate` name files beside it, and `format`
    and `version` say how it is stored. `design` and `read_entry` return entries; docs/catalog.md defines the `data`.

    >>> Entry.about("net:5:3").claiming(size=130)
    <Entry net:5:3: length 25, 130 words, distance at least 1>
    """

    @staticmethod
    def about(subject: Any, name: str | None = None) -> "Entry":
        """Return an entry with this `name` that makes no claims yet about its `subject`: a code, or words."""
        if not isinstance(name, str | None):
            raise InvalidInput(f"name must be text, not {reprlib.repr(name)}")
        subject = require_words(subject)
        code = (subject.code or ConstraintCode(subject.length, [])) if isinstance(subject, Codebook) else subject
        words = sorted(_strings(subject)) if isinstance(subject, Codebook) else None
        default = (code.name or "code") if words is None else f"subcode of {code.name}" if code.name else "codebook"
        return Entry(
            version=1 if code.system.plain else 2,
            name=name or default,
            length=code.length,
            distance_bounds=(1, None),
            fingerprint=entry_fingerprint(code, words),
            shape=list(code.shape),
            constraints=list(map(_stored, code.constraints)),
            words=words,
        )

    @property
    def code(self) -> ConstraintCode:
        constraints = [_given(*constraint) for constraint in self.constraints]
        return ConstraintCode(self.length, constraints, name=self.name, shape=self.shape)

    @property
    def subject(self) -> ConstraintCode | Codebook:
        """What the claims are about: the listed words if there are any, and otherwise the code."""
        if self.words is None:
            return self.code
        if set(map(len, self.words)) - {self.length}:
            raise InvalidInput(f"the words of the entry {self.name} do not all have {self.length} bits")
        return Codebook(pack_strings(self.words, self.length), self.length, code=self.code, complete=False)

    @property
    def proved_distance(self) -> int:
        """The distance or its lower bound, and 0 for fewer than two words."""
        return self.distance_bounds[0] if self.distance_bounds else self.distance or 0

    @property
    def stem(self) -> str:
        """How the entry's file names begin. Different codes never share it."""
        slug = "-".join(re.findall("[a-z0-9]+", self.name.lower()))[:60]
        return f"{slug or 'code'}-{self.fingerprint[:10]}"

    def claiming(self, methods: dict[str, str] | None = None, **claims: Any) -> "Entry":
        """Return a copy with more `claims`, and the `methods` that established them."""
        return self.model_copy(update={**claims, "methods": self.methods | (methods or {})})

    def document(self) -> dict[str, Any]:
        """Return the stored form. Its checksums show what recomputing cannot: a changed label or a removed claim."""
        fields = self.model_dump(mode="json")
        checksums = {name: _checksum(value) for name, value in fields.items() if value is not None}
        return fields | {"checksums": checksums}

    def to_json(self) -> str:
        """Return the document with a line for each field."""
        fields = self.document().items()
        lines = (f'"{name}": {json.dumps(value, separators=(",", ":"))}' for name, value in fields)
        return "{\n" + ",\n".join(lines) + "\n}\n"

    def __repr__(self) -> str:
        size = "size not settled" if self.size is None else f"{amount(self.size)} word{'s' * (self.size != 1)}"
        return f"<Entry {self.name}: length {self.length}, {size}, distance {distance_text(self)}>"

    def __str__(self) -> str:
        return "\n".join(f"{name:<12} {value}" for name, value in facts(self).items())

    def _repr_html_(self) -> str:
        shown = facts(self)
        words = [word for word in self.witness or () if len(word) == math.prod(self.shape)]
        pair = [html.word_picture(np.array(list(word)) == "1", tuple(self.shape)) for word in words]
        witness = html.joined(pair) if pair else None
        return html.card(shown.pop("code"), html.facts({**shown, "witness": witness}))


def _stored(row: Row) -> tuple[list[int], int, int] | tuple[list[int], list[int], str]:
    if isinstance(row, Constraint):
        return list(row.points), row.low, max(row.low, row.high)
    return list(row.points), list(row.weights), sums_text(row)


def _given(points: list[int], second: int | list[int], third: int | str) -> tuple[Any, Any]:
    """Return a stored constraint as `ConstraintCode` takes it."""
    return (dict(zip(points, second, strict=True)), third) if isinstance(second, list) else (points, (second, third))


def _strings(book: Codebook) -> list[str]:
    bits = bit_string(book[:])
    return [bits[start : start + book.length] for start in range(0, len(bits), book.length)]


def _checksum(value: Any) -> str:
    return f"{zlib.crc32(json.dumps(value, sort_keys=True).encode()):08x}"


def entry_fingerprint(code: ConstraintCode, words: list[str] | None) -> str:
    return code.fingerprint if words is None else fingerprint(" ".join([code.fingerprint, *words]))


def rate(size: int | None, length: int) -> float | None:
    return round(math.log2(size) / length, 12) if size else None
