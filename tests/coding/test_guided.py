import hashlib
import itertools
import json
import pickle
from pathlib import Path

import numpy as np
import pytest

import codedesign as cd
from codedesign.codes.spellings import family_code
from tests import guided_reference as reference
from tests.windows import capacity, window_sums

VECTORS = json.loads((Path(__file__).parents[1] / "stored" / "guided-vectors-v1.json").read_text())["vectors"]


def random_array(seed, most=12):
    """Return a shuffled array with bounds of its own on each line, around the sums of a random word."""
    random = np.random.default_rng(seed)
    cells = random.permutation(np.prod(shape := random.integers(7, most, 2))).reshape(shape)
    word, slack = random.random(cells.size) < random.uniform(0.3, 0.7), seed % 3
    around = [(line.tolist(), int(word[line].sum())) for line in [*cells, *cells.T]]
    lines = [(line, (max(0, k - int(random.integers(slack + 1))), k + slack)) for line, k in around]
    return cd.ConstraintCode(cells.size, [lines[index] for index in random.permutation(len(lines))])


def awkward_messages(encoder, count=4):
    """Return constant, repeating and random messages, and those that the first key turns into all 0 and all 1."""
    key = np.unpackbits(np.frombuffer(reference.noise("key 0", encoder.bits), np.uint8), count=encoder.bits)
    repeating = [np.resize(pattern, encoder.bits) for pattern in ([0], [1], [0, 1], [1] * 8 + [0] * 8)]
    return np.vstack([*repeating, key, 1 - key, np.random.default_rng(0).integers(2, size=(count, encoder.bits))])


def assert_round_trip(encoder, messages):
    words = encoder.encode(messages)
    assert encoder.code.contains(words).all() and np.array_equal(encoder.decode(words), messages)
    return words


@pytest.mark.parametrize(
    ("side", "k", "least", "log_size"),
    [(64, 32, 3671, 3675.2), (128, 64, 15406, 15410.5), (64, (0, 32), 4011, 4016.2), (96, (0, 24), 7025, 7039.5)],
)
def test_pages_hold_nearly_all_that_the_code_can(side, k, least, log_size):
    encoder = cd.GuidedEncoder(cd.hypercube_code(side, k=k))
    assert least <= encoder.bits < log_size
    assert_round_trip(encoder, awkward_messages(encoder, 40))


@pytest.mark.parametrize(
    "code",
    [
        *map(random_array, range(12)),
        random_array(30, 90),
        cd.array_code((2, 1024), per_axis=[512, 1]),
        cd.array_code((40, 24), per_axis=[(10, 14), 20]),
        cd.array_code((32, 32), per_axis=[(0, 16), (15, None)]),
        cd.array_code((32, 32), per_axis=[(0, 16), (16, None)]),
        *(cd.hypercube_code(40, k=k) for k in (1, 39, (0, 1), (0, 39), (0, 40), (30, 40), (19, 21))),
        *(cd.window_code(300, window, k) for window, k in [(32, 16), (32, (0, 1)), (50, (49, 50)), (100, (49, 50))]),
        cd.window_code(512, 512, (200, 300)),
    ],
    ids=repr,
)
def test_every_word_is_in_the_code_and_decodes(code):
    encoder = cd.GuidedEncoder(code)
    assert_round_trip(encoder, awkward_messages(encoder, 30))


@pytest.mark.parametrize(
    "code", [cd.hypercube_code(5), cd.hypercube_code(4, k=(1, 2)), cd.window_code(16, 6, (2, 4))], ids=repr
)
def test_exactly_the_encoded_words_decode(code):
    encoder = cd.GuidedEncoder(code)
    words = assert_round_trip(encoder, np.array(list(itertools.product((0, 1), repeat=encoder.bits))))
    others = np.random.default_rng(0).integers(2, size=(2000, code.length))
    candidates = np.unique(np.vstack([cd.codewords(code)[:], others]), axis=0)
    messages, valid = encoder.try_decode(candidates)
    assert np.array_equal(candidates[valid], np.unique(words, axis=0)) and not messages[~valid].any()
    assert 2**encoder.bits >= cd.count(code) / 2**7


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: f"{vector['code']} {vector['k']}")
def test_stored_vectors(vector):
    encoder = cd.GuidedEncoder(family_code(vector["code"], tuple(vector["k"])), stream=vector["stream"])
    data = np.frombuffer(hashlib.shake_128(b"messages").digest(vector["words"] * encoder.bits), np.uint8)
    messages = np.unpackbits(data, count=len(data)).reshape(-1, encoder.bits)
    packed = np.packbits(assert_round_trip(encoder, messages), axis=1).tobytes()
    assert (encoder.bits, packed[:16].hex()) == (vector["bits"], vector["start"])
    assert hashlib.sha256(packed).hexdigest() == vector["sha256"]


def assert_follows_the_manual(encoder, guide):
    bits, counter_bits = reference.sizes(guide, encoder.length, encoder.stream)
    assert bits == encoder.bits
    messages, before = awkward_messages(encoder), ()
    for message, word in zip(messages, encoder.encode(messages).tolist(), strict=True):
        number = int("".join(map(str, message)), 2)
        assert word == next(reference.fitting_words(guide, bits, counter_bits, number, before))
        before = word if encoder.stream else ()


@pytest.mark.parametrize("code", [cd.array_code((6, 10), per_axis=[5, 3]), *map(random_array, range(6))], ids=repr)
def test_arrays_follow_the_manual(code):
    assert_follows_the_manual(cd.GuidedEncoder(code), reference.array_guide(code.constraints))


@pytest.mark.slow
@pytest.mark.parametrize(("k", "stream"), [((1, 3), True), ((0, 2), False), ((4, 4), False)])
def test_windows_follow_the_manual(k, stream):
    encoder = cd.GuidedEncoder(cd.window_code(120, 9, k), stream=stream)
    assert_follows_the_manual(encoder, reference.window_guide(120, 9, *k, stream))


def test_the_order_of_the_constraints_and_repeats_change_nothing():
    code = random_array(4)
    rows = [(points, (low, high)) for points, low, high in code.constraints]
    other = cd.ConstraintCode(code.length, [*rows[::-1], (rows[0][0], (0, None))])
    first, second = cd.GuidedEncoder(code), pickle.loads(pickle.dumps(cd.GuidedEncoder(other)))
    assert np.array_equal(first.encode(awkward_messages(first)), second.encode(awkward_messages(first)))


@pytest.mark.parametrize(
    ("window", "k"),
    [
        (32, (0, 3)),
        *(pytest.param(*case, marks=pytest.mark.slow) for case in [(32, (29, 31)), (100, (0, 2)), (14, (6, 7))]),
    ],
)
def test_a_stream_keeps_its_windows_within_one_percent_of_capacity(window, k):
    encoder = cd.GuidedEncoder(cd.window_code(max(2**13, 300 * window), window, k), stream=True)
    sums = window_sums(assert_round_trip(encoder, awkward_messages(encoder)).ravel(), window)
    assert k[0] <= sums.min() and sums.max() <= k[1]
    assert 0.99 < encoder.bits / encoder.length / capacity(window, *k) < 1


def test_a_stream_is_made_and_read_in_parts():
    encoder = cd.GuidedEncoder(cd.window_code(200, 64, (30, 33)), stream=True)
    messages = awkward_messages(encoder, 300)
    words = assert_round_trip(encoder, messages)
    assert set(window_sums(words.ravel(), 64)) == {30, 31, 32, 33}
    endless = encoder.encode_stream(itertools.cycle(messages))
    assert np.array_equal(list(itertools.islice(endless, 290)), words[:290])
    assert np.array_equal(encoder.decode(words[50:], after=words[49]), messages[50:])
    assert not encoder.try_decode(words[50], after=np.ones(200, int))[1]


def test_a_stream_takes_back_words_that_the_next_message_cannot_follow():
    encoder = cd.GuidedEncoder(cd.window_code(200, 32, (0, 4)), stream=True)
    numbering = encoder._numbering
    encoder.bits = numbering.bits = numbering.bits + numbering.counter_bits + 2
    numbering.counter_bits = 3
    messages = awkward_messages(encoder, 200)
    words = assert_round_trip(encoder, messages)
    assert window_sums(words.ravel(), 32).max() == 4
    shorter = (encoder.encode(messages[: row + 1])[-1] for row in range(len(words)))
    assert any((last != word).any() for last, word in zip(shorter, words, strict=True))


@pytest.mark.parametrize("stream", [False, True])
def test_a_message_without_a_word_raises(stream):
    encoder = cd.GuidedEncoder(cd.window_code(100, 8, (2, 5)), stream=stream)
    encoder.bits = encoder._numbering.bits = 110
    with pytest.raises(cd.Unencodable, match="row 0"):
        encoder.encode([0] * 110)


@pytest.mark.slow
def test_the_largest_sides():
    for code in cd.hypercube_code(512, k=(0, 200)), cd.array_code((256, 1024), per_axis=[(500, 524), (120, 140)]):
        encoder = cd.GuidedEncoder(code)
        assert_round_trip(encoder, awkward_messages(encoder, 1))


def test_pages_may_keep_their_shape_and_hold_bytes():
    encoder = cd.GuidedEncoder("hypercube:24x24")
    words = encoder.encode_bytes(data := bytes(range(200)))
    assert encoder.decode_bytes(words.reshape(-1, 24, 24), 200) == data
    assert np.array_equal(encoder.decode(words[0].reshape(24, 24)), encoder.decode(words)[0])
    assert encoder.decode(encoder.encode([])).shape == (0, encoder.bits)
    words[2, 0] ^= 1
    with pytest.raises(cd.InvalidInput, match="row 2 is not in the code"):
        encoder.decode(words)


@pytest.mark.parametrize(
    ("code", "stream", "message"),
    [
        ("net:5:3", False, "two-dimensional array or a sliding window"),
        ("hypercube:4x4x4", False, "two-dimensional"),
        (cd.hypercube_code(8, k={2, 4}), False, "a number or a range"),
        ("window:100:10:cyclic", False, "not cyclic"),
        ("hypercube:8x8", True, "stream takes a sliding window"),
        ("window:100:32", True, "too few"),
        (cd.hypercube_code(8, k=0), False, "too few"),
        (cd.array_code((8, 8), per_axis=[3, 4]), False, "no words"),
        (cd.array_code((2, 1026), per_axis=[513, 1]), False, "at most 1,024"),
        ("window:600:513", False, "at most 512"),
    ],
    ids=str,
)
def test_refusals_say_why(code, stream, message):
    with pytest.raises(cd.InvalidInput, match=message):
        cd.GuidedEncoder(code, stream=stream)
