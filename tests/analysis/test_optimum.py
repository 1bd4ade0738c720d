"""`maximize` and `minimize` against brute force, published values and CP-SAT."""

import numpy as np
import pytest

import codedesign as cd
from codedesign_solvers.optimum import OPTIMISERS
from tests.oracles import brute_force, irregular_code, wide_code


def objectives(length, seed):
    random = np.random.default_rng(seed)
    yield np.ones(length, int)
    yield random.integers(-3, 4, length)
    yield random.integers(0, 2, length) * 2**47 + random.integers(0, 3, length)
    yield random.normal(size=length)


@pytest.fixture(scope="module")
def cases():
    codes = [build(seed) for seed in range(60) for build in (wide_code, irregular_code)]
    return [(code, brute_force(code)) for code in codes]


@pytest.mark.parametrize("method", ["auto", *OPTIMISERS.engines])
def test_every_engine_equals_brute_force(method, cases):
    answered = 0
    for seed, (code, words) in enumerate(cases):
        for index, objective in enumerate(objectives(code.length, seed)):
            solve, pick = [(cd.maximize, max), (cd.minimize, min)][(seed // 2 + index) % 2]
            try:
                best = solve(code, objective, seconds=0.01 if method == "local" else None, method=method)
            except cd.InvalidInput as error:
                assert "does not apply" in str(error) or "takes only" in str(error)
                continue
            truth = pick(words @ objective, default=None)
            answered += method in best.method or method in ("auto", "local")
            if method == "local" and not best.exact:
                assert truth is None or pick(truth, best.bound) == best.bound
                continue
            assert best.exact and best.empty == (truth is None) and best.value == best.bound
            assert best.value == (pytest.approx(truth, abs=1e-9) if index == 3 and len(words) else truth), (
                code.constraints
            )
    assert answered >= 5
