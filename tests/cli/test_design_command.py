from pathlib import Path


def test_design_prints_the_claims(run):
    outcome = run("design", "net:7:4")
    assert outcome.status == 0
    assert all(text in outcome.out for text in ("49", "5,726", "0.2548", "8 (proved, by", "order 2,352"))
    document = run("design", "net:7:4", "--json").json
    assert [document[key] for key in ("length", "size", "distance", "class_count")] == [49, 5726, 8, 8]


def test_an_empty_code_is_a_result(run):
    document = run("design", "net:3:4", "--json").json
    assert (document["size"], document["distance"], document["class_count"]) == (0, None, 0)


def test_design_then_verify(run):
    assert run("design", "net:5:3", "--out", "out", "--certify").status == 0
    assert run("verify", "out").status == 0
    assert run("design", "out", "--json").json["size"] == 130
    (file,) = Path("out").glob("*.entry.json")
    file.write_text(file.read_text().replace('"group_order": 600', '"group_order": 601'))
    outcome = run("verify", "out")
    assert outcome.status == 1 and "group order" in outcome.out + outcome.err
    assert run("design", "net:5:3", "--out", "out").status == 2


def test_classes(run):
    assert "4:16 8:56 12:16 16:1" in run("classes", "hypercube:4x4").out
    assert len(run("classes", "hypercube:6x6", "--no-axis-swaps", "--json").json["classes"]) == 7
    assert run("classes", "net:5:3", "--no-profiles", "--json").json["classes"][0]["profile"] is None
    assert run("classes", "net:5:3", "--complement").status == 2


def test_classes_without_listing(run, tmp_path):
    triples = run("classes", "design:2:13:3", "--journal", tmp_path / "run.jsonl", "--workers", 2)
    assert [line.split()[2] for line in triples.out.splitlines()] == ["stabiliser", "39", "6"]
    assert sorted(line.split()[1:] for line in run("classes", "hypercube:4x4", "--stream").out.splitlines()) == [
        ["18", "64"],
        ["72", "16"],
    ]
    assert run("classes", "kwta:6", "--under", "cyclic:6", "--count", "--json").json == {"length": 6, "classes": 4}
    assert run("classes", "kwta:6", "--count", "--stream").status == 2


def test_catalog_commands(run):
    assert run("catalog", "build", "out", "--max-length", 4, "--json").json["entries"] == 2
    rows = run("catalog", "list", "out", "--min-distance", 4, "--csv", "codes.csv", "--json").json
    assert [(row["name"], row["size"]) for row in rows] == [("hypercube:2x2", 2)]
    assert len(Path("codes.csv").read_text().splitlines()) == 2
    assert Path(run("catalog", "report", "out", "--out", "site", "--json").json["index"]).is_file()
    assert run("catalog", "list", "nowhere").status == 2
