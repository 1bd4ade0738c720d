"""Encoding, sampling and estimating: `python -m benchmarks.encoding`."""

import functools
import math
import time
from collections.abc import Iterator

import numpy as np
from scipy.stats import chisquare

import codedesign as cd
from benchmarks.harness import cpu_seconds, print_table


class PlainCoder:
    """An enumerative coder for square arrays with k ones a line, in plain Python with memoised counts."""

    def __init__(self, side: int, k: int) -> None:
        self.side, self.k = side, k
        self.options = functools.cache(self._options)

    def _options(
        self, sizes: tuple[int, ...], need: int, ones_left: int
    ) -> list[tuple[int, int, int, tuple[int, ...]]]:
        """Return (ones, arrays with that many, completions of each, next sizes) for the columns that lack `need`."""
        found = []
        for ones in range(min(sizes[need], ones_left) + 1):
            after = (*sizes[: need - 1], sizes[need - 1] + ones, sizes[need] - ones, *sizes[need + 1 :])
            if each := self._completions(after, need + 1, ones_left - ones):
                found.append((ones, math.comb(sizes[need], ones) * each, each, after))
        return found

    def _completions(self, sizes: tuple[int, ...], need: int, ones_left: int) -> int:
        if need > self.k:
            if ones_left or sizes[0] == self.side:
                return int(not ones_left)
            need, ones_left = 1, self.k
        return sum(option[1] for option in self.options(sizes, need, ones_left))

    def encode(self, rank: int) -> list[int]:
        word, needs, sizes = [], [self.k] * self.side, (0,) * self.k + (self.side,)
        for _ in range(self.side):
            row, ones_left = [0] * self.side, self.k
            for need in range(1, self.k + 1):
                left = sizes[need]
                if not left:
                    continue
                for option in self.options(sizes, need, ones_left):
                    if rank < option[1]:
                        break
                    rank -= option[1]
                ones, _, each, sizes = option
                ones_left -= ones
                for column in range(self.side):
                    if ones and needs[column] == need:
                        left -= 1
                        with_zero = math.comb(left, ones) * each
                        if rank >= with_zero:
                            rank, ones, row[column], needs[column] = rank - with_zero, ones - 1, 1, need - 1
            word += row
        return word


def against_plain_python() -> Iterator[tuple[object, ...]]:
    for side in (8, 12, 14):
        encoder, plain = cd.Encoder(cd.hypercube_code(side)), PlainCoder(side, side // 2)
        messages = np.random.default_rng(1).integers(0, 2, (5000, encoder.bits), dtype=np.uint8)
        ranks = [int("".join(map(str, message)), 2) for message in messages]
        words = encoder.encode(messages)
        assert words.tolist() == list(map(plain.encode, ranks)) and (encoder.decode(words) == messages).all()
        ours = cpu_seconds(lambda encoder=encoder, messages=messages: encoder.encode(messages))
        theirs = cpu_seconds(lambda plain=plain, ranks=ranks: list(map(plain.encode, ranks)))
        yield f"{side}×{side}", encoder.bits, len(ranks) / ours, len(ranks) / theirs, theirs / ours


def speeds(name: str, code: cd.ConstraintCode, count: int) -> tuple[object, ...]:
    build = cpu_seconds(lambda: cd.Encoder(code), repeats=1)
    encoder, sampler = cd.Encoder(code), cd.Sampler(code)
    messages = np.random.default_rng(1).integers(0, 2, (count, encoder.bits), dtype=np.uint8)
    words = encoder.encode(messages)
    assert (encoder.decode(words) == messages).all()
    jobs = lambda: encoder.encode(messages), lambda: encoder.decode(words), lambda: sampler.sample(count, seed=1)
    return name, encoder.bits, build, *(count / cpu_seconds(job, repeats=2) for job in jobs)


def uniformity(name: str, code: cd.ConstraintCode) -> tuple[object, ...]:
    size = cd.count(code)
    words = cd.sample(code, 10 * size, seed=1)
    _, times = np.unique(cd.Codebook.from_words(words).packed[:, 0], return_counts=True)
    assert code.contains(words).all()
    return name, size, len(words), float(chisquare(np.pad(times, (0, size - len(times)))).pvalue)


def beyond_exact(name: str, code: cd.ConstraintCode) -> tuple[object, ...]:
    started = time.process_time()
    estimate = cd.estimate_count(code, seconds=None, precision=0.05, seed=1)
    seconds, sampler = time.process_time() - started, cd.Sampler(code, approximate=True)
    return name, estimate, seconds, 200 / cpu_seconds(lambda: sampler.sample(200, seed=1), repeats=1, warm_up=False)


def main() -> None:
    print_table(["Array", "Bits", "Words/s", "Plain Python", "Ratio"], against_plain_python())
    shuffle = np.random.default_rng(1).permutation
    codes = [
        ("6×6", cd.hypercube_code(6), 10**6),
        ("net (7,4)", cd.net_code(7, classes=4), 10**6),
        ("net (9,5)", cd.net_code(9, classes=5), 10**5),
        ("4×4×4", cd.hypercube_code(4, dims=3), 10**6),
        ("8×8, at most 4", cd.hypercube_code(8, k=(0, 4)), 10**5),
        ("12×12", cd.hypercube_code(12), 10**5),
        ("12×12, shuffled", cd.hypercube_code(12).permuted(shuffle(144)), 10**5),
        ("16×16", cd.hypercube_code(16), 20_000),
        ("500 of 1000", cd.kwta_code(1000), 2000),
    ]
    print_table(["Code", "Bits", "Build, s", "Encode/s", "Decode/s", "Sample/s"], (speeds(*row) for row in codes))
    print_table(["Code", "Size", "Words drawn", "Chi-square p"], (uniformity(*row[:2]) for row in codes[:2]))
    cd.estimate_count(cd.net_code(9, classes=4), precision=1)  # compiles
    large = {
        "6×6×6": cd.hypercube_code(6, dims=3),
        "20×20": cd.hypercube_code(20),
        "net (11,4)": cd.net_code(11, classes=4),
        "net (11,5)": cd.net_code(11, classes=5),
    }
    print_table(["Code", "Estimate to 5%", "Seconds", "Approximate words/s"], map(beyond_exact, large, large.values()))


if __name__ == "__main__":
    main()
