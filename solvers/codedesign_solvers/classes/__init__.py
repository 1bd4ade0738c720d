"""Classes and distance profiles of systems whose structure spares listing their solutions."""

from codedesign_solvers.classes.arrays import MAX_CELLS, ArrayClasses
from codedesign_solvers.classes.blocks import BlockClasses
from codedesign_solvers.classes.distance_counts import distance_counts
