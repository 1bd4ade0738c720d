"""Results show as tables in a notebook, and users' text stays text."""

import codedesign as cd

MARKUP = "<script>&"


def test_names_are_escaped_and_the_figures_are_there():
    entry = cd.design("net:5:3", name=MARKUP, out="script&")
    simulation = cd.simulate(entry.code, bsc=0, decoders={MARKUP: "ml"}, words=1234)
    for shown, figure in (entry, "130"), (cd.read_catalog("script&"), "130"), (simulation, "1,234"):
        page = shown._repr_html_()
        assert "<table>" in page and figure in page and "&lt;script&gt;&amp;" in page and "<script" not in page
    assert entry._repr_html_().count("<svg") == 2
    assert "script&amp;" in (page := cd.verify("script&")._repr_html_()) and "10 of 10 claims hold" in page
    assert "exactly 130" in cd.estimate_count(entry.code)._repr_html_()
