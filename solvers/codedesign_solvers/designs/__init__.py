"""Searches that build designs and tell them apart."""

from codedesign_solvers.designs.centring import central_word
from codedesign_solvers.designs.distinct_sums import MAX_ANNEALED_LENGTH, MAX_SUMS, annealed_matrix
