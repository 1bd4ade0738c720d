"""Checking a codebook file against GAP's GUAVA, and reading and writing a million words against NumPy."""

import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

import codedesign as cd
from benchmarks.harness import cpu_seconds, print_table


def guava(path: Path) -> tuple[int, float]:
    """Return the distance and the CPU time of `MinimumDistance` alone, without start-up or reading."""
    script = f'Read("{path}"); t := Runtime();; d := MinimumDistance(code);; Print(d, " ", Runtime() - t); QUIT;'
    printed = subprocess.run(["gap", "-q", "-A"], input=script, capture_output=True, text=True, check=True).stdout
    distance, milliseconds = map(int, printed.split()[-2:])
    return distance, milliseconds / 1000


def check_file(path: Path) -> cd.CodebookCheck:
    return cd.check_codebook(cd.read_codebook(path))


def distances(folder: Path) -> Iterator[tuple[object, ...]]:
    books = {
        "net:7:4": cd.codewords(cd.net_code(7, classes=4)),
        "random, length 100": cd.Codebook.from_words(np.random.default_rng(1).integers(0, 2, (3000, 100))),
    }
    for name, book in books.items():
        for ending in ("txt", "g"):
            cd.write_codebook(folder / f"words.{ending}", book, force=True)
        distance, theirs = guava(folder / "words.g")
        assert check_file(folder / "words.txt").distance.value == distance
        ours = cpu_seconds(partial(check_file, folder / "words.txt"))
        yield name, len(book), distance, theirs, ours, theirs / ours


def throughput(folder: Path) -> Iterator[tuple[object, ...]]:
    words = np.random.default_rng(1).integers(0, 2, (10**6, 49), np.uint8)
    book, once = cd.Codebook.from_words(words), partial(cpu_seconds, repeats=1, warm_up=False)
    for ending, delimiter in (("txt", ""), ("csv", ",")):
        path = folder / f"million.{ending}"
        theirs = once(partial(np.savetxt, path, words, "%d", delimiter))
        ours = cpu_seconds(partial(cd.write_codebook, path, book, force=True))
        yield f"write {ending}", "savetxt", theirs, ours, theirs / ours
        assert cd.read_codebook(path) == book
        theirs = once(
            partial(np.loadtxt, path, np.uint8, delimiter=",", skiprows=1) if delimiter else partial(load_strings, path)
        )
        ours = cpu_seconds(partial(cd.read_codebook, path))
        yield f"read {ending}", "loadtxt", theirs, ours, theirs / ours


def load_strings(path: Path) -> np.ndarray:
    return np.loadtxt(path, "S49").view(np.uint8).reshape(-1, 49) - ord("0")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        headings = ("Codebook", "Words", "Distance", "GUAVA, s", "Read and check, s", "Ratio")
        print_table(headings, distances(Path(scratch)))
        headings = ("A million words of 49 bits", "Peer", "NumPy, s", "codedesign, s", "Ratio")
        print_table(headings, throughput(Path(scratch)))
