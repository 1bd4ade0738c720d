"""Engines that bound the minimum distance."""

from codedesign_solvers.distance.bounds import Bracket
from codedesign_solvers.distance.case_tree import split_cases
from codedesign_solvers.distance.engines import DISTANCE_SEARCHES, narrow
from codedesign_solvers.distance.pairs import COMPARED, scan_pairs
from codedesign_solvers.distance.problem import Spread
