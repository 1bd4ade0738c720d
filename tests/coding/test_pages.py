import hashlib
import json
import os
import pickle
import threading
from pathlib import Path

import numpy as np
import pytest

import codedesign as cd
from codedesign.coding import container
from codedesign_solvers.guided import GuidedNumbering
from tests.windows import window_sums

PAGE = cd.hypercube_code(24)
DATA = np.random.default_rng(0).bytes(1500)


@pytest.fixture(autouse=True)
def small_chunks(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(container, "_CHUNK_CELLS", 1)


def written(code=PAGE, data=DATA, **options):
    Path("plain").write_bytes(data)
    transfer = cd.encode_file(code, "plain", "coded", pages="pages.npy", force=True, **options)
    return transfer, np.load("pages.npy")


def read(pages, code=PAGE, **options):
    transfer = cd.decode_file(code, "coded", "back", pages=pages, force=True, **options)
    assert transfer.whole == (Path("back").read_bytes() == Path("plain").read_bytes())
    return transfer


def to_another_codeword(page):
    """Swap the corners of a rectangle, which keeps every line's sum."""
    row = next(row for row in range(1, len(page)) if (page[row] != page[0]).any())
    columns = [(page[0] > page[row]).argmax(), (page[0] < page[row]).argmax()]
    page[np.ix_([0, row], columns)] ^= 1


@pytest.mark.parametrize("data", [b"", b"x", bytes(900), DATA], ids=len)
@pytest.mark.parametrize(
    ("code", "encoder"),
    [(PAGE, "guided"), ("hypercube:8x8", "exact"), ("window:100:32", "guided"), ("window:30:6", "exact")],
    ids=str,
)
def test_the_encoder_follows_the_size_and_the_file_says_which(code, encoder, data):
    transfer, pages = written(code, data)
    header = json.loads(Path("coded").read_bytes().split(b"\n")[0])
    assert (transfer.encoder, header["version"]) == (encoder, 2 if encoder == "guided" else 1)
    assert len(pages) == transfer.words == -(-8 * len(data) // transfer.bits)
    assert read(None, code) == read(pages, code) == transfer and transfer.whole


def test_the_pages_are_as_the_manual_says():
    transfer, pages = written()
    header, rest = Path("coded").read_bytes().split(b"\n", 1)
    trailer = len(DATA).to_bytes(8) + hashlib.sha256(header + b"\n" + DATA).digest()
    assert rest == np.packbits(pages).tobytes() + trailer and PAGE.contains(pages).all()
    message = cd.GuidedEncoder(PAGE).decode(pages[3])
    assert np.array_equal(message[32:], np.unpackbits(bytearray(DATA))[3 * transfer.bits : 4 * transfer.bits])
    check = hashlib.sha256(header + b"\n" + (3).to_bytes(8) + np.packbits(message[32:]).tobytes()).digest()
    assert np.packbits(message[:32]).tobytes() == check[:4]


def test_hard_errors_are_corrected_and_the_check_breaks_ties():
    _, pages = written()
    pages[1, 5, 7] ^= 1
    for page in pages[10:20]:  # two lost ones, which may be put back in two ways
        page[2, page[2].argmax()] = page[9, -1 - page[9, ::-1].argmax()] = 0
    assert read(pages).corrected == read(pages.astype(float)).corrected == (1, *range(10, 20))


def test_soft_values_and_intensities_are_corrected():
    transfer, pages = written()
    soft = 2.0 * pages - 1 + np.random.default_rng(1).normal(0, 0.4, pages.shape)
    wrong = tuple(np.flatnonzero(((soft > 0) != pages).any(axis=(1, 2))))
    assert len(wrong) > transfer.words // 2 and read(soft).corrected == wrong
    assert read((500 + 100 * soft).astype(np.float32).ravel(), levels=(400, 600)).corrected == wrong
    with pytest.raises(cd.InvalidInput, match="levels"):
        read(500 + 100 * soft)


def test_the_check_corrects_what_a_range_cannot_see():
    _, pages = written(code := cd.hypercube_code(24, k=(0, 12)))
    soft = 2.0 * pages - 1 + np.random.default_rng(1).normal(0, 0.2, pages.shape)
    soft[4, 0, pages[4, 0].argmax()] = -0.02
    assert (soft[4] > 0) in code
    assert read(soft, code).corrected == (4,)


def test_lost_pages_are_listed_and_nothing_is_written():
    older = written(data=DATA[::-1])[1]
    transfer, pages = written()
    to_another_codeword(pages[2])
    pages[[5, 6]], pages[9], pages[11] = pages[[6, 5]], older[9], np.random.default_rng(0).integers(2, size=(24, 24))
    soft = 2.0 * pages - 1
    soft[-1] = 0
    lost = 2, 5, 6, 9, 11, len(pages) - 1
    with pytest.raises(cd.DamagedData, match="2, 5, 6, 9, 11") as error:
        read(soft)
    assert pickle.loads(pickle.dumps(error.value)).lost == lost and not Path("back").exists()
    assert read(soft, partial=True).lost == lost
    expected = np.unpackbits(bytearray(DATA))
    expected[np.isin(np.arange(len(expected)) // transfer.bits, lost)] = 0
    assert Path("back").read_bytes() == np.packbits(expected).tobytes()


def test_under_heavy_noise_every_page_that_is_not_listed_is_right():
    transfer, pages = written()
    out = read(2.0 * pages - 1 + np.random.default_rng(2).normal(0, 0.47, pages.shape), partial=True)
    wrong = np.unpackbits(bytearray(Path("back").read_bytes())) != np.unpackbits(bytearray(DATA))
    assert 0 < len(out.lost) < transfer.words and tuple(np.unique(np.flatnonzero(wrong) // transfer.bits)) == out.lost


def test_exact_pages_are_vouched_for_by_the_checksum_alone():
    _, pages = written(code := cd.hypercube_code(8), DATA[:100])
    pages[3, 0, 0] ^= 1
    assert read(pages, code).corrected == (3,)
    to_another_codeword(pages[7])
    with pytest.raises(cd.DamagedData, match="others may be wrong too") as error:
        read(pages, code)
    assert 3 in error.value.lost


def test_a_stream_holds_across_pages_and_chunks_and_outlives_a_lost_page():
    _, pages = written(code := cd.window_code(300, 40, (18, 22)), stream=True)
    assert set(window_sums(pages.ravel(), 40)) == {18, 19, 20, 21, 22} and read(None, code).whole
    soft = (2.0 * pages - 1) * np.random.default_rng(0).uniform(0.7, 1.3, pages.shape)
    soft[[7, 11], -2] *= -0.01
    assert read(soft, code).corrected == (7, 11)
    soft[20] = 0
    assert read(soft, code, partial=True).lost == (20, 21)


def test_a_page_without_a_word_only_changes_the_salt(monkeypatch):
    encode, calls = GuidedNumbering.encode, []

    def failing(self, messages):
        calls.append(messages)
        if len(calls) == 2:
            raise cd.Unencodable
        return encode(self, messages)

    monkeypatch.setattr(GuidedNumbering, "encode", failing)
    _, pages = written()
    assert read(pages).whole and read(None).whole and (calls[1] != calls[3]).any(axis=1).all()


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_encoded_like_a_file():
    written()
    os.mkfifo("pipe")
    threading.Thread(target=Path("pipe").write_bytes, args=[DATA], daemon=True).start()
    cd.encode_file(PAGE, "pipe", "piped")
    assert Path("piped").read_bytes() == Path("coded").read_bytes()


def test_bad_readings_are_refused():
    _, pages = written()
    with_nan = 2.0 * pages - 1
    with_nan[12, 0, 3] = np.nan
    for bad, message in [(pages[1:], "soft zeros"), (pages[:, 1:], "576"), (with_nan, "row 12"), ("x.npy", "array")]:
        with pytest.raises(cd.InvalidInput, match=message):
            read(bad)
    assert not Path("back").exists()
