import json
import re
import shutil
from pathlib import Path

import pytest

import codedesign as cd
from codedesign.catalog import measurements, verification
from codedesign.catalog.browse import shipped_catalog
from codedesign.catalog.index import add_to_index
from codedesign.catalog.measurements import measured
from codedesign.catalog.store import entry_path, save_entry
from codedesign.catalog.study import Study
from codedesign_solvers.core import UNLIMITED
from tests.disks import with_windows_line_ends


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("original")
    entry = cd.design(cd.hypercube_code(4), out=folder, certify=True)
    save_entry(measured(entry, Study(entry)), folder)
    return folder


@pytest.fixture
def file(original):
    shutil.copytree(original, "out")
    return entry_path(cd.read_entry("out"), "out")


def alter(file, *keys, to):
    document = part = json.loads(file.read_text())
    for key in keys[:-1]:
        part = part[key]
    part[keys[-1]] = to
    file.write_text(json.dumps(document))


def failed(path, **options):
    return {check.claim for check in cd.verify(path, **options).checks if not check.ok} - {"checksums"}


def test_an_untouched_entry_holds(file):
    result = cd.verify("out")
    assert result.ok and not result.skipped
    assert len({check.claim for check in result.checks}) == len(result.checks) == 14
    assert cd.verify(file) == result


@pytest.mark.slow
@pytest.mark.parametrize(
    ("keys", "value", "claims"),
    [
        (["length"], 17, {"constraints"}),
        (["constraints", 0, 2], 3, {"constraints"}),
        (["size"], 91, {"size", "rate"}),
        (["size"], "many", {"format"}),
        (["size_estimate"], {"value": 200, "lower": 190, "upper": 210, "confidence": 0.95}, {"size estimate"}),
        (["rate"], 0.41, {"rate"}),
        (["distance"], 6, {"distance", "witness", "certificate"}),
        (["distance"], None, {"distance", "witness", "certificate", "broadcast"}),
        (["witness", 0], "1111000011110000", {"witness"}),
        (["witness"], None, {"witness"}),
        (["largest_at"], 6, {"largest"}),
        (["group_order"], 576, {"group order"}),
        (["class_count"], 3, {"classes"}),
        (["classes", 0, "size"], 19, {"classes"}),
        (["classes", 0, "representative"], "1100011000111001", {"classes", "profiles"}),
        (["classes", 0, "representative"], "1100110000110011", set()),  # another word of the same class
        (["classes", 1, "profile", 16], 2, {"profiles"}),
        (["decoder", "errors", 2], 10, {"decoder"}),
        (["decoder", "settings"], {"unknown": 1}, {"decoder"}),
        (["layout", "width"], 1, {"layout"}),
        (["broadcast", "transmissions"], 1.5, {"broadcast"}),
        (["codebook"], "../elsewhere.txt", {"format"}),
    ],
)
def test_an_altered_claim_is_named(file, keys, value, claims):
    alter(file, *keys, to=value)
    assert claims <= failed("out") <= claims | ({"broadcast"} if claims else set())


@pytest.mark.parametrize("field", [*cd.Entry.model_fields, "checksums"])
def test_any_changed_or_removed_field_is_named(field):
    file = entry_path(cd.design(cd.kwta_code(4), out="out"), "out")
    text, other = file.read_text(), {"version": 0, "shape": [2, 2], "size": 7, "methods": {}}.get(field, "other")
    for value in [other] if json.loads(text)[field] is None else [other, None]:
        file.write_text(text)
        alter(file, field, to=value)
        assert any(field in check.detail for check in cd.verify("out").checks if not check.ok)


def test_reformatting_is_no_change(file):
    file.write_text(json.dumps(json.loads(file.read_text()), indent=2, sort_keys=True), newline="\r\n")
    assert cd.verify("out")


@pytest.mark.parametrize(("lower", "holds"), [(2, True), (4, True), (6, False)])
def test_a_lower_bound_is_proved_again(lower, holds):
    entry = cd.design(cd.hypercube_code(4)).claiming(distance=None, distance_bounds=(lower, None), witness=None)
    save_entry(entry, "out")
    assert cd.verify("out").ok == holds


@pytest.mark.parametrize(
    "change", [lambda rows: rows[1:], lambda rows: rows[1:] + rows[-1:], lambda rows: [*rows[1:], "1" * 16]]
)
def test_an_altered_codebook(file, change):
    (book,) = Path("out").glob("*.txt")
    book.write_text("\n".join(change(book.read_text().split())))
    assert failed("out") == {"codebook"}


def test_certificates_alone_and_in_an_entry(file):
    (folder,) = Path("out").glob("*.certificate")
    assert cd.verify(folder).ok
    (folder / "formula.cnf").write_text("p cnf 1 1\n0\n")
    assert failed(folder) == failed("out") == {"certificate"}


def test_a_truncated_entry_fails_and_an_empty_folder_is_an_error(file):
    file.write_text(file.read_text()[:100])
    assert failed("out") == {"format"}
    with pytest.raises(cd.InvalidInput, match="no entry"):
        cd.verify("nowhere")


def test_quick_says_what_it_left_out(run):
    cd.design(cd.hypercube_code(7), out="out")
    result = cd.verify("out", quick=True)
    assert result.ok and [claim for _, claim in result.unchecked] == ["distance", "classes", "profiles"]
    assert not {check.claim for check in result.checks} & {"distance", "classes", "profiles"}
    assert repr(result) == "<Verification: 6 claims hold, 3 only by repeating the first method; 3 not checked>"
    table, document = run("verify", "out", "--quick").out, run("verify", "out", "--quick", "--json").json
    assert re.search(r"profiles +not checked", table) and re.search(r"group order +repeated", table)
    assert table.endswith("6 of 6 claims hold, 3 only by repeating the first method; 3 not checked\n")
    assert [each["claim"] for each in document["checks"] if each["repeated"]] == ["size", "rate", "group order"]
    assert (document["repeated"], document["skipped"], len(document["unchecked"])) == (3, 3, 3)


def test_windows_line_ends_change_nothing(file):
    add_to_index(Path("out"), ["hypercube:4x4"])
    expected = cd.verify("out")
    with_windows_line_ends(*(path for path in Path("out").rglob("[!.]*") if path.is_file()))
    assert cd.verify("out") == expected and expected.ok
    assert cd.design(cd.hypercube_code(4), out="out", certify=True) == cd.read_entry(file)


@pytest.mark.parametrize("claim", ["decoder", "broadcast"])
def test_a_long_simulation_ends_with_the_time_limit(file, monkeypatch, claim):
    def endless(*_, **__):
        while True:
            UNLIMITED.check()

    monkeypatch.setattr(verification, "CLAIMS", [each for each in verification.CLAIMS if each.name == claim])
    monkeypatch.setattr(measurements, "simulate" if claim == "decoder" else "plan_broadcast", endless)
    with pytest.raises(cd.OutOfTime, match=claim):
        cd.verify("out", seconds=0.3)


def test_running_out_of_time_is_not_a_verdict(file):
    with pytest.raises(cd.OutOfTime):
        cd.verify("out", seconds=0)


@pytest.mark.skipif(not shipped_catalog().is_dir(), reason="the catalog has not been built")
def test_the_shipped_catalog_has_the_published_census():
    catalog = cd.read_catalog()
    sizes = sorted(entry.size for entry in catalog.filter(family="net", length=36))
    assert sizes == [0, 0, 0, 0, 512, 544, 640, 640, 640, 704, 800, 1792]
    squares = [entry.size for entry in catalog.filter(family="net", length=49) if len(entry.constraints) == 21]
    assert (len(squares), max(squares)) == (147, 310_198)
    assert [(entry.distance, entry.size) for entry in catalog.filter(name="hypercube:4x4 at *")] == [(8, 18), (6, 24)]
    assert sum(file.stat().st_size for file in shipped_catalog().rglob("*")) < 10**7
