import time
from types import SimpleNamespace

import numpy as np
import pytest

import codedesign as cd

CODE = cd.hypercube_code(4)
WORDS = np.asarray(cd.codewords(CODE))


class Correlator:
    def __init__(self):
        self.busy = False

    def decode(self, y):
        assert not self.busy
        self.busy = True
        time.sleep(0.002)
        words = WORDS[(y @ WORDS.T).argmax(axis=1)]
        y[:], self.busy = 0, False
        return words


def signs(y):
    return y > 0


def test_an_object_or_a_function_gets_the_same_noise_and_one_call_at_a_time():
    assert isinstance(Correlator(), cd.Decoder) and isinstance(cd.MLDecoder(CODE), cd.Decoder)
    result = cd.simulate(
        CODE, 0.8, decoders=[Correlator(), "ml", signs], errors=None, words=20_000, workers=3, confidence=0.9999
    )
    own, built_in, plain = result
    assert list(result.decoders) == ["Correlator", "ml", "signs"]
    assert (own.word, own.bit, own.message_bit) == (built_in.word, built_in.bit, built_in.message_bit)
    assert plain.bit.low < 0.10565 < plain.bit.high  # Q(1 / 0.8)
    assert own.non_codewords == 0 and plain.non_codewords > 0.99 * plain.word.errors


def test_a_result_with_words_and_steps_is_read_and_a_codebook_checks_them():
    network, book = cd.HopfieldDecoder(CODE, steps=2), cd.codewords(CODE)
    own, built_in = cd.simulate(book, 0.9, decoders=[lambda y: network.decode(y), network])
    assert own.non_codewords > 0 and vars(own) == {**vars(built_in), "decoder": "<lambda>"}


def test_a_subclass_that_changes_decode_is_obeyed():
    class Contrary(cd.MLDecoder):
        def decode(self, y):
            return super().decode(-y)

    assert cd.simulate(CODE, 0.1, decoders=Contrary(CODE)).points[0].bit.value == 1


def test_a_journal_needs_settings_and_tells_them_apart():
    decoder = Correlator()
    with pytest.raises(cd.InvalidInput, match="settings"):
        cd.simulate(CODE, 1, decoders=decoder, journal="run.jsonl")
    decoder.settings = {"version": np.int64(1)}
    assert cd.simulate(CODE, 1, decoders=decoder, journal="run.jsonl").decoders["Correlator"]["version"] == 1
    decoder.settings = {"version": 2}
    with pytest.raises(cd.InvalidInput, match="another set of decoders"):
        cd.simulate(CODE, 1, decoders=decoder, journal="run.jsonl")


@pytest.mark.parametrize(
    ("decoder", "message"),
    [
        (np.sign, "not 0 or 1"),
        (lambda y: y[:, :5] > 0, "5 bits"),
        (lambda y: y[:1] > 0, "returned 1"),
        (lambda y: None, "must return"),
        (SimpleNamespace(decode=signs, settings=3), "dict of JSON"),
        (SimpleNamespace(decode=signs, code=cd.kwta_code(16)), "another code"),
        (cd.MLDecoder, "not its class"),
        (7, "decode method"),
    ],
)
def test_bad_decoders(decoder, message):
    with pytest.raises(cd.InvalidInput, match=message):
        cd.simulate(CODE, 1, decoders=decoder)
