"""Searches that build designs and tell them apart."""

from codedesign_solvers.designs.centring import central_word
from codedesign_solvers.designs.distinct_sums import MAX_ANNEALED_LENGTH, MAX_SUMS, annealed_matrix
from codedesign_solvers.designs.exact_cover import exact_covers
from codedesign_solvers.designs.square_chain import shuffle_square
from codedesign_solvers.designs.square_invariants import cycle_invariants, intercalates
from codedesign_solvers.designs.subset_orbits import kramer_mesner, subset_orbits
