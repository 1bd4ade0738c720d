import pickle

import numpy as np
import pytest

import codedesign as cd


def test_class_numbering_over_a_prime_field():
    lines = cd.net(5).lines
    rows, columns = np.divmod(lines, 5)
    assert (rows[0] == np.arange(5)[:, None]).all()
    for slope in range(5):
        assert ((slope * rows[1 + slope] + columns[1 + slope]) % 5 == np.arange(5)[:, None]).all()


@pytest.mark.parametrize("order", [4, 7, 9, 12, 58])
def test_conversions_and_choices_agree(order):
    whole = cd.net(order)
    assert whole == cd.Net.from_squares(cd.mols(order)) == cd.Net(whole.lines) == pickle.loads(pickle.dumps(whole))
    assert np.array_equal(whole.squares(), cd.mols(order))
    assert np.array_equal(cd.net(order, np.array([4, 0, 2])).lines, whole.lines[[4, 0, 2]])
    assert cd.net(order, np.int64(1)) == whole.select(1) == whole.select([0])
    assert cd.is_latin(whole.select([4, 0, 2]).squares())


def test_a_few_classes_of_a_large_field():
    assert cd.net(509, [0, 1, 400]).classes == 3


@pytest.mark.parametrize("square", [[[1, 2], [2, 1]], [["a", "b"], ["b", "a"]], [[0.0, 1.0], [1.0, 0.0]]])
def test_any_symbols(square):
    assert cd.Net.from_squares(square) == cd.Net.from_squares([square]) == cd.net(2)


@pytest.mark.parametrize(
    ("squares", "message"),
    [
        ([[0, 1, 2], [1, 1, 0], [2, 0, 1]], "row 1 holds 1 in columns 0 and 1"),
        ([[0, 0], [1, 1]], "row 0 holds 0 in columns 0 and 1"),
        ([[0, 1], [0, 1]], "column 0 holds 0 in rows 0 and 1"),
        ([[0, 1], [1, 2]], r"cell \(1, 1\) holds 2"),
        ([[0, 1], [1, -2]], r"cell \(1, 1\) holds -2"),
        ([[[0, 1], [1, 0]], [["a", "b"], ["a", "b"]]], "square 1 is not Latin"),
        ([[[0, 1], [1, 0]], [[1, 0], [0, 1]]], r"squares 0 and 1 are not orthogonal: cells \(0, 1\) and \(1, 0\)"),
    ],
)
def test_bad_squares_are_named(squares, message):
    assert not cd.are_orthogonal(squares)
    with pytest.raises(cd.InvalidInput, match=message):
        cd.Net.from_squares(squares)


@pytest.mark.parametrize(
    ("squares", "message"),
    [
        ([[0, 1], [1]], "unequal lengths"),
        ([[0, 1, 2], [1, 2, 0]], "2 rows of 3"),
        ([[np.nan, np.nan], [np.nan, np.nan]], "NaN"),
        ([], "n rows of n symbols"),
        (None, "n rows of n symbols"),
    ],
)
def test_what_is_no_square_is_refused(squares, message):
    for call in cd.are_orthogonal, cd.Net.from_squares:
        with pytest.raises(cd.InvalidInput, match=message):
            call(squares)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([[[0, 1], [2, 4]]], "line 1 of class 0 holds 4"),
        ([[[0, 1], [1, 2]]], "point 1 twice, in lines 0 and 1"),
        ([[[0, 1], [2, 3]], [[2, 3], [0, 1]]], "line 0 of class 0 and line 1 of class 1 share points 0 and 1"),
        ([[0, 1], [2, 3]], "classes of n lines"),
    ],
)
def test_bad_lines_are_named(lines, message):
    with pytest.raises(cd.InvalidInput, match=message):
        cd.Net(lines)


@pytest.mark.parametrize(
    ("order", "classes", "error", "message"),
    [
        (7, 9, cd.DoesNotExist, "8 classes"),
        (7, 10**12, cd.DoesNotExist, "8 classes"),
        (7, [0, 8], cd.InvalidInput, "8 classes"),
        (6, 4, cd.DoesNotExist, "Tarry"),
        (10, 5, cd.NoKnownConstruction, "4 classes"),
        (7, [1, 1], cd.InvalidInput, "different"),
        (7, [], cd.InvalidInput, "one or more"),
        (7, [-1], cd.InvalidInput, "at least 0"),
        (7, 0, cd.InvalidInput, "at least 1"),
        (7, "3", cd.InvalidInput, "whole number"),
        (10**6, 3, cd.TooLarge, "2,048"),
    ],
)
def test_refusals(order, classes, error, message):
    with pytest.raises(error, match=message):
        cd.net(order, classes)


def test_selecting_a_missing_class():
    with pytest.raises(cd.InvalidInput, match="no class 3"):
        cd.net(7, 3).select(4)
