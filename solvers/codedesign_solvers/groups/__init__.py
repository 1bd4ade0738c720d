"""A system's automorphisms and canonical form, and orbits on points and words."""

from codedesign_solvers.groups.automorphisms import incidence_graph, symmetry_group
from codedesign_solvers.groups.chain import Chain
from codedesign_solvers.groups.incidence import (
    CanonicalForm,
    IncidenceGraph,
    Symmetry,
    comparable,
    orbit_labels,
    shuffles,
)
from codedesign_solvers.groups.listed_groups import ListedGroup, generated, random_elements
from codedesign_solvers.groups.stabilisers import colour_stabiliser
from codedesign_solvers.groups.word_action import as_rows, images_of, permute, whole_orbits
from codedesign_solvers.groups.word_orbits import read_only, word_labels, word_orbits
