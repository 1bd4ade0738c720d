"""Soft output against brute force."""

import numpy as np
import pytest
from scipy.special import logsumexp

import codedesign as cd
from codedesign_solvers.core import pack
from codedesign_solvers.posteriors import SUMMERS, Trellis, rivals
from tests.oracles import brute_force, irregular_code, wide_code


def posteriors(words, llrs):
    scores = -np.where(words[None] != (llrs > 0)[:, None], np.abs(llrs)[:, None], 0).sum(axis=2)[:, :, None]
    with np.errstate(divide="ignore"):
        zero, one = (logsumexp(np.where(words == bit, scores, -np.inf), axis=1) for bit in (0, 1))
    return one - zero


def ratios(length, seed):
    """Rows from faint to huge, with erasures, and with a few certain bits among ordinary ones."""
    random = np.random.default_rng(seed)
    llrs = random.normal(size=(40, length)) * np.geomspace(0.01, 1e6, 40)[:, None]
    llrs[::3] *= random.random(llrs[::3].shape) < 0.7
    llrs[10:20, 0] *= 1e7
    return llrs


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("make", [irregular_code, wide_code])
def test_each_exact_engine_equals_brute_force(make, seed):
    code = make(seed, 10)
    words, llrs = np.array(brute_force(code), np.uint8), ratios(code.length, seed)
    if not len(words):
        for method in SUMMERS.engines:
            with pytest.raises(cd.InvalidInput, match="no words"):
                cd.SoftDecoder(code, method=method)
        return
    decoders = [cd.SoftDecoder(code, method=method) for method in ("auto", "diagram", "list")]
    for decoder in (*decoders, cd.SoftDecoder([*words, words[0]])):
        out = decoder.decode(llrs, levels=(-1, 1))
        assert out.exact
        np.testing.assert_allclose(out.llrs, posteriors(words, llrs), rtol=0, atol=1e-6)
    assert np.isfinite(cd.SoftDecoder(code, method="propagation").decode(llrs, levels=(-1, 1)).llrs).all()


def test_certain_bits_do_not_drown_the_others():
    code = cd.net_code(5, 3)
    words, llrs = cd.codewords(code)[:], np.random.default_rng(0).normal(0, 2, (3, 25))
    llrs[:, :3] = np.array([[1e12], [1e100], [1.7e308]]) * (2.0 * words[7, :3] - 1)
    agreeing = words[(words[:, :3] == words[7, :3]).all(axis=1), 3:]
    for method in "diagram", "list":
        out = cd.SoftDecoder(code, method=method).decode(llrs)
        np.testing.assert_allclose(out.llrs[:, 3:].clip(-1e9, 1e9), posteriors(agreeing, llrs[:, 3:]).clip(-1e9, 1e9))


def test_a_long_parity_check_follows_the_tanh_rule():
    llrs = np.random.default_rng(0).choice([-1, 1], 3000) * np.linspace(7, 12, 3000)
    signs = np.tanh(-llrs / 2)
    out = cd.SoftDecoder(cd.kwta_code(3000, "even")).decode(llrs)
    np.testing.assert_allclose(out.extrinsic, -2 * np.arctanh(signs.prod() / signs), atol=1e-9)


def test_a_word_does_not_depend_on_its_batch_or_on_the_threads():
    llrs = np.random.default_rng(1).normal(0, 3, (150, 25))
    for method in SUMMERS.engines:
        decoder = cd.SoftDecoder("net:5:3", method=method)
        whole = decoder.decode(llrs, workers=2).llrs
        np.testing.assert_allclose(whole[[0, 149]], [decoder.decode(llrs[row]).llrs for row in (0, 149)], atol=1e-9)
        assert decoder.decode(llrs[:0]).llrs.shape == (0, 25)


def test_propagation_is_right_on_a_tree_with_every_kind_of_constraint():
    rows = [([0, 1, 2], (1, 2)), ({2: 2, 3: -3, 4: 1}, {0, 1, -1, 3}), ([4, 5, 6, 7], cd.modulo(3)), ([0, 8, 9], "odd")]
    code, llrs = cd.ConstraintCode(11, rows), np.random.default_rng(0).normal(0, 2, (50, 11))
    out = cd.SoftDecoder(code, method="propagation").decode(llrs)
    assert not out.exact and "approximate" in repr(out)
    np.testing.assert_allclose(out.llrs, posteriors(np.array(brute_force(code)), llrs), atol=0.05)


def test_a_page_is_approximate_and_corrects_errors():
    code, random = cd.hypercube_code(32), np.random.default_rng(0)
    sent = np.array([np.roll(np.arange(32) < 16, shift) for shift in range(32)]).ravel()
    y, decoder = 2.0 * sent - 1 + random.normal(0, 0.38, (20, 1024)), cd.SoftDecoder(code)
    out = decoder.decode(y, sigma=0.38)
    assert (decoder.method, out.exact) == ("propagation", False)
    assert (out.words != sent).sum() < ((y > 0) != sent).sum() / 8
    assert (decoder.decode(1e5 * y).words != sent).sum() < ((y > 0) != sent).sum() / 4
    with pytest.raises(cd.TooLarge):
        cd.SoftDecoder(code, exact=True)


@pytest.mark.parametrize(("name", "sigma"), [("hypercube:6x6", 0.7), ("net:7:4", 1.0)])
def test_beliefs_on_short_cycles_are_not_too_sure(name, sigma):
    signs = 2.0 * np.asarray(cd.sample(name, 300, seed=0)) - 1
    y = signs + np.random.default_rng(0).normal(0, sigma, signs.shape)
    beliefs = cd.SoftDecoder(name, method="propagation").decode(y, sigma=sigma).llrs
    assert np.logaddexp(0, -signs * beliefs).mean() < 0.4 * np.logaddexp(0, -signs * 2 * y / sigma**2).mean()


def test_heavy_weights_are_rounded():
    weights = np.random.default_rng(0).integers(10**6, 10**7, 14)
    code = cd.ConstraintCode(14, [(dict(enumerate(weights.tolist())), (0, int(weights.sum()) // 3))])
    llrs = np.random.default_rng(1).normal(0, 1, (5, 14))
    rough, exact = (cd.SoftDecoder(code, method=method).decode(llrs).llrs for method in ("propagation", "auto"))
    np.testing.assert_allclose(rough, exact, atol=0.1)


def test_running_out_of_time_is_marked():
    assert not cd.SoftDecoder("net:7:4", seconds=0).exact
    with pytest.raises(cd.OutOfTime):
        cd.SoftDecoder("net:7:4", seconds=0, exact=True)


def test_readings_with_levels_and_noise():
    decoder, y = cd.SoftDecoder(cd.kwta_code(4, (0, 2))), np.array([950, 130, 600, 80], np.uint16)
    llrs = ((y - 100.0) ** 2 - (y - 1000.0) ** 2) / (2 * 200**2)
    np.testing.assert_allclose(decoder.decode(y, levels=(100, 1000), sigma=200).llrs, decoder.decode(llrs).llrs)
    for given, options, message in (
        (y, {}, "levels"),
        (y, {"sigma": 200}, "levels"),
        (y, {"levels": (100, 1000)}, "sigma"),
        (llrs, {"sigma": 0}, "sigma"),
        ([0, 1, 1, 0], {}, "hard bits"),
        ("0110", {}, "hard bits"),
        ([np.inf, 0, -1, 0], {}, "finite"),
    ):
        with pytest.raises(cd.InvalidInput, match=message):
            decoder.decode(given, **options)


def test_rivals_are_summed_and_drawn_by_their_weights():
    words, random = cd.codewords("hypercube:4x4")[:], np.random.default_rng(0)
    factors = random.uniform(0.2, 1, 16)
    weights = np.where(words != words[5], factors, 1).prod(axis=1) * (np.arange(90) != 5)
    trellis = Trellis.of_words(pack(words), 16)
    totals, drawn = rivals(trellis, words[[5] * 50], np.tile(factors, (50, 1)), random.random((50, 400, 16)))
    np.testing.assert_allclose(totals, weights.sum())
    counts, expected = (drawn.reshape(-1, 1, 16) == words).all(axis=2).sum(axis=0), 20_000 * weights / weights.sum()
    assert counts.sum() == 20_000 and (np.abs(counts - expected) <= 5 * np.sqrt(expected)).all()
