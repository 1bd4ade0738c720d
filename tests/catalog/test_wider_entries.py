"""Entries of codes with weights, sets, residues, parities and prescribed groups."""

import json
from pathlib import Path

import pytest

import codedesign as cd
from tests.oracles import brute_distance, brute_force, wide_code

WEIGHTED = cd.ConstraintCode(6, [({0: 2, 1: 1, 5: -3}, 0), ([0, 1, 2, 3], {0, 2}), ([3, 4], (0, 1))])


@pytest.mark.parametrize("seed", range(30))
def test_an_entry_agrees_with_brute_force_and_verifies(seed):
    code = wide_code(seed, 9)
    words, entry = brute_force(code), cd.design(code, out="out", certify=True, seconds=None)
    assert (entry.size, entry.distance) == (len(words), brute_distance(words))
    assert sum(each.size for each in entry.classes) == len(words)
    assert cd.read_entry("out") == entry and entry.code == code
    assert entry.version == (1 if code.system.plain else 2)
    result = cd.verify("out", workers=1)
    assert result.ok and not result.skipped, result


def test_words_of_such_a_code_keep_its_constraints():
    some = cd.Codebook(cd.codewords(WEIGHTED).packed[1:], 6, code=WEIGHTED, complete=False)
    assert cd.design(some, out="out").version == 2 and cd.read_entry("out").code == WEIGHTED and cd.verify("out")


def test_the_catalog_and_its_report_take_them():
    cd.design(WEIGHTED, out="out", name="weighted")
    assert [row["size"] for row in cd.read_catalog("out").rows()] == [len(brute_force(WEIGHTED))]
    assert "weighted" in cd.write_report("out", "site").read_text()


@pytest.mark.parametrize(
    "first",
    [
        [[0, 1, 5], [1, 1, -3], "0"],
        [[0, 1, 5], [2, 1, -3], "0,1"],
        [[0, 1, 5], [2, 1], "0"],
        [[0, 1, 5, 5], [2, 1, 7, -3], "0"],
        [[0, 1, 5], [2, 1, -3], "some"],
        [[0, 1, 5], [2**70, 1, -3], "0"],
        [[0, 1, 5], 0, 0],
    ],
    ids=str,
)
def test_another_constraint_fails_with_the_checksums_redone(first):
    entry = cd.design(WEIGHTED)
    Path("one.entry.json").write_text(entry.claiming(constraints=[tuple(first), *entry.constraints[1:]]).to_json())
    failed = {check.claim for check in cd.verify("one.entry.json").checks if not check.ok}
    assert failed in ({"constraints"}, {"format"})


@pytest.mark.parametrize(("code", "version"), [(WEIGHTED, 1), (WEIGHTED, 3), (cd.kwta_code(4), 2)])
def test_the_version_is_the_one_that_the_constraints_need(code, version):
    Path("one.entry.json").write_text(json.dumps(cd.design(code).document() | {"version": version}))
    with pytest.raises(cd.InvalidInput, match="version"):
        cd.read_entry("one.entry.json")
