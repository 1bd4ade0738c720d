"""What the adapters can be tuned by. None of it changes an answer."""

MOST_SAT_CELLS = 2_000_000
"""Auxiliary variables that a formula may have."""
DIAGRAM_NODES_A_TERM = 256
"""A wider decision diagram gives way to adders, which are smaller but propagate less."""
CONFLICTS_A_SLICE = 2000
"""How long CaDiCaL runs between looks at the clock and at Ctrl-C."""
CONFLICTS_TIMES_CLAUSES = 20_000_000
"""Shortens those slices in a large formula, where a conflict costs more."""
CLAUSES_A_MILLISECOND, PROPAGATIONS_A_MILLISECOND = 500, 5000
"""The nominal speed of SAT, by which a portfolio shares its time."""
ALWAYS_QUICK_VERTICES = 400
"""BLISS cannot be stopped, so under a time limit a larger graph goes to the worker process."""
ALWAYS_QUICK_REDUCTION = 200_000
"""The same for LLL, in points times incidences."""
MANY_VERTICES = 10_000
"""From this size BLISS splits its smallest cell, since the largest has too many branches."""
LONG_ENTRY = 2**8
"""A reduced basis with a larger entry is cut down in exact arithmetic first."""
