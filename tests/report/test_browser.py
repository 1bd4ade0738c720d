"""The pages in Chromium, opened from a plain folder."""

import itertools
import math
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

import codedesign as cd
from codedesign.report import figures
from codedesign.report.pages import render
from tests.report.browsing import CUT_OFF, DESKTOP, NAME, PHONE, TABLET, column, visit


@pytest.fixture(scope="module")
def catalog():
    return cd.read_catalog()


@pytest.fixture(scope="module")
def index(catalog, tmp_path_factory):
    """The index of the shipped catalog, without its hundreds of pages."""
    path = tmp_path_factory.mktemp("index") / "index.html"
    path.write_text(render("index.html", entries=catalog, figures=figures, has_constant_weight=False), "utf-8")
    return path.as_uri()


@pytest.mark.slow
def test_sorting_puts_unknown_values_last_and_names_stay_text(page, site):
    visit(page, (site / "index.html").as_uri())
    page.click("th[data-column=size] button")
    rising = column(page, 3)
    page.click("th[data-column=size] button")
    assert rising[:7] == column(page, 3)[6::-1] == ["0", "2", "22", "90", "130", "1,200", "about 6.405e28"]
    page.fill("[name=name]", "IMG")
    page.select_option("[name=family]", "<img>")
    assert (column(page), page.title(), page.locator("img").count()) == ([NAME], "Catalog of codes", 0)


@pytest.mark.slow
def test_filters_match_the_catalogs_and_survive_back_and_a_shared_link(page, index, catalog):
    visit(page, index)
    page.select_option("[name=family]", "net")
    page.locator("[name=name]").press_sequentially(":7:")
    for name, value in {"min_length": "49", "max_length": "49", "min_distance": "8", "min_rate": "0.15"}.items():
        page.fill(f"[name={name}]", value)
    page.select_option("[name=sort]", "-rate")
    wanted = catalog.filter(family="net", name="*:7:*", length=49, min_distance=8, min_rate=0.15)
    names, link = [entry.name for entry in sorted(wanted, key=lambda entry: -entry.rate)], page.url
    assert column(page) == names and len(names) > 5
    page.click("#clear")
    assert len(column(page)) == len(catalog)
    page.go_back()
    page.wait_for_selector(f"text=Showing {len(names)} of")
    assert column(page) == names
    for _ in range(6):  # the three letters of the name are one step
        page.go_back()
    page.wait_for_selector(f"text=Showing {len(catalog.filter(family='net'))} of")
    page.goto("about:blank")
    page.goto(link)
    assert column(page) == names and page.input_value("[name=min_rate]") == "0.15"


@pytest.mark.slow
def test_a_garbled_address_shows_every_code(page, index, catalog):
    visit(page, f"{index}#sort=row&family=none&min_rate=%&max_length=x&codes=,<b>")
    assert len(column(page)) == len(catalog)


@pytest.mark.slow
@pytest.mark.parametrize("width", [PHONE, DESKTOP])
def test_every_code_is_in_one_mark_and_no_mark_is_hidden(page, index, catalog, width):
    visit(page, index, width)
    circles = "all => all.map(each => [each.cx, each.cy, each.r].map(length => length.baseVal.value))"
    for (*one, radius), (*other, reach) in itertools.combinations(page.eval_on_selector_all("circle", circles), 2):
        assert math.dist(one, other) >= radius + reach
    marks = page.eval_on_selector_all(".chart a", "all => all.map(a => [a.href.baseVal, Number(a.dataset.codes)])")
    assert sum(codes for _, codes in marks) == len(catalog.filter(min_distance=1))
    for link, codes in sorted(marks, key=lambda mark: -mark[1])[:3]:
        page.goto(index + link)
        page.wait_for_selector(f"text=Showing {codes} of")
    assert page.evaluate(CUT_OFF) == []


@pytest.mark.slow
def test_the_chart_is_one_keyboard_stop(page, site, entries):
    visit(page, (site / "index.html").as_uri())
    page.focus("#clear")
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.textContent") == "Code"
    for key in "Shift+Tab", "End", "ArrowLeft":
        page.keyboard.press(key)
    assert page.inner_text("output") == "net:5:3: length 25, distance 6, rate 0.2809"
    page.keyboard.press("Enter")
    page.wait_for_url(f"**/{entries[1].stem}.html")


@pytest.mark.slow
def test_ticked_codes_are_compared_on_one_plot(page, site, entries):
    visit(page, (site / "index.html").as_uri() + "#sort=length")
    for entry in entries[0], entries[2]:
        page.check(f"[value={entry.stem}]")
    page.click("text=Compare 2 codes")
    page.wait_for_selector("polyline")
    assert page.locator("thead th").all_inner_texts() == ["kwta:12 at distance 6", NAME]
    assert page.locator("tr:has-text('Chip area') td").all_text_contents() == ["1,728 of the parent code", "1,024 "]
    for entry in entries[1], entries[7]:
        page.select_option("select", entry.stem)
        page.click("button:text('Add')")
        page.wait_for_selector(f"th >> text={entry.name}")
    assert page.locator(".chart > svg polyline").count() == 3
    assert page.inner_text("output") == "No curve was measured for codebook."
    page.get_by_label("Remove net:5:3").click()
    page.wait_for_function("document.querySelectorAll('polyline').length === 2")
    assert page.locator("img").count() == 0
    for _ in range(4):
        page.go_back()
    page.wait_for_selector("text=Compare 2 codes")
    assert page.input_value("[name=sort]") == "length"


def test_a_codes_page_draws_everything(page, site, entries):
    visit(page, (site / f"{entries[0].stem}.html").as_uri())
    parts = ".panel", ".classes .word", ".chart circle", ".plan > svg"
    assert (page.title(), [page.locator(f"{part}:visible").count() for part in parts]) == (NAME, [2, 2, 5, 1])
    visit(page, (site / f"{entries[2].stem}.html").as_uri())
    assert page.inner_text("dt:has-text('Chip area') + dd").startswith("that of the parent code: 144 × 12")
    assert "Floor plan of the parent code" in page.locator("h2").all_inner_texts()


@pytest.mark.slow
def test_a_hosted_page_saves_its_files(browser, site, entries):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with browser.new_page() as page:
            page.goto(f"http://127.0.0.1:{server.server_port}/{entries[1].stem}.html")
            for link in page.locator("a[download]").all():
                with page.expect_download() as saved:
                    link.click()
                saved.value.save_as(saved.value.suggested_filename)
        server.shutdown()
    assert sorted(file.suffix for file in Path().iterdir()) == [".json", ".opb", ".txt"] and cd.verify(".").ok


@pytest.mark.slow
@pytest.mark.parametrize("width", [PHONE, *(pytest.param(wide, marks=pytest.mark.slow) for wide in (TABLET, DESKTOP))])
def test_no_number_is_cut_off(page, site, index, entries, width):
    every = ",".join(entry.stem for entry in entries)
    for address in index, *(f"{file.as_uri()}#codes={every}" for file in site.glob("*.html")):
        visit(page, address, width)
        assert page.evaluate(CUT_OFF) == [], address


@pytest.mark.slow
def test_errata_follow_their_rows_and_ticks_give_tolerances(page):
    result = cd.reproduce("papers", quick=True, parts="hypercubes")
    for width in PHONE, DESKTOP:
        page.goto("about:blank")
        visit(page, Path("papers/index.html").resolve().as_uri(), width)
        assert page.evaluate(CUT_OFF) == []
    row = page.locator("tr:has-text('4: AaAdJf')")
    assert "erratum\xa01: 86,400" in row.inner_text()
    assert "Two sizes are exchanged" in row.locator("+ tr").inner_text()
    ticks = [text.partition("✓")[2].strip() for text in page.locator(".mark:has-text('✓')").all_inner_texts()]
    assert ticks == [row["tolerance"] for row in result.rows() if row["tolerance"]] and "± 0.0005" in ticks
