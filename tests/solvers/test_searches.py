"""The cover search, the lattice and the parities on systems that brute force cannot reach."""

import itertools
import math

import numpy as np
import pytest

import codedesign as cd
from codedesign_solvers.backends import integer_solutions
from codedesign_solvers.core import UNLIMITED, fingerprint
from codedesign_solvers.listing import Problem, choose_lister
from codedesign_solvers.listing.reduction import Reduction
from tests.oracles import brute_force, shuffled, wide_code


def linear_code(checks, k="even"):
    return cd.ConstraintCode(checks.shape[1], [(np.flatnonzero(row), k) for row in checks])


def hamming_checks(rows):
    return np.arange(1, 2**rows) >> np.arange(rows)[:, None] & 1


def golay():
    shifts = np.array([np.roll([1, 0, 1, 0, 1, 1, 1, 0, 0, 0, 1, 1] + [0] * 11, shift) for shift in range(12)])
    return linear_code(np.column_stack([shifts, np.ones(12, int)]))


@pytest.mark.parametrize(("order", "size"), [(11, 88), (13, 4524)])
def test_toroidal_queens(order, size):
    cells = np.arange(order * order)
    rows, columns = np.divmod(cells, order)
    labels = [rows, columns, (rows + columns) % order, (rows - columns) % order]
    code = shuffled(
        cd.ConstraintCode(len(cells), [(cells[each == line], 1) for each in labels for line in range(order)])
    )
    book = cd.codewords(code, method="cover")
    assert len(np.unique(book, axis=0)) == len(book) == size and code.contains(np.asarray(book)).all()


def test_a_wide_exact_cover_is_renumbered_and_shared_without_loss():
    """The 5 × 5 Latin squares as 600 blocks: a row's number and its permutation."""
    rows = list(itertools.product(range(5), itertools.permutations(range(5))))
    lines = [[i for i, (row, _) in enumerate(rows) if row == wanted] for wanted in range(5)]
    lines += [[i for i, (_, p) in enumerate(rows) if p[column] == symbol] for column in range(5) for symbol in range(5)]
    code = shuffled(cd.ConstraintCode(600, [(line, 1) for line in lines]))
    words = np.asarray(book := cd.codewords(code, method="cover"))
    assert len(np.unique(book.packed.view("V80"))) == len(words) == 161_280
    assert code.contains(words[::50]).all()


@pytest.mark.parametrize(
    ("method", "code", "size"), [("cover", cd.net_code(11, 3, k=1), 37_851), ("lattice", cd.net_code(8, 5), 5264)]
)
def test_parts_share_out_the_words(method, code, size, monkeypatch):
    monkeypatch.setattr("codedesign_solvers.listing.jobs.NANOSECONDS_A_PART", 20_000)
    lister = choose_lister(code.system, method=method)
    shares = [lister.count(part, UNLIMITED) for part in range(lister.parts)]
    assert sum(shares) == size and max(shares) < size / 10


@pytest.mark.parametrize("seed", range(12))
def test_reduction_keeps_the_lattice_that_flint_finds(seed):
    import flint

    random = np.random.default_rng(seed)
    weights = random.integers(-(3 ** (seed % 6)), 3 ** (seed % 6) + 1, (4 + seed, 36))
    word = random.integers(0, 2, 36)
    system = cd.ConstraintCode(36, [(dict(enumerate(row)), row @ word) for row in weights]).system
    ours, exact = Reduction(system, UNLIMITED).within(math.inf), integer_solutions(system, UNLIMITED)
    assert np.array_equal(weights @ ours.offset, weights @ word) and not (weights @ ours.basis.T).any()
    assert len(ours.basis) == len(exact.basis)
    assert len({flint.fmpz_mat((basis @ basis.T).tolist()).det() for basis in (ours.basis, exact.basis)}) == 1


@pytest.mark.parametrize(("equations", "largest"), [(3, 100), (2, 2**12), (1, 2**24), (1, 2**55)])
def test_the_lattice_and_the_join_agree_on_weighted_equations(equations, largest):
    random = np.random.default_rng(largest)
    weights, word = random.integers(-largest // 4, largest, (equations, 30)), random.integers(0, 2, 30)
    code = cd.ConstraintCode(30, [(dict(enumerate(row)), row @ word) for row in weights])
    book = cd.codewords(code, method="lattice")
    assert word in book and book == cd.codewords(code, method="join")


def test_the_pruned_search_ends_with_every_word():
    code = cd.net_code(7, 5)
    found = np.concatenate(list(Problem(code.system, UNLIMITED).lattice(math.inf).likeliest_first(UNLIMITED)))
    assert np.array_equal(np.unique(found, axis=0), cd.codewords(code, method="join").packed)


@pytest.mark.parametrize("method", ["auto", "elimination", "linear", "backtracking", "diagram"])
def test_the_golay_code_has_its_weights(method):
    found = cd.weight_distribution(shuffled(golay()), method=method)
    assert {weight: words for weight, words in enumerate(found) if words} == {0: 1, 8: 759, 12: 2576, 16: 759, 24: 1}


def test_a_long_hamming_code_and_its_coset():
    """Every pair of points lies in one word of weight 3, and every point is in one coset."""
    checks = hamming_checks(9)
    found = cd.weight_distribution(linear_code(checks))
    assert found[:4] == [1, 0, 0, math.comb(511, 2) // 3] and sum(found) == 2**502 == cd.count(linear_code(checks))
    assert cd.weight_distribution(linear_code(checks, "odd"))[:3] == [0, 1, 255]


def test_parities_are_numbered_lexicographically_at_any_length():
    code = shuffled(linear_code(np.random.default_rng(0).integers(0, 2, (300, 700)), "odd"))
    encoder = cd.Encoder(code)
    ranks = [0, 1, 2, 2**200, encoder.size - 1]
    words = encoder.unrank(ranks)
    assert encoder.bits == 400 and code.contains(words).all() and encoder.rank(words) == ranks
    assert np.array_equal(np.unique(words, axis=0), words)


def test_parities_with_a_weight_are_sifted():
    octads = cd.ConstraintCode(24, [*golay().constraints, (range(24), 8)])
    assert len(cd.codewords(octads)) == cd.count(octads) == cd.count(octads, method="backtracking") == 759


def test_weights_of_ranged_arrays_and_of_one_long_constraint():
    rooks = [math.comb(20, ones) ** 2 * math.factorial(ones) for ones in range(21)]
    assert cd.weight_distribution(cd.hypercube_code(20, k=(0, 1)))[:22] == [*rooks, 0]
    assert cd.weight_distribution("hypercube:8x8")[32] == 116_963_796_250
    assert cd.weight_distribution(cd.kwta_code(3000, "1mod3"))[1498:1500] == [math.comb(3000, 1498), 0]


def test_the_numbering_of_wider_codes_is_pinned():
    """Encoded files rely on it. A Varshamov-Tenengolts code is in plain lexicographic order."""
    code = cd.ConstraintCode(16, [({point: point + 1 for point in range(16)}, cd.modulo(17))])
    assert np.array_equal(cd.Encoder(code).unrank(range(3856)), cd.codewords(code))
    digests = [
        fingerprint(cd.Encoder(code).unrank(range(len(brute_force(code)))).tobytes())
        for code in map(wide_code, range(60))
        if len(brute_force(code))
    ]
    assert fingerprint(*digests)[:16] == "7036be14a048722f"
