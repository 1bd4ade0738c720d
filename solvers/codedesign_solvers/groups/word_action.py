"""How a group element moves a packed word.

An element is an int32 row of the images of the points, with two more places: swapping those takes the complement.
"""

import numpy as np

from codedesign_solvers.core import distinct_words
from codedesign_solvers.kernels import inline, kernel, trailing_zeros


def as_rows(generators: np.ndarray, complement: bool) -> np.ndarray:
    """Return the identity and the generators, with the two places that stand for the complement."""
    count, length = generators.shape
    rows = np.tile(np.arange(length + 2, dtype=np.int32), (1 + count + complement, 1))
    rows[1 : 1 + count, :length] = generators
    if complement:
        rows[-1, length:] = length + 1, length
    return rows


def whole_orbits(words: np.ndarray, elements: np.ndarray) -> np.ndarray:
    """Return every image of the words once, in lexicographic order."""
    return distinct_words(images_of(words, elements).reshape(-1, words.shape[1]))


def images_of(words: np.ndarray, elements: np.ndarray) -> np.ndarray:
    """Return an array with the image of word i under element j at [i, j]."""
    images = np.empty((len(words), len(elements), words.shape[1]), np.uint64)
    _fill_images(np.array(words), elements, images)
    return images


@kernel
def _fill_images(words: np.ndarray, elements: np.ndarray, images: np.ndarray) -> None:
    for row in range(len(words)):
        for element in range(len(elements)):
            permute(words, row, elements[element], images[row, element])


@inline
def permute(words: np.ndarray, row: int, element: np.ndarray, image: np.ndarray) -> None:
    """Write the image of one of the words. Its unused bits are 0, as the word's must be, and no shift reaches 64."""
    length = len(element) - 2
    flipped = element[length] > element[length + 1]
    for limb in range(len(image)):
        image[limb] = ~np.uint64(0) << np.uint64(max(64 * limb + 64 - length, 0)) if flipped else np.uint64(0)
    for limb in range(len(image)):
        ones = words[row, limb]
        while ones:
            point = element[64 * limb + 63 - trailing_zeros(ones)]
            image[point >> 6] ^= np.uint64(1) << np.uint64(63 - (point & 63))
            ones &= ones - np.uint64(1)
