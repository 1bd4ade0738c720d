import numpy as np
import pytest

import codedesign as cd
from codedesign_solvers.decoding import optimum
from tests.decoding_peers import cp_sat_decode, flow_decode, noisy
from tests.oracles import brute_force, irregular_code, shuffled


def assert_nearest(out, words, y):
    assert out.valid.all() and out.optimal.all()
    assert {word.tobytes() for word in out.words} <= {word.tobytes() for word in words}
    np.testing.assert_allclose((out.words * y).sum(axis=1), (y @ words.T).max(axis=1), rtol=0, atol=1e-9)


def awkward_input(length, seed, count=20):
    """Pure noise, hard decisions with erasures, coarse levels and nothing at all."""
    random = np.random.default_rng(seed)
    shape = count, length
    levels = random.choice([-1.5, -0.4, 0.4, 1.5], shape)
    return np.vstack([random.normal(size=shape), random.integers(-1, 2, shape), levels, np.zeros(length)])


def test_equals_brute_force_on_irregular_systems():
    for seed in range(200):
        code = irregular_code(seed, max_length=14)
        words, y = brute_force(code), awkward_input(code.length, seed)
        if len(words):
            assert_nearest(cd.MLDecoder(code).decode(y), words, y)
            assert_nearest(cd.MLDecoder(words).decode(y), words, y)
        else:
            with pytest.raises(cd.InvalidInput, match="no words"):
                cd.MLDecoder(code)


@pytest.mark.parametrize(
    "build",
    [
        lambda: shuffled(cd.net_code(7, classes=4)),
        lambda: cd.net_code(7, classes=6),
        lambda: cd.net_code(7, classes=3, k=1),
        lambda: cd.net_code(5, classes=4, k=(1, 2)),
        lambda: cd.net_code(9, classes=7),
        lambda: cd.random_code(30, 14, 6, 3, seed=2),
    ],
)
def test_equals_a_scan_where_the_relaxation_is_fractional(build):
    code = build()
    book, y = cd.codewords(code), awkward_input(code.length, 1, count=25)
    assert_nearest(cd.MLDecoder(code).decode(y), np.asarray(book), y)
    assert_nearest(cd.MLDecoder(book).decode(y), np.asarray(book), y)


@pytest.mark.parametrize(("side", "k"), [(16, 8), (31, 1), (24, 19), (100, 50)])
def test_equals_min_cost_flow_on_large_arrays(side, k):
    pytest.importorskip("ortools")
    y = np.random.default_rng(side).normal(size=(2 + 3000 // side**2, side**2)).round(5)
    out = cd.MLDecoder(cd.hypercube_code(side, k=k)).decode(y)
    assert out.optimal.all()
    np.testing.assert_allclose((out.words * y).sum(axis=1), (flow_decode(side, k, y) * y).sum(axis=1), rtol=1e-12)


@pytest.mark.parametrize("build", [lambda: cd.net_code(9, classes=4), lambda: cd.hypercube_code(5, 3, k=(1, 2))])
def test_equals_cp_sat_on_codes_too_large_to_list(build):
    pytest.importorskip("ortools")
    code = build()
    y = np.random.default_rng(3).normal(size=(3, code.length))
    assert np.array_equal(cd.MLDecoder(code).decode(y).words, cp_sat_decode(code, y))


@pytest.mark.parametrize("k", [1, 100, 500, 997])
def test_the_largest_values_win_a_long_constraint(k):
    y = np.random.default_rng(k).normal(size=(5, 1000))
    assert np.array_equal(cd.MLDecoder(cd.kwta_code(1000, k)).decode(y).words, (-y).argsort().argsort() < k)


@pytest.mark.parametrize("certain", [1e9, 1e30, 1e300])
def test_certain_bits_do_not_drown_the_others(certain):
    code = cd.net_code(5, classes=3)
    sent, y = noisy(code, 300, 1.5)
    known = np.random.default_rng(1).random(y.shape) < 0.1
    words = np.asarray(cd.codewords(code))
    expected = words[(np.where(known, 1000 * (2.0 * sent - 1), y) @ words.T).argmax(axis=1)]
    for decoder in cd.MLDecoder(code), cd.MLDecoder(words):
        assert np.array_equal(decoder.decode(np.where(known, certain * (2.0 * sent - 1), y)).words, expected)


def test_a_search_limit_is_reported_word_by_word():
    code = cd.net_code(7, classes=4)
    y = np.random.default_rng(0).normal(size=(300, 49))
    exact, cut = cd.MLDecoder(code).decode(y), cd.MLDecoder(code, limit=30).decode(y)
    assert 0 < cut.optimal.sum() < len(y)
    assert np.array_equal(cut.words[cut.optimal], exact.words[cut.optimal])
    assert np.array_equal(cut.valid, code.contains(cut.words))


def test_a_search_resumes_between_slices(monkeypatch):
    code, y = cd.net_code(7, classes=4), awkward_input(49, 2, count=4)
    whole = cd.MLDecoder(code).decode(y)
    monkeypatch.setattr(optimum, "WORK_A_SLICE", 0)
    assert np.array_equal(cd.MLDecoder(code).decode(y).words, whole.words)


def test_too_many_constraints_are_refused():
    with pytest.raises(cd.TooLarge, match="LagrangeDecoder"):
        cd.MLDecoder(cd.ConstraintCode(5000, [([point], 1) for point in range(5000)]))


def test_best_guess_is_the_nearest_word_around_the_one_sent():
    code = cd.hypercube_code(4)
    words, (sent, y) = np.asarray(cd.codewords(code)), noisy(code, 500, 1.5)
    near = (sent[:, None] != words).sum(axis=2) <= 4
    expected = words[np.where(near, y @ words.T, -np.inf).argmax(axis=1)]
    assert np.array_equal(cd.BestGuessDecoder(code, radius=4).decode(y, sent).words, expected)
    assert cd.BestGuessDecoder(code).settings == {"radius": 8}
    with pytest.raises(cd.InvalidInput, match="codewords that were sent"):
        cd.BestGuessDecoder(code, radius=4).decode(y[0], np.zeros(16, int))
