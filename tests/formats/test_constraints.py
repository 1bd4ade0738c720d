import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from pysat.formula import CNF
from pysat.solvers import Solver

import codedesign as cd
from codedesign.codes.code import Objective
from tests.formats_support import HABITS, saved
from tests.oracles import brute_force, irregular_code, wide_code

ALIST = "5 3\n2 3\n1 2 1 2 1\n2 3 2\n1 0\n1 2\n2 0\n2 3\n3 0\n1 2 0\n2 3 4\n4 5 0\n"
ROWS = [[0, 1], [1, 2, 3], [3, 4]]
OPB = "* #variable= 5 #constraint= 3\n+1 x1 +1 x2 = 1 ;\n-1 x2 -1 x3 -1 x4 >= -2 ;\n+1 x2 +1 x3 +1 x4 >= 1 ;\n"
EVEN = (
    "* #variable= 4 #constraint= 2\n* points: x1 to x3\n* allowed sums: 0mod2\n"
    "+1 x1 +1 x2 +1 x3 -2 x4 = 0 ;\n-1 x4 >= -1 ;\n"
)
WIDE = [wide_code(seed, 10) for seed in range(150)]
WIDE += [cd.ConstraintCode(2, [({0: sign, 1: 2 * sign}, (k, None)) for sign, k in ((1, 1), (-1, -2))])]
AWKWARD = [irregular_code(seed) for seed in range(60)] + [cd.ConstraintCode(2, [([], k)]) for k in (0, 1)]


@pytest.mark.parametrize("habit", HABITS.values(), ids=HABITS)
@pytest.mark.parametrize("text", [ALIST, ALIST.replace(" 0", "")], ids=["padded", "unpadded"])
def test_alist_however_saved(text, habit):
    assert cd.read_code(saved(habit(text)), "half") == cd.ConstraintCode(5, [(row, 1) for row in ROWS])


@pytest.mark.parametrize("habit", sorted(HABITS.keys() - {"commas", "semicolons"}))
def test_opb_however_saved(habit):
    assert cd.read_code(saved(HABITS[habit](OPB))) == cd.ConstraintCode(5, [([0, 1], 1), ([1, 2, 3], (1, 2))])


def test_opb_negations_objective_and_wrapped_lines():
    text = "min: +3 x1 ;\n1 ~x1 1 ~x2\n  +1 ~x3 >= 2; x3 + x4 <= 1;\n"
    assert cd.read_code(saved(text)) == cd.ConstraintCode(4, [([0, 1, 2], (0, 1)), ([2, 3], (0, 1))])
    assert cd.read_code("file.txt").objective == Objective((3, 0, 0, 0))


def test_opb_keeps_its_coefficients():
    text = "max: 2 ~x1 -1 x3 ;\n+2 x1 -3 x2 +1 x1 >= -1 ;\n-3 x1 +3 x2 >= -2 ;\n-2 x2 -5 ~x3 <= -3 ;\n"
    code = cd.read_code(saved(text))
    assert code == cd.ConstraintCode(3, [({0: 3, 1: -3}, (-1, 2)), ({1: -2, 2: 5}, (None, 2))])
    assert code.objective == Objective((-2, 0, -1), 2, "max")


def test_only_the_first_header_of_opb_counts():
    assert cd.read_code(saved(OPB.replace("\n", "\n* #variable= 9 #constraint= 1\n"))).length == 5


@pytest.mark.parametrize("objective", [Objective((0, 0)), Objective((2, -1), 5), Objective((2, -1), -3, "max")])
def test_an_objective_reads_back(objective):
    cd.write_code("code.opb", cd.ConstraintCode(2, [([0, 1], "odd")], objective=objective))
    assert cd.read_code("code.opb").objective == objective


def test_wide_constraints_read_back_or_are_refused():
    cd.write_code("even.opb", cd.ConstraintCode(3, [(range(3), "even")]))
    assert Path("even.opb").read_text() == EVEN
    for code in WIDE:
        cd.write_code("code.opb", code, force=True)
        assert cd.read_code("code.opb") == code
        if code.system.weighted:
            with pytest.raises(cd.InvalidInput, match="no weights"):
                cd.write_code("code.alist", code, force=True)
        else:
            cd.write_code("code.alist", code, force=True)
            assert cd.read_code("code.alist") == code


@pytest.mark.parametrize("k", ["even", "odd", "half", "2", "1..", "0,4", "1mod3", "0..1"])
def test_every_form_of_k_on_the_checks_of_the_hamming_code(run, k):
    checks = [[0, 1, 2, 4], [0, 1, 3, 5], [0, 2, 3, 6]]
    cd.write_code("checks.alist", cd.ConstraintCode(7, [(check, 1) for check in checks]))
    bare = saved(Path("checks.alist").read_text().partition("#")[0])
    assert "--k even or --k half" in run("count", bare).err
    assert f"k = {k}" in run("export", bare, "--k", k, "code.opb").err
    assert cd.read_code("code.opb") == cd.ConstraintCode(7, [(check, k) for check in checks])
    assert len(brute_force(cd.read_code(bare, "even"))) == 16


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (OPB.replace("+1 x3", f"+{2**60} x3"), "line 4: .*2\\*\\*60"),
        (OPB + "soft: 5 ;\n", "line 5: .*soft"),
        (EVEN.replace("-2 x4", "-3 x4"), "line 4: .*differs from the allowed sums"),
        (EVEN.replace("0mod2", "1mod2"), "line 4: .*differs from the allowed sums"),
        (EVEN.replace("* allowed", "* "), "line 4: x4 is no point"),
        (EVEN.replace("= 4 #", "= 5 #"), "states 5 variables"),
        (OPB.replace("+1 x3", "x3"), "line 4: expected a term"),
        (OPB.replace("+1 x3", "+1 x9"), "line 4: x9 is past"),
        (OPB.replace("= 1 ;\n-", "= 1\n-"), "line 2: expected a term"),
        (OPB[:-3], "line 4: .*semicolon"),
        (OPB[: OPB.rindex("+1 x2")], "line 3: it ends after 2 constraints"),
        (ALIST.replace("2 3 4", "2 3 5"), "line 11: the list of row 2 disagrees"),
        (ALIST.replace("\n3 0", "\n4 0"), "line 9: expected at most 3"),
        (ALIST[:-6], "line 11: the alist ends"),
        (ALIST + "1 2\n", "line 13: numbers go on"),
    ],
)
def test_damage_is_refused(text, message):
    with pytest.raises((cd.InvalidInput, cd.TooLarge), match=message):
        cd.read_code(saved(text))


def test_opb_takes_no_k():
    with pytest.raises(cd.InvalidInput, match="its own constraints"):
        cd.read_code(saved(OPB), k=1)


@pytest.mark.parametrize("name", ["code.opb", "code.alist"])
def test_round_trip(name):
    for code in AWKWARD:
        cd.write_code(name, code, force=True)
        assert cd.read_code(name) == code


def test_the_alist_is_the_standard_one():
    cd.write_code("code.alist", cd.ConstraintCode(5, [(row, 1) for row in ROWS]))
    assert Path("code.alist").read_text() == ALIST + "# ones in each row: 1 1 1\n"


def test_dimacs_has_one_model_for_each_codeword():
    for code in AWKWARD + WIDE:
        cd.write_code("code.cnf", code, force=True)
        with Solver(bootstrap_with=CNF(from_file="code.cnf")) as solver:
            models = sorted((np.array(model[: code.length]) > 0).tolist() for model in solver.enum_models())
        assert models == brute_force(code).tolist()


@pytest.mark.skipif(not shutil.which("clasp"), reason="needs clasp")
@pytest.mark.parametrize("name", ["code.opb", "code.cnf"])
def test_clasp_counts_the_codewords(name):
    sized = [(code, len(brute_force(code))) for code in AWKWARD[-25:]]
    fits_clasp = [code for code in WIDE if all(max(map(abs, row.reach)) < 2**30 for row in code.constraints)]
    sized += [(code, len(brute_force(code))) for code in fits_clasp[:60]]
    for code, size in [*sized, (cd.net_code(5, classes=3), 130)]:
        cd.write_code(name, code, force=True)
        printed = subprocess.run(["clasp", "-q", "-n0", name], capture_output=True, text=True, timeout=60).stdout
        assert re.findall(r"Models +: (\S+)", printed) == [str(size)]


def test_ganak_counts_the_codewords():
    pyganak = pytest.importorskip("pyganak")
    cd.write_code("code.cnf", cd.hypercube_code(5, k=(1, 2)))
    counter = pyganak.Counter()
    counter.add_clauses(CNF(from_file="code.cnf").clauses)
    assert counter.count() == cd.count(cd.hypercube_code(5, k=(1, 2)))


def test_oversized_dimacs_is_refused():
    with pytest.raises(cd.TooLarge, match="OPB"):
        cd.write_code("code.cnf", cd.kwta_code(10_000))
    assert not list(Path().iterdir())
