"""Large sets of words that keep a given distance."""

from codedesign_solvers.subcodes.evolution import Evolution
from codedesign_solvers.subcodes.exact import search_exactly
from codedesign_solvers.subcodes.incumbent import Incumbent
from codedesign_solvers.subcodes.orbits import good_orbits
from codedesign_solvers.subcodes.subgroups import MAX_LENGTH, Subgroups
from codedesign_solvers.subcodes.tabu import Packing
from codedesign_solvers.subcodes.tuning import MAX_EXACT_LIMBS
