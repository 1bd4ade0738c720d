"""Entries that the first release wrote open whole, and verify."""

import json
import math
from pathlib import Path

import pytest

import codedesign as cd
from codedesign.catalog.checks import case

FOLDER = Path(__file__).parents[1] / "stored" / "full-entries-v1"
FILES = sorted(FOLDER.glob("*.entry.json"))


def test_together_they_fill_every_field():
    documents = [json.loads(file.read_text()) for file in FILES]
    assert all(any(document[field] is not None for document in documents) for field in documents[0])


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_nothing_is_lost_on_opening(file):
    stored, opened = json.loads(file.read_text()), cd.read_entry(file).document()
    assert all(opened[field] == stored[field] for field in stored.keys() - {"version", "checksums"})


def test_a_count_in_hexadecimal_opens_as_a_number():
    (entry,) = cd.read_catalog(FOLDER).filter(length=1500)
    assert entry.group_order == math.factorial(1500)


def test_they_verify(monkeypatch):
    monkeypatch.setattr(case, "_SECONDS_TO_TRY", 1)  # two of them cannot be counted in any short time
    result = cd.verify(FOLDER, workers=1)
    assert result.ok, result
    assert {each.claim for each in result.unchecked} <= {"size estimate"}  # a busy machine may not get to a new one
