import numpy as np
import pytest

import codedesign as cd
from codedesign_solvers.backends import Solver
from codedesign_solvers.proofs import checker, proof_fault

SQUARE = [[1, 2], [1, -2], [-1, 2], [-1, -2]]


@pytest.mark.parametrize(
    ("proof", "fault"),
    [
        (b"1 0\n0\n", None),
        (b"1 1 0\n1 0\nd 1 2 0\n0\n", None),
        (b"0\n", "step 1 "),
        (b"d 2 1 0\n1 0\n0\n", "step 2 "),
        (b"1 0\n", "empty clause"),
        (b"", "empty clause"),
        (b" \n", "empty clause"),
        (b"4294967297 0\n0\n", "variable"),
        (b"-9223372036854775808 0\n0\n", "variable"),
        (b"3 0\n0\n", "variable"),
        (b"99999999999999999999999 0\n0\n", "variable"),
        (b"one 0\n0\n", "proof"),
    ],
)
def test_small_proofs(proof, fault):
    found = proof_fault(2, SQUARE, proof)
    assert found is None if fault is None else fault in found


def test_agrees_with_an_outside_checker_on_damaged_proofs():
    dratify = pytest.importorskip("dratify")
    random, verdicts = np.random.default_rng(0), []
    for _ in range(12):
        clauses = [((random.permutation(40)[:3] + 1) * random.choice([-1, 1], 3)).tolist() for _ in range(200)]
        with Solver(with_proof=True) as solver:
            for clause in clauses:
                solver.add(clause)
            if solver.solve():
                continue
            lines = solver.proof().decode().splitlines()
        formula = dratify.parse_dimacs("p cnf 40 200\n" + "".join(f"{a} {b} {c} 0\n" for a, b, c in clauses))
        assert proof_fault(40, clauses, "\n".join(lines).encode()) is None
        assert proof_fault(40, clauses[:100], "\n".join(lines).encode())  # so few clauses can be satisfied
        for dropped in random.integers(len(lines) - 1, size=8):
            text = "\n".join(lines[:dropped] + lines[dropped + 1 :])
            verdicts.append(proof_fault(40, clauses, text.encode()) is None)
            assert not verdicts[-1] or dratify.check_proof(formula, text).ok
    assert True in verdicts and False in verdicts


def test_a_trail_that_holds_every_variable():
    """A chain of implications, past 16 bits, that ends in a contradiction only with its last clause."""
    count = 70_000
    chain = [[-variable, variable + 1] for variable in range(1, count)]
    assert proof_fault(count, [*chain, [-1, -count], [1, count], [1, -count]], b"-1 0\n0\n") is None
    assert "step 2 " in proof_fault(count, [*chain, [-1, -count], [1, count]], b"-1 0\n0\n")


def test_a_proof_read_in_slices(monkeypatch):
    monkeypatch.setattr(checker, "_BYTES_A_SLICE", 1)
    assert proof_fault(2, SQUARE, b"1 2 0\n\n\n\nd 1 2 0\n1 0\n0") is None


def test_what_32_bits_cannot_number_is_refused(monkeypatch):
    assert 2 * max(checker.MAX_VARIABLES, checker.MAX_STEPS) + 2 < 2**31
    with pytest.raises(cd.TooLarge):
        proof_fault(checker.MAX_VARIABLES + 1, SQUARE, b"0\n")
    monkeypatch.setattr(checker, "MAX_STEPS", 5)
    with pytest.raises(cd.TooLarge):
        proof_fault(2, SQUARE, b"1 0\n0\n")
