import pytest

import codedesign as cd


def test_group(run, tmp_path):
    assert run("group", "psl:2:23", "--stabiliser", "0,23", "--json").json["order"] == 22
    assert "(0,1,2)(3,4,5)" in run("group", "cyclic:3x2").out
    (file := tmp_path / "group.g").write_text(run("group", "(1,2,3)", "--base", 0, "--degree", 5, "--gap").out)
    assert run("group", file, "--degree", 5, "--json").json["orbits"] == [[0], [1, 2, 3], [4]]


def test_space(run):
    assert run("space", 3, 4, "--json").json == {"space": "PG(3,4)", "counts": [85, 357, 85]}
    assert run("space", 2, 2, "--affine", "--subspaces", 1).out == "0 1\n0 2\n0 3\n1 2\n1 3\n2 3\n"
    assert run("space", 1, 2, "--coordinates").out == "1 0\n1 1\n0 1\n"


def test_a_group_goes_with_any_code(run, tmp_path):
    def size(*arguments):
        return run("count", *arguments, "--json").json["size"]

    assert size("design:2:13:3:1", "--group", "cyclic") == 4
    assert size("kwta:12", "--group", "cyclic:3x4") == 6
    cd.write_code(file := tmp_path / "code.opb", cd.kwta_code(12))
    assert size(file, "--group", "cyclic:3x4") == 6
    assert size("pg:2:4", "--k", "0,2", "--group", "singer:3:4") == 1
    assert size("pg:3:2:dual", "--k", 1, "--group", "singer:4:2") == 1


def test_blocks(run):
    printed = run("blocks", "design:2:13:3:1", "--group", "cyclic").out
    assert cd.check_design([list(map(int, line.split())) for line in printed.splitlines()], 2, 13) == 1
    found = run("blocks", "design:2:7:3", "--group", "cyclic", "--limit", 5, "--base-only", "--json").json
    assert sorted(found["designs"]) == [[[0, 1, 3]], [[0, 1, 5]]]
    assert run("blocks", "ag:2:2:dual", "--k", 1, "--word", "100001").out == "0 1\n2 3\n"
    none = run("blocks", "design:2:9:3", "--group", "cyclic")
    assert (none.status, none.out) == (1, "")


def test_derive(run, tmp_path):
    file, words = tmp_path / "derived.opb", tmp_path / "derived.txt"
    options = ["--add", "1,2=odd", "--fix", "3=0", "--shorten", "0=1", "--intersect", "window:8:4"]
    assert run("derive", "kwta:8", file, *options, "--complement").status == 0
    assert sorted(run("list", file).out.split()) == ["0110011", "1010101"]
    assert run("derive", "kwta:4", words, "--shorten", "0", "--puncture", "3", "--json").json["words"] == 3
    assert cd.read_codebook(words)[:].tolist() == [[0, 1], [1, 0], [1, 1]]


@pytest.mark.parametrize(
    "arguments",
    [
        "group (1,2,3)",
        "group no-such-file.g",
        "count kwta:6 --group cyclic:5",
        "count design:2:7:3:1 --k 2",
        "count pg:2:6",
        "blocks kwta:6",
        "blocks ag:2:2:dual --k 1 --word 110000",
        "derive kwta:4 out.opb --fix 1",
        "derive kwta:4 out.opb --fix 1=0 --fix 1=1",
        "derive kwta:4 out.opb --add 0,1",
        "derive kwta:4 out.txt --shorten 1 --puncture 1",
    ],
)
def test_bad_input_gets_one_line(run, arguments, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outcome = run(*arguments.split())
    assert (outcome.status, outcome.out, list(tmp_path.iterdir())) == (2, "", [])
    assert outcome.err.splitlines()[-1].startswith("error: ")
