import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import codedesign as cd
from tests.oracles import brute_force, irregular_code, shuffled

TWO_ARRAYS = cd.ConstraintCode(
    205, [([point + offset for point in c.points], 5) for offset in (0, 103) for c in cd.hypercube_code(10).constraints]
)


@pytest.mark.parametrize(
    ("code", "bits"),
    [
        (cd.hypercube_code(12), 95),
        (shuffled(cd.hypercube_code(16)), 184),
        (cd.hypercube_code(8, k=(0, 4)), 56),
        (cd.array_code((4, 100)), 247),
        (cd.net_code(7, classes=4), 12),
        (cd.net_code(8, classes=5), 12),
        (cd.net_code(16, classes=1), 218),
        (cd.hypercube_code(4, dims=3), 15),
        (cd.kwta_code(1000), 994),
        (cd.kwta_code(2200), 2194),
        (cd.ConstraintCode(64, []), 64),
        (cd.ConstraintCode(65, [([0, 64], 1)]), 64),
        (TWO_ARRAYS, 130),
    ],
    ids=repr,
)
def test_round_trip(code, bits):
    encoder = cd.Encoder(code)
    assert encoder.bits == bits
    messages = np.random.default_rng(1).integers(0, 2, (10 if code.length > 500 else 500, bits), dtype=np.uint8)
    messages[0], messages[1] = 0, 1
    words = encoder.encode(messages)
    assert words.dtype == np.uint8 and code.contains(words).all()
    assert (encoder.decode(words) == messages).all()
    assert encoder.rank(words[2]) == int("".join(map(str, messages[2])), 2)
    assert encoder.rank(encoder.unrank(encoder.size - 1)) == encoder.size - 1
    assert encoder.encode(messages[:0]).shape == (0, code.length) and encoder.decode(words[:0]).shape == (0, bits)
    words[:, 0] ^= 1
    assert not (encoder.try_decode(words)[1] & ~code.contains(words)).any()


def test_only_the_image_decodes():
    for code in map(irregular_code, range(100)):
        if not len(brute_force(code)):
            with pytest.raises(cd.InvalidInput, match="no words"):
                cd.Encoder(code)
            continue
        encoder, words = cd.Encoder(code), brute_force(cd.ConstraintCode(code.length, []))
        for _ in range(2):  # the second time from tables
            messages, valid = encoder.try_decode(words)
            assert valid.sum() == 2**encoder.bits and not messages[~valid].any()
            assert (encoder.encode(messages[valid]) == words[valid]).all()


def test_one_row_gives_one_row():
    encoder = cd.Encoder(cd.kwta_code(5, k=2))
    for message in [1, 0, 1], "101", np.array([True, False, True]):
        assert encoder.encode(message).tolist() == [0, 1, 1, 0, 0]
    assert encoder.encode(["101"]).shape == encoder.unrank([np.int8(5)]).shape == (1, 5)
    assert encoder.rank("01100") == 5 and encoder.rank(["01100"]) == [5]
    assert encoder.unrank(np.int64(5)).tolist() == encoder.unrank(np.array(5)).tolist() == [0, 1, 1, 0, 0]


def test_bad_rows_are_named():
    encoder = cd.Encoder(cd.kwta_code(5, k=2))
    for call, rows, message in [
        (encoder.encode, ["101", "1011"], "row 1 has 4 bits"),
        (encoder.encode, [[1, 0, 1], [1, 2, 0]], "row 1 is not 0 or 1"),
        (encoder.decode, ["00011", "00111"], "row 1 is not in the code"),
        (encoder.decode, ["00011", "11000"], "row 1 is in the code, but no 3-bit message"),
        (encoder.rank, ["00011", "00000"], "row 1 is not in the code"),
        (encoder.unrank, [9, 10], "row 1 is out of range; ranks are from 0 to 9"),
        (encoder.unrank, -1, "row 0 is out of range"),
        (encoder.unrank, [1, 2.0], "row 1 must be a whole number"),
        (encoder.encode_bytes, "text", "must be bytes"),
        (cd.Encoder, 7, "expected a code"),
    ]:
        with pytest.raises(cd.InvalidInput, match=message):
            call(rows)


def test_a_code_with_one_word():
    encoder = cd.Encoder(cd.hypercube_code(3, k=3))
    assert (encoder.size, encoder.bits) == (1, 0)
    assert encoder.encode([]).tolist() == [1] * 9 and encoder.decode([[1] * 9] * 2).shape == (2, 0)
    with pytest.raises(cd.InvalidInput, match="stores no bits"):
        encoder.encode_bytes(b"a")


def test_a_codebook_is_a_set_of_words():
    words = np.random.default_rng(1).integers(0, 2, (37, 130), dtype=np.uint8)
    encoder = cd.Encoder(cd.Codebook.from_words(np.concatenate([words, words[:5]])))
    assert encoder.unrank(range(encoder.size)).tolist() == sorted(words.tolist()) and encoder.bits == 5
    assert encoder.try_decode(words)[1].sum() == 32 and not encoder.try_decode(1 - words)[1].any()


def test_bytes():
    encoder = cd.Encoder(cd.hypercube_code(6))
    for data in b"", b"\xff", bytes(range(256)):
        assert encoder.decode_bytes(encoder.encode_bytes(data), len(data)) == data
    with pytest.raises(cd.InvalidInput, match="past the end"):
        encoder.decode_bytes(encoder.encode_bytes(b"ab"), 1)
    with pytest.raises(cd.InvalidInput, match="take 2 words, not 1"):
        encoder.decode_bytes(encoder.encode_bytes(b"ab"), 3)


def test_threads_and_pickles_agree():
    encoder = cd.Encoder(cd.hypercube_code(5))
    messages = np.random.default_rng(1).integers(0, 2, (16, 300, encoder.bits))
    expected = [encoder.encode(messages[0]).tolist()]
    with ThreadPoolExecutor(4) as pool:
        words = list(pool.map(encoder.encode, messages))
    assert [words[0].tolist()] == expected and (encoder.decode(np.concatenate(words)) == np.concatenate(messages)).all()
    assert (pickle.loads(pickle.dumps(encoder)).encode(messages[3]) == words[3]).all()


def test_limits():
    with pytest.raises(cd.TooLarge, match="too large to encode"):
        cd.Encoder(cd.hypercube_code(30))
    with pytest.raises(cd.OutOfTime):
        cd.Encoder(cd.hypercube_code(14), seconds=0)


@pytest.mark.slow
def test_a_net_with_a_hundred_million_words():
    code = cd.net_code(8, classes=3)
    encoder = cd.Encoder(code)
    ranks = np.random.default_rng(1).integers(0, encoder.size, 10_000).tolist()
    words = encoder.unrank(ranks)
    assert encoder.size == 114_209_676 and code.contains(words).all() and encoder.rank(words) == ranks
