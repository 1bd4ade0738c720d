import math
from pathlib import Path

import numpy as np
import pytest

import codedesign as cd
from codedesign_solvers.core import UNLIMITED
from codedesign_solvers.counting import engines as counting
from codedesign_solvers.counting.layers import count_by_layers
from codedesign_solvers.diagrams import count_layered
from codedesign_solvers.listing import plan_join
from codedesign_solvers.listing.joining import Joiner
from codedesign_solvers.structure import find_array
from tests import reference
from tests.oracles import brute_force, irregular_code, shuffled


@pytest.mark.parametrize(
    "row", reference.rows_with("size", slow=lambda row: row.get("order") == 9 and row["size"] > 1e8)
)
def test_reference_codes(row):
    assert cd.count(shuffled(reference.build(row))) == row["size"]


def test_irregular_codes_match_brute_force():
    for seed in range(300):
        code = irregular_code(seed)
        assert cd.count(code) == len(brute_force(code)), seed


@pytest.mark.parametrize(
    ("side", "dims", "size"),
    [(6, 3, 812_851_200), (7, 3, 61_479_419_904_000), (4, 4, 55_296), (5, 4, 2_781_803_520), (3, 5, 48)],
)
def test_published_numbers_of_latin_squares_and_cubes(side, dims, size):
    assert cd.count(shuffled(cd.hypercube_code(side, dims, k=1))) == size


@pytest.mark.parametrize(
    "code",
    [
        cd.hypercube_code(3, 3, k=(0, 2)),
        cd.hypercube_code(4, 3, k=(0, 1)),
        cd.array_code((2, 3, 5), k=(1, 2)),
        cd.array_code((2, 4, 6)),
        cd.array_code((4, 4, 3), k=1),
        cd.array_code((3, 3, 6), per_axis=[2, 1, 1]),
        cd.array_code((3, 3, 6), per_axis=[(1, 3), 1, 1]),
        cd.array_code((3, 3, 4), per_axis=[2, (1, 2), (0, 2)]),
        cd.hypercube_code(2, 5, k=(0, 1)),
    ],
    ids=repr,
)
def test_counts_by_layers_agree_with_the_layered_graph(code):
    system = shuffled(code).system
    assert count_by_layers(system, find_array(system), UNLIMITED) == count_layered(code.system, 2**24)


@pytest.mark.parametrize("code", [cd.net_code(7, 3), cd.net_code(6, 3, k=2), cd.net_code(5, 3, k=(1, 2))], ids=repr)
def test_symmetry_loses_no_word(code):
    size = len(cd.codewords(code))
    block = counting.fewest_orbits(code.system, UNLIMITED)
    assert len(block.choices) < block.weights.sum()
    jobs = [counting.Cases(code.system, block)]
    if code.system.exact:
        jobs.append(Joiner(plan_join(code.system, block), listing=False))
    for job in jobs:
        assert sum(job.count(part, UNLIMITED) for part in range(job.parts)) == size


def test_components_and_free_points_multiply():
    net = cd.net_code(7, 5).constraints
    second = [(np.add(points, 49), k) for points, k, _ in net]
    assert (
        cd.count(cd.ConstraintCode(400, [*net, *second, (range(100, 300), 100)])) == 399**2 * math.comb(200, 100) << 102
    )


@pytest.mark.slow
def test_a_count_out_of_reach_points_to_the_estimate():
    with pytest.raises(cd.TooLarge, match="estimate_count"):
        cd.count(cd.hypercube_code(6, 3))
    with pytest.raises(cd.OutOfTime, match="estimate_count"):
        cd.count(cd.net_code(11, 7), seconds=0.1)


def test_a_count_resumes():
    code = cd.net_code(8, 3)
    assert cd.count(code, journal="run") == 114_209_676
    lines = Path("run").read_text().splitlines(keepends=True)
    Path("run").write_text("".join(lines[:-1]) + lines[-1][:10])
    assert cd.count(code, journal="run") == 114_209_676
    assert Path("run").read_text() == "".join(lines)


def test_components_that_are_counted_by_classes_share_a_journal():
    one, other = cd.net_code(5, 3), cd.net_code(5, 3, k=1)
    moved = [([point + 25 for point in points], low) for points, low, _ in other.constraints]
    code = cd.ConstraintCode(50, [*one.constraints, *moved])
    for _ in range(2):
        assert cd.count(code, method="classes", journal="run.jsonl") == 130 * 15
