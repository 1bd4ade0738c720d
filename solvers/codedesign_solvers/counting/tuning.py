"""What the counting engines can be tuned by. Costs are nominal nanoseconds. None of it changes a count."""

MAX_SEARCHED_WORDS = 1e13
"""More words than this are not counted one by one."""
HANDFUL_OF_STATES, SOME_STATES, MOST_STATES = 2**12, 2**21, 2**28
"""A layered graph is tried at these sizes: at once, when nothing else is quick, and when all else is slow."""
LARGE_GRAPH_COST = 2e10
"""What the last of those is thought to cost."""
SYMMETRY_COST = 3e7
"""To find the orbits of the ways to meet a constraint."""
CONSTRAINTS_TRIED = 12
"""The inequivalent constraints among which the one with the fewest orbits is sought."""
MANY_LAYERS, LAYER_COST = 10**5, 3e4
"""An array's graph with more layers than this pays for each of them."""
SMALL_CUBE = 27
"""A layered graph is quicker for a cube with at most that many points, or a side above it."""
RECOUNT_COST = 2e10
"""What a second engine may take to check a count."""
MAX_LAYER_LENGTH, MAX_LAYER_WORDS = 256, 400_000
"""The largest layer of a cube that is counted layer by layer, in points and in words."""
MAX_STATES, MAX_COMPARISONS = 60_000, 2**36
"""That count is given up past this many inequivalent partial cubes, or comparisons of one with a layer."""
STATES_A_SLICE = 256
"""The partial cubes that are extended between looks at the clock."""

# Counting by classes
CLASSES_COST = 3e8  # the least that it costs
WORTH_CLASSES = 5000  # the least order of a group for which it is tried
