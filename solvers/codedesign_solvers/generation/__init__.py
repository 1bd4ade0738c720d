"""One word of each class under a system's symmetry, found without listing the words."""

from codedesign_solvers.generation.counting import ClassCounter
from codedesign_solvers.generation.general import Generation, complemented, suits_generation
from codedesign_solvers.generation.orderly import Bounds, OrderlyGeneration
from codedesign_solvers.generation.tasks import Found, Outcome, Runner, Search, Task, run_here
