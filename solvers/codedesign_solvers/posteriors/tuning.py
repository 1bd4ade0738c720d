"""The tuning of soft output. An exact answer depends on none of it, beyond rounding."""

LANES = 32
"""Words that are summed side by side."""
LANE_CELLS = 2**24
"""The most states in all lanes together, unless that leaves fewer than the four of one vector instruction."""
WORK_A_SLICE = 2**22
"""The states times words between two looks at Ctrl-C."""
LEAST_TRUSTED = 1e-280
"""A sum of probabilities below this may have lost terms to underflow, and is done again in logarithms."""

FEW_STATES, MAX_STATES, GROWTH = 2**15, 2**23, 8
"""The first and last size of a graph that is tried, and the factor from one try to the next."""
MAX_WORDS = 2**21
"""The longest list that is made of a component."""
STATES_A_BYTE = 0.4
"""What a byte of a listed word costs, against a state of a graph."""

PASSES_TO_SET_UP, SECONDS_A_CELL = 6, 6e-8
"""Even belief propagation needs about this many passes of Python over the constraints, and this time for each
cell of its largest table. Neither can be stopped."""
SWEEPS, SETTLED = 40, 0.02
"""The most sweeps of belief propagation, and the change in every belief, against 1 + its size, that ends them."""
DAMPING = 0.8
"""The share of its change that a message takes after the first sweep."""
RESTRAINT = 0.6
"""With d constraints at a point, a belief takes the share (2 - RESTRAINT / d) / d of each message."""
SURER = 30.0
"""A message is at most this much surer than the surest received bit."""
