import subprocess
import sys
from pathlib import Path

ABANDON_A_PROOF = """
import os
import codedesign as cd
from codedesign_solvers.backends.sat import Formula, Solver

with Solver(Formula.of(cd.net_code(7, 6).system), with_proof=True) as solver:
    solver.attempt(conflicts=50)
for number in range(8):  # these take over the descriptor that the proof was written to
    os.open(f"users-file-{number}", os.O_RDWR | os.O_CREAT)
"""


def test_an_abandoned_proof_is_not_flushed_into_another_file_at_exit():
    subprocess.run([sys.executable, "-c", ABANDON_A_PROOF], check=True)
    assert [file.read_bytes() for file in Path().glob("users-file-*")] == [b""] * 8
