import hashlib
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import codedesign as cd
from codedesign_solvers.backends import Solver
from tests.disks import files_limited_to, with_windows_line_ends
from tests.oracles import brute_distance, brute_force, irregular_code, shuffled
from tests.reference import build, rows_with

STORED = Path(__file__).parents[1] / "stored" / "certificate-v1"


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
    """The smallest trade of this code fits no word, and its proof needs symmetry."""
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


def test_irregular_codes_get_certificates():
    sizes = set()
    for seed in range(40):
        code = irregular_code(seed, max_length=9)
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


def test_the_stored_version_checks_without_any_search_code():
    script = (
        "import sys, codedesign as cd; print(cd.check_certificate(sys.argv[1]));"
        "print([name for name in sys.modules if name.startswith(('pysat', 'igraph', 'codedesign_solvers.distance'))])"
    )
    result = subprocess.run([sys.executable, "-c", script, STORED], capture_output=True, text=True, check=True)
    assert result.stdout.split() == ["6", "[]"]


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
    shutil.copy(STORED / "formula.cnf", folder)
    with pytest.raises(cd.InvalidCertificate, match="not the formula"):
        cd.check_certificate(folder)
    edit(folder, version=lambda version: version + 1)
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
