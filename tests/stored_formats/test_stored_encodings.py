"""Files that the first release encoded, one for each way of numbering words, decode and are written again."""

import hashlib
from pathlib import Path

import pytest

import codedesign as cd

FOLDER = Path(__file__).parents[1] / "stored" / "encoded-v1"
PLAIN = b"".join(hashlib.sha256(bytes([number])).digest() for number in range(16))

_MOVED_NET = [([point + 16 for point in c.points], c.low) for c in cd.net_code(5, 3).constraints]
CODES = {
    "array": cd.hypercube_code(8),
    "ranged-array": cd.hypercube_code(6, k=(1, 3)),
    "graph": cd.net_code(5, 3),
    "single-graph": cd.kwta_code(40),
    "single": cd.kwta_code(3000),
    "listed": cd.net_code(8, 6),
    "listed-by-symmetry": cd.net_code(8, 4),
    "cases": cd.net_code(15, 3, k=1),
    "free": cd.ConstraintCode(20, []),
    "product": cd.ConstraintCode(44, [*cd.hypercube_code(4).constraints, *_MOVED_NET]),
    "codebook": cd.Codebook.from_words([f"{number * 37 % 1024:010b}" for number in range(100)]),
}


@pytest.mark.parametrize("method", [pytest.param(name, marks=[pytest.mark.slow] * (name == "cases")) for name in CODES])
def test_a_stored_file_decodes_and_is_written_again(method):
    code, stored = CODES[method], FOLDER / f"{method}.cde"
    cd.decode_file(code, stored, "plain")
    assert Path("plain").read_bytes() == PLAIN
    cd.encode_file(code, "plain", "again")
    assert Path("again").read_bytes() == stored.read_bytes()
