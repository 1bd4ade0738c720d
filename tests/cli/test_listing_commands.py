import pytest


def test_list(run):
    assert run("list", "kwta:3", "--k", 1).out == "001\n010\n100\n"
    assert sorted(run("list", "kwta:3", "--k", 1, "--stream").out.split()) == ["001", "010", "100"]
    listed = run("list", "net:5:3", "--limit", 2, "--json").json
    assert (len(listed["words"]), listed["complete"]) == (2, False)


def test_count(run):
    assert run("count", "hypercube:10x10", "--json").json == {"length": 100, "size": 6736218287430460752}
    assert "5,726" in run("count", "net:7:4").out
    guess = run("count", "hypercube:6x6x6", "--estimate", "--seconds", 0.3, "--json").json
    assert 1e20 < guess["lower"] < guess["upper"]


def test_a_cluster_gives_the_same_results(run, scheduler):
    for command in ["count", "net:8:3"], ["list", "net:8:6"]:
        assert run(*command, "--json", "--scheduler", scheduler).json == run(*command, "--json").json


@pytest.mark.parametrize("code", ["net:6:4", "net:7:9", "hypercube:1000x1000x1000x1000", "hypercube:9x9", "nothing"])
def test_bad_input_gets_one_line(run, code):
    outcome = run("list", code)
    assert (outcome.status, outcome.out) == (2, "")
    assert outcome.err.splitlines()[-1].startswith("error: ")


def test_count_by_weight(run):
    assert run("count", "kwta:4", "--k", "0,2", "--by-weight", "--json").json["weight_distribution"] == [1, 0, 6, 0, 0]
    assert "18" in run("count", "hypercube:3x3", "--k", "0..1", "--by-weight").out
    assert run("count", "kwta:4", "--by-weight", "--estimate").status == 2
