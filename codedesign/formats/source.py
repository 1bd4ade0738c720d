"""A user's file, read once, and the errors that point into it."""

import importlib
import io
import json
import re
import reprlib
from functools import cached_property
from pathlib import Path

import numpy as np

from codedesign.support.errors import InvalidInput, TooLarge
from codedesign.support.storage import PathLike, as_path

MAX_FILE_BYTES = 2**29
MAX_DESIGN_BYTES = 2**25

_COMPRESSIONS = {"gzip": b"\x1f\x8b", "bz2": b"BZh9", "lzma": b"\xfd7zXZ"}
_MAX_NOTES = 6
_INDEX = re.compile(r"\+?[0-9]{1,9}")


def option(name: str, *values: object) -> str:
    """Name an option for both kinds of user.

    >>> option("base", 0, 1)
    '--base 0 or --base 1 (base= in Python)'
    """
    return " or ".join(f"--{name} {value}" for value in values) + f" ({name}= in Python)"


class Source:
    """The contents of a file. Nothing in it is ever executed."""

    def __init__(self, path: PathLike) -> None:
        self.path = as_path(path)
        try:
            self._require_size(self.path.stat().st_size, MAX_FILE_BYTES, "a file")
            with self.path.open("rb") as file:
                self.data = file.read(MAX_FILE_BYTES + 1)  # a pipe has no size until it is read
        except OSError as error:
            raise self.error(f"cannot read it ({error.strerror})") from None
        if name := next((name for name, sign in _COMPRESSIONS.items() if self.data.startswith(sign)), None):
            try:
                self.data = importlib.import_module(name).open(io.BytesIO(self.data)).read(MAX_FILE_BYTES + 1)
            except Exception:  # each library has errors of its own
                raise self.error(f"this {name} file is damaged or cut short") from None
        self._require_size(len(self.data), MAX_FILE_BYTES, "a file")
        if self.data.startswith(b"PK\x03\x04"):
            raise self.error("this is a workbook or another zip archive; save the table as CSV, or the array as .npy")
        self.ending = Path(re.sub(r"\.(?:gz|bz2|xz)$", "", self.path.name.lower())).suffix
        self.notes: list[str] = []

    def note(self, remark: str) -> None:
        """Record something that was skipped or assumed, for the line that says what was read."""
        if remark not in self.notes[:_MAX_NOTES] and len(self.notes) <= _MAX_NOTES:
            self.notes.append(remark if len(self.notes) < _MAX_NOTES else "and more")

    def _require_size(self, size: int, limit: int, kind: str) -> None:
        if size > limit:
            raise TooLarge(f"{self.path}: {kind} may have at most {limit >> 20} MiB, and this one has more")

    def require_design_size(self) -> None:
        self._require_size(len(self.data), MAX_DESIGN_BYTES, "a file of squares, blocks or constraints")

    def error(self, message: str, line: int | None = None) -> InvalidInput:
        return InvalidInput(f"{self.path}{'' if line is None else f', line {line}'}: {message}")

    def require_length(self, found: int, given: int | None) -> None:
        if given not in (None, found):
            raise self.error(f"it shows a length of {found}, not {given}; leave the length out")

    def require_count(self, stated: int | None, found: int, things: str, line: int | None = None) -> None:
        if stated not in (None, found):
            raise self.error(f"it states {stated:,} {things} and holds {found:,}; mend the one or the other", line)

    def shows(self, mark: re.Pattern[str], *signs: str) -> bool:
        """Say whether the first lines have a format's mark. It holds one of the `signs`, which are quicker to seek."""
        return self.array is None and any(sign in self.head for sign in signs) and mark.search(self.head) is not None

    def line_at(self, position: int) -> int:
        """Return the line of a place in the text."""
        return self.text.count("\n", 0, position) + 1

    def index(self, cell: str, line: int) -> int:
        """Return a cell that must hold a count or the number of a point."""
        if not _INDEX.fullmatch(cell):
            raise self.error(f"expected a whole number from 0 to 999999999, not {reprlib.repr(cell)}", line)
        return int(cell)

    @cached_property
    def array(self) -> np.ndarray | None:
        """The contents of a NumPy file, or None for any other."""
        if not self.data.startswith(np.lib.format.MAGIC_PREFIX):
            return None
        try:
            array = np.load(io.BytesIO(self.data), allow_pickle=False)
        except Exception:  # a damaged header raises whatever Python's own parser does
            raise self.error("this NumPy file is damaged or holds objects; save an array of numbers") from None
        if array.dtype.kind in "US" and array.size:
            return array.astype(str)
        if array.dtype.kind not in "biuf" or array.ndim < 2 or 0 in array.shape[1:]:
            raise self.error(f"expected an array with rows of numbers, not {array.dtype} of shape {array.shape}")
        return array

    @cached_property
    def octets(self) -> bytes:
        """The text as bytes, with plain line ends. A NumPy array reads as nested lists, a row a line."""
        if self.array is not None:
            self.require_design_size()
            return json.dumps(self.array.tolist()).replace("], ", "],\n").encode()
        return self.data.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in self.data else self.data

    def decoded(self, start: int, stop: int) -> str:
        try:
            return self.octets[start:stop].decode("utf-8-sig")
        except UnicodeDecodeError as error:
            line = self.octets.count(b"\n", 0, stop) - error.object.count(b"\n", error.start) + 1
            raise self.error("this is not UTF-8 text; save the file as UTF-8 text or CSV", line) from None

    @cached_property
    def text(self) -> str:
        return self.decoded(0, len(self.octets))

    @cached_property
    def head(self) -> str:
        """Enough whole lines to recognise the form."""
        stop = self.octets.find(b"\n", 2**16, 2**21) + 1
        return self.decoded(0, stop) if stop else self.text[: 2**21]
