import hashlib
import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import codedesign as cd
from codedesign_solvers.backends import Solver
from codedesign_solvers.proofs import tuning
from tests.disks import files_limited_to, with_windows_line_ends
from tests.distance_codes import bch, gallager, quadratic_residue
from tests.oracles import brute_distance, brute_force, irregular_code, shuffled, wide_code
from tests.reference import build, rows_with

STORED = Path(__file__).parents[1] / "stored"


def round_trip(code, folder="proof"):
    found = cd.minimum_distance(code, certificate=folder)
    assert cd.check_certificate(found.certificate, code).value == found.value
    return found.value


def edit(folder, **changes):
    manifest = json.loads((folder / "certificate.json").read_text())
    for name, change in changes.items():
        manifest[name] = change(manifest[name])
    (folder / "certificate.json").write_text(json.dumps(manifest))


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """The smallest trade of this code fits no word, and its one refutation needs symmetry."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tuning, "SAT_HEAD_START", 1e9)
        return cd.minimum_distance(cd.net_code(7, 6), certificate=tmp_path_factory.mktemp("original")).certificate


@pytest.fixture
def folder(original):
    return shutil.copytree(original, Path("copy"))


def side(row):
    return row.get("order") or row.get("side") or len(row.get("square", ""))


@pytest.mark.parametrize(
    "row", rows_with("distance", lambda row: side(row) <= 8, lambda row: side(row) > (7 if "order" in row else 5))
)
def test_reference_codes_get_certificates(row):
    assert round_trip(build(row)) == row["distance"]


@pytest.mark.parametrize("make", [irregular_code, wide_code])
def test_seeded_codes_get_certificates(make):
    sizes = set()
    for seed in range(40):
        code = make(seed, max_length=9)
        words = brute_force(code)
        assert round_trip(code, str(seed)) == brute_distance(words)
        sizes.add(len(words))
    assert {0, 1, 2} <= sizes


def test_pigeonhole_codes_get_certificates():
    assert round_trip(shuffled(cd.array_code((7, 7), per_axis=[(0, 3), 3])), "tight") == 4
    assert round_trip(cd.array_code((6, 7)), "empty") is None


def test_outside_programs_agree():
    dratify = pytest.importorskip("dratify")
    round_trip(cd.net_code(5, 4))
    formula = dratify.parse_dimacs(Path("proof/formula.cnf").read_text())
    assert dratify.check_proof(formula, Path("proof/proof.drat").read_text()).ok
    if shutil.which("cadical"):
        assert subprocess.run(["cadical", "-q", "proof/formula.cnf"], capture_output=True).returncode == 20


def test_stored_certificates_check_without_any_search_code():
    script = (
        "import sys, codedesign as cd; print(*map(cd.check_certificate, sys.argv[1:]));"
        "print([name for name in sys.modules if name.startswith(('pysat', 'igraph', 'codedesign_solvers.distance'))])"
    )
    folders = [STORED / f"certificate-{name}" for name in ("v1", "v2-cases", "v2-parities", "v2-weights")]
    result = subprocess.run([sys.executable, "-c", script, *folders], capture_output=True, text=True, check=True)
    assert result.stdout.split() == ["6", "10", "8", "2", "[]"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda lines: lines[: len(lines) // 2],
        lambda lines: [*lines[: len(lines) // 2], b"0\n"],
        lambda lines: [b"1 0\n", *lines],
        lambda lines: [],
    ],
)
def test_a_damaged_proof_fails_even_with_a_matching_digest(folder, damage):
    proof = b"".join(damage((folder / "proof.drat").read_bytes().splitlines(keepends=True)))
    (folder / "proof.drat").write_bytes(proof)
    with pytest.raises(cd.InvalidCertificate, match="cut short or altered"):
        cd.check_certificate(folder)
    edit(folder, proof_sha256=lambda _: hashlib.sha256(proof).hexdigest())
    with pytest.raises(cd.InvalidCertificate, match="the proof"):
        cd.check_certificate(folder)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"distance": lambda distance: distance + 2}, "claims distance 16"),
        ({"distance": str}, "damaged, at distance"),
        ({"witness": lambda words: [words[0], "1" * 49]}, "not a codeword"),
        ({"witness": lambda words: [words[0]] * 2}, "two different words"),
        ({"symmetries": lambda _: [[1, 0, *range(2, 49)]]}, "symmetry 0"),
        ({"symmetries": lambda symmetries: symmetries[1:]}, "formula.cnf"),
        ({"covers": lambda covers: [covers[0][1:]]}, "cover 0"),
        ({"constraints": lambda constraints: [[[0, 49], 1, 1], *constraints]}, "constraint 0"),
        ({"length": lambda _: 10**12}, "at most"),
    ],
)
def test_an_altered_claim_fails(folder, changes, message):
    edit(folder, **changes)
    with pytest.raises(cd.InvalidCertificate, match=message):
        cd.check_certificate(folder)


def test_another_formula_code_or_version_fails(folder):
    with pytest.raises(cd.InvalidCertificate, match="not those of this code"):
        cd.check_certificate(folder, cd.net_code(7, 7))
    shutil.copy(STORED / "certificate-v1" / "formula.cnf", folder)
    with pytest.raises(cd.InvalidCertificate, match="not the formula"):
        cd.check_certificate(folder)
    edit(folder, version=lambda _: 3)
    with pytest.raises(cd.InvalidInput, match="upgrade"):
        cd.check_certificate(folder)


def test_nothing_is_replaced_unasked(folder):
    assert round_trip(cd.net_code(7, 6), folder) == 14
    with pytest.raises(cd.InvalidInput, match="force"):
        cd.minimum_distance(cd.kwta_code(4), certificate=folder)
    (folder / "certificate.json").unlink()
    with pytest.raises(cd.InvalidInput, match="already holds"):
        cd.minimum_distance(cd.kwta_code(4), certificate=folder)
    cd.minimum_distance(cd.kwta_code(4), certificate=folder, force=True)
    assert cd.check_certificate(folder).value == 2


def test_no_certificate_without_time_constraints_or_room():
    assert cd.minimum_distance(cd.net_code(7, 6), seconds=0, certificate="proof").certificate is None
    with pytest.raises(cd.InvalidInput, match="ConstraintCode"):
        cd.minimum_distance(["01", "10"], certificate="proof")
    with pytest.raises(cd.TooLarge, match="without a certificate"):
        cd.minimum_distance(cd.kwta_code(2000), certificate="proof")
    assert not Path("proof").exists()


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("room", [100, 5000, 40_000])
def test_a_full_disk_gives_no_certificate_and_keeps_the_old_one(folder, room):
    before = contents(folder)
    with files_limited_to(room), pytest.raises(OSError):
        cd.minimum_distance(cd.net_code(7, 4), certificate=folder, force=True)
    assert contents(folder) == before


def test_a_proof_that_lost_its_middle_is_no_certificate(monkeypatch):
    whole = Solver.proof
    monkeypatch.setattr(Solver, "proof", lambda solver: b"".join(whole(solver).splitlines(keepends=True)[-3:]))
    with pytest.raises(OSError, match="cut short"):
        cd.minimum_distance(cd.net_code(7, 4), certificate="proof")
    assert not Path("proof").exists()


def test_windows_line_ends_change_nothing(folder):
    with_windows_line_ends(*folder.iterdir())
    assert round_trip(cd.net_code(7, 6), folder) == 14


NET_DISTANCES = {
    2: [4, None],
    3: [4, 6, None],
    4: [4, 8, 8, None],
    5: [4, 6, 10, 10, None],
    7: [4, 6, 8, 12, 14, 14, None],
    8: [4, 6, 8, 12, 16, 16, 16, None],
    9: [4, 6, 8, 10, 16, 16, 18, 18, None],
    11: [4, 6, 8, 12, 16, 20, 20, 20, 22, 22, None],
}


@pytest.mark.slow
@pytest.mark.parametrize("order", NET_DISTANCES)
def test_every_field_net_up_to_order_11_gets_a_certificate(order):
    found = [round_trip(f"net:{order}:{classes}", str(classes)) for classes in range(2, order + 2)]
    assert found == NET_DISTANCES[order]


@pytest.mark.parametrize(
    ("code", "distance"),
    [("net:9:8", 18), ("net:11:7", 20), ("net:9:10", None), pytest.param("net:13:9", 24, marks=pytest.mark.slow)],
)
def test_nets_that_one_refutation_cannot_settle(code, distance):
    assert round_trip(code) == distance


def test_linear_codes_get_certificates():
    assert round_trip(bch(6, 7), "bch") == 7 and round_trip(quadratic_residue(47), "residues") == 12
    assert round_trip(gallager(96), "ldpc") and "information sets" in cd.check_certificate("ldpc").method


@pytest.fixture(scope="module")
def original_tree(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tuning, "SAT_HEAD_START", 0)
        return cd.minimum_distance("net:9:6", certificate=tmp_path_factory.mktemp("tree")).certificate


@pytest.fixture
def tree(original_tree):
    return shutil.copytree(original_tree, Path("copy"))


def rewrite_cases(folder, lines):
    text = "".join(" ".join(map(str, line)) + "\n" for line in lines).encode()
    (folder / "cases.tree").write_bytes(text)
    edit(folder, cases_sha256=lambda _: hashlib.sha256(text).hexdigest())


def test_a_dropped_branch_is_rejected(tree):
    lines = np.loadtxt(tree / "cases.tree", int)
    branches = np.flatnonzero(lines[:, 2] >= 0)
    for start in branches[:: len(branches) // 12]:
        end = next((line for line in range(start + 1, len(lines)) if lines[line, 0] <= lines[start, 0]), len(lines))
        rewrite_cases(tree, [*lines[:start], *lines[end:]])
        with pytest.raises(cd.InvalidCertificate, match=r"branch missing|does not apply"):
            cd.check_certificate(tree)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"symmetries": lambda maps: [[1, 0, *range(2, 81)], *maps[1:]]}, "symmetry 0 does not keep"),
        ({"symmetries": lambda maps: maps[::-1]}, "symmetry that does not apply"),
        ({"symmetries": lambda maps: maps[:-1]}, "not there"),
        ({"distance": lambda distance: distance + 2}, "claims distance 18"),
        ({"families": lambda sets: [sets[0] + sets[1], *sets[2:]]}, "family 0"),
        ({"families": lambda sets: [[-1]]}, "family 0"),
        ({"cases_sha256": lambda _: "0"}, "cut short or altered"),
        ({"cases_sha256": lambda _: None}, "not the formula"),
    ],
)
def test_an_altered_tree_is_rejected(tree, changes, message):
    edit(tree, **changes)
    with pytest.raises(cd.InvalidCertificate, match=message):
        cd.check_certificate(tree)


@pytest.mark.parametrize("lines", [[[1, 0]], [["x", 0, 0]], [[1, 10**30, 0]], [[2, 0, 0]], []])
def test_a_damaged_tree_is_rejected(tree, lines):
    rewrite_cases(tree, lines)
    with pytest.raises(cd.InvalidCertificate, match="cases"):
        cd.check_certificate(tree)


def raise_the_bound(folder, code, distance):
    """Swap in a true witness for a greater distance, so that only the proof can object."""
    words = np.asarray(cd.codewords(code))
    pair = words[0], words[((words != words[0]).sum(axis=1) == distance).argmax()]
    edit(folder, distance=lambda _: distance, witness=lambda _: ["".join(map(str, word)) for word in pair])


def test_a_changed_bound_is_rejected(tree):
    raise_the_bound(tree, cd.net_code(9, 6), 18)
    with pytest.raises(cd.InvalidCertificate, match="branch missing"):
        cd.check_certificate(tree)
    golay = shutil.copytree(STORED / "certificate-v2-parities", Path("golay"))
    raise_the_bound(golay, quadratic_residue(23), 12)
    with pytest.raises(cd.InvalidCertificate, match="fewer than 12 points"):
        cd.check_certificate(golay)
    edit(golay, information_sets=lambda sets: sets * 2)
    with pytest.raises(cd.InvalidCertificate, match="not disjoint"):
        cd.check_certificate(golay)


def test_a_tree_keeps_its_meaning_on_windows_and_goes_with_its_certificate(tree):
    with_windows_line_ends(*tree.iterdir())
    assert cd.check_certificate(tree, "net:9:6").value == 16
    cd.minimum_distance("kwta:4", certificate=tree, force=True)
    assert len(contents(tree)) == 3 and json.loads((tree / "certificate.json").read_text())["version"] == 1
