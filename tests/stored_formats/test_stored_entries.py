"""Entries of each version open whole, and verify."""

import json
import math
from pathlib import Path

import pytest

import codedesign as cd
from codedesign.catalog.checks import case

FOLDER = Path(__file__).parents[1] / "stored" / "full-entries-v1"
WIDER = FOLDER.with_name("entries-v2")
FILES = sorted([*FOLDER.glob("*.entry.json"), *WIDER.glob("*.entry.json")])


def test_together_they_fill_every_field():
    documents = [json.loads(file.read_text()) for file in FILES]
    assert all(any(document[field] is not None for document in documents) for field in documents[0])


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_nothing_is_lost_on_opening(file):
    assert cd.read_entry(file).to_json() == file.read_text()


def test_version_2_has_each_kind_of_constraint():
    constraints = [
        ({0: 2, 1: 1, 5: -3}, 0),
        ([0, 1, 2, 3], {0, 2, 3}),
        (range(12), cd.modulo(3, remainder=1)),
        ([4, 6, 7, 8], "even"),
        ({2: 2**59, 6: -5, 9: 1}, (-4, None)),
        (dict.fromkeys(range(4, 12), 2), range(2, 11, 2)),
        ([9, 10, 11], {0, 3}),
        ([3, 4, 7], (1, 2)),
    ]
    entry = cd.read_entry(WIDER)
    assert entry.version == 2 and entry.code == cd.ConstraintCode(12, constraints)


def test_a_count_in_hexadecimal_opens_as_a_number():
    (entry,) = cd.read_catalog(FOLDER).filter(length=1500)
    assert entry.group_order == math.factorial(1500)


@pytest.mark.parametrize("folder", [FOLDER, WIDER], ids=lambda folder: folder.name)
def test_they_verify(folder, monkeypatch):
    monkeypatch.setattr(case, "_SECONDS_TO_TRY", 1)  # two of them cannot be counted in any short time
    result = cd.verify(folder, workers=1)
    assert result.ok, result
    assert {each.claim for each in result.unchecked} <= {"size estimate"}  # a busy machine may not get to a new one
