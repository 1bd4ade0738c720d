"""Journals of counts and listings that the first release wrote, whole or cut off by a kill, still resume."""

import shutil
from pathlib import Path

import pytest

import codedesign as cd

FOLDER = Path(__file__).parents[1] / "stored" / "journals-v1"


def side_by_side(one, other):
    moved = [([point + one.length for point in c.points], (c.low, c.high)) for c in other.constraints]
    return cd.ConstraintCode(one.length + other.length, [*one.constraints, *moved])


# Each is named after the engine that wrote it.
COUNTS = {
    "array": (cd.hypercube_code(8), 116_963_796_250),
    "join": (cd.net_code(7, 4), 5726),
    "lattice": (cd.net_code(8, 5), 5264),
    "cases": (cd.net_code(8, 4), 498_918),
    "backtracking": (cd.net_code(11, 4, k=1), 88),
    "components": (side_by_side(cd.hypercube_code(4), cd.net_code(5, 3)), 90 * 130),
}
LISTINGS = {
    "join": cd.net_code(5, 3),
    "lattice": cd.net_code(8, 6),
    "backtracking": cd.net_code(11, 4, k=1),
    "graph": cd.hypercube_code(3, k=(1, 2)),
    "sat": cd.hypercube_code(4),
}


def journals(task):
    return pytest.mark.parametrize("stored", sorted(FOLDER.glob(f"{task}-*")), ids=lambda file: file.stem)


def resume(stored, run):
    """Return the result, having checked that no stored part was done again or dropped."""
    shutil.copy(stored, "run.jsonl")
    result = run("run.jsonl")
    whole = stored.with_stem(stored.stem.removesuffix("-half")).read_bytes().splitlines()
    now = Path("run.jsonl").read_bytes().splitlines()
    whole, now = ([line for line in lines if b"/Counted/" not in line] for lines in (whole, now))  # always made afresh
    assert len(now) == len(whole) and now[1:2] == whole[1:2]
    return result


@journals("count")
def test_a_count_resumes(stored):
    code, size = COUNTS[stored.stem.split("-")[1]]
    assert resume(stored, lambda journal: cd.count(code, journal=journal)) == size


@journals("codewords")
def test_a_listing_resumes(stored):
    engine = stored.stem.split("-")[1]
    code, method = LISTINGS[engine], "sat" if engine == "sat" else "auto"
    assert resume(stored, lambda journal: cd.codewords(code, method=method, journal=journal)) == cd.codewords(code)
