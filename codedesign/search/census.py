"""Inequivalent nets, without their codes: all of them to order 7, and those inside planes at orders 8 and 9."""

import functools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from codedesign.designs import main_classes as latin_census
from codedesign.designs.existence import completes_to_plane
from codedesign.designs.mols import require_net
from codedesign.designs.net_symmetry import SeenNets, class_choices
from codedesign.designs.nets import Net, net
from codedesign.designs.planes import plane_kinds, projective_plane
from codedesign.designs.recipes import best_recipe
from codedesign.designs.transversals import extensions
from codedesign.support import html
from codedesign.support.arguments import integer
from codedesign.support.errors import TooLarge
from codedesign_solvers.core import UNLIMITED, Budget

MAX_ORDER = 9

_finished: dict[tuple[int, int], list["Found"]] = {}


class Found(NamedTuple):
    net: Net
    origin: str
    """Where the net came from. One like "net:7:0,1,2,4" is also its name on the command line."""

    @property
    def name(self) -> str | None:
        return self.origin if self.origin.startswith("net:") and " " not in self.origin else None


@dataclass(frozen=True, repr=False)
class Census(Sequence[Net]):
    """A list of inequivalent `nets`, with their `origins`.

    It is `exhaustive` if every net with these parameters is equivalent to one in the list. `scope` says which nets were
    covered.
    """

    nets: tuple[Net, ...]
    origins: tuple[str, ...]
    exhaustive: bool
    scope: str

    def __len__(self) -> int:
        return len(self.nets)

    def __getitem__(self, index: Any) -> Any:
        return self.nets[index]

    def __repr__(self) -> str:
        return f"<Census of {len(self)}: {self.scope}>"

    def _repr_html_(self) -> str:
        return html.card(repr(self)[1:-1], html.table(("net", "origin"), enumerate(self.origins)))


def inequivalent_nets(order: int, classes: int) -> Census:
    """Return one of each kind of net with this `order` and number of `classes`.

    They are listed alike on every run. Subnets of the field plane come first.

    >>> inequivalent_nets(5, classes=3).origins
    ('net:5:3', 'main class 1')
    """
    order, classes = integer("order", order, 2), integer("classes", classes, 1)
    if order > MAX_ORDER:
        raise TooLarge(f"nets are enumerated up to order {MAX_ORDER}, not {order}; search_nets samples larger ones")
    found = list(census_nets(order, classes))
    return Census(tuple(one.net for one in found), tuple(one.origin for one in found), *coverage(order, classes))


def census_nets(order: int, classes: int, budget: Budget = UNLIMITED) -> Iterator[Found]:
    """Yield the nets of a census as they turn up, or raise `OutOfTime`. A finished census is remembered."""
    if classes > order + 1:
        require_net(order, classes, f"net with {classes} classes")
    if (order, classes) in _finished:
        yield from _finished[order, classes]
        return
    seen, nets = SeenNets(), []
    for found in _candidates(order, classes, budget):
        if seen.add(found.net):
            nets.append(found)
            yield found
        budget.check()
    _finished[order, classes] = nets


def coverage(order: int, classes: int) -> tuple[bool, str]:
    """Say whether a census has every net, and in words which it has.

    At orders 8 and 9 this rests on the published classifications of the planes: one, and four.
    """
    if order <= latin_census.MAX_ORDER or classes <= 2 or completes_to_plane(order, classes):
        return True, f"every net of order {order}"
    return False, f"every subnet of every plane of order {order}"


def standard_subnets(order: int, classes: int, budget: Budget = UNLIMITED) -> Iterator[Found]:
    """Yield the subnets of `net(order)`, one for each orbit of its group. Some may still be equivalent."""
    whole = net(order)
    # The first choice needs no group, which is slow to list at large orders.
    later = islice(class_choices(whole, classes, budget), 1, None) if classes > 2 else ()
    yield Found(whole.select(classes), f"net:{order}:{classes}")
    for chosen in later:
        yield Found(whole.select(chosen), f"net:{order}:{listed(chosen)}")


def plane_subnet(whole: Net, kind: str, line: int, chosen: Sequence[int]) -> Found:
    return Found(whole.select(chosen).on_grid(), f"{kind} plane, line {line}, classes {listed(chosen)}")


def _candidates(order: int, classes: int, budget: Budget) -> Iterator[Found]:
    if classes <= best_recipe(order).classes:
        yield from standard_subnets(order, classes)
    if classes <= 2:
        return
    if order > latin_census.MAX_ORDER:
        for kind, line, whole in _other_affine_planes(order):
            yield from (plane_subnet(whole, kind, line, chosen) for chosen in class_choices(whole, classes))
    elif classes == 3:
        for index, main_class in enumerate(latin_census.main_classes(order)):
            yield Found(Net.from_squares(main_class.square), f"main class {index}")
    else:  # without its last class, a net is equivalent to one in the previous census
        for smaller in census_nets(order, classes - 1, budget):
            yield from (Found(larger, f"{smaller.origin} with a mate") for larger in extensions(smaller.net))


@functools.cache
def _other_affine_planes(order: int) -> list[tuple[str, int, Net]]:
    planes = {kind: projective_plane(order, kind) for kind in plane_kinds(order)[1:]}
    return [(kind, line, plane.net(line)) for kind, plane in planes.items() for line, *_ in plane.line_orbits()]


def listed(classes: Iterable[int]) -> str:
    return ",".join(map(str, classes))
