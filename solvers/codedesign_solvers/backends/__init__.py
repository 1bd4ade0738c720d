"""One adapter for each outside solver. A library is imported when it is first asked."""

from codedesign_solvers.backends.bliss import Graph
from codedesign_solvers.backends.clauses import Formula, suits_sat
from codedesign_solvers.backends.lattice import Coset, integer_solutions
from codedesign_solvers.backends.sat import Solver, decide
from codedesign_solvers.backends.simplex import proved_maximum
