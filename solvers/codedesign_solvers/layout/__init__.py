"""The placement of a decoder's nodes on a grid."""

from codedesign_solvers.layout.annealing import annealed_cells
