"""The forms that received values come in."""

import numpy as np
import pytest
from scipy import sparse

import codedesign as cd

TWINS = cd.ConstraintCode(6, [([point, point + 1], 1) for point in range(5)])
"""010101 and 101010."""
REPETITION = cd.MLDecoder(["11111", "00000"])


@pytest.fixture(params=["hopfield", "lagrange", "search", "list", "best guess"])
def decode(request):
    if request.param == "best guess":
        guess = cd.BestGuessDecoder(TWINS)
        return lambda y, rows, **more: guess.decode(y, ["010101"] * rows, **more).words.tolist()
    kind = {"hopfield": cd.HopfieldDecoder, "lagrange": cd.LagrangeDecoder}.get(request.param, cd.MLDecoder)
    decoder = kind(cd.codewords(TWINS) if request.param == "list" else TWINS)
    return lambda y, rows, **more: decoder.decode(y, **more).words.tolist()


@pytest.mark.parametrize("neighbour", [[-1, 1, -1, 1, -1, 1], [0, 2, 0, 2, 0, 2], [-0.5, 0.5, -0.5, 0.5, -0.5, 0.5]])
def test_a_row_of_bits_beside_soft_rows_is_not_read_as_soft(decode, neighbour):
    row = [1, 1, 1, 1, 0, 1]
    for batch in [row, neighbour], [neighbour, row], (np.array(row, bool), np.array(neighbour)):
        with pytest.raises(cd.InvalidInput, match="hard=True"):
            decode(batch, 2)
        assert decode(batch, 2, hard=False) == [[0, 1, 0, 1, 0, 1]] * 2


def test_whatever_is_accepted_in_a_batch_and_alone_gives_one_word():
    whole = [[1, 0, 0, 0, 0], [0] * 5, [1] * 5, [-1, 1, 0, 0, 1], [2, 0, 0, 0, 0], [True, False, False, False, False]]
    rows = [*whole, *([float(value) for value in row] for row in whole), [0.5, 0, 0, 0, 0]]

    def attempt(y):
        try:
            return REPETITION.decode(y).words.tolist()
        except cd.InvalidInput:
            return None

    assert attempt(rows[0]) == [0] * 5
    pairs = [(attempt(first), attempt([first, second])) for first in rows for second in rows]
    compared = [alone == together[0] for alone, together in pairs if alone and together]
    assert len(compared) > 50 and all(compared)


def test_a_masked_value_is_an_erasure(decode):
    hidden = [0, 1, 1, 1, 1, 1]
    for values in [1, 1, 0, 1, 0, 1], np.array([1, 1, 0, 1, 0, 1], bool), [0.3, np.nan, -9, 9, -9, 9]:
        row = np.ma.array(values, mask=hidden)
        assert decode(row, 1) == [1, 0, 1, 0, 1, 0]
        assert decode([row, row], 2) == decode(np.ma.vstack([row, row]), 2) == [[1, 0, 1, 0, 1, 0]] * 2
    assert decode([0, *[np.ma.masked] * 5], 1) == [0, 1, 0, 1, 0, 1]
    assert decode(np.ma.array([0.0, 0, 1, 0, 1, 0], mask=hidden), 1, hard=True) == [0, 1, 0, 1, 0, 1]


def test_sparse_arrays():
    bits, soft = np.array([[1, 0, 0, 0, 0], [1, 1, 1, 0, 0]]), np.array([[0.5, 0, 0, 0, 0], [0, 0, -2, 0, 1]])
    for kind in sparse.csr_array, sparse.coo_matrix:
        assert REPETITION.decode(kind(bits)).words[:, 0].tolist() == [0, 1]
        assert REPETITION.decode(kind(soft)).words[:, 0].tolist() == [1, 0]


def test_frames_and_series():
    pd = pytest.importorskip("pandas")
    bits, soft = pd.DataFrame([[1, 0, 0, 0, 0], [1, 1, 1, 0, 0]]), pd.DataFrame([[-0.5, 0, 0, 0, 0], [0, 0, 2, 0, -1]])
    strings, gappy = pd.Series(["10000", "11100"]), pd.DataFrame([[0, None, None, 0, 1], [1, None, None, None, None]])
    for y in (
        *(bits, bits.astype(bool), bits.astype({0: bool}), bits.astype("Int64"), bits.assign(read=["x", "y"])),
        *(soft, soft.assign(read=["x", "y"]), strings, pd.DataFrame({"read": ["x", "y"], "barcode": strings})),
        *(gappy.astype("Int64"), gappy.astype("boolean")),
    ):
        assert REPETITION.decode(y).words[:, 0].tolist() == [0, 1]
    for y in bits.iloc[1], soft.iloc[1], gappy.astype("Int64").iloc[1]:
        assert REPETITION.decode(y).words.tolist() == [1] * 5
    assert REPETITION.decode(strings[1:]).words.tolist() == [[1] * 5]
    for y, message in (
        (gappy.astype(float), "nan"),
        (pd.Series(["10000", None], dtype="string"), "received word|missing"),
    ):
        with pytest.raises(cd.InvalidInput, match=message):
            REPETITION.decode(y, hard=False)


def test_the_clique_memory_takes_masked_symbols_and_bits():
    memory, patterns = cd.CliqueMemory(clusters=3, size=4), ["000", "011", "101", "110"]
    memory.store([[0, 1, 2], [3, 3, 3]])
    assert memory.recall(np.ma.array([0, 3, 3], mask=[0, 1, 1])).messages.tolist() == [0, 1, 2]
    bits = np.ma.array([1, 1, 1, 0, 1, 1, 1, 0, 1], mask=[0, 1, 1, 0, 0, 1, 0, 0, 0])
    assert memory.recall_bits(bits, patterns, iterations=0).candidates() == [[2, 3], [1], [2]]
    with pytest.raises(cd.InvalidInput, match="masked"):
        memory.store(np.ma.array([0, 3, 3], mask=[0, 1, 1]))


RANGED = cd.hypercube_code(4, k=(0, 2))


@pytest.mark.parametrize("kind", [cd.MLDecoder, cd.LagrangeDecoder, cd.HopfieldDecoder, cd.BestGuessDecoder])
def test_intensities_need_their_levels_and_then_decode(kind):
    sent, random = cd.sample(RANGED, 300, seed=0), np.random.default_rng(0)
    y = 200 + 800 * np.asarray(sent, float) + random.normal(0, 70, sent.shape)
    decoder, more = kind(RANGED), (sent,) if kind is cd.BestGuessDecoder else ()
    assert (y < 0).any()
    for readings in y, y.clip(0).astype(np.uint16), y.round().astype(int).tolist(), y.clip(1) / 1000:
        with pytest.raises(cd.InvalidInput, match="levels"):
            decoder.decode(readings, *more)
    with pytest.raises(cd.InvalidInput, match="levels"):
        decoder.decode(y[0].clip(1), *(each[0] for each in more), hard=False)
    gains = random.uniform(0.1, 10, 16)
    for readings, levels in (y.clip(0).astype(np.uint16), (200, 1000)), (y * gains, (200 * gains, 1000 * gains)):
        assert np.array_equal(decoder.decode(readings, *more, levels=levels).words, sent)


def test_where_values_without_a_negative_one_need_no_levels():
    uneven = cd.ConstraintCode(4, [([0, 1], 1), ([2, 3], 1), ([0, 2], (0, 1))])
    assert cd.MLDecoder(uneven).decode([900, 100, 120, 800]).words.tolist() == [1, 0, 0, 1]
    assert REPETITION.decode([0.9, 0.2, 1.3, 0.7, 1.1]).words.all()
    with pytest.raises(cd.InvalidInput, match="levels"):
        REPETITION.decode([[900, 950, 870, 990, 1000], [100, 120, 90, 95, 130]])
    with pytest.raises(cd.InvalidInput, match="levels"):
        cd.MLDecoder(cd.kwta_code(4, (1, None))).decode([900, 100, 120, 800])


def test_levels_keep_erasures_and_are_checked():
    y = np.ma.array([0, 0, 0, 0, 60], mask=[1, 1, 1, 1, 0])
    assert REPETITION.decode(y, levels=(0, 100)).words.all()
    for levels in (1, 1), (5, 1), (0, np.inf), (0, np.nan), 3, (1, 2, 3), "01", ([0, 0], 1), (None, 1), (0, 1j):
        with pytest.raises(cd.InvalidInput, match="levels must"):
            REPETITION.decode(y, levels=levels)
    for y, hard in ("01011", None), ([0, 1, 0, 1, 1], True):
        with pytest.raises(cd.InvalidInput, match="hard bits have no levels"):
            REPETITION.decode(y, hard=hard, levels=(0, 1))
