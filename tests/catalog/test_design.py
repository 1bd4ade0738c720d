import math
import pickle
from pathlib import Path

import numpy as np
import pytest

import codedesign as cd
from codedesign.catalog.study import Study
from tests.oracles import brute_distance, brute_force, irregular_code


def test_the_main_job():
    entry = cd.design(cd.net_code(7, 4))
    assert (entry.length, entry.size, entry.distance, entry.group_order, entry.class_count) == (49, 5726, 8, 2352, 8)
    assert entry.rate == pytest.approx(math.log2(5726) / 49)
    assert sum(each.size for each in entry.classes) == sum(entry.classes[0].profile) == 5726
    assert "8 (proved, by" in str(entry)
    assert pickle.loads(pickle.dumps(entry)) == entry


@pytest.mark.parametrize("seed", range(25))
def test_irregular_codes_are_stored_and_verified(seed):
    code = irregular_code(seed, max_length=9)
    words, entry = brute_force(code), cd.design(code, out="out")
    assert (entry.size, entry.distance, entry.distance_bounds) == (len(words), brute_distance(words), None)
    assert cd.read_entry("out") == entry
    assert entry.code == code
    assert np.array_equal(cd.read_codebook(Path("out", entry.codebook)), words)
    assert cd.verify("out")


def test_a_codebook_has_an_entry():
    words = cd.Codebook.from_words(["0011", "1100", "0101"])
    entry = cd.design(words, out="out", name="three")
    assert (entry.size, entry.distance, entry.group_order) == (3, 2, 2)
    assert all(word in cd.read_entry("out").subject for word in words)
    assert cd.verify("out")
    assert cd.design(cd.Codebook.from_words(np.zeros((0, 3))), out="empty").size == 0
    assert cd.verify("empty")
    assert cd.design(cd.codewords(cd.hypercube_code(4))).words is None


def test_no_time_never_looks_like_an_answer():
    entry = cd.design(cd.net_code(13, 7), seconds=0, out="out")
    assert entry.size is entry.distance is entry.rate is entry.class_count is entry.codebook is None
    assert entry.distance_bounds[0] >= 1
    assert "not settled" in str(entry)


@pytest.mark.slow
def test_an_estimate_is_marked(monkeypatch):
    def refuse(*_arguments):
        raise cd.TooLarge("out of reach")

    monkeypatch.setattr(Study, "size", refuse)
    entry = cd.design(cd.net_code(8, 3), seconds=20)
    assert entry.size is entry.rate is None
    assert entry.size_estimate.lower * 0.98 < 114_209_676 < entry.size_estimate.upper * 1.02
    assert "an estimate" in str(entry)


def test_numbers_too_long_for_python_to_read_in_decimal():
    cd.design(cd.kwta_code(2500, 1), out="out")
    assert cd.read_entry("out").group_order == math.factorial(2500)
    cd.read_catalog("out").to_csv("codes.csv")
    assert "about 1.629e7411" in Path("codes.csv").read_text()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cd.design(7), "expected a code"),
        (lambda: cd.design(cd.kwta_code(4), certify=True), "needs a folder"),
        (lambda: cd.design(cd.kwta_code(4), seconds=-1), "seconds must be"),
        (lambda: cd.design(cd.kwta_code(4), name=7), "name must be text"),
        (lambda: cd.design(cd.Codebook.from_words(["01", "01"])), "repeats a word"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(cd.InvalidInput, match=message):
        call()
