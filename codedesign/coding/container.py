"""A file's bytes stored as codewords, and recovered from those or from noisy readings of them."""

import contextlib
import hashlib
import itertools
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from codedesign.codes.accepted import require_words
from codedesign.coding.encoder import Encoder
from codedesign.coding.file_format import GUIDED_VERSION, TRAILER, header_of, read_header, read_trailer
from codedesign.coding.guided import GuidedEncoder, file_encoder
from codedesign.coding.pages import Pages
from codedesign.coding.readings import Batch, given_readings, stored_readings
from codedesign.support import html
from codedesign.support.arguments import flag
from codedesign.support.errors import DamagedData, InvalidInput, Unencodable
from codedesign.support.storage import Drafts, PathLike, as_path, replacing
from codedesign_solvers.core import Budget, progress

_CHUNK_CELLS = 2**22
_PAGES_NAMED = 50


@dataclass(frozen=True)
class Transfer:
    """What was encoded or decoded: `size` bytes in `words` pages, each with `length` points and `bits` of the data.

    The `encoder` is "exact" or "guided", and a page also has `check_bits`. Pages are numbered from 0: `corrected` ones
    were read with errors, and `lost` ones could not be recovered. The data is `whole` only if its checksum matches.
    """

    size: int
    words: int
    length: int
    bits: int
    encoder: str = "exact"
    check_bits: int = 0
    corrected: tuple[int, ...] = ()
    lost: tuple[int, ...] = ()
    whole: bool = True

    @property
    def damage(self) -> str | None:
        """What is wrong with data that is not whole."""
        if self.whole:
            return None
        if not self.lost:
            return "its checksum does not match, and no page shows why"
        named = ", ".join(map(str, self.lost[:_PAGES_NAMED])) + ", ..." * (len(self.lost) > _PAGES_NAMED)
        doubt = "" if self.check_bits else "; exact pages have no check of their own, so others may be wrong too"
        return f"{len(self.lost):,} of {self.words:,} pages could not be recovered ({named}){doubt}"

    def _repr_html_(self) -> str:
        facts = {"bytes": self.size, "pages": self.words, "corrected": len(self.corrected), "encoder": self.encoder}
        return html.card("Transfer", html.facts(facts | {"data": self.damage or "whole"}))


def encode_file(
    code: Any,
    source: PathLike,
    target: PathLike,
    *,
    pages: PathLike | None = None,
    encoder: str = "auto",
    stream: bool = False,
    force: bool = False,
    seconds: float | None = None,
) -> Transfer:
    """Write the bytes of `source` to `target` as words of a `code` or codebook.

    The `encoder` is "exact", "guided", or "auto" for the exact one where it is within reach. With `stream`, a sliding
    window holds across the words too. `pages` names a .npy file for the words as an array, each in the code's shape.
    An existing file is replaced only with `force`. After `seconds`, `OutOfTime` is raised and nothing is written.

    >>> _ = Path("data").write_bytes(bytes(1000))
    >>> encode_file("hypercube:64x64", "data", "data.cde", pages="pages.npy").encoder, np.load("pages.npy").shape
    ('guided', (3, 64, 64))
    """
    budget = Budget(seconds)
    code, targets = require_words(code), [target] if pages is None else [target, pages]
    if pages is not None and as_path(pages).suffix != ".npy":
        raise InvalidInput(f"pages are written as a numpy array, so their file must end in .npy, not {pages}")
    with _open_source(source, targets, force) as given, _rereadable(given) as plain:
        chosen = file_encoder(code, encoder, flag("stream", stream), seconds)
        salts = _salts(plain) if isinstance(chosen, GuidedEncoder) else iter([""])
        while True:
            with contextlib.suppress(Unencodable):  # another salt changes each page's check, and with it all its tries
                return _write(Pages(chosen, header_of(chosen, next(salts))), plain, targets, budget)


def _salts(plain: Any) -> Iterator[str]:
    """They depend on the data, so that a page of another file fails its check."""
    digest = hashlib.file_digest(plain, "sha256").hexdigest()
    return (f"{digest[:16]}-{attempt}" for attempt in itertools.count())


def _write(pages: Pages, plain: BinaryIO, targets: list[PathLike], budget: Budget) -> Transfer:
    size, checksum = plain.seek(0, 2), hashlib.sha256(pages.header)
    plain.seek(0)

    def chunks() -> Iterator[bytes]:
        for wanted in _chunk_sizes(pages, size):
            if len(data := plain.read(wanted)) < wanted:
                raise InvalidInput("the file to encode became shorter while it was read")
            checksum.update(data)
            yield data
            advance(wanted)

    with Drafts() as drafts, contextlib.ExitStack() as stack, progress("Encoding", size or None) as advance:
        encoded, *arrays = (stack.enter_context(drafts.open(target)) for target in targets)
        encoded.write(pages.header)
        for array in arrays:
            shape = pages.count(size), *pages.shape
            np.lib.format.write_array_header_1_0(array, {"descr": "|u1", "fortran_order": False, "shape": shape})
        for words in pages.write(chunks()):
            budget.check()
            encoded.write(np.packbits(words, axis=1).tobytes())
            for array in arrays:
                array.write(words.tobytes())
        encoded.write(TRAILER.pack(size, checksum.digest()))
    return _transfer(pages, size)


def decode_file(
    code: Any,
    source: PathLike,
    target: PathLike,
    *,
    pages: Any = None,
    levels: tuple[float, float] | None = None,
    partial: bool = False,
    force: bool = False,
    seconds: float | None = None,
) -> Transfer:
    """Write to `target` the bytes that `encode_file` stored in `source` with this `code`, correcting what it can.

    `pages` are readings to use in place of the stored words: an array of bits or soft values, a page for each word.
    For raw intensities, give the `levels` of a 0 and a 1. `force` and `seconds` are as in `encode_file`.

    Unless the data's checksum matches, `DamagedData` lists the lost pages and no file is written. With `partial`, the
    file is written all the same, with zeros for the lost pages, and the result is not `whole`.

    >>> _ = Path("data").write_bytes(bytes(1000))
    >>> _ = encode_file("hypercube:64x64", "data", "data.cde", pages="pages.npy")
    >>> pages = np.load("pages.npy")
    >>> pages[2, 10, 20] ^= 1
    >>> decode_file("hypercube:64x64", "data.cde", "restored", pages=pages).corrected
    (2,)
    """
    budget, code, partial = Budget(seconds), require_words(code), flag("partial", partial)
    if levels is not None and pages is None:
        raise InvalidInput(f"levels {levels!r} describe readings; give those as pages (--pages)")
    with _open_source(source, [target], force) as encoded:
        header, facts = read_header(source, encoded, code)
        size, expected, stored = read_trailer(source, encoded)
        guided = facts["version"] == GUIDED_VERSION
        layout = Pages(
            GuidedEncoder(code, stream=facts["stream"], seconds=seconds) if guided else Encoder(code, seconds=seconds),
            header,
        )
        if pages is None and stored != layout.count(size) * -(-code.length // 8):
            raise InvalidInput(f"{source} is damaged or cut short: it does not hold the words for the size it states")
        counts = map(layout.count, _chunk_sizes(layout, size))
        batches = (
            stored_readings(encoded, layout, counts)
            if pages is None
            else given_readings(pages, levels, layout, layout.count(size), counts)
        )
        with replacing(target) as plain:
            transfer = _recover(layout, batches, size, expected, plain, budget)
            if not (transfer.whole or partial):
                raise DamagedData(f"{source} is damaged: {transfer.damage}. --partial saves the rest", transfer.lost)
    return transfer


def _recover(
    pages: Pages, batches: Iterator[Batch], size: int, expected: bytes, plain: BinaryIO, budget: Budget
) -> Transfer:
    checksum, first, after = hashlib.sha256(pages.header), 0, None
    corrected: list[int] = []
    lost: list[int] = []
    with progress("Decoding", size) as advance:
        for (words, values), wanted in zip(batches, _chunk_sizes(pages, size), strict=True):
            budget.check()
            out = pages.recover(words, values, first, after)
            if out.data.reshape(-1)[8 * wanted :].any():
                out.good[-1], out.data[-1] = False, 0
            corrected += (first + np.flatnonzero(out.good & (out.words != words).any(axis=1))).tolist()
            lost += (first + np.flatnonzero(~out.good)).tolist()
            checksum.update(data := np.packbits(out.data)[:wanted].tobytes())
            plain.write(data)
            first, after = first + len(words), out.words[-1]
            advance(wanted)
    if whole := checksum.digest() == expected:
        corrected, lost = sorted(corrected + lost), []  # a lost page held only zeros
    elif not pages.check_bits:
        corrected, lost = [], sorted(corrected + lost)  # nothing vouches for the corrections
    return replace(_transfer(pages, size), corrected=tuple(corrected), lost=tuple(lost), whole=whole)


def _transfer(pages: Pages, size: int) -> Transfer:
    kind = "guided" if isinstance(pages.encoder, GuidedEncoder) else "exact"
    return Transfer(size, pages.count(size), pages.length, pages.bits, kind, pages.check_bits)


def _open_source(source: PathLike, targets: list[PathLike], force: bool) -> BinaryIO:
    """Refuse a bad path before the encoder is built, which may take long."""
    if len({as_path(target).resolve() for target in targets}) < len(targets):
        raise InvalidInput(f"the encoded file and the pages cannot both be {targets[0]}")
    for target in targets:
        if as_path(target).is_file() and not force:
            raise InvalidInput(f"{target} exists already; choose another name, or use --force (force=True)")
    try:
        return as_path(source).open("rb")
    except OSError as error:
        raise InvalidInput(f"{source}: cannot read it ({error.strerror})") from None


@contextlib.contextmanager
def _rereadable(file: BinaryIO) -> Iterator[BinaryIO]:
    """Copy a pipe, or a special file that does not state its size."""
    if Path(file.name).is_file() and Path(file.name).stat().st_size:
        yield file
        return
    with tempfile.TemporaryFile() as copy:
        shutil.copyfileobj(file, copy)
        copy.seek(0)
        yield copy


def _chunk_sizes(pages: Pages, size: int) -> Iterator[int]:
    """Cut `size` bytes into parts that fill whole pages, as any multiple of `bits` does."""
    chunk = pages.bits * max(1, _CHUNK_CELLS // (8 * pages.length))
    return (min(chunk, size - done) for done in range(0, size, chunk))
