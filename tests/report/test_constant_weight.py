import json
from pathlib import Path

import pytest

import codedesign as cd
from codedesign.catalog.stored_codes import Cell, store
from codedesign.codes.bounds import TABLE_DATE, Record
from codedesign.codes.recipes import Recipe
from codedesign.report import constant_weight
from tests.report.browsing import CUT_OFF, NAME, PHONE, column, visit

FANO = ["1101000", "0110100", "0011010", "0001101", "1000110", "0100011", "1010001"]


@pytest.fixture(autouse=True)
def catalog(monkeypatch):
    """The Fano plane, padded to four lengths, and a table that it is above, equal to, below and missing from."""
    table = {7: Record(6, 7, "old"), 8: Record(7, None, "old"), 9: Record(12, 12, "new")}
    monkeypatch.setattr(constant_weight, "known_record", lambda length, *_: table.get(length))
    for name in "kwta:4", "kwta:6":
        cd.design(name, out="results")
    for length in range(7, 11):
        seeds = cd.Codebook.from_words([word.ljust(length, "0") for word in FANO])
        store(Path("results/mine"), Cell(length, 4, 3), Recipe(cd.Group([range(length)]), seeds, 7, NAME))


def test_each_code_stands_beside_the_table(page):
    visit(page, cd.write_report("results", "site").resolve().as_uri(), PHONE)
    page.click("text=Constant-weight codes")
    page.wait_for_selector("text=Showing 4 of 4")
    assert list(zip(column(page, 4), column(page, 5), column(page, 7), column(page, 8), strict=True)) == [
        ("7", "6\xa0[1]", "116.6%", "above"),
        ("7", "7\xa0[1]", "100.0%", "equal"),
        ("7", "12\xa0[2]", "58.3%", "below"),
        ("7", "–", "–", "not listed"),
    ]
    text = page.inner_text("main")
    assert TABLE_DATE in text and "1 above our copy of the table" in text and "record" not in text
    assert page.evaluate(CUT_OFF) == [] and not page.locator("img").count()
    page.click("a[href='#comparison=above']")
    page.wait_for_selector("text=Showing 1 of 4")
    assert column(page) == [f"A(7,4,3) {NAME}"]


def test_the_recipes_load_and_verify_from_the_site():
    cd.write_report("results", "site")
    assert len(cd.stored_code(7, 4, 3, folder="site/constant-weight")) == 7
    checks = [check for check in cd.verify("site").checks if "recipe" in check.entry]
    assert len({check.entry for check in checks}) == 4 and all(check.ok for check in checks)


def test_a_false_code_is_not_shown_above_the_table():
    file = Cell(9, 4, 3).path(Path("results/mine"))
    file.write_text(json.dumps(json.loads(file.read_text()) | {"size": 13}))
    with pytest.raises(cd.InvalidInput, match="states 13 words"):
        cd.write_report("results", "site")


def test_a_filtered_catalog_has_no_such_page():
    index = cd.write_report(cd.read_catalog("results").filter(length=4), "site")
    assert "constant-weight.html" not in index.read_text("utf-8") and not list(Path("site").glob("constant*"))
