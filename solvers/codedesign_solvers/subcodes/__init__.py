"""Large sets of words that keep a given distance."""

from codedesign_solvers.subcodes.evolution import Evolution
from codedesign_solvers.subcodes.exact import MAX_EXACT_LIMBS, search_exactly
from codedesign_solvers.subcodes.incumbent import Incumbent
from codedesign_solvers.subcodes.orbits import good_orbits, whole_orbits
from codedesign_solvers.subcodes.subgroups import MAX_LENGTH, Subgroups, as_rows, generated
from codedesign_solvers.subcodes.tabu import Packing
