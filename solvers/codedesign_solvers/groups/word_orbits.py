"""The orbits of a group on a list of packed words."""

import numpy as np

from codedesign_solvers.core import UNLIMITED, Budget, InvalidInput, progress
from codedesign_solvers.groups.tuning import POINTS_A_SLICE
from codedesign_solvers.groups.word_action import as_rows, permute
from codedesign_solvers.kernels import find_slot, inline, kernel, new_table


def word_orbits(
    words: np.ndarray, length: int, generators: np.ndarray, complement: bool = False, budget: Budget = UNLIMITED
) -> tuple[np.ndarray, np.ndarray]:
    """Return the first row and the size of each orbit under permutations of the points, and perhaps the complement."""
    elements = as_rows(np.reshape(generators, (len(generators), length)), bool(complement))[1:]
    _, sizes = word_labels(words, elements, budget)
    firsts = np.flatnonzero(sizes)
    return firsts, sizes[firsts]


def word_labels(words: np.ndarray, elements: np.ndarray, budget: Budget = UNLIMITED) -> tuple[np.ndarray, np.ndarray]:
    """Label each word with the first row of its orbit, and count the uses of each label.

    The elements generate the group, and each is applied once to each word. There are fewer than 2³⁰ words.
    """
    words, length = read_only(words), elements.shape[1] - 2
    step = max(1, POINTS_A_SLICE // max(length, 64))
    spans = [(start, min(start + step, len(words))) for start in range(0, len(words), step)]
    table = new_table(len(words))
    for start, stop in spans:
        budget.check()
        if (repeat := _fill_table(words, start, stop, table)) >= 0:
            raise InvalidInput(f"the word in row {repeat} is a repeat; classes need distinct words")
    parent = np.arange(len(words), dtype=np.int32)
    with progress("Classifying", len(elements) * len(words)) as advance:
        for element in elements:
            for start, stop in spans:
                budget.check()
                if (lost := _join_images(words, start, stop, element, table, parent)) >= 0:
                    what = "image under the group" if element[length] == length else "complement"
                    raise InvalidInput(f"the {what} of word {lost} is not in the code, so it cannot join classes")
                advance(stop - start)
    sizes = np.zeros(len(words), np.int32)
    for start, stop in spans:
        _flatten(start, stop, parent, sizes)
    return parent, sizes


def read_only(words: np.ndarray) -> np.ndarray:
    """numba compiles again for a writable array."""
    view = np.ascontiguousarray(words).view()
    view.flags.writeable = False
    return view


@inline
def _root(row: int, parent: np.ndarray) -> int:
    while parent[row] != row:
        parent[row] = parent[parent[row]]
        row = parent[row]
    return row


@kernel
def _fill_table(words: np.ndarray, start: int, stop: int, table: np.ndarray) -> int:
    """Enter rows in the table. Return the first that repeats a word, or -1."""
    for row in range(start, stop):
        slot = find_slot(table, words, words, row)
        if table[slot] >= 0:
            return row
        table[slot] = row
    return -1


@kernel
def _join_images(
    words: np.ndarray, start: int, stop: int, element: np.ndarray, table: np.ndarray, parent: np.ndarray
) -> int:
    """Join each row to its image. Return a row whose image is not in the table, or -1.

    `parent` is a union-find forest in which a row's parent is never a later row, so each root is its set's first.
    """
    images = np.empty((1, words.shape[1]), np.uint64)
    image = images[0]
    for row in range(start, stop):
        permute(words, row, element, image)
        other = table[find_slot(table, words, images, 0)]
        if other < 0:
            return row
        one_root, other_root = _root(row, parent), _root(other, parent)
        parent[max(one_root, other_root)] = min(one_root, other_root)
    return -1


@kernel
def _flatten(start: int, stop: int, parent: np.ndarray, sizes: np.ndarray) -> None:
    """Point each row at its root, as all earlier rows already do, and count it there."""
    for row in range(start, stop):
        parent[row] = parent[parent[row]]
        sizes[parent[row]] += 1
