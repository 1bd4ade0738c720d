import math
from collections import Counter

import numpy as np
import pytest

import codedesign as cd
from codedesign.analysis import estimate
from codedesign_solvers.core import UNLIMITED
from codedesign_solvers.estimation import ParticleFilter, most_solutions, tuning
from codedesign_solvers.structure import split
from tests import reference
from tests.oracles import brute_force, irregular_code, shuffled, wide_code


@pytest.fixture
def no_counting(monkeypatch):
    def refuse(*_):
        raise cd.TooLarge("it is left to the particles")

    monkeypatch.setattr(estimate, "_cheap_count", refuse)


def two_sided(left, right):
    """Return a code whose words lie in two clusters: ones on the left, or ones on the right."""
    return cd.ConstraintCode(left + right, [([a, left + b], (0, 1)) for a in range(left) for b in range(right)])


def misses(code, size, trials, precision):
    results = [cd.estimate_count(code, None, precision=precision, seed=seed) for seed in range(trials)]
    assert all(result.upper <= (1 + precision) * result.value + 1 for result in results)
    return sum(not result.lower <= size <= result.upper for result in results)


@pytest.mark.parametrize(
    ("code", "size"),
    [
        (cd.net_code(9, classes=4), 217_165_536),
        (shuffled(cd.hypercube_code(10)), 6_736_218_287_430_460_752),
        (cd.hypercube_code(5, dims=3, k=1), 161_280),
        (two_sided(16, 17), 2**16 + 2**17 - 1),
    ],
    ids=repr,
)
def test_coverage(code, size, no_counting):
    assert misses(code, size, 20, 0.3) <= 2


@pytest.mark.slow
@pytest.mark.parametrize("row", reference.rows_with("size", lambda row: row["size"] and row.get("order", 0) >= 7))
def test_coverage_on_reference_nets(row, no_counting):
    assert misses(reference.build(row), row["size"], 40, 0.15) <= 5


@pytest.mark.parametrize(("order", "k"), [(9, 2), (11, 3)])
def test_beliefs_that_settle_on_one_word_do_not_hide_the_others(order, k):
    """With all classes but one, a word is a union of k lines of the last."""
    result = cd.estimate_count(cd.net_code(order, classes=order, k=k), None, precision=0.2, confidence=0.999, seed=1)
    assert result.lower <= math.comb(order, k) <= result.upper


@pytest.mark.parametrize(
    ("side", "k", "log_size"),
    [(32, 16, 847.06), (64, 32, 3675.2), (128, 64, 15410.5), (64, (0, 32), 4016.2), (96, (0, 24), 7039.5)],
)
def test_pages_are_estimated_tightly(side, k, log_size):
    estimate = cd.estimate_count(cd.hypercube_code(side, k=k), seconds=None, seed=1)
    assert math.log2(estimate.value) == pytest.approx(log_size, abs=0.1)
    assert math.log2(estimate.upper) - math.log2(estimate.lower) < 0.06


@pytest.mark.parametrize("per_axis", [[(0, 2), (1, 5)], [(3, 5), 4], [(6, 9), (0, 6)]], ids=str)
def test_rows_estimate_ranges_without_bias(per_axis, no_counting):
    code = cd.array_code((8, 9), per_axis=per_axis)
    result = cd.estimate_count(code, None, precision=0.005, confidence=0.999, seed=1)
    assert result.lower <= cd.count(code) <= result.upper < 1.02 * result.lower


def test_a_long_sparse_array(no_counting):
    result = cd.estimate_count(cd.hypercube_code(50, k=(0, 1)), None, precision=0.3, confidence=0.999, seed=1)
    assert result.lower < sum(math.comb(50, ones) * math.perm(50, ones) for ones in range(51)) < result.upper


@pytest.mark.parametrize("build", [irregular_code, wide_code])
def test_small_codes_are_counted_exactly(build):
    for code in map(build, range(50)):
        result = cd.estimate_count(code)
        assert result.exact and result.value == result.lower == len(brute_force(code))


def test_exact_sizes_are_printed_as_such():
    assert str(cd.estimate_count("hypercube:6x6")) == "exactly 297,200"
    assert str(cd.estimate_count(cd.kwta_code(20_000))) == "2.246e6018, counted exactly"


@pytest.mark.parametrize("build", [irregular_code, wide_code])
def test_particles_on_awkward_codes(build, no_counting):
    for seed in range(100):
        result, size = cd.estimate_count(code := build(seed), None, seed=seed), len(brute_force(code))
        assert result.value == pytest.approx(size, rel=0 if result.exact else 0.05)


def test_a_run_that_drops_nothing_counts_any_constraints_exactly():
    for code in map(wide_code, range(300)):
        for _, component in parts.components if (parts := split(code.system)) else []:
            run = ParticleFilter(component, UNLIMITED).run(4096, np.random.default_rng(0), UNLIMITED)
            words = brute_force(cd.ConstraintCode(component.length, component.rows)).tolist()
            assert run.exhaustive and round(math.exp(run.log_count)) == len(words)
            assert run.word.tolist() in words if words else run.word is None


def by_sums(weights, allowed):
    """Count the words of one constraint from the coefficients of a product."""
    ways = Counter({0: 1})
    for weight in weights:
        ways += Counter({total + weight: count for total, count in ways.items()})
    return sum(count for total, count in ways.items() if allowed(total))


def wide_codes_of_known_size():
    signed, heavy = [(-1) ** p * (1 + p % 5) for p in range(40)], [2**50 * (1 + p % 7) + p % 3 for p in range(40)]
    for weights, k, allowed in [
        (range(1, 41), cd.modulo(41), lambda total: total % 41 == 0),
        ([1 + p % 9 for p in range(60)], 40, lambda total: total == 40),
        (signed, {-30, 25}, lambda total: total in (-30, 25)),
        (heavy, (None, 2**55), lambda total: total <= 2**55),
    ]:
        yield cd.ConstraintCode(len(weights), [(dict(enumerate(weights)), k)]), by_sums(weights, allowed)
    # Golay's code is its own dual, and has 2,576 dodecads.
    shifts = [np.append(np.roll([1, 0, 1, 0, 1, 1, 1, 0, 0, 0, 1, 1] + [0] * 11, shift), 1) for shift in range(12)]
    checks = [(np.flatnonzero(row), "even") for row in np.cumsum(shifts, axis=0) % 2]
    yield cd.ConstraintCode(24, [*checks, (range(24), 12)]), 2576
    # Symmetric permutation matrices are involutions.
    ties = [([12 * row + column, 12 * column + row], {0, 2}) for row in range(12) for column in range(row)]
    yield cd.ConstraintCode(144, [*cd.hypercube_code(12, k=1).constraints, *ties]), 140_152


@pytest.mark.parametrize(("code", "size"), list(wide_codes_of_known_size()), ids=repr)
def test_coverage_with_weights_residues_parities_and_ties(code, size, no_counting):
    assert misses(code, size, 20, 0.3) <= 2


def test_the_widest_counter_fits_its_16_bits():
    weights = [1 + 1000 * point % 8191 for point in range(16)]
    for modulus in tuning.MOST_STATES, tuning.MOST_STATES + 1:  # the second is rounded, and checked at the end
        code = cd.ConstraintCode(16, [(dict(enumerate(weights)), cd.modulo(modulus, sum(weights[::2])))])
        run = ParticleFilter(code.system, UNLIMITED).run(2**16, np.random.default_rng(0), UNLIMITED)
        assert run.exhaustive and round(math.exp(run.log_count)) == len(brute_force(code)) > 0


@pytest.mark.parametrize("build", [irregular_code, wide_code])
def test_the_proved_ceiling_holds(build):
    for code in map(build, range(300)):
        for _, component in parts.components if (parts := split(code.system)) else []:
            size = len(brute_force(cd.ConstraintCode(component.length, component.rows)))
            assert size <= most_solutions(component) <= 2**component.length


def test_components_multiply_past_the_range_of_floats(no_counting):
    square = cd.hypercube_code(6).constraints
    code = cd.ConstraintCode(2072, [([p + shift for p in c.points], 3) for shift in (0, 36) for c in square])
    result = cd.estimate_count(code, None, precision=0.1, confidence=0.999, seed=1)
    assert result.lower < 297_200**2 << 2000 < result.upper and not result.exact
    assert "e613" in repr(result) and "99.9% confidence" in repr(result)


def test_no_time_gives_bounds_and_never_zero():
    result = cd.estimate_count(cd.net_code(9, classes=4), seconds=0)
    assert result.value is None and result.lower == 0 and result.upper > 217_165_536 and not result.exact
    assert str(result).startswith("unknown, from 0 to")


def test_many_clusters_give_only_bounds(monkeypatch, no_counting):
    monkeypatch.setattr(tuning, "MOST_PARTICLES", 64)
    block = two_sided(9, 9).constraints
    blocks = [([point + 18 * copy for point in c.points], (0, 1)) for copy in range(4) for c in block]
    result = cd.estimate_count(cd.ConstraintCode(72, [*blocks, (range(72), (1, 72))]), None, seed=1)
    assert result.value is None and result.lower <= 1023**4 - 1 <= result.upper


@pytest.mark.parametrize("arguments", [{"precision": 0}, {"confidence": 1}, {"seconds": -1}, {"seed": math.pi}])
def test_bad_arguments(arguments):
    with pytest.raises(cd.InvalidInput, match=next(iter(arguments))):
        cd.estimate_count(cd.kwta_code(4), **arguments)
