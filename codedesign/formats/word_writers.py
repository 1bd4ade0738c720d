"""A codebook's bytes in each format, a part at a time."""

import io
import json
from collections.abc import Iterator

import numpy as np

from codedesign.codes.codebook import Codebook
from codedesign.coding.panel import Panel
from codedesign.formats.json_words import FORMAT, VERSION
from codedesign.formats.tables import table_cell, table_text
from codedesign.formats.word_marks import is_ascending


def text_parts(book: Codebook) -> Iterator[bytes]:
    """Words in order show that they are words. Any others follow a comment that says so."""
    if not len(book) or not is_ascending(book):
        yield _summary(book)
    yield from _filled(book, "?" * book.length + "\n")


def csv_parts(book: Codebook) -> Iterator[bytes]:
    """Give each bit a cell of its own, so that a spreadsheet has no word to take for a number."""
    if not len(book):
        yield _summary(book)
        return
    if isinstance(book, Panel):  # MERlin's form
        heading, labels = ["name", "id", *book.readouts], [book.names, book.ids]
    else:
        heading = ["name"] * bool(book.names) + [f"bit{point}" for point in range(book.length)]
        labels = [book.names] if book.names else []
    yield table_text(heading, []).encode()
    parts = _filled(book, ",".join("?" * book.length) + "\n")
    if not labels:
        yield from parts
        return
    lines = (line for part in parts for line in part.splitlines(keepends=True))
    for *texts, line in zip(*labels, lines, strict=True):
        cells = (table_cell(" ".join(text.split())).replace('"', '""') for text in texts)
        yield "".join(f'"{cell}",' for cell in cells).encode() + line  # quoted, so that no name starts a comment


def numpy_parts(book: Codebook) -> Iterator[bytes]:
    header = io.BytesIO()
    layout = {"descr": "|u1", "fortran_order": False, "shape": (len(book), book.length)}
    np.lib.format.write_array_header_1_0(header, layout)
    yield header.getvalue()
    yield from (batch.tobytes() for batch in _batches(book))


def json_parts(book: Codebook) -> Iterator[bytes]:
    facts = {"format": FORMAT, "version": VERSION, "length": book.length, "complete": book.complete}
    named = {} if book.names is None else {"names": book.names}
    yield json.dumps(facts | named).removesuffix("}").encode() + b', "words": ['
    yield from _strings(book)
    yield b"]}\n"


def gap_parts(book: Codebook) -> Iterator[bytes]:
    """GUAVA has no code without words, so that one is GAP's `fail`."""
    yield _summary(book) + b'LoadPackage("guava");;\nwords := ['
    yield from _strings(book)
    yield b"];;\n" + _names(book, "names := [{}];;\n")
    yield b"code := ElementsCode(words, GF(2));;\n" if len(book) else b"code := fail;;\n"


def sage_parts(book: Codebook) -> Iterator[bytes]:
    yield _summary(book) + b"words = ["
    yield from _strings(book)
    yield b"]\n" + _names(book, "names = [{}]\n")
    yield f"codewords = matrix(GF(2), len(words), {book.length}, [int(b) for w in words for b in w])\n".encode()


def _summary(book: Codebook) -> bytes:
    return f"# {len(book)} words of length {book.length}{'' if book.complete else ', not the whole code'}\n".encode()


def _names(book: Codebook, template: str) -> bytes:
    """Both languages escape a quote and a backslash as JSON does. No line starts with a name, which could be #1."""
    quoted = (json.dumps(" ".join(name.split()), ensure_ascii=False) for name in book.names or ())
    return template.format("\n,".join(quoted)).encode() if book.names else b""


def _batches(book: Codebook) -> Iterator[np.ndarray]:
    return book.batches(max(1, 2**20 // book.length))


def _filled(book: Codebook, template: str) -> Iterator[bytes]:
    """Yield the template once for each word, with the bits in place of its evenly spaced question marks."""
    first, last = template.index("?"), template.rindex("?")
    places = slice(first, last + 1, max(1, (last - first) // max(1, book.length - 1)))
    for batch in _batches(book):
        lines = np.tile(np.frombuffer(template.encode(), np.uint8), (len(batch), 1))
        lines[:, places] = batch + ord("0")
        yield lines.tobytes()


def _strings(book: Codebook) -> Iterator[bytes]:
    for index, part in enumerate(_filled(book, f',\n"{"?" * book.length}"')):
        yield part if index else part[1:]
    yield b"\n"
