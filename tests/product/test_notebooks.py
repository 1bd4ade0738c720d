from xml.etree import ElementTree

import numpy as np
import pytest

import codedesign as cd
from codedesign.codes.display import code_html
from codedesign.support import html

MARKUP = '<script>alert("&")</script>'
SHOWN = {
    "Hall plane": (lambda: cd.projective_plane(9, "hall"), "rows not shown: 61"),
    "long net": (lambda: cd.net(101), "classes not shown: 99"),
    "main class": (lambda: cd.main_classes(4)[0], "group 576"),
    "census": (lambda: cd.inequivalent_nets(5, 3), "main class 1"),
    "search": (lambda: cd.search_nets(5, 3), "130"),
    "entry of a search": (lambda: cd.search_nets(4, 2)[0], "90"),
    "subcode": (lambda: cd.best_subcode("hypercube:4x4", 6), "24 words"),
    "best code": (lambda: cd.best_code(8, 2), "70"),
    "stable states": (lambda: cd.stable_states("net:4:3"), "rows not shown: 158"),
    "check": (lambda: cd.check_codebook(["0011", "0101"], distance=4), "distance at least 4"),
    "layout": (lambda: cd.estimate_layout("net:7:4"), "539"),
    "study": (lambda: cd.random_study(8, 4, trials=20, seed=0), "mean size"),
    "one decoded word": (lambda: cd.HopfieldDecoder("kwta:4").decode([0.9, 0.2, -0.4, 0.3]), "1001"),
    "names": (lambda: cd.MLDecoder(cd.Codebook.from_words(["01", "10"], [MARKUP, "b"])).decode([[-1.0, 2]]), MARKUP),
    "recall": (lambda: cd.CliqueMemory(2, 2).recall([0, None]), "ambiguous"),
}


def text_of(page):
    """Parsing fails unless the page is well formed."""
    assert len(page) < 300_000 and "<script" not in page
    return " ".join(ElementTree.fromstring(page).itertext())


@pytest.mark.parametrize("name", SHOWN)
def test_results_show_their_facts(name):
    build, expected = SHOWN[name]
    assert expected in text_of(build()._repr_html_())


def test_a_code_shows_weights_sums_and_its_name_as_text():
    code = cd.ConstraintCode(6, [({0: 2, 1: 1, 5: -3}, 0), ([0, 1, 2, 3], {0, 3, 4}), (range(6), "1mod3"), ([], 0)])
    text = text_of(code_html(code.system, MARKUP))
    assert all(part in text for part in (MARKUP, "2 x0 + x1 - 3 x5", "0,3,4", "1mod3"))
    assert "no constraints" in text_of(code_html(cd.ConstraintCode(3, []).system))
    assert "rows not shown: 482" in text_of(code_html(cd.hypercube_code(256).system))


def test_a_picture_fills_just_the_ones():
    cells = np.random.default_rng(0).integers(2, size=(9, 13))
    drawn = np.zeros_like(cells)
    for run in ElementTree.fromstring(html.picture(cells)).find("path").get("d").split("M")[1:]:
        start, row, stop = map(int, run.partition("v")[0].replace("H", " ").split())
        drawn[row, start:stop] += 1
    assert (drawn == cells).all()
    assert "columns not shown: 72" in html.picture(np.zeros((0, 200)))


def test_huge_values_are_shortened_and_marked():
    assert html.escaped(10**5000) == "about 1.000e+5000"
    assert len(html.escaped("x" * 10**6)) < 400
