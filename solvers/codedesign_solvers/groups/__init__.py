"""A system's automorphisms and canonical form, and orbits on points and words."""

from codedesign_solvers.groups.automorphisms import incidence_graph, symmetry_group
from codedesign_solvers.groups.incidence import CanonicalForm, IncidenceGraph, Symmetry, orbit_labels
from codedesign_solvers.groups.word_orbits import distance_counts, word_orbits
