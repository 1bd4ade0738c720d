"""Whatever is written reads back with no option: as a codebook, and as CODE unless it could be a matrix."""

import os
import subprocess
import sys

import numpy as np
import pytest

import codedesign as cd
from codedesign.cli.code_argument import load_codes
from codedesign.formats.table import CODE_FORMATS, WORD_FORMATS
from tests.formats_support import saved
from tests.oracles import irregular_code

NAMES = ["Actb", "=A1", "0011", "#1", "%GC", 'a "b", c', "x;y|z", "NA", "é: ü", "'q", "back\\slash", "[1]", "$N=3", ""]
SIZES = [(1, 1), (2, 2), (3, 3), (7, 7), (14, 5), (14, 70)]


def as_code(path):
    return load_codes(str(path))[0]()


@pytest.mark.parametrize("format", WORD_FORMATS.values(), ids=WORD_FORMATS)
@pytest.mark.parametrize("named", [False, True])
def test_words(format, named):
    path, random = "words" + format.endings[0], np.random.default_rng(1)
    for count, length in SIZES * 4:
        names = random.permutation(NAMES)[:count].tolist() if named else None
        book = cd.Codebook.from_words(random.integers(0, 2, (count, length)), names)
        cd.write_codebook(path, book, force=True)
        for read in [cd.read_codebook(path)] + ([] if format.name == "numpy" else [as_code(path)]):
            assert read == book and read.names == (book.names if format.keeps_names else None)


@pytest.mark.parametrize(
    "format", [each for each in CODE_FORMATS.values() if each.name != "dimacs"], ids=lambda f: f.name
)
def test_constraints(format):
    for code in map(irregular_code, range(20)):
        cd.write_code(path := "code" + format.endings[0], code, force=True)
        assert as_code(path) == code


@pytest.mark.parametrize("order", [2, 3, 4, 11])
def test_printed_designs(run, order):
    net, plane = cd.net_code(cd.Net.from_squares(cd.mols(order))), cd.projective_plane(order)
    assert as_code(saved(run("mols", order).out)) == net == as_code(saved(run("mols", order, "--array").out))
    assert as_code(saved(run("mols", order, "--json").out)) == net
    assert as_code(saved(run("mols", order, "--array", "--json").out)) == net
    assert as_code(saved(run("plane", order, "--net", 0).out)).length == order**2
    assert np.array_equal(cd.read_plane(saved(run("plane", order, "--lines").out)).lines, plane.lines)


@pytest.mark.parametrize("command", ["list hypercube:3x3 --k 1", "sample kwta:8 --count 5 --seed 1"])
@pytest.mark.parametrize("options", [[], ["--json"]])
def test_printed_words(run, command, options):
    words = [word for word in run(*command.split()).out.split("\n") if word and not word.strip("01")]
    assert words and cd.read_codebook(saved(run(*command.split(), *options).out)) == cd.Codebook.from_words(words)


def test_squares_printed_on_a_console_without_unicode():
    command = [sys.executable, "-m", "codedesign", "mols", "12"]
    printed = subprocess.run(command, capture_output=True, check=True, env=os.environ | {"PYTHONIOENCODING": "cp437"})
    assert np.array_equal(cd.read_squares(saved(printed.stdout)), cd.mols(12))
