from pathlib import Path


def test_distance_as_a_table_and_as_json(run):
    assert "constraint-graph bound" in run("distance", "net:7:4").out
    found = run("distance", "net:5:4", "--json").json
    assert found["distance"] == 10 == sum(a != b for a, b in zip(*found["witness"], strict=True))


def test_distance_of_a_codebook_file(run):
    Path("words.txt").write_text("000111\n011001\n101010\n110100\n")
    assert run("distance", "words.txt", "--form", "codebook", "--json").json["distance"] == 4


def test_no_distance_differs_from_no_time(run):
    empty, late = run("distance", "net:5:6", "--json"), run("distance", "net:13:9", "--seconds", 0, "--json")
    assert (empty.json["distance"], empty.json["exact"], empty.json["lower"]) == (None, True, None)
    assert (late.json["distance"], late.json["exact"], late.json["lower"]) == (None, False, 18)


def test_certificates_and_exit_statuses(run):
    assert run("distance", "net:5:3", "--certificate", "proof").status == 0
    assert run("verify", "proof").status == 0
    assert run("distance", "net:5:4", "--certificate", "proof").status == 2
    Path("proof/proof.drat").write_text("0\n")
    assert run("verify", "proof").status == 1


def test_a_journal_keeps_what_was_proved(run):
    first = run("distance", "net:11:7", "--workers", 2, "--journal", "run.jsonl", "--json").json
    assert first["distance"] == 20
    assert run("distance", "net:11:7", "--seconds", 0, "--journal", "run.jsonl", "--json").json == first


def test_a_wider_code_is_certified_and_the_method_is_logged(run):
    found = run("-v", "distance", "hypercube:6x6", "--k", "even", "--certificate", "proof", "--json")
    assert found.json["distance"] == 4 and "information-sets" in found.err
    assert run("verify", "proof").status == 0
