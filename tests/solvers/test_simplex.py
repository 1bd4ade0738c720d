import numpy as np
import pytest
from scipy.optimize import linprog

from codedesign_solvers.backends import simplex
from codedesign_solvers.core import CodeDesignError


@pytest.mark.parametrize("seed", range(30))
def test_degenerate_programs_match_floating_point(seed):
    random = np.random.default_rng(seed)
    rows, gains = np.vstack([random.integers(-2, 3, (6, 5)), np.ones(5, int)]), random.integers(-1, 4, 5)
    expected = -linprog(-gains, rows, np.ones(7)).fun
    assert float(simplex.proved_maximum(gains.tolist(), rows.tolist())) == pytest.approx(expected)


def test_a_wrong_dual_solution_gives_no_bound(monkeypatch):
    monkeypatch.setattr(simplex, "_dual_solution", lambda *program: ([1, 1], 5))
    with pytest.raises(CodeDesignError, match="failed its check"):
        simplex.proved_maximum([1, 1], [[2, 1], [1, 3]])
