import re
import shutil
from pathlib import Path

import pytest

import codedesign as cd
from codedesign.papers import salavati
from codedesign.papers.errata import Erratum
from codedesign.papers.exhibit import Exhibit

TABLES = "2.1 2.2 2.3 2.4 3.1 3.2 4.1 4.2 4.3 4.4 4.5 5.1 5.2 5.3 5.4 5.5 5.6 5.7 5.8 5.9 6.1 6.2 7.1 B.1 B.2"
DATA_FIGURES = "3.1 3.2 3.3 3.4 4.3 4.4 4.5 4.7 4.8 4.9 4.10 4.11 4.12 4.13 4.14 4.15 5.5 5.6 5.20 C.1"


@pytest.mark.parametrize("part", ["single", "hypercubes", "nets", "broadcast"])
def test_exact_parts_differ_only_by_errata(part):
    result = cd.reproduce(quick=True, parts=part)
    assert result.differences == [] and result.counts["agrees"] >= 20


@pytest.mark.slow
@pytest.mark.parametrize("quick", [True, False])
def test_a_whole_run_covers_everything_and_differs_only_by_errata(quick):
    result = cd.reproduce("out", quick=quick)
    assert result.differences == []
    exhibits = [exhibit for part in result.parts.values() for exhibit in part]
    for kind, numbers in (("Table", TABLES), ("Figure", DATA_FIGURES)):
        chosen = [exhibit for exhibit in exhibits if exhibit.label.startswith(kind)]
        assert {number for each in chosen for number in re.findall(r"\w\.\d+", each.label)} == set(numbers.split())
        assert all(each.pictures if kind == "Figure" else each.tables for each in chosen)
    assert {cell.erratum for _, _, cell in result.comparisons()} == {None, *Erratum}
    page = Path("out/index.html").read_text("utf-8")
    assert set(re.findall(r'href="#([^"]+)"', page)) <= set(re.findall(r'id="([^"]+)"', page))


@pytest.mark.slow
def test_a_wrong_computation_exits_1_even_where_there_is_an_erratum(run, monkeypatch):
    monkeypatch.setattr(cd, "local_error", lambda *arguments: 0.5)
    outcome = run("reproduce", "--out", "out", "--quick", "--part", "clique", "--json")
    assert (outcome.status, outcome.json["ok"], outcome.json["counts"]["differs"]) == (1, False, 2)
    assert "corrected to 0.0681, computed 0.5" in Path("out/index.html").read_text("utf-8")


@pytest.fixture
def run_small(run, monkeypatch):
    exhibit = Exhibit("Table <i>", "a & b").values(("<script>", 1, 1))
    monkeypatch.setattr(salavati, "exhibits", lambda quick: [exhibit])
    return lambda *options: run("reproduce", "--out", "out", "--part", "clique", *options)


def test_text_is_escaped(run_small):
    assert run_small().status == 0
    page = Path("out/index.html").read_text("utf-8")
    assert "&lt;script&gt;" in page and page.count("<script>") == 1 and "<i>" not in page


def test_only_an_unedited_page_is_replaced(run_small):
    shutil.copytree(Path(__file__).parents[1] / "stored" / "reproduce", "out")
    assert run_small().status == run_small("--quick").status == 0
    page = Path("out/index.html")
    edited = page.read_bytes().replace(b"<h1>", b"<h1>My notes on ")
    page.write_bytes(edited)
    assert run_small().status == 2
    assert page.read_bytes() == edited
    assert run_small("--force").status == 0


def test_bad_input(run):
    assert "one of single, random" in run("reproduce", "--out", "out", "--part", "tables").err
    Path("file").touch()
    assert run("reproduce", "--out", "file").status == 2
