"""Engines that count the solutions exactly."""

from codedesign_solvers.counting.arrays import count_array
from codedesign_solvers.counting.components import connected
from codedesign_solvers.counting.engines import COUNTERS, Counted, choose_counter, count_system, second_counter
from codedesign_solvers.counting.enumerators import Sizes, polynomial
