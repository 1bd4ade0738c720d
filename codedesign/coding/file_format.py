"""The ends of an encoded file: a line of JSON that names the code and the encoder, and a size and a checksum."""

import json
import os
import struct
from typing import Any, BinaryIO

from codedesign.codes.code import ConstraintCode
from codedesign.codes.codebook import Codebook
from codedesign.coding.encoder import Encoder
from codedesign.coding.guided import GuidedEncoder
from codedesign.support.errors import InvalidInput
from codedesign.support.storage import PathLike
from codedesign_solvers.core import distinct_words, fingerprint

FORMAT, EXACT_VERSION, GUIDED_VERSION = "codedesign-encoded", 1, 2
TRAILER = struct.Struct(">Q32s")

_MAX_HEADER, _MAX_NAME = 4096, 200


def header_of(encoder: Encoder | GuidedEncoder, salt: str) -> bytes:
    code = encoder.code
    name = code.name if isinstance(code, ConstraintCode) else None
    facts: dict[str, Any] = {"format": FORMAT, "version": EXACT_VERSION, "code": _fingerprint(code)}
    facts |= {"name": name and name[:_MAX_NAME], "length": code.length, "bits": encoder.bits}
    if isinstance(encoder, GuidedEncoder):
        facts |= {"version": GUIDED_VERSION, "encoder": "guided", "stream": encoder.stream, "salt": salt}
    return json.dumps(facts).encode() + b"\n"


def read_header(source: PathLike, file: BinaryIO, code: ConstraintCode | Codebook) -> tuple[bytes, dict[str, Any]]:
    """Return the first line and what it says, if it was written for this code."""
    header = file.readline(_MAX_HEADER)
    try:
        facts: Any = json.loads(header)
    except (ValueError, RecursionError):
        facts = None
    if header.startswith(b"\x93NUMPY"):
        raise InvalidInput(f"{source} holds only pages; give the encoded file as the source, and these with --pages")
    if not isinstance(facts, dict) or facts.get("format") != FORMAT:
        raise InvalidInput(f"{source} was not written by `codedesign encode`, or its first line is damaged")
    if facts.get("version") not in (EXACT_VERSION, GUIDED_VERSION):
        raise InvalidInput(
            f"{source} has format version {facts.get('version')!r}, and this release reads up to {GUIDED_VERSION}; "
            "upgrade"
        )
    if facts.get("code") != _fingerprint(code):
        raise InvalidInput(
            f"{source} was encoded with another code, of length {facts.get('length')!r}"
            + (f" and named {facts['name']!r}" if facts.get("name") else "")
            + "; give that code, with the same k"
        )
    if facts["version"] == GUIDED_VERSION and (facts.get("encoder"), type(facts.get("stream"))) != ("guided", bool):
        raise InvalidInput(f"{source} is damaged: its first line does not name its encoder")
    return header, facts


def read_trailer(source: PathLike, file: BinaryIO) -> tuple[int, bytes, int]:
    """Return the size and the checksum of the data and the bytes of words, and go back to the first word."""
    if not file.seekable():
        raise InvalidInput(f"{source} is a pipe; save it as a file first, since the size is stored at the end")
    start = file.tell()
    if (stored := file.seek(0, os.SEEK_END) - start - TRAILER.size) < 0:
        raise InvalidInput(f"{source} is cut short: it does not end with a size and a checksum")
    file.seek(start + stored)
    size, checksum = TRAILER.unpack(file.read(TRAILER.size))
    file.seek(start)
    return size, checksum, stored


def _fingerprint(code: ConstraintCode | Codebook) -> str:
    if isinstance(code, ConstraintCode):
        return code.fingerprint
    words = distinct_words(code.packed).astype(">u8").tobytes()
    return fingerprint(f"{code.length}\n", words)
