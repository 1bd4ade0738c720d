"""A file's bytes stored as codewords: a line of JSON that names the code, the words, then a size and a checksum."""

import hashlib
import json
import os
import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from codedesign.codes.accepted import require_words
from codedesign.codes.code import ConstraintCode
from codedesign.codes.codebook import Codebook
from codedesign.coding.encoder import Encoder
from codedesign.coding.numbering import DEFAULT_SECONDS
from codedesign.support.errors import InvalidInput
from codedesign.support.storage import PathLike, as_path, replacing
from codedesign_solvers.core import distinct_words, fingerprint, progress

FORMAT, VERSION = "codedesign-encoded", 1

_TRAILER = struct.Struct(">Q32s")
_MAX_HEADER, _MAX_NAME = 4096, 200
_CHUNK_CELLS = 2**22


@dataclass(frozen=True)
class Transfer:
    """What was encoded or decoded: `size` bytes in `words` words, each with `length` points and `bits` of the data."""

    size: int
    words: int
    length: int
    bits: int


def encode_file(
    code: Any,
    source: PathLike,
    target: PathLike,
    *,
    force: bool = False,
    seconds: float | None = DEFAULT_SECONDS,
) -> Transfer:
    """Write the bytes of `source` to `target` as words of a `code` or codebook.

    An existing `target` is replaced only with `force`. `seconds` limits the building of the encoder.
    """
    code = require_words(code)
    with _open_source(source, target, force) as plain:
        encoder = Encoder(code, seconds=seconds)
        name = code.name if isinstance(code, ConstraintCode) else None
        facts = {
            "code": _fingerprint(code),
            "name": name and name[:_MAX_NAME],
            "length": code.length,
            "bits": encoder.bits,
        }
        header = json.dumps({"format": FORMAT, "version": VERSION, **facts}).encode() + b"\n"
        checksum, size, chunk = hashlib.sha256(header), 0, _chunk_size(encoder)
        with replacing(target) as encoded, progress("Encoding", Path(source).stat().st_size or None) as advance:
            encoded.write(header)
            while data := plain.read(chunk):
                encoded.write(np.packbits(encoder.encode_bytes(data), axis=1).tobytes())
                checksum.update(data)
                size += len(data)
                advance(len(data))
            encoded.write(_TRAILER.pack(size, checksum.digest()))
    return Transfer(size, encoder.words_for(size), code.length, encoder.bits)


def decode_file(
    code: Any,
    source: PathLike,
    target: PathLike,
    *,
    force: bool = False,
    seconds: float | None = DEFAULT_SECONDS,
) -> Transfer:
    """Write to `target` the bytes that `encode_file` stored in `source`; `force` and `seconds` are as there.

    Damage, or another `code`, raises and writes no file.
    """
    code = require_words(code)
    with _open_source(source, target, force) as encoded:
        header = encoded.readline(_MAX_HEADER)
        _check_header(source, header, code)
        encoder, word_bytes = Encoder(code, seconds=seconds), -(-code.length // 8)
        size, expected = _read_trailer(source, encoded, encoder)
        checksum, chunk = hashlib.sha256(header), _chunk_size(encoder)
        with replacing(target) as plain, progress("Decoding", size) as advance:
            for done in range(0, size, chunk):
                wanted = min(chunk, size - done)
                stored = np.frombuffer(encoded.read(encoder.words_for(wanted) * word_bytes), np.uint8)
                data = _decode_chunk(source, encoder, stored.reshape(-1, word_bytes), done, wanted)
                checksum.update(data)
                plain.write(data)
                advance(wanted)
            if checksum.digest() != expected:
                raise InvalidInput(f"{source} is damaged: its checksum does not match")
    return Transfer(size, encoder.words_for(size), code.length, encoder.bits)


def _open_source(source: PathLike, target: PathLike, force: bool) -> BinaryIO:
    """Refuse a bad path before the encoder is built, which may take long."""
    if as_path(target).is_file() and not force:
        raise InvalidInput(f"{target} exists already; choose another name, or use --force (force=True)")
    try:
        return as_path(source).open("rb")
    except OSError as error:
        raise InvalidInput(f"{source}: cannot read it ({error.strerror})") from None


def _chunk_size(encoder: Encoder) -> int:
    """Return a number of bytes that fills whole words: any multiple of `bits` does."""
    return encoder.bits * max(1, _CHUNK_CELLS // (encoder.length * encoder.words_for(max(1, encoder.bits))))


def _fingerprint(code: ConstraintCode | Codebook) -> str:
    if isinstance(code, ConstraintCode):
        return code.fingerprint
    words = distinct_words(code.packed).astype(">u8").tobytes()
    return fingerprint(f"{code.length}\n", words)


def _check_header(source: PathLike, header: bytes, code: ConstraintCode | Codebook) -> None:
    try:
        facts: Any = json.loads(header)
    except (ValueError, RecursionError):
        facts = None
    if not isinstance(facts, dict) or facts.get("format") != FORMAT:
        raise InvalidInput(f"{source} was not written by `codedesign encode`, or its first line is damaged")
    if facts.get("version") != VERSION:
        raise InvalidInput(
            f"{source} has format version {facts.get('version')!r}, and this release reads {VERSION}; upgrade"
        )
    if facts.get("code") != _fingerprint(code):
        raise InvalidInput(
            f"{source} was encoded with another code, of length {facts.get('length')!r}"
            + (f" and named {facts['name']!r}" if facts.get("name") else "")
            + "; give that code, with the same k"
        )


def _read_trailer(source: PathLike, encoded: BinaryIO, encoder: Encoder) -> tuple[int, bytes]:
    """Return the size and the checksum of the data, and go back to the first word."""
    if not encoded.seekable():
        raise InvalidInput(f"{source} is a pipe; save it as a file first, since the size is stored at the end")
    start = encoded.tell()
    stored = encoded.seek(0, os.SEEK_END) - start - _TRAILER.size
    if stored >= 0:
        encoded.seek(start + stored)
        size, checksum = _TRAILER.unpack(encoded.read(_TRAILER.size))
        encoded.seek(start)
        if stored == encoder.words_for(size) * -(-encoder.length // 8):
            return size, checksum
    raise InvalidInput(f"{source} is damaged or cut short: it does not hold the words for the size that it states")


def _decode_chunk(source: PathLike, encoder: Encoder, stored: np.ndarray, done: int, size: int) -> bytes:
    words = np.unpackbits(stored, axis=1, count=encoder.length)
    messages, valid = encoder.try_decode(words)
    valid &= (stored[:, -1] & (1 << -encoder.length % 8) - 1) == 0
    valid[-1] &= not messages.reshape(-1)[8 * size :].any()
    if not valid.all():
        row = encoder.words_for(done) + int(valid.argmin())
        raise InvalidInput(f"{source} is damaged: the word in row {row} encodes none of its data")
    return np.packbits(messages)[:size].tobytes()
