"""Journals and results that version 0.1 wrote."""

import json
import shutil
from pathlib import Path

import pytest

import codedesign as cd

STORED = Path(__file__).parents[1] / "stored"
RUN = Path("run.jsonl")
ON_BSC = {"code": cd.hypercube_code(4), "bsc": 0.05, "decoders": ["hopfield", "ml"], "words": 1536}


def resume(name, **options):
    if name:
        shutil.copy(STORED / name, RUN)
    return cd.simulate(journal=RUN, **{"errors": None, "decoders": "ml", **options})


@pytest.mark.parametrize(
    ("name", "options", "errors", "note"),
    [
        (
            "simulation-journal.jsonl",
            {"code": ON_BSC["code"], "sigma": 0.8, "decoders": "lagrange", "words": 1536},
            102,
            "",
        ),
        ("simulation-journal-bsc.jsonl", ON_BSC, 109, "broke ties"),
        (
            "simulation-journal-repeats.jsonl",
            {"code": cd.hypercube_code(6), "sigma": 0.8, "words": 20_000},
            4923,
            "16 times",
        ),
    ],
)
def test_batches_of_uniform_words_are_counted_and_added_to(name, options, errors, note):
    result = resume(name, **options)
    assert result.points[0].word[:2] == (errors, options["words"]) and note in " ".join(result.notes)
    assert RUN.read_bytes() == (STORED / name).read_bytes()
    longer = resume(None, **{**options, "words": 2 * options["words"]})
    lines = RUN.read_bytes()
    assert lines.startswith((STORED / name).read_bytes()) and longer.points[0].word.errors > 1.7 * errors
    assert resume(None, **{**options, "words": 2 * options["words"]}) == longer and RUN.read_bytes() == lines


def test_repeated_words_count_once_in_the_interval():
    (point,) = resume("simulation-journal-repeats.jsonl", code=cd.hypercube_code(6), sigma=0.8, words=20_000)
    assert point.word.low < 0.240 and point.word.high > 0.252  # the limits that version 0.1 gave


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("simulation-journal-noise-pool.jsonl", {"code": cd.hypercube_code(128, k=(0, 16)), "z": 0.0005, "words": 63}),
        ("simulation-journal-pool.jsonl", {"code": cd.hypercube_code(20), "sigma": 0.5, "words": 300}),
    ],
)
def test_batches_of_biased_words_are_kept_and_not_counted(name, options):
    result = resume(name, **options)
    assert result.points == cd.simulate(errors=None, decoders="ml", **options).points
    assert "not counted" in result.notes[-1] and RUN.read_bytes().startswith((STORED / name).read_bytes())
    lines = RUN.read_bytes()
    assert resume(None, **options) == result and RUN.read_bytes() == lines


def test_another_run_is_still_refused():
    with pytest.raises(cd.InvalidInput, match="another seed"):
        resume("simulation-journal-bsc.jsonl", **ON_BSC, seed=1)


def test_the_json_keeps_every_field_of_version_1():
    stored, today = (
        json.loads((STORED / "simulation-v1.json").read_text()),
        resume("simulation-journal-bsc.jsonl", **ON_BSC).document(),
    )
    for old, new in zip(stored.pop("points"), today["points"], strict=True):
        kept = {name: value for name, value in old.items() if not name.endswith(("bit_error_low", "bit_error_high"))}
        assert old.keys() == new.keys() and {name: new[name] for name in kept} == pytest.approx(kept)
    assert all(today[name] == value for name, value in stored.items() if name != "notes")
