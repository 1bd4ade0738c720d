import numpy as np
import pytest

import codedesign as cd
from codedesign.codes.code import Objective
from tests.oracles import brute_force, irregular_code, wide_code


@pytest.mark.parametrize("make", [irregular_code, wide_code])
@pytest.mark.parametrize("seed", range(60))
def test_operations_do_to_the_constraints_what_they_say_of_the_words(make, seed):
    code, random = make(seed, 10), np.random.default_rng(seed)
    words, length = brute_force(code), code.length
    book = cd.Codebook.from_words(words)
    points = random.choice(length, min(2, length - 1), replace=False)
    bits, permutation = random.integers(2, size=len(points)), random.permutation(length)
    values, matching = dict(zip(points, bits, strict=True)), words[(words[:, points] == bits).all(axis=1)]
    even = words[words.sum(axis=1) % 2 == 0]
    for made, expected in [
        (cd.fixed_by(code, [permutation]), words[(words[:, permutation] == words).all(axis=1)]),
        (cd.fix_points(code, values), matching),
        (cd.shorten(code, values), np.delete(matching, points, axis=1)),
        (cd.complement(code), 1 - words[::-1]),
        (cd.add_constraints(code, [(range(length), "even")]), even),
        (cd.intersect(code, cd.kwta_code(length, "even"), code), even),
    ]:
        assert brute_force(made).tolist() == cd.codewords(made)[:].tolist() == expected.tolist()
        assert cd.count(made) == len(expected)
    assert cd.shorten(book, values)[:].tolist() == np.delete(matching, points, axis=1).tolist()
    assert cd.complement(book)[:].tolist() == (1 - words).tolist()
    assert list(map(tuple, cd.puncture(book, points))) == list(dict.fromkeys(map(tuple, np.delete(words, points, 1))))


def test_names_objectives_and_blocks_follow_their_words():
    book = cd.Codebook.from_words(["0011", "1010", "1011"], names=["a", "b", "c"])
    assert (cd.puncture(book, 0).names, cd.shorten(book, {0: 1}).names) == (("a", "b"), ("b", "c"))
    code = cd.ConstraintCode(3, [], objective=Objective((1, 2, 4), 8, "max"))
    assert cd.shorten(code, {1: 1}).objective == ((1, 4), 10, "max")
    assert cd.complement(code).objective == ((-1, -2, -4), 15, "max")
    assert cd.fixed_by(code, "cyclic").objective == code.objective
    assert cd.blocks(cd.shorten("design:2:4:3:2", 0), "101").tolist() == [[0, 1, 3], [1, 2, 3]]
    assert cd.blocks(cd.design_code(2, 4, 3, 2).permuted([1, 2, 3, 0]), "0100").tolist() == [[0, 1, 2]]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cd.fix_points("kwta:4", [0, 1]), "dict"),
        (lambda: cd.fix_points("kwta:4", {0: 2}), "a bit"),
        (lambda: cd.shorten("kwta:4", 4), "a point"),
        (lambda: cd.shorten("kwta:2", [0, 1]), "left"),
        (lambda: cd.puncture("kwta:4", 0), "codewords"),
        (lambda: cd.intersect("kwta:4", "kwta:5"), "one length"),
        (lambda: cd.blocks("kwta:4", "0011"), "no blocks"),
        (lambda: cd.blocks("pg:2:2:dual", "0011"), "4 bits"),
    ],
)
def test_bad_operations(call, message):
    with pytest.raises(cd.InvalidInput, match=message):
        call()
