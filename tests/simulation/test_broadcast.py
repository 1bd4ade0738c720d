import itertools
import math
import pickle
import tracemalloc

import numpy as np
import pytest
from scipy.stats import binom

import codedesign as cd
from codedesign.simulation.broadcast.designed_groups import _invertible_matrices
from codedesign.simulation.broadcast.linear_groups import LinearGroups
from codedesign.simulation.broadcast.scores import VOTE_WEIGHT, helper_weight
from codedesign.simulation.intervals import binomial_rate


def interval(rate):
    return binomial_rate(rate.errors, rate.trials, 0.999)


def every_link(protocol, epsilon, trials, seed):
    """Run the protocol literally: a coin for each listener of each transmission, and every candidate tried."""
    rng, senders, repeats = np.random.default_rng(seed), protocol.senders, protocol.repeats
    held = rng.integers(2, size=(trials, senders))
    ones_heard = (held[:, None, :, None] ^ (rng.random((trials, senders + 1, senders, repeats)) < epsilon)).sum(axis=3)
    estimates = (ones_heard + rng.random(ones_heard.shape) - 0.5 > repeats / 2).astype(int)
    estimates[:, np.arange(senders), np.arange(senders)] = held
    failed = np.zeros(trials, bool)
    for index in range(protocol.groups):
        members, helpers = np.arange(senders)[index * protocol.group :][: protocol.group], protocol.helpers_of(index)
        believed, noise = estimates[:, helpers][:, :, members], rng.random((trials, len(helpers))) < epsilon
        candidates = np.array(list(itertools.product([0, 1], repeat=len(members))))
        if protocol.code:
            labelled = rng.random((trials, len(candidates))).argsort(axis=1)
            words = np.asarray(protocol.code.code)[labelled][:, :, np.arange(len(helpers)) % protocol.code.length]
            own = believed @ (1 << np.arange(len(members))[::-1])
            heard = np.take_along_axis(words, own[:, None], axis=1)[:, 0] ^ noise
            broken = (words != heard[:, None]).sum(axis=2)
        else:
            checks = rng.integers(2, size=believed.shape)
            heard = (believed * checks).sum(axis=2) % 2 ^ noise
            broken = (checks @ candidates.T % 2 != heard[:, :, None]).sum(axis=1)
        overruled = (repeats - 2 * ones_heard[:, senders, members]) @ candidates.T
        costs = VOTE_WEIGHT * overruled + helper_weight(len(members), repeats, epsilon) * broken
        chosen = candidates[(costs + rng.random(costs.shape) / 2).argmin(axis=1)]
        failed |= (chosen != held[:, members]).any(axis=1)
    return binomial_rate(failed.sum(), trials, 0.999)


def small_code():
    return cd.Codebook.from_words(["00000", "01011", "10101", "11110"])


@pytest.mark.parametrize(
    "settings, epsilon",
    [
        ((10, 1, 4, 9), 0.08),
        ((7, 3, 3, 7), 0.2),
        ((8, 2, 4, 8), 0.1),
        ((6, 1, 1, 6), 0.1),
        ((10, 3, 2, 10, True), 0.2),
        ((6, 1, 2, 5, True), 0.1),
    ],
)
def test_simulation_equals_noise_drawn_on_every_link_and_meets_the_bound(settings, epsilon):
    protocol = cd.TwoPhase(*settings[:4], code=small_code() if settings[4:] else None)
    literal = every_link(protocol, epsilon, 20_000, seed=1)
    fast = cd.simulate_broadcast(protocol, epsilon, trials=60_000, seed=2)
    assert literal.errors > 500
    assert literal.low < fast.high and fast.low < literal.high
    assert literal.low < protocol.error_bound(epsilon) < 1


def test_the_receiver_finds_the_cheapest_candidate():
    rng, groups, bits, helpers = np.random.default_rng(1), 300, 9, 70
    votes = 3 - 2 * rng.binomial(3, 0.3, (groups, bits))
    checks = rng.integers(2**bits, size=(groups, helpers), dtype=np.uint64)
    parities = np.bitwise_count(checks & np.uint64(2**bits - 1)) % 2 ^ (rng.random(checks.shape) < 0.4)
    candidates = np.arange(2**bits, dtype=np.uint64)
    broken = (np.bitwise_count(checks[:, :, None] & candidates) % 2 != parities[:, :, None]).sum(axis=1)
    costs = helper_weight(bits, 3, 0.3) * broken - VOTE_WEIGHT * votes @ (np.arange(2**bits) >> np.c_[:bits] & 1)
    decisions = LinearGroups(bits, 3, helpers, 0.3).decode(votes, checks, parities)
    assert np.array_equal(costs[np.arange(groups), decisions], costs.min(axis=1))


@pytest.mark.parametrize("senders, epsilon, repeats", [(100, 0.1, 7), (1000, 0.2, 20), (1, 0.3, 2), (70_000, 0.01, 5)])
def test_repetition_error_matches_simulation(senders, epsilon, repeats):
    trials = min(20_000, 4_000_000 // senders)
    rate = interval(cd.simulate_broadcast(cd.Repetition(senders, repeats), epsilon, trials=trials, seed=1))
    assert 0 < rate.low < cd.repetition_error(senders, epsilon, repeats) < rate.high < 1


def test_repetition_error_far_in_the_tail():
    assert cd.repetition_error(2**20, 0.1, 201) == pytest.approx(2**20 * binom.sf(100, 201, 0.1), rel=1e-9, abs=0)


@pytest.mark.parametrize(
    "senders, epsilon, plain, small_groups, best",
    [
        (2**10, 0.1, 19, 8, 7.25),
        (2**20, 0.1, 31, 10.75, 8.49),
        (2**10, 0.01, 7, 3.32, 3.12),
        (2**20, 0.01, 11, 4.44, 3.4),
    ],
)
def test_planned_costs(senders, epsilon, plain, small_groups, best):
    assert cd.plan_repetition(senders, epsilon, 0.01).transmissions == plain
    assert cd.plan_broadcast(senders, epsilon, 0.01, max_group=16).transmissions <= small_groups
    plan = cd.plan_broadcast(senders, epsilon, 0.01)
    assert plan.transmissions <= best
    assert plan.error_bound == plan.protocol.error_bound(epsilon) <= 0.01


@pytest.mark.slow
@pytest.mark.parametrize(
    "senders, epsilon, target, trials",
    [
        (1024, 0.1, 0.01, 3000),
        (101, 0.25, 0.1, 3000),
        (6, 0.1, 0.01, 50_000),
        (999, 0.002, 0.05, 1500),
        pytest.param(1024, 0.1, 0.01, 50_000, marks=pytest.mark.slow),
        pytest.param(2**20, 0.1, 0.2, 200, marks=pytest.mark.slow),
    ],
)
def test_a_plan_meets_its_target_without_much_slack(senders, epsilon, target, trials):
    plan = cd.plan_broadcast(senders, epsilon, target)
    assert target / 10 < cd.simulate_broadcast(plan.protocol, epsilon, trials=trials, seed=1).value <= target


@pytest.mark.parametrize("make, senders", [(lambda: cd.net_code(5, 3), 250), (lambda: cd.hypercube_code(4), 203)])
def test_a_plan_with_a_designed_code_meets_its_target(make, senders):
    plan = pickle.loads(pickle.dumps(cd.plan_broadcast(senders, 0.1, 0.1, code=make())))
    assert senders % plan.protocol.group
    assert 0 < cd.simulate_broadcast(plan.protocol, 0.1, trials=500, seed=1).value < plan.error_bound <= 0.1


def test_a_designed_code_beats_repetition_by_using_the_first_phase():
    assert cd.plan_broadcast(1024, 0.1, 0.01, code=cd.net_code(7, 4)).transmissions < 12


@pytest.mark.parametrize(
    "make, settings, epsilon",
    [
        (lambda: cd.kwta_code(5, (0, 5)), (5, 3, 5, 5), 0.05),
        (lambda: cd.hypercube_code(4), (16, 2, 4, 16), 0.08),
        (cd.hamming_code, (15, 3, 11, 15), 0.06),
        (lambda: cd.GroupCode(cd.kwta_code(80), distance=2), (80, 1, 64, 80), 0.0003),
    ],
)
def test_the_bound_for_a_designed_code_holds(make, settings, epsilon):
    protocol = cd.TwoPhase(*settings, make())
    rate = interval(cd.simulate_broadcast(protocol, epsilon, trials=40_000 // settings[0], seed=1))
    assert 0 < rate.low < protocol.error_bound(epsilon) < 1


@pytest.mark.parametrize("width", [1, 3, 64])
def test_scrambling_matrices_are_inverted_and_uniform(width):
    matrices, inverses = _invertible_matrices(np.random.default_rng(1), 3000 if width == 3 else 5, width)
    left, right = (each[:, :, None] >> np.arange(width, dtype=np.uint64) & 1 for each in (matrices, inverses))
    assert (left @ right % 2 == np.eye(width)).all()
    assert width != 3 or len(np.unique(matrices, axis=0)) == 168


def test_a_code_too_large_to_list_gets_a_true_bound(monkeypatch):
    exact = cd.GroupCode(cd.hypercube_code(4))
    monkeypatch.setattr("codedesign.simulation.broadcast.group_code._MAX_LISTED_WORDS", 10)
    rough = cd.GroupCode(cd.hypercube_code(4))
    assert min(rough.distances) == min(exact.distances) == 4
    assert all(rough.distances[distance] >= mean for distance, mean in exact.distances.items())


def test_repetition_is_planned_where_nothing_beats_it():
    assert cd.plan_broadcast(1000, 0, 0.01).protocol == cd.Repetition(1000, 1)
    assert cd.plan_broadcast(1, 0.01, 0.1).protocol == cd.Repetition(1, 1)
    assert cd.simulate_broadcast(cd.TwoPhase(100, 1, 64, 3), 0, trials=10).errors == 0


def test_results_do_not_depend_on_threads_and_memory_not_on_senders():
    protocol = cd.TwoPhase(np.int64(1001), 3, 8, 24)
    assert len({cd.simulate_broadcast(protocol, 0.1, trials=300, seed=1, workers=count) for count in (1, 3)}) == 1
    tracemalloc.start()
    rate = cd.simulate_broadcast(cd.TwoPhase(2**20, 7, 64, 95), 0.1, trials=1, seed=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert rate.errors == 0 and peak < 8 * 2**20


@pytest.mark.parametrize("epsilon", [0.01, 0.1, 0.3])
def test_exponents_match_gallagers_optimisations(epsilon):
    small, large, overlap = np.linspace(0, 1, 2001), np.geomspace(1, 1e4, 4001), math.sqrt(4 * epsilon * (1 - epsilon))
    random = small - (1 + small) * np.log2(epsilon ** (1 / (1 + small)) + (1 - epsilon) ** (1 / (1 + small)))
    expurgated = -large * np.log2((1 + overlap ** (1 / large)) / 2)
    for rate in np.geomspace(1e-3, 1, 40):
        assert cd.random_coding_exponent(rate, epsilon) == pytest.approx((random - small * rate).max(), abs=1e-6)
        best = max(0, (expurgated - large * rate).max())
        assert cd.expurgated_exponent(rate, epsilon) == pytest.approx(best, abs=1e-6)


def test_random_codes_err_less_than_their_exponent_promises():
    rng, trials, length, words = np.random.default_rng(1), 20_000, 20, 16
    noise = (rng.random((trials, length)) < 0.1) @ (1 << np.arange(length))
    nearest_rival = np.bitwise_count(rng.integers(2**length, size=(trials, words - 1)) ^ noise[:, None]).min(axis=1)
    promised = 2 ** (-length * cd.random_coding_exponent(4 / length, 0.1))
    assert promised / 10 < np.mean(nearest_rival <= np.bitwise_count(noise)) < promised


@pytest.mark.parametrize(
    "call, complaint",
    [
        (lambda: cd.plan_broadcast(1024, 0.5, 0.01), "below 1/2"),
        (lambda: cd.simulate_broadcast(cd.Repetition(4, 3), 0.7), "below 1/2"),
        (lambda: cd.random_coding_exponent(0.5, -0.1), "at least 0"),
        (lambda: cd.plan_broadcast(1024, 0.1, 0), "target"),
        (lambda: cd.plan_broadcast(1024, 0.4999, 0.01), "cannot be met"),
        (lambda: cd.plan_broadcast(0, 0.1, 0.01), "senders"),
        (lambda: cd.plan_broadcast(1, 0.1, 0.01, code=small_code()), "cannot be shown to meet"),
        (lambda: cd.plan_broadcast(20, 0.1, 1e-90, code=small_code()), "cannot be shown to meet"),
        (lambda: cd.plan_broadcast(64, 0.1, 0.01, code=cd.kwta_code(4, k=0)), "at least 2 words"),
        (lambda: cd.plan_broadcast(64, 0.1, 0.01, code=cd.net_code(4, 5)), "words"),
        (lambda: cd.plan_broadcast(64, 0.1, 0.01, code=5), "expected a code"),
        (lambda: cd.GroupCode(cd.Codebook.from_words(["01", "01", "10"])), "repeat|twice|same"),
        (lambda: cd.GroupCode(small_code(), distances={0: 1}), "other codewords"),
        (lambda: cd.GroupCode(small_code(), distances=[1, 0, 0, 2, 1]), "must map"),
        (lambda: cd.simulate_broadcast(cd.TwoPhase(80, 2, 64, 80, cd.kwta_code(80)), 0.4), "too many candidates"),
        (lambda: cd.TwoPhase(10, 3, 4, 11), "at most 10"),
        (lambda: cd.TwoPhase(100, 3, 65, 80), "group"),
        (lambda: cd.TwoPhase(100, 3, 2, 12, small_code()), "multiple"),
        (lambda: cd.simulate_broadcast(cd.Repetition(2**40, 3), 0.1), "at most"),
        (lambda: cd.simulate_broadcast(1024, 0.1), "protocol"),
    ],
)
def test_bad_input(call, complaint):
    with pytest.raises(cd.InvalidInput, match=complaint):
        call()
