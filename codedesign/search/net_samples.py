"""Nets past the reach of a census: subnets of the standard net, alternating with seeded random ones."""

import contextlib
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from codedesign.designs.net_symmetry import SeenNets
from codedesign.designs.nets import Net, net
from codedesign.designs.planes import plane_kinds, projective_plane
from codedesign.designs.random_squares import random_latin_square
from codedesign.designs.transversals import extension_search
from codedesign.search.census import Found, listed, plane_subnet, standard_subnets
from codedesign.search.tuning import MISSES_IN_A_ROW, SLICES_FOR_A_MATE
from codedesign.support.errors import OutOfTime
from codedesign_solvers.core import Budget


def sample_nets(order: int, class_counts: Sequence[int], seed: int, budget: Budget) -> Iterator[Found]:
    """Yield inequivalent nets in an order that the seed fixes, until time or the supply of new ones runs out."""
    seen = SeenNets(budget)

    def subnets(classes: int) -> Iterator[Found]:
        return (found for found in standard_subnets(order, classes, budget) if seen.add(found.net))

    def random_nets(classes: int) -> Iterator[Found]:
        random, misses = np.random.default_rng([seed, classes]), 0
        while misses < MISSES_IN_A_ROW:
            budget.check()
            found, misses = _random_net(order, classes, random, budget), misses + 1
            if found and seen.add(found.net):
                misses = 0
                yield found

    streams = [subnets(classes) for classes in class_counts]
    streams += [random_nets(classes) for classes in class_counts if classes > 2]
    with contextlib.suppress(OutOfTime):
        while streams:
            stream = streams.pop(0)
            if found := next(stream, None):
                yield found
                streams.append(stream)
            budget.check()


def _random_net(order: int, classes: int, random: np.random.Generator, budget: Budget) -> Found | None:
    if classes == 3:
        return _random_square(order, random)
    other_kinds = plane_kinds(order)[1:]
    if other_kinds and random.integers(2):
        kind = other_kinds[random.integers(len(other_kinds))]
        # A fair choice would nearly always miss line 0, whose net is the most symmetric.
        line = int(random.integers(order**2 + order + 1) * random.integers(2))
        whole = projective_plane(order, kind).net(line)
        return plane_subnet(whole, kind, line, _random_classes(whole, classes, random))
    if (order, classes) == (10, 4):  # at larger orders the mate of a random square takes too long to find
        smaller = _random_square(order, random)
    else:
        whole = net(order)
        chosen = [0, 1, 2] if classes == 4 else _random_classes(whole, classes - 1, random)
        smaller = Found(whole.select(chosen).on_grid(), f"net:{order}:{listed(chosen)}")
    for larger in islice(extension_search(smaller.net, random), SLICES_FOR_A_MATE):
        if larger is not None:
            return Found(larger, f"{smaller.origin} with a random mate")
        budget.check()
    return None


def _random_square(order: int, random: np.random.Generator) -> Found:
    return Found(Net.from_squares(random_latin_square(order, random)), "a random Latin square")


def _random_classes(whole: Net, classes: int, random: np.random.Generator) -> list[int]:
    return sorted(random.choice(whole.classes, classes, replace=False).tolist())
