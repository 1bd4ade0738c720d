import textwrap

import numpy as np
import pytest

import codedesign as cd
from tests.formats_support import HABITS, grid, saved

LINES = np.sort([[(start + step) % 13 for step in (0, 1, 3, 9)] for start in range(13)])
PLANE = cd.ProjectivePlane(LINES)
CODE = cd.ConstraintCode(13, [(line, 2) for line in LINES])
MATRIX = CODE.system.incidence()

FORMS = {
    "from 0": grid(LINES),
    "from 1": grid(LINES + 1),
    "labelled": "".join(f"B{number}: {grid([line])}" for number, line in enumerate(LINES, 1)),
    "numbered": "".join(f"{number}. {grid([line])}" for number, line in enumerate(LINES, 1)),
    "named": "".join(f"L{number},{grid([line], ',')}" for number, line in enumerate(LINES)),
    "table": "block;a;b;c;d\n" + grid(np.column_stack([range(1, 14), LINES + 1]), ";"),
    "label last": "a,b,c,d,id\n" + grid(np.column_stack([LINES, range(13)]), ","),
    "quoted": grid([[f'"{point}"' for point in line] for line in LINES], ","),
    "savetxt": grid([[f"{point:.18e}" for point in line] for line in LINES]),
    "python": str(LINES.tolist()),
    "numpy scalars": str([tuple(line) for line in LINES]),
    "frozensets": str([frozenset(line) for line in LINES.tolist()]),
    "a set a line": "\n".join(str(set(line)) for line in LINES.tolist()),
    "matlab": "B = [" + grid(LINES + 1).replace("\n", ";\n").rstrip(";\n") + "];",
    "gap": textwrap.fill(str((LINES + 1).tolist()).replace("[", "[ ").replace("]", " ]"), 50, subsequent_indent="  "),
    "gap record": f"rec( blockSizes := [ 4 ], blocks := {(LINES + 1).tolist()},\n isBlockDesign := true, v := 13 )",
    "sage matrix": "".join(f"[{' '.join(map(str, row))}]\n" for row in MATRIX.T),
}


@pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)
def test_every_form_gives_the_same_plane_and_code(text):
    assert cd.read_plane(saved(text)) == PLANE
    assert cd.read_code(saved(text)) == CODE


@pytest.mark.parametrize("habit", HABITS.values(), ids=HABITS)
@pytest.mark.parametrize("form", ["from 0", "from 1", "gap", "a set a line"])
def test_habits_of_saving_change_nothing(form, habit):
    assert cd.read_code(saved(habit(FORMS[form]))) == CODE


@pytest.mark.parametrize("indent", ["", " "])
def test_wrapped_records_are_joined(indent):
    plane = cd.projective_plane(7)
    text = "\n".join(textwrap.fill(grid([line]), 14, subsequent_indent=indent) for line in plane.lines)
    assert cd.read_plane(saved(text)) == plane
    assert cd.read_plane(saved(text), points="rows") == plane.dual()


def test_an_affine_plane_is_completed_and_gives_nets():
    lines = cd.net(4).lines
    for text in (grid(np.random.default_rng(1).permutation(lines.reshape(20, 4)) + 1), str(lines.tolist())):
        assert cd.read_plane(saved(text)).group_order() == 120_960
        assert cd.read_code(saved(text)) == cd.net_code(4)
        assert cd.count(cd.read_code(saved(text), net=2)) == 90


def test_a_net_from_any_line_of_a_plane():
    assert cd.read_code(saved(grid(LINES)), net=3, infinity=5) == cd.net_code(PLANE.net(5, 3))


@pytest.mark.parametrize("between", ["", " ", ","])
def test_the_axis_of_a_matrix_must_be_given(between):
    path = saved(grid(MATRIX, between))
    assert cd.read_code(path, points="columns") == CODE
    assert cd.read_plane(path, points="rows") == PLANE.dual()
    with pytest.raises(cd.InvalidInput, match=r"codebook or an incidence matrix.*--points rows.*--form codebook"):
        cd.read_code(path)
    with pytest.raises(cd.InvalidInput, match=r"either axis.*--points rows or --points columns"):
        cd.read_code(path, k=1)


def test_a_sage_matrix_that_is_no_design_needs_its_axis():
    with pytest.raises(cd.InvalidInput, match="either axis"):
        cd.read_code(saved("[1 1 0 0]\n[0 1 1 1]\n"), k=1)


def test_an_unclear_base_must_be_given():
    path = saved("1 2 4\n2 5\n")
    with pytest.raises(cd.InvalidInput, match="--base 0 or --base 1"):
        cd.read_code(path)
    assert cd.read_code(path, 1, base=0) == cd.ConstraintCode(6, [([1, 2, 4], 1), ([2, 5], 1)])
    assert cd.read_code(path, 1, base=1, length=7) == cd.ConstraintCode(7, [([0, 1, 3], 1), ([1, 4], 1)])
    with pytest.raises(cd.InvalidInput, match="line 2: this block has a point outside 1 to 4"):
        cd.read_code(path, base=1, length=4)


@pytest.mark.parametrize("text", [grid(LINES) + "\n" + grid(12 - LINES), str([LINES.tolist(), (12 - LINES).tolist()])])
def test_several_designs(text):
    assert [code == CODE for code in cd.read_codes(saved(text))] == [True, False]
    assert cd.read_plane(saved(text), pick=2) == cd.ProjectivePlane(12 - LINES)


@pytest.mark.parametrize("between", ["\n", "\nThe next plane\n"])
def test_designs_of_different_sizes_are_not_merged(between):
    path = saved(grid(cd.projective_plane(2).lines) + between + grid(LINES))
    assert [code.length for code in cd.read_codes(path)] == [7, 13]


def test_a_lone_block_of_another_size_is_damage_unless_declared():
    path = saved("13 4\n" + grid(LINES + 1))
    with pytest.raises(cd.InvalidInput, match=r"line 1: .*parameters.*--form blocks"):
        cd.read_code(path)
    assert len(cd.read_code(path, form="blocks").constraints) == 14


@pytest.mark.parametrize(
    ("line", "replacement", "message"),
    [
        (5, "0 4 5 8", "line 5: it is not a plane: this block shares two points"),
        (5, "0 4 5", "line 5: this line has 3 numbers"),
        (5, "0 4 5 5", "line 5: point 5 comes twice"),
        (1, "0 1 x 9", "line 1: expected a whole number"),
        (1, "#REF! 1 3 9", "line 1: expected a whole number"),
        (5, "lost", "line 5: expected a whole number"),
        (5, "", "not a plane: it has 12 blocks of 4 on 13 points"),
    ],
)
def test_a_damaged_plane_is_refused(line, replacement, message):
    lines = grid(LINES).split("\n")
    lines[line - 1] = replacement
    with pytest.raises(cd.InvalidInput, match=message):
        cd.read_plane(saved("\n".join(lines)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[0, 1, 2],\n [2, 3, 4],\n [4, 5", "line 3: the list is damaged"),
        ("[[0, 1, 2],\n ...,\n [4, 5, 6]]", "line 2: the list is damaged"),
        ("[0 1 2]\n2 3 4]\n[4 5 6]", "line 2: these numbers stand outside the brackets"),
        ("a,b,c,k\n0,1,2,1\n", "line 1: a column of bounds"),
        ("124\n235\n346\n", "line 1: a block needs spaces"),
        ("7 3 1\n1 2 3\n1 4 5\n1 6 7\n", "line 1: .*the design's parameters"),
        ("7\n1 2 3\n1 4 5\n1 6 7\n", "line 1: .*the design's parameters"),
        ("1 2 3\n2 3 4\n3 4 1\n4 1 2\n", "lacks a column"),
        ("p cnf 3 1\n1 2 3 0\n", "DIMACS"),
    ],
)
def test_what_cannot_be_read_is_refused(text, message):
    with pytest.raises(cd.InvalidInput, match=message):
        cd.read_code(saved(text))


def test_permutations_are_not_a_plane():
    random = np.random.default_rng(0)
    text = "\n".join(textwrap.fill(grid([random.permutation(26)]), 30, subsequent_indent=" ") for _ in range(3))
    with pytest.raises(cd.InvalidInput, match="3 permutations of 26 symbols"):
        cd.read_plane(saved(text))
