"""A plane's group and canonical form, from its coloured incidence graph."""

from functools import cached_property

import numpy as np

from codedesign.designs.fields import prime_factors
from codedesign.designs.net_symmetry import block_graph
from codedesign.designs.plane_incidence import Incidence
from codedesign.designs.plane_invariants import colours, is_desarguesian
from codedesign.support.errors import TooLarge
from codedesign_solvers.groups import CanonicalForm, IncidenceGraph, orbit_labels

MAX_DESARGUESIAN_ORDER = 128
MAX_OTHER_ORDER = 49


class Collineations:
    """A Desarguesian plane is recognised from its coordinates, and needs the graph only for an explicit map."""

    def __init__(self, plane: Incidence) -> None:
        self._lines, self._plane = plane.lines, plane
        self.desarguesian = is_desarguesian(plane)

    @cached_property
    def _colours(self) -> tuple[np.ndarray, np.ndarray]:
        limit, kind = (MAX_DESARGUESIAN_ORDER, "") if self.desarguesian else (MAX_OTHER_ORDER, "non-")
        if self._plane.order > limit:
            raise TooLarge(
                f"{kind}Desarguesian planes are searched for maps up to order {limit}, not {self._plane.order}"
            )
        return (np.zeros(len(self._lines), int),) * 2 if self.desarguesian else colours(self._plane)

    def _graph(self) -> IncidenceGraph:
        return block_graph(self._lines, kinds=self._colours[1].tolist())

    @cached_property
    def order(self) -> int:
        if self.desarguesian:  # |PΓL(3, q)|
            q = self._plane.order
            return len(prime_factors(q)) * q**3 * (q**3 - 1) * (q**2 - 1)
        return self._graph().order(self._colours[0])

    @cached_property
    def _canonical_form(self) -> CanonicalForm:
        return self._graph().canonical_form(self._colours[0])

    def line_orbits(self) -> list[list[int]]:
        if self.desarguesian:
            return [list(range(len(self._lines)))]
        index_of = {tuple(points): index for index, points in enumerate(self._lines.tolist())}
        images = [
            [index_of[tuple(points)] for points in np.sort(generator[self._lines]).tolist()]
            for generator in self._graph().generators(self._colours[0])
        ]
        labels = orbit_labels(np.array(images, int).reshape(-1, len(self._lines)))
        return [np.flatnonzero(labels == label).tolist() for label in np.unique(labels)]

    def is_isomorphic(self, other: "Collineations") -> bool:
        if self.desarguesian or other.desarguesian:
            return self.desarguesian == other.desarguesian
        return self._canonical_form.key == other._canonical_form.key

    def isomorphism(self, other: "Collineations") -> np.ndarray:
        """Return the map of points to a plane that is isomorphic."""
        return np.argsort(other._canonical_form.labels)[self._canonical_form.labels]
