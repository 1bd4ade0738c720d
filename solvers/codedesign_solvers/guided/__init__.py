"""Version 1 of the guided numbering, for arrays and sliding windows that are too large to count.

This package is a stored format, in integers alone. docs/guided-numbering.md defines it, and
tests/stored/guided-vectors-v1.json pins it: a change to any number or rounding here needs a new version.
"""

from codedesign_solvers.guided.arrays import chance_in_row, weigh_row
from codedesign_solvers.guided.coder import ONE
from codedesign_solvers.guided.numbering import FAILURE_BITS, VERSION, GuidedNumbering
from codedesign_solvers.guided.shapes import find_guide, is_sliding_window
