import dataclasses
import itertools
import json
import math
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest import mock

import numpy as np
import pytest

import codedesign as cd
from codedesign.simulation import experiment, monte_carlo, sources
from codedesign.simulation.intervals import binomial_rate
from codedesign.support.journal import Journal
from tests.oracles import brute_force

SQUARE = cd.hypercube_code(4)
SURE = {"confidence": 0.9999, "errors": None}


def holds(rate, value):
    return rate.low <= value <= rate.high


def test_the_2x2_code_follows_q_of_two_over_sigma():
    for point in cd.simulate(cd.hypercube_code(2), [0.8, 1.2, 2.0], words=200_000, **SURE):
        expected = math.erfc(2 / point.sigma / math.sqrt(2)) / 2
        if point.decoder == "hopfield":
            assert point.word.value == pytest.approx(expected, rel=0.1)
        else:
            assert all(holds(rate, expected) for rate in (point.word, point.bit, point.message_bit))


@pytest.mark.parametrize("k", [2, (1, 3)])
@pytest.mark.parametrize("channel", ["bsc", "z", "erasure"])
def test_discrete_channels_match_exact_likelihoods(channel, k):
    code, p = cd.ConstraintCode(7, [([0, 1, 2, 3], k), ([2, 3, 4, 5], 2), ([0, 1, 4, 5], k), ([6], 1)]), 0.2
    chance = {"bsc": [[1 - p, p], [p, 1 - p]], "z": [[1, 0], [p, 1 - p]], "erasure": [[1 - p, 0, p], [0, 1 - p, p]]}
    table, words = np.array(chance[channel]), brute_force(code)
    outputs = np.array(list(itertools.product(range(table.shape[1]), repeat=7)))
    right = table[words[:, None], outputs].prod(axis=2).max(axis=0).sum() / len(words)
    (point,) = cd.simulate(code, decoders="ml", words=100_000, **{channel: p}, **SURE)
    assert holds(point.word, 1 - right)


def test_message_bits_match_a_link_built_from_the_encoder():
    encoder, random = cd.Encoder(SQUARE), np.random.default_rng(0)
    messages = random.integers(0, 2, (200_000, encoder.bits))
    sent = encoder.encode(messages)
    decoded = cd.MLDecoder(SQUARE).decode(2.0 * sent - 1 + random.normal(size=sent.shape)).words
    recovered, valid = encoder.try_decode(decoded)
    expected = np.where(valid, (recovered != messages).mean(axis=1), 0.5).mean()
    (point,) = cd.simulate(SQUARE, 1.0, decoders="ml", words=30_000, **SURE)
    assert holds(point.message_bit, expected)
    assert point.message_bit.trials / 6 == pytest.approx(30_000 * 64 / 90, rel=0.02)


def test_classes_average_to_the_whole_code_even_with_ties():
    whole, small, large = cd.simulate(SQUARE, bsc=0.03, decoders="ml", by_class=True, words=300_000, **SURE)
    assert (whole.word_class, small.word_class, large.word_class) == (None, 0, 1)
    assert small.word.low > large.word.high  # 16 nearest neighbours against 12
    assert holds(whole.word, (18 * small.word.value + 72 * large.word.value) / 90)


def test_ebn0_uses_the_rate():
    (point,) = cd.simulate(SQUARE, ebn0=3, decoders="ml")
    assert 1 / (2 * point.sigma**2 * math.log2(90) / 16) == pytest.approx(10**0.3)
    (same,) = cd.simulate(SQUARE, point.sigma, decoders="ml")
    assert same.word == point.word and same.ebn0 == pytest.approx(3)


def test_decoders_share_the_noise_and_non_codewords_are_errors():
    hasty = cd.HopfieldDecoder(SQUARE, steps=1)
    result = cd.simulate(SQUARE, 0.9, decoders=["ml", cd.MLDecoder(cd.codewords(SQUARE)), hasty, "best-guess"])
    by_search, by_list, cut_short, guess = result
    assert dataclasses.replace(by_list, decoder="ml") == by_search
    assert cut_short.word.errors >= cut_short.non_codewords > by_search.word.errors >= guess.word.errors
    assert list(result.decoders) == ["ml", "ml 2", "hopfield", "best-guess"]


def test_a_level_stops_at_errors_or_words():
    quiet, loud = cd.simulate(SQUARE, [0, 1], decoders="ml", errors=50, words=12_345)
    assert (quiet.word.trials, quiet.word.errors, quiet.word.low) == (12_345, 0, 0)
    assert loud.word.errors >= 50 and loud.word.trials < 2000


def test_one_seed_gives_one_result():
    def points(sigma=(0.6, 0.8), **more):
        return cd.simulate(SQUARE, sigma, errors=200, **{"seed": np.int64(5), **more}).points

    assert points(workers=1) == points(workers=3) == points(0.6) + points(0.8) != points(seed=6)


def test_a_cluster_gives_the_same_result(scheduler):
    options = {"sigma": [0.7, 1], "by_class": True, "words": 2000}
    with cd.cluster(scheduler) as executor:
        assert cd.simulate(SQUARE, executor=executor, **options).points == cd.simulate(SQUARE, **options).points


def test_a_cluster_is_not_sent_far_more_than_the_target_needs():
    with ThreadPoolExecutor(2) as executor, mock.patch.object(executor, "submit", wraps=executor.submit) as submit:
        (point,) = cd.simulate(SQUARE, 0.5, decoders="ml", words=10**9, executor=executor)
    assert sum(call.args[1].words for call in submit.call_args_list) < 2 * point.word.trials


def test_every_word_is_fresh_and_counts_once():
    seen = []
    (point,) = cd.simulate(cd.hypercube_code(10), 0, decoders=lambda y: seen.append(y > 0) or y > 0, words=20_000)
    assert len(np.unique(np.packbits(np.vstack(seen), axis=1), axis=0)) == 20_000
    assert point.word == binomial_rate(0, 20_000)


def test_a_killed_run_resumes_without_repeating_a_batch(monkeypatch):
    options = {"sigma": [0.6, 0.9], "decoders": "ml", "errors": 300, "workers": 1}
    whole = cd.simulate(SQUARE, journal="run.jsonl", **options)
    lines = Path("run.jsonl").read_bytes().splitlines(keepends=True)
    Path("run.jsonl").write_bytes(b"".join(lines[:-2]) + lines[-2][:30])
    ran, run = [], experiment.Experiment.run
    monkeypatch.setattr(experiment.Experiment, "run", lambda self, batch: ran.append(batch) or run(self, batch))
    assert cd.simulate(SQUARE, journal="run.jsonl", **options).points == whole.points
    assert len(ran) == 2
    assert cd.simulate(SQUARE, journal="run.jsonl", **options).points == whole.points
    assert len(ran) == 2


def test_a_finished_batch_is_journalled_while_an_earlier_one_still_runs(monkeypatch):
    run, record, recorded = experiment.Experiment.run, Journal.record, threading.Event()

    def dawdle(self, batch):
        assert batch.number or recorded.wait(30)
        return run(self, batch)

    monkeypatch.setattr(experiment.Experiment, "run", dawdle)
    monkeypatch.setattr(Journal, "record", lambda *arguments: record(*arguments) or recorded.set())
    cd.simulate(SQUARE, 0.8, decoders="ml", errors=None, words=1500, workers=2, journal="run.jsonl")
    assert json.loads(Path("run.jsonl").read_text().splitlines()[1])["key"] == "0.8/None/1/988"


def test_a_journal_serves_longer_shorter_and_wider_runs():
    for options in {"words": 1000}, {"words": 5000}, {"words": 700}, {"sigma": [0.5, 0.7], "errors": 20}:
        options = {"sigma": 0.7, "errors": None, "decoders": "ml", **options}
        assert cd.simulate(SQUARE, journal="run.jsonl", **options).points == cd.simulate(SQUARE, **options).points


@pytest.mark.parametrize(
    "change",
    [
        {"code": cd.hypercube_code(4, k=1)},
        {"seed": 1},
        {"sigma": None, "bsc": 0.1},
        {"decoders": cd.LagrangeDecoder(SQUARE, restarts=1)},
    ],
)
def test_a_journal_of_another_run_is_refused_and_kept(change):
    options = {"code": SQUARE, "sigma": 0.1, "decoders": "lagrange", "words": 100, "journal": "run.jsonl"}
    cd.simulate(**options)
    before = Path("run.jsonl").read_bytes()
    with pytest.raises(cd.InvalidInput, match="another"):
        cd.simulate(**{**options, **change})
    assert Path("run.jsonl").read_bytes() == before


def test_memory_does_not_grow_with_the_words():
    peaks = []
    for words in 100_000, 100_000, 1_000_000:
        tracemalloc.start()
        cd.simulate(SQUARE, 0.6, decoders="ml", errors=None, words=words, workers=1)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 1.2 * peaks[1]


def test_a_codebook_is_simulated_by_maximum_likelihood():
    (point,) = cd.simulate(cd.Codebook.from_words(["000", "111", "111"]), bsc=0.1, words=50_000, **SURE)
    assert holds(point.word, 3 * 0.1**2 * 0.9 + 0.1**3)


def test_a_code_of_one_word_has_no_errors_and_no_ebn0():
    code = cd.kwta_code(3, 3)
    (point,) = cd.simulate(code, 2.0, decoders="ml", words=500)
    assert (point.word.errors, point.message_bit, point.ebn0) == (0, None, None)
    with pytest.raises(cd.InvalidInput, match="one word"):
        cd.simulate(code, ebn0=1)


@pytest.mark.slow
def test_weighted_sampling_is_labelled_and_agrees_with_exact():
    options = {"ebn0": 2, "decoders": "ml", "words": 20_000, **SURE}
    rough, exact = (cd.simulate(cd.net_code(8, classes=3), exact=exact, **options) for exact in (False, True))
    assert (rough.method, exact.method) == ("particles", "ranking") and "estimated rate" in repr(rough)
    assert rough.points[0].message_bit is None and not exact.notes
    assert rough.points[0].word.value == pytest.approx(exact.points[0].word.value, rel=0.1)


def test_a_code_that_defeats_the_samplers_is_refused(monkeypatch):
    code = cd.ConstraintCode(36, [*cd.hypercube_code(6).constraints, ([0, 7], 1)])
    monkeypatch.setattr(sources, "sampler_of", mock.Mock(side_effect=cd.TooLarge("why")))
    with pytest.raises(cd.TooLarge, match=r"no method can draw .*\(why\).* Codebook"):
        cd.simulate(code, 0.8)


def test_costly_words_are_fewer_by_default(monkeypatch):
    monkeypatch.setattr(monte_carlo, "_SAMPLING_NANOSECONDS_A_LEVEL", 1)
    default, asked = (cd.simulate(SQUARE, 0, decoders="ml", method="rows", words=words) for words in (None, 3000))
    assert default.points[0].word.trials == 1000 and "ends at 1,000" in default.notes[-1]
    assert asked.points[0].word.trials == 3000 and "ends at" not in repr(asked)


def test_a_search_limit_is_noted():
    code = cd.net_code(7, classes=4)
    result = cd.simulate(code, 2.0, decoders=cd.MLDecoder(code, limit=5))
    assert result.points[0].unproved and "search limit" in result.notes[0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"sigma": -0.1}, "sigma must be from 0"),
        ({"sigma": [0.5, math.nan]}, "finite"),
        ({"sigma": []}, "at least one"),
        ({"sigma": 1, "bsc": 0.1}, "exactly one"),
        ({"bsc": 0.6}, "0 to 0.5"),
        ({"words": 0}, "words"),
        ({"decoders": "viterbi"}, "hopfield, lagrange"),
        ({"method": "pool"}, "auto, ranking, rows"),
        ({"method": "rows", "exact": True}, "not exact"),
        ({"decoders": []}, "at least one decoder"),
        ({"decoders": cd.MLDecoder(["0011"])}, "another code"),
        ({"code": cd.kwta_code(3, 4)}, "no words"),
        ({"code": 7}, "expected a code"),
    ],
)
def test_bad_input(options, message):
    with pytest.raises(cd.InvalidInput, match=message):
        cd.simulate(**{"code": SQUARE, **options})


def test_the_tuner_avoids_the_cliff_of_the_minimum_change_stop():
    tuning = cd.tune_gaingain(SQUARE, 0.6, candidates=[1.005, 1.06], words=3000, stop="minimum-change")
    assert tuning.gaingain == tuning.decoder.settings["gaingain"] == 1.06
