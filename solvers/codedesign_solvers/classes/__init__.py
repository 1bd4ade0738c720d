"""Engines that find and count the classes of words, and their distance profiles."""

from codedesign_solvers.classes.counts import CLASS_COUNTERS
from codedesign_solvers.classes.distance_counts import distance_counts
from codedesign_solvers.classes.engines import CLASSIFIERS, Classes, ListedWords, Profiler
from codedesign_solvers.classes.problem import Classification, disjoint, plane_grid
from codedesign_solvers.classes.tuning import MAX_CLASSES, MAX_COMPARISONS
