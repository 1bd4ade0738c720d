"""Pages, sliding windows and their recovery: `python -m benchmarks.pages`."""

import math
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

import codedesign as cd
from benchmarks.harness import cpu_seconds, print_table
from tests.windows import capacity

RANDOM = np.random.default_rng(0)


def flip_lines(messages: np.ndarray, side: int) -> np.ndarray:
    """Row and column flipping, for at most half: each line has a bit that says whether it was inverted."""
    pages = np.zeros((len(messages), side, side), np.uint8)
    pages[:, 1:, 1:] = messages.reshape(-1, side - 1, side - 1)
    todo = np.arange(len(pages))
    while len(todo):
        part = pages[todo]
        part ^= part.sum(axis=2, keepdims=True, dtype=np.int16) > side // 2
        part ^= (heavy := part.sum(axis=1, keepdims=True, dtype=np.int16) > side // 2)
        pages[todo], todo = part, todo[heavy.any(axis=(1, 2))]
    return pages


def draw_rows(count: int, side: int, k: int) -> np.ndarray:
    """The guide's table and walk in numpy, over a batch of pages. It only draws them, and codes no message."""
    rooms, pages, batch = np.full((side, count), k), np.zeros((side, side, count), bool), np.arange(count)
    ahead = np.zeros((side + 1, k + 2, count), np.float32)
    ahead[side, k] = 1
    for row in range(side):
        offers, ones = (rooms / (side - row)).astype(np.float32), np.zeros(count, int)
        for column in reversed(range(side)):
            ahead[column, :-1] = (1 - offers[column]) * ahead[column + 1, :-1] + offers[column] * ahead[column + 1, 1:]
        for column in range(side):
            with_one = offers[column] * ahead[column + 1, ones + 1, batch]
            pages[row, column] = RANDOM.random(count) * ahead[column, ones, batch] < with_one
            ones += pages[row, column]
        rooms -= pages[row]
    return pages


def greedy_rate(window: int, low: int, high: int, lanes: int = 256) -> float:
    """Bit stuffing: a bit is forced where a window needs it, and otherwise is data at the best of a few densities."""
    densities = np.geomspace(0.25 * high / window, 0.5, 16)[:, None]
    ring = np.broadcast_to(np.diff(np.arange(window + 1) * high // window)[:, None, None], (window, 16, lanes)).copy()
    ones, free, steps = ring.sum(axis=0), np.zeros((16, lanes)), 100 * window
    for step in range(2 * steps):
        ones -= ring[step % window]
        choice = (low <= ones) & (ones < high)
        ring[step % window] = np.where(choice, RANDOM.random(ones.shape) < densities, ones < low)
        ones += ring[step % window]
        free += choice * (step >= steps)
    entropies = -densities * np.log2(densities) - (1 - densities) * np.log2(1 - densities)
    return float((entropies * free).mean(axis=1).max() / steps)


def speeds(encoder: cd.GuidedEncoder) -> tuple[float, float]:
    messages = RANDOM.integers(2, size=(max(4, 2**20 // encoder.length), encoder.bits), dtype=np.uint8)
    words = encoder.encode(messages)
    assert np.array_equal(encoder.decode(words), messages)
    jobs = partial(encoder.encode, messages), partial(encoder.decode, words)
    return tuple(messages.size / 1e6 / cpu_seconds(job, warm_up=False) for job in jobs)


def arrays() -> Iterator[tuple[object, ...]]:
    cd.GuidedEncoder("hypercube:8x8")
    for side, low, high in [
        *((side, side // 2, side // 2) for side in (64, 128, 512)),
        *((side, 0, side // 2) for side in (64, 512)),
        (96, 0, 24),
    ]:
        build = partial(lambda side, k: cd.GuidedEncoder(cd.hypercube_code(side, k=k)), side, (low, high))
        encoder, count, peer = build(), max(4, 2**20 // side**2), ("", "")
        size = math.log2(cd.estimate_count(encoder.code, None, precision=0.2, seed=0).value)
        if low == 0 and 2 * high == side:
            data = RANDOM.integers(2, size=(count, (side - 1) ** 2), dtype=np.uint8)
            peer = (side - 1) ** 2, data.size / 1e6 / cpu_seconds(partial(flip_lines, data, side))
        elif low == high and side <= 128:
            peer = "", count * encoder.bits / 1e6 / cpu_seconds(partial(draw_rows, count, side, high), repeats=1)
        ready = cpu_seconds(build, repeats=1, warm_up=False)
        yield f"{side}×{side}, {low} to {high}", f"{size:,.1f}", encoder.bits, ready, *speeds(encoder), *peer


def windows() -> Iterator[tuple[object, ...]]:
    for window, low, high in [(32, 0, 4), (32, 2, 4), (64, 0, 3), (100, 0, 2), (18, 8, 10), (64, 28, 36), (100, 0, 25)]:
        code = cd.window_code(2**15, window, (low, high))
        block, stream = cd.GuidedEncoder(code), cd.GuidedEncoder(code, stream=True)
        best = f"{capacity(window, low, high):.4f}" if math.comb(window - 1, high) < 50_000 else ""
        rates = block.bits / code.length, stream.bits / code.length, greedy_rate(window, low, high)
        yield f"{low} to {high} of {window}", best, *(f"{rate:.4f}" for rate in rates), *speeds(stream)


def recovery(folder: Path) -> Iterator[tuple[object, ...]]:
    plain, coded, array, back = (folder / name for name in ("plain", "coded", "pages.npy", "back"))
    for k, sigmas in (32, (0.28, 0.32, 0.35)), ((0, 32), (0.26, 0.28)):
        code = cd.hypercube_code(64, k=k)
        plain.write_bytes(RANDOM.bytes(200 * (cd.GuidedEncoder(code).bits - 32) // 8))
        cd.encode_file(code, plain, coded, pages=array, force=True)
        pages, decoder = np.load(array).reshape(200, -1), cd.MLDecoder(code)
        for sigma in sigmas:
            y = RANDOM.normal(2.0 * pages - 1, sigma)
            wrong = [int((words != pages).any(axis=1).sum()) for words in (y > 0, decoder.decode(y).words)]
            job = partial(cd.decode_file, code, coded, back, pages=y, partial=True, force=True)
            yield k, sigma, *wrong, len(job().lost), 200 / cpu_seconds(job, repeats=1, warm_up=False)


if __name__ == "__main__":
    speed = "Encode, Mbit/s", "Decode, Mbit/s"
    print_table(("Array", "log₂ size", "Bits", "Ready, s", *speed, "numpy, bits", "numpy, Mbit/s"), arrays())
    print_table(("Window", "Capacity", "Blocks", "Stream", "Bit stuffing", *speed), windows())
    with tempfile.TemporaryDirectory() as name:
        print_table(("k", "σ", "Lost by signs", "By ML", "By decode", "Pages/s"), recovery(Path(name)))
