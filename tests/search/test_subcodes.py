import itertools
import pickle
import signal
from concurrent.futures import ThreadPoolExecutor

import networkx
import numpy as np
import pytest

import codedesign as cd
from codedesign.search import subcode_candidates
from codedesign_solvers.subcodes import Found

SQUARE = cd.hypercube_code(4)


def search(code, distance, effort=0.3, **options):
    return cd.best_subcode(code, distance, None, effort=effort, **options)


def distances(words):
    words = np.asarray(words, float)
    return words @ (1 - words).T + (1 - words) @ words.T


def check(found, code, distance):
    apart = distances(found)
    assert (apart[~np.eye(len(apart), dtype=bool)] >= distance).all()
    assert all(word in code for word in found[:50])


def clique_number(words, distance):
    return networkx.max_weight_clique(networkx.from_numpy_array(distances(words) >= distance), None)[1]


@pytest.mark.parametrize(("distance", "size"), [(4, 90), (5, 24), (6, 24), (8, 18), (16, 2), (17, 1)])
def test_the_4x4_code(distance, size):
    found = search(SQUARE, np.int64(distance), 30)
    assert (len(found), found.optimal, found.complete, found.code) == (size, True, size == 90, SQUARE)
    check(found, SQUARE, distance)


@pytest.mark.parametrize("seed", range(12))
def test_small_codes_match_another_clique_search(seed):
    code = cd.random_code(7, 3, 4, k=(1, 2) if seed % 2 else 2, seed=seed)
    words, distance = cd.codewords(code), 3 + seed % 3
    for source in code, words, cd.Codebook.from_words(np.asarray(words)[::-1].repeat(2, axis=0)):
        found = search(source, distance, 30)
        assert found.optimal and len(found) == clique_number(words, distance)
        check(found, code, distance)


@pytest.mark.parametrize(
    ("length", "distance", "weight", "size"),
    [
        (10, 4, 5, 36),
        (12, 4, 6, 132),
        (13, 6, 6, 26),
        (16, 6, 6, 112),
        (16, 8, 8, 30),
        (22, 4, 5, 1386),
        (24, 4, 6, 7084),
    ],
)
def test_published_constant_weight_codes(length, distance, weight, size):
    code = cd.kwta_code(length, weight)
    found = search(code, distance, 20, goal=size)
    assert len(found) == size <= found.upper
    check(found, code, distance)


def test_a_bound_ends_the_search():
    found = cd.best_subcode(cd.kwta_code(12), 4, seconds=None)
    assert (len(found), found.optimal) == (132, True)
    assert repr(found) == "<Subcode: 132 words of length 12 at distance 4; largest, by the Johnson bound>"


@pytest.mark.parametrize("length", [63, 64, 65, 128, 512, 513])
def test_disjoint_pairs_at_the_edges_of_limbs_and_of_symmetry(length):
    code = cd.kwta_code(length, 2)
    found = search(code, 4, 20)
    assert (len(found), found.optimal) == (length // 2, True) and np.asarray(found).sum(axis=0).max() == 1


def test_a_checksum_keeps_a_seventh_of_the_6x6_code():
    assert len(search(cd.hypercube_code(6), 6, 20, goal=297_200 // 7)) >= 297_200 // 7


def test_effort_is_repeatable_even_in_threads():
    code = cd.net_code(7, 4)
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(lambda _: search(code, 18, 0.2, seed=5), range(2))
    assert first == second and not first.optimal and "not proved largest" in repr(first)
    check(first, code, 18)


@pytest.mark.parametrize(("code", "distance"), [(cd.hypercube_code(9), 36), (cd.kwta_code(70, 3), 6)])
def test_words_of_two_limbs_listed_or_sampled(code, distance):
    found = search(code, distance)
    assert len(found) > 20
    check(found, code, distance)


def test_a_part_of_a_code_proves_nothing(monkeypatch):
    monkeypatch.setattr(subcode_candidates, "MAX_LISTED_LIMBS", 20)
    found = search(SQUARE, 6, 0.05)
    assert not found.optimal and not found.complete and found.upper > 24


def test_a_book_that_wrongly_claims_to_be_complete():
    words = cd.codewords(SQUARE).packed[:60]
    found = search(cd.Codebook(words, 16, code=SQUARE), 8, 30)
    assert len(found) == clique_number(cd.Codebook(words, 16), 8)
    assert np.isin(found.packed, words).all()


def test_empty_and_one_word_codes():
    for code, size in (
        (cd.kwta_code(3, 5), 0),
        (cd.Codebook.from_words(np.zeros((0, 3), int)), 0),
        (cd.kwta_code(3, 0), 1),
    ):
        found = cd.best_subcode(code, 2)
        assert (len(found), found.optimal) == (size, True)


def test_no_time_is_not_no_words():
    found = cd.best_subcode(cd.hypercube_code(5), 8, seconds=0)
    assert len(found) >= 1 and not found.optimal


def test_a_wrong_result_is_never_returned(monkeypatch):
    monkeypatch.setattr(Found, "words", lambda _: cd.codewords(SQUARE).packed[:5])
    with pytest.raises(AssertionError, match="failed its check"):
        search(SQUARE, 8)


def test_a_subcode_is_a_codebook_like_any_other():
    found = pickle.loads(pickle.dumps(search(SQUARE, 8, 30)))
    assert found.optimal and cd.minimum_distance(found).value == 8
    encoder, messages = cd.Encoder(found), np.array(list(itertools.product((0, 1), repeat=4)))
    received = 2.0 * encoder.encode(messages) - 1
    received[:, :3] *= -1
    assert np.array_equal(encoder.decode(cd.MLDecoder(found).decode(received).words), messages)
    cd.write_codebook("words.json", found)
    assert cd.read_codebook("words.json") == found


@pytest.mark.parametrize(
    ("arguments", "options"),
    [
        ((SQUARE, 0), {}),
        ((SQUARE, 2.5), {}),
        (("net:5:x", 4), {}),
        ((SQUARE, 6, -1), {}),
        ((SQUARE, 6), {"effort": -1}),
        ((SQUARE, 6), {"goal": 0}),
        ((cd.kwta_code(20), 6, None), {}),
    ],
)
def test_bad_input(arguments, options):
    with pytest.raises(cd.InvalidInput):
        cd.best_subcode(*arguments, **options)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer signal")
def test_the_same_call_works_after_an_interrupt():
    code = cd.kwta_code(15, 6)
    before = search(code, 4, 0.1)
    handler = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.2)
            cd.best_subcode(code, 4, seconds=60)
    finally:
        signal.signal(signal.SIGALRM, handler)
    assert search(code, 4, 0.1) == before


def test_the_command(run):
    outcome = run("subcode", "hypercube:4x4", "--distance", 8, "--effort", 30, "--out", "words.csv", "--json")
    assert (outcome.json["size"], outcome.json["optimal"], outcome.json["upper"]) == (18, True, 18)
    assert cd.read_codebook("words.csv") == cd.Codebook.from_words(outcome.json["words"])
    assert "proved largest  yes" in run("subcode", "words.csv", "--distance", 16).out
    assert run("subcode", "hypercube:4x4", "--distance", 16, "--out", "words.csv").status == 2
    assert len(cd.read_codebook("words.csv")) == 18
    assert run("subcode", "hypercube:4x4", "--distance", 8, "--out", "words.xyz").status == 2
