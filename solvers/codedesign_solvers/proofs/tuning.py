"""What the prover and the plain second methods can be tuned by. The checker reads none of it.

Times are nominal milliseconds, reckoned from steps and never from the clock.
"""

PROPAGATIONS_A_MILLISECOND = 5000
SAT_SHARE = 1 / 8  # of the time, beside each other way to a proof
SAT_HEAD_START = 250  # a single refutation is preferred, since other programs can check all of it
STABILISER_LEVELS = 8  # leading points whose orbits are broken by clauses
MOST_STORED_IMAGES = 1_200_000  # symmetries times points

MOST_ELIMINATED_ENTRIES = 50_000  # exact constraints times points, for implied equations
MOST_EQUATION_NODES = 2000  # an implied equation with more partial sums would only slow the solver down

MOST_LINEAR_POINTS = 4096  # for information sets
COLUMN_ORDERS = 8  # tried in the hope of more disjoint information sets
SUMS_A_MILLISECOND = 400_000  # that the checker of information sets goes through

MOST_BASE_POINTS = 200  # in counting a group
MOST_REFINEMENTS = 32  # rounds of mixing colours
STEPS_A_REFINEMENT = 4000  # what one call costs, apart from its rounds
