"""The kernels of designs and layout at the edges of their limits."""

import itertools
import math

import numpy as np
import pytest

import codedesign as cd
from codedesign_solvers.core import UNLIMITED
from codedesign_solvers.designs import (
    MAX_ANNEALED_LENGTH,
    MAX_SUMS,
    annealed_matrix,
    central_word,
    cycle_invariants,
    exact_covers,
    intercalates,
)
from codedesign_solvers.layout import annealed_cells


@pytest.mark.parametrize("copies", [1, 31, 32, 33, 64, 129])
def test_exact_covers_across_limbs_and_batches(copies):
    covers = np.concatenate(list(exact_covers(np.repeat([[0, 1], [2, 3]], copies, axis=0), 4)))
    assert sorted(covers.tolist()) == list(map(list, itertools.product(range(copies), range(copies, 2 * copies))))


def test_transversals_reach_the_last_cell_of_the_largest_square():
    square = cd.mols(128, 1)[0]
    assert cd.are_orthogonal([square, cd.orthogonal_mate(square)])
    columns = cd.transversals(cd.net(128, 2), 500)
    assert (np.sort(columns) == np.arange(128)).all()
    assert columns.dtype == np.int64 and np.array_equal(np.unique(columns, axis=0), columns)


@pytest.mark.parametrize("order", [2, 4, 32])
def test_every_square_of_an_even_field_is_full_of_intercalates(order):
    totals = intercalates(cd.net(order).labels.astype(np.uint8), order)
    assert (totals == math.comb(order, 2) * order**2 * (order - 1) // 4).all()


@pytest.mark.parametrize("order", [2, 32, 256])
def test_cycle_invariants_survive_relabelling(order):
    square, random = cd.random_latin_square(order, 1), np.random.default_rng(1)
    rows, columns, symbols = (random.permutation(order) for _ in range(3))
    copies = [square, symbols[square[np.ix_(rows, columns)]].T, np.argsort(square, axis=1)]
    assert len(set(cycle_invariants(np.array(copies, np.uint8)))) == 1


@pytest.mark.slow
def test_the_largest_random_square():
    square = cd.random_latin_square(512, 1)
    assert (np.sort(square) == np.arange(512)).all() and (np.sort(square.T) == np.arange(512)).all()


@pytest.mark.parametrize(
    ("length", "terms"),
    [
        *[(4, 1), (20, 1), (18, 2), (8, 3), (16, 3), (14, 4), (MAX_ANNEALED_LENGTH, 1)],
        *(pytest.param(*case, marks=pytest.mark.slow) for case in [(MAX_ANNEALED_LENGTH, 4), (38, 5), (21, 9)]),
    ],
)
def test_annealing_keeps_sums_distinct(length, terms):
    assert math.comb(length, terms) <= MAX_SUMS
    matrix = annealed_matrix(length, terms, 200, np.random.default_rng(length), UNLIMITED)
    sums = matrix.T[list(itertools.combinations(range(length), terms))].sum(axis=1, dtype=np.uint8)
    assert len(np.unique(sums, axis=0)) == len(sums) and matrix[0].all()


def test_the_longest_array_is_centred():
    matrix = cd.hypercube_code(20).system.incidence()
    sums = matrix @ central_word(matrix, np.random.default_rng(1), UNLIMITED).astype(int)
    assert np.abs(sums - 10).max() <= 1


@pytest.mark.parametrize("code", [cd.kwta_code(1), cd.random_code(50, 9, 4, seed=1), cd.kwta_code(2**16 + 1)])
def test_placement_only_rearranges_the_cells(code):
    columns = math.isqrt(code.length - 1) + 1
    cells = annealed_cells(code.system, np.column_stack(np.divmod(np.arange(code.length), columns)), columns)
    assert np.array_equal(np.sort(cells @ [columns, 1]), np.arange(code.length))
