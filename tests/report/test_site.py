import html
import re
import shlex
import shutil
import zipfile
from pathlib import Path

import pytest

import codedesign as cd
from tests.oracles import brute_force, wide_code


def test_every_link_leads_somewhere_and_names_are_escaped(site):
    pages = {page.name: page.read_text("utf-8") for page in site.glob("*.html")}
    linked = set()
    for name, text in pages.items():
        assert "<img" not in text
        for target, anchor in re.findall('<a [^>]*href="([^"#]*)#?([^"]*)"', text):
            linked.add(target or name)
            assert not anchor or "=" in anchor or f'id="{anchor}"' in pages[target or name]
    assert linked == {file.name for file in site.iterdir()}


def test_the_glossary_is_the_manuals(site):
    manual = (Path(__file__).parents[2] / "docs" / "glossary.md").read_text("utf-8")
    terms = re.findall("<h3[^>]*>(.*)</h3>", (site / "glossary.html").read_text("utf-8"))
    assert terms == re.findall("### (.*)", manual) and "Chip area" in terms


def test_a_users_page_is_not_replaced(entries):
    Path("index.html").write_text("mine")
    with pytest.raises(cd.InvalidInput, match="force"):
        cd.write_report(entries[1:2], ".")
    assert [path.read_text() for path in Path().iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("subject", "certify"),
    [("net:4:3", True), ("net:3:4", False), (wide_code(3), False), (["0011", "1100"], False), (["0110"], False)],
)
def test_the_commands_on_a_page_work_on_its_downloads_alone(run, monkeypatch, subject, certify):
    entry = cd.design(subject, out="results", certify=certify)
    assert run("catalog", "report", "results", "--out", "site").status == run("verify", "site").status == 0
    text = Path("site", f"{entry.stem}.html").read_text("utf-8")
    Path("saved").mkdir()
    for name in re.findall('href="([^"]*)" download', text):
        shutil.copy(Path("site", name), "saved")
    monkeypatch.chdir("saved")
    for archive in Path().glob("*.zip"):
        zipfile.main(["-e", archive.name, "."])
    commands = re.findall("codedesign (.*)", "\n".join(re.findall('<pre class="shell">(.*?)</pre>', text, re.S)))
    assert len(commands) >= 2 + 2 * certify
    assert {command: run(*shlex.split(command)).status for command in commands} == dict.fromkeys(commands, 0)
    for program in re.findall('<pre class="python">(.*?)</pre>', text, re.S):
        exec(html.unescape(program), loaded := {})
        if "code" in loaded:
            assert loaded["code"] == entry.subject
        else:
            assert len(loaded["words"]) == len(entry.words or brute_force(entry.code))


def test_a_code_too_large_to_list_says_how_to_get_words(run, site, entries):
    shutil.copy(site / f"{entries[4].stem}.entry.json", ".")
    (command,) = re.findall("codedesign (export .*)</pre>", (site / f"{entries[4].stem}.html").read_text("utf-8"))
    assert run(*command.split(), "--json").json["words"] == 1000


def test_entries_without_their_folder_name_only_files_that_the_site_has():
    cd.write_report([cd.design("net:4:3", out="results", certify=True)], "site")
    assert cd.verify("site").ok and cd.read_entry("site").certificate is None
    assert len(cd.read_codebook(Path("site", cd.read_entry("site").codebook))) == 12


def test_verify_checks_a_codebook_that_only_the_site_has():
    cd.write_report([cd.design("net:4:3")], "site")
    (book,) = Path("site").glob("*.txt")
    book.write_text("".join(book.read_text().splitlines(keepends=True)[1:]))
    assert [check.claim for check in cd.verify("site").checks if not check.ok] == ["codebook"]


def test_publishing_does_not_hide_an_edit():
    cd.design("net:4:3", out="results")
    (file,) = Path("results").glob("*.entry.json")
    file.write_text(file.read_text().replace('"origin": null', '"origin": "a forgery"'))
    cd.write_report(cd.read_catalog("results").filter(length=16), "site")
    assert [check.claim for check in cd.verify("site").checks if not check.ok] == ["checksums"]


@pytest.mark.parametrize("out", ["results", "results/site", "results/a"])
def test_a_site_inside_its_catalog_can_be_written_again(out):
    cd.design("net:4:3", out="results")
    cd.write_report("results", out)
    cd.write_report("results", out)
    cd.design("net:4:3", out="results", certify=True)
    cd.write_report("results", out, force=True)
    assert cd.read_entry(out).certificate and cd.verify(out).ok
