"""The shared routines for orbits, against plain numpy, where words end on or beside a limb's edge."""

import math

import numpy as np
import pytest

from codedesign_solvers.core import pack, unpack
from codedesign_solvers.groups import as_rows, generated, images_of, whole_orbits, word_labels, word_orbits

LENGTHS = [1, 63, 64, 65, 128, 512]


@pytest.mark.parametrize("length", LENGTHS)
def test_images_of_words(length):
    random = np.random.default_rng(length)
    words, permutation = random.integers(2, size=(5, length), dtype=np.uint8), random.permutation(length)
    images = images_of(pack(words), as_rows(permutation[None], True)).swapaxes(0, 1)
    assert np.array_equal(images, [pack(each) for each in (words, words[:, np.argsort(permutation)], 1 - words)])


@pytest.mark.parametrize("length", LENGTHS[1:])
def test_orbits_of_rotations_and_the_complement(length):
    rotation = np.roll(np.arange(length), 1)[None]
    group = generated(as_rows(rotation, True), 2 * length)
    words = whole_orbits(pack(np.tri(3, length, -1, np.uint8)), group.elements)
    weights = unpack(words, length).sum(axis=1, dtype=int)
    labels, _ = word_labels(words, group.generators)
    assert np.array_equal(labels, np.minimum(weights, length - weights).choose([0, 1, 3]))
    assert word_orbits(words, length, rotation, True)[1].tolist() == [2, 2 * length, 2 * length]


def test_a_group_is_listed_up_to_its_limit_and_no_further():
    generators = np.array([[1, 0, 2, 3, 4, 5], [1, 2, 3, 4, 5, 0]], np.int32)
    assert len(np.unique(generated(generators, 720).elements, axis=0)) == math.factorial(6)
    assert generated(generators, 719).order == 0
