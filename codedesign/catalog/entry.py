"""A catalog entry: a code, what is claimed about it, and how each claim was established."""

import json
import math
import re
import zlib
from typing import Any

from codedesign.catalog.records import EntryFields
from codedesign.catalog.summary import distance_text, facts
from codedesign.codes.code import ConstraintCode
from codedesign.codes.codebook import Codebook
from codedesign.codes.display import bit_string
from codedesign.formats.words import pack_strings
from codedesign.support.amounts import amount
from codedesign.support.errors import InvalidInput
from codedesign_solvers.core import fingerprint


class Entry(EntryFields):
    """What is known about a code. None means unknown or undefined, and `methods` says which."""

    @staticmethod
    def about(subject: ConstraintCode | Codebook, name: str | None = None) -> "Entry":
        """Return an entry that makes no claims yet."""
        code = (subject.code or ConstraintCode(subject.length, [])) if isinstance(subject, Codebook) else subject
        words = sorted(_strings(subject)) if isinstance(subject, Codebook) else None
        default = (code.name or "code") if words is None else f"subcode of {code.name}" if code.name else "codebook"
        return Entry(
            name=name or default,
            length=code.length,
            distance_bounds=(1, None),
            fingerprint=entry_fingerprint(code, words),
            shape=list(code.shape),
            constraints=[(list(points), low, max(low, high)) for points, low, high in code.system.constraints],
            words=words,
        )

    @property
    def code(self) -> ConstraintCode:
        constraints = [(points, (low, high)) for points, low, high in self.constraints]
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


def _strings(book: Codebook) -> list[str]:
    bits = bit_string(book[:])
    return [bits[start : start + book.length] for start in range(0, len(bits), book.length)]


def _checksum(value: Any) -> str:
    return f"{zlib.crc32(json.dumps(value, sort_keys=True).encode()):08x}"


def entry_fingerprint(code: ConstraintCode, words: list[str] | None) -> str:
    return code.fingerprint if words is None else fingerprint(" ".join([code.fingerprint, *words]))


def rate(size: int | None, length: int) -> float | None:
    return round(math.log2(size) / length, 12) if size else None
