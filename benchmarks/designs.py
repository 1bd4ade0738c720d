"""Planes and orthogonal squares against SageMath: `python -m benchmarks.designs SAGE_PYTHON`.

SAGE_PYTHON is the interpreter of an environment with passagemath-combinat, -graphs, -modules, -pari, -flint and
-schemes. Every call is the first in a new process, so nothing is cached, and both sides check what they build.
"""

import subprocess
import sys

from benchmarks.harness import print_table

OUR_IMPORTS = "import flint, codedesign as cd; cd.mols, cd.projective_plane"
SAGE_IMPORTS = """
from sage.all__sagemath_schemes import ZZ
from sage.combinat.designs import database, orthogonal_arrays_find_recursive
from sage.combinat.designs.block_design import DesarguesianProjectivePlaneDesign, HughesPlane
from sage.combinat.designs.latin_squares import mutually_orthogonal_latin_squares as mols
"""
JOBS = [
    ("80 MOLS of order 81", "cd.mols(81, 80)", "mols(80, 81)"),
    ("The plane of order 81", "cd.projective_plane(81)", "DesarguesianProjectivePlaneDesign(81)"),
    ("2 MOLS of order 307", "cd.mols(307, 2)", "mols(2, 307)"),
    ("6 MOLS of order 94", "cd.mols(94, 6)", "mols(6, 94)"),
    ("127 MOLS of order 128", "cd.mols(128, 127)", "mols(127, 128)"),
    ("The Hughes plane of order 25", "cd.projective_plane(25, 'hughes')", "HughesPlane(ZZ(25))"),
]


def first_call_seconds(python: str, imports: str, call: str) -> float:
    script = f"{imports}\nimport time\nstarted = time.process_time()\n{call}\nprint(time.process_time() - started)"
    return min(float(subprocess.check_output([python, "-c", script])) for _ in range(2))


def row(sage_python: str, job: str, our_call: str, sage_call: str) -> tuple[object, ...]:
    ours = first_call_seconds(sys.executable, OUR_IMPORTS, our_call)
    theirs = first_call_seconds(sage_python, SAGE_IMPORTS, sage_call)
    return job, ours, theirs, theirs / ours


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print_table(("Job", "codedesign, s", "SageMath, s", "Ratio"), (row(sys.argv[1], *job) for job in JOBS))
