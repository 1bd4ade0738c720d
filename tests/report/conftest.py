import shutil

import pytest

import codedesign as cd
from codedesign.catalog.measurements import measured
from codedesign.catalog.study import Study
from tests.report.browsing import NAME


@pytest.fixture(scope="session")
def entries():
    named, shipped = cd.design(cd.hypercube_code(4), name=NAME), cd.read_catalog()
    return [
        measured(named, Study(named)).claiming(origin=NAME, family="<img>"),
        *(shipped.filter(name=name)[0] for name in ("net:5:3", "kwta:12 at distance 6", "net:3:4", "hypercube:12x12")),
        cd.design(cd.net_code(13, 7), seconds=0),
        cd.design(cd.kwta_code(1200, 1)),
        cd.design(cd.Codebook.from_words(["0011", "1100"])),
    ]


@pytest.fixture(scope="session")
def site(entries, tmp_path_factory):
    return cd.write_report(entries, tmp_path_factory.mktemp("site")).parent


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or pytest.skip("needs Chromium")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def page(browser):
    """A page with no network, which fails the test on an error in a script or a request for anything but a file."""
    page, faults = browser.new_page(offline=True, viewport={"width": 1280, "height": 900}), []
    page.on("pageerror", faults.append)
    page.on("request", lambda request: request.url.startswith(("file:", "data:")) or faults.append(request.url))
    yield page
    page.close()
    assert faults == []
