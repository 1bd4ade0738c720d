import runpy
import sys
from pathlib import Path

import pytest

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
