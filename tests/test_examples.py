import runpy
import sys
from pathlib import Path

import numpy as np
import pytest

import codedesign as cd

EXAMPLES = Path(__file__).parents[1] / "examples"
EXPECTED = {
    "certify_your_square.py": ["1,792", "claims hold"],
    "store_a_file.py": ["95 bits", "recovered the file"],
    "outer_code.py": ["fewest errors are with soft output"],
    "check_a_codebook.py": ["13 words", "distance 6", "equals the record"],
}


@pytest.mark.parametrize("example", sorted(EXAMPLES.glob("*.py")), ids=lambda path: path.name)
def test_example(example, capsys, monkeypatch):
    monkeypatch.setattr(sys, "argv", [example.name])
    runpy.run_path(str(example))
    printed = capsys.readouterr().out
    assert all(text in printed for text in EXPECTED[example.name]), printed


@pytest.mark.parametrize(
    ("name", "size", "lead"),
    [
        ("16-4-7", 841, 0),
        ("18-4-7", 2098, 56),
        ("20-4-8", 8250, 420),
        ("21-6-10", 1478, 0),
        ("22-10-9", 36, 1),
        ("24-10-8", 39, 0),
    ],
)
def test_the_kept_codebooks_are_what_the_docs_say(name, size, lead):
    length, distance, weight = map(int, name.split("-"))
    lines = (EXAMPLES / "codebooks" / f"{name}.txt").read_text().split()
    words = np.array([int(line, 2) for line in lines])
    assert len(lines) == size == cd.known_record(length, distance, weight).lower + lead
    assert {(len(line), line.count("1")) for line in lines} == {(length, weight)}
    assert min(np.bitwise_count(words[:row] ^ words[row]).min() for row in range(1, size)) == distance
