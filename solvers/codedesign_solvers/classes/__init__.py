"""Engines that find the classes of words, and their distance profiles."""

from codedesign_solvers.classes.arrays import MAX_CELLS
from codedesign_solvers.classes.distance_counts import distance_counts
from codedesign_solvers.classes.engines import CLASSIFIERS, Classification, ListedWords, Profiler, plane_grid
