"""Words in the types that people hold them in, their names, and indexing."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import codedesign as cd

WORDS = ["1100", "0011", "1010"]
NAMES = ("Zorb1", "Quil2", "Blank-1")
BOOK = cd.Codebook.from_words(WORDS)
BITS = np.asarray(BOOK)
FRAME = pd.DataFrame(BITS, columns=["b1", "b2", "b3", "b4"])


@pytest.mark.parametrize(
    "words",
    [
        FRAME,
        FRAME.convert_dtypes(),
        FRAME.astype(bool),
        FRAME.astype(float),
        FRAME.astype(str),
        pd.DataFrame(BITS),
        pd.DataFrame({"word": WORDS}),
        pd.Series(WORDS),
        pd.Series(list(BITS)),
        np.array(WORDS),
        np.array(WORDS, "S"),
        np.array(WORDS, object),
        np.array(WORDS, np.dtypes.StringDType()),
        BITS.astype(str),
        sparse.csr_array(BITS),
        sparse.coo_matrix(BITS),
        np.ma.masked_array(BITS),
    ],
)
def test_every_type_gives_the_same_words(words):
    book = cd.Codebook.from_words(words)
    assert book == BOOK and book.names is None
    assert cd.kwta_code(4).contains(words).tolist() == [True] * 3


@pytest.mark.parametrize(
    "words",
    [
        FRAME.assign(gene=NAMES),
        FRAME.set_axis(NAMES),
        FRAME.assign(id=[7, 8, 9], name=NAMES, expression=[0.5, 12.5, 3.0]),
        pd.DataFrame({"gene": NAMES, "barcode": WORDS, "expressed": [1, 0, 1]}),
        pd.Series(WORDS, NAMES),
    ],
)
def test_names_come_along(words):
    book = cd.Codebook.from_words(words)
    assert book == BOOK and book.names == NAMES


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (np.ma.masked_equal(BITS, 0), "masked"),
        (list(np.ma.masked_equal(BITS, 0)), "masked"),
        (FRAME.convert_dtypes().replace(0, pd.NA), "missing"),
        (FRAME.assign(blank=[0, 0, 1]), "'blank' may or may not be a bit"),
        (FRAME.assign(b4=[2, 3, 4]), "not 0 or 1"),
        (FRAME.assign(b4=np.nan), "missing"),
    ],
)
def test_what_is_not_words_is_refused(words, message):
    with pytest.raises(cd.InvalidInput, match=message):
        cd.Codebook.from_words(words)


def test_a_subcode_keeps_the_names():
    words = np.random.default_rng(1).permutation(np.asarray(cd.codewords(cd.kwta_code(8))))
    found = cd.best_subcode(cd.Codebook.from_words(words, [str(word) for word in words]), 4)
    assert len(found) == 14 and found.names == tuple(str(word) for word in found)
    with pytest.raises(cd.InvalidInput, match="one name for each of the 3 words"):
        cd.Codebook.from_words(WORDS, "abc")


def test_a_codebook_is_indexed_as_its_array_is():
    bits = np.random.default_rng(1).integers(0, 2, (5, 70))
    book, at = cd.Codebook.from_words(bits), np.s_
    rows = [1, -1, at[1:4], at[:0], [3, 0], np.array([[0], [2]]), bits[:, 0] == 1, ...]
    for index in [*rows, None, bits == 1, ([3, 0], [1, 69]), *((row, bit) for row in rows for bit in (66, at[2:9]))]:
        assert np.array_equal(book[index], bits[index])


def test_membership_takes_a_word_in_the_shape_of_the_code():
    code = cd.hypercube_code(2)
    for holder in code, cd.codewords(code):
        for word in np.eye(2), [[1, 0], [0, 1]], "10\n01", ["10", "01"], sparse.eye_array(2), pd.Series([1, 0, 0, 1]):
            assert word in holder
        assert [[1, 1], [0, 0]] not in holder and "101" not in holder
    assert code.contains([np.eye(2), np.ones((2, 2))]).tolist() == [True, False]


@pytest.mark.parametrize("word", [None, "10x1", [1, -1, -1, 1], ["1001", "0110"], np.ma.masked_equal([1, 0, 0, 1], 0)])
def test_membership_never_answers_for_what_it_cannot_read(word):
    for holder in cd.hypercube_code(2), BOOK:
        with pytest.raises(cd.InvalidInput):
            holder.__contains__(word)


def test_squares_in_any_type_and_what_is_no_square():
    square = np.array([[0, 1, 2], [1, 2, 0], [2, 0, 1]])
    for given in sparse.csr_array(square), pd.DataFrame(square).convert_dtypes(), pd.DataFrame(square).astype(str):
        assert cd.is_latin(given) and cd.are_orthogonal([given, square[[0, 2, 1]]])
    for given in None, "square.txt", square[:2], np.ma.masked_equal(square, 0), np.where(square, square, np.nan):
        with pytest.raises(cd.InvalidInput):
            cd.is_latin(given)


def test_a_notebook_shows_names_as_text():
    page = cd.Codebook.from_words(["01", "10"] * 100, ["<b>", "Actb"] * 100)._repr_html_()
    assert "<td>&lt;b&gt;</td><td>01</td>" in page and "<b>" not in page and "rows not shown: 170" in page
    assert "0 words" in cd.Codebook.from_words(np.zeros((0, 3)))._repr_html_()


@pytest.mark.parametrize("damaged", [[np.nan] * 2, [2, 2]])
def test_a_damaged_column_of_a_frame_is_not_dropped(damaged):
    with pytest.raises(cd.InvalidInput, match=r"missing|not 0 or 1"):
        cd.Codebook.from_words(pd.DataFrame({"red": [1, 0], "green": [0, 1], "blue": damaged}))


def test_words_by_name_and_words_that_became_numbers():
    assert cd.Codebook.from_words({"Actb": "01", "Sox2": "10"}).names == ("Actb", "Sox2")
    with pytest.raises(cd.InvalidInput, match="dtype=str"):
        cd.Codebook.from_words(pd.DataFrame({"gene": ["Actb", "Sox2"], "barcode": [1100, 11]}))
