"""Soft output, rare errors and barcodes, each beside a plain numpy version: `python -m benchmarks.soft`."""

import itertools
import math

import numpy as np

import codedesign as cd
from benchmarks.harness import cpu_seconds, print_table

RANDOM = np.random.default_rng(0)
SOFT_CASES = ("hypercube:4x4", 50_000, 0.7), ("net:7:4", 2000, 0.8), ("hypercube:6x6", 64, 0.7)
RARE_CASES = ("net:7:4", 0.38), ("hypercube:6x6", 0.3), ("hypercube:7x7", 0.26)
PANEL_CASES = (130, 10, 4), (500, 50, 4), (1000, 100, 5), (5000, 500, 4)
ASSIGNMENT_CASES = (140, 16), (550, 26)


def by_products(words, llrs):
    """One product for the scores and one for the bits' totals, a block of rows at a time."""
    both, parts = np.hstack([1 - words, words]), []
    for rows in np.array_split(llrs, min(len(llrs), 1 + len(llrs) * len(words) // 2**22)):
        scores = rows @ words.T
        zero, one = np.hsplit(np.exp(scores - scores.max(axis=1, keepdims=True)) @ both, 2)
        parts.append(np.log(one / zero))
    return np.vstack(parts)


def by_counting_tables(llrs, side, sweeps=10):
    """Belief propagation on square arrays that are half full, all lines of an axis at once."""
    beliefs, messages = llrs.reshape(-1, side, side).copy(), np.zeros((2, len(llrs), side, side))
    for _, axis in itertools.product(range(sweeps), range(2)):
        told = beliefs - messages[axis]
        ones = 1 / (1 + np.exp(-np.moveaxis(told, 1 + axis, 0).reshape(side, -1)))
        before, after = np.zeros((2, side, side // 2 + 1, ones.shape[1]))
        for table, chances in (before, ones), (after, ones[::-1]):
            table[0, 0] = 1
            for seen in range(side - 1):
                table[seen + 1] = table[seen] * (1 - chances[seen])
                table[seen + 1, 1:] += table[seen, :-1] * chances[seen]
        zero, one = (
            np.einsum("pcl,pcl->pl", before[:, : side // 2 + 1 - bit], after[::-1, side // 2 - bit :: -1])
            for bit in (0, 1)
        )
        messages[axis] = np.moveaxis(np.log((one + 1e-99) / (zero + 1e-99)).reshape(side, -1, side), 0, 1 + axis).clip(
            -15, 15
        )
        beliefs = told + messages[axis]
    return beliefs.reshape(llrs.shape)


def noisy(sent, sigma):
    return 2 * (2.0 * np.asarray(sent) - 1 + RANDOM.normal(0, sigma, sent.shape)) / sigma**2


def soft_row(name, count, sigma):
    decoder, words = cd.SoftDecoder(name), cd.codewords(name)[:].astype(float)
    llrs = noisy(cd.sample(name, count, seed=0), sigma)
    assert np.allclose(decoder.decode(llrs[:9]).llrs, by_products(words, llrs[:9]), atol=1e-6)
    ours, plain = (
        cpu_seconds(lambda: decoder.decode(llrs, workers=1)),
        cpu_seconds(lambda: by_products(words, llrs)),
    )
    return name, decoder.method, 1e6 * ours / count, 1e6 * plain / count, plain / ours


def page_row():
    code = cd.hypercube_code(64)
    decoder, llrs = cd.SoftDecoder(code), noisy(cd.sample(code, 8, seed=0, approximate=True), 0.33)
    ours, plain = (
        cpu_seconds(lambda: decoder.decode(llrs, workers=1)),
        cpu_seconds(lambda: by_counting_tables(llrs, 64)),
    )
    return code.name, decoder.method, 1e6 * ours / 8, 1e6 * plain / 8, plain / ours


def by_weighted_draws(words, sigma, count):
    """Uniform words, noise halfway to a rival, and likelihood weights. Return the rate and its standard error."""
    signs, weights = 2.0 * words - 1, []
    for _ in range(count // 250):
        sent = RANDOM.integers(len(words), size=250)
        nearness = np.exp((signs[sent] @ signs.T - words.shape[1]) / (4 * sigma**2))
        nearness[np.arange(250), sent] = 0
        totals = nearness.cumsum(axis=1)
        rival = (totals < RANDOM.random((250, 1)) * totals[:, -1:]).sum(axis=1)
        scores = ((signs[sent] + signs[rival]) / 2 + RANDOM.normal(0, sigma, (250, words.shape[1]))) @ signs.T
        ratios = np.exp((scores - scores[np.arange(250), sent, None]) / (2 * sigma**2))
        ratios[np.arange(250), sent] = 0
        weights.append((scores.argmax(axis=1) != sent) * totals[:, -1] / ratios.sum(axis=1))
    return np.mean(weights), np.std(weights) / math.sqrt(count)


def rare_row(name, sigma):
    (point,) = cd.simulate(name, sigma, rare=True, workers=1)
    ours = cpu_seconds(lambda: cd.simulate(name, sigma, rare=True, workers=1), repeats=1, warm_up=False)
    plain = "-"
    if cd.count(name) < 10**6:  # the time that it would take for an interval as narrow
        words, found = cd.codewords(name)[:], []
        draws = 10_000 if len(words) < 10**4 else 250
        seconds = cpu_seconds(lambda: found.extend(by_weighted_draws(words, sigma, draws)), repeats=1, warm_up=False)
        plain = seconds * (4 * found[1] / found[0] / ((point.word.high - point.word.low) / point.word.value)) ** 2
    return name, sigma, str(point.word), f"{cd.union_bound(name, sigma).word[0]:.3g}", ours, plain


def by_greedy_packing(count, weight, distance):
    """Return the least length at which the first words that fit, in lexicographic order, are enough."""
    for length in itertools.count(weight):
        left = np.array([sum(1 << bit for bit in ones) for ones in itertools.combinations(range(length), weight)])
        for _ in range(count - 1):
            left = left[np.bitwise_count(left ^ left[:1]) >= distance] if len(left) else left
        if len(left):
            return length


def panel_row(genes, blanks, weight):
    levels, found = {f"G{gene}": level for gene, level in enumerate(RANDOM.lognormal(0, 1.5, genes))}, []
    seconds = cpu_seconds(lambda: found.append(cd.barcodes(levels, None, weight, 4, blanks)), repeats=1)
    spread = f"{np.ptp(found[0].loads) / found[0].loads.mean():.1%}"
    greedy = by_greedy_packing(genes + blanks, weight, 4) if genes < 5000 else "-"
    return f"{genes} + {blanks}", weight, seconds, found[0].length, greedy, spread


def by_scores(words, reads):
    for rows in np.array_split(reads, len(reads) // 1000):
        scores = (rows - 550) / 450 @ words.T
        best = scores.argmax(axis=1)
        leads = scores[np.arange(len(rows)), best]
        scores[np.arange(len(rows)), best] = -np.inf
        leads -= scores.max(axis=1)


def assignment_row(genes, length):
    panel = cd.barcodes([f"G{gene}" for gene in range(genes)], length)
    reads = 100 + 900.0 * panel[RANDOM.integers(genes, size=200_000)] + RANDOM.normal(0, 200, (200_000, length))
    ours = cpu_seconds(lambda: panel.decode(reads, levels=(100, 1000), workers=1))
    plain = cpu_seconds(lambda: by_scores(panel[:].astype(float), reads))
    return genes, 0.2 / ours, 0.2 / plain, plain / ours


if __name__ == "__main__":
    print_table(
        ("soft output", "method", "µs a word", "numpy", "ratio"), [*itertools.starmap(soft_row, SOFT_CASES), page_row()]
    )
    print_table(
        ("rare errors", "sigma", "word error rate", "union bound", "seconds", "numpy"),
        itertools.starmap(rare_row, RARE_CASES),
    )
    print_table(
        ("genes + blanks", "weight", "seconds", "length", "greedy length", "spread of loads"),
        itertools.starmap(panel_row, PANEL_CASES),
    )
    print_table(
        ("barcodes", "million reads a second", "numpy", "ratio"), itertools.starmap(assignment_row, ASSIGNMENT_CASES)
    )
