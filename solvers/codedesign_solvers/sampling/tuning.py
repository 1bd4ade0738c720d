"""The samplers' tuning. Weights keep every estimate consistent whatever these are."""

QUICK_NANOSECONDS = 1e9
"""The cost of preparing a weighted sampler, for the chooser: a ranking that is built sooner comes first."""
LISTING_NANOSECONDS = 1e11
"""The cost of a ranking that is not quick, for the chooser: it comes after the weighted samplers."""

MAX_SPREAD = 0.7
"""A weighted sampler is used only if the weights of its trial differ by at most this share of their mean."""

PARTICLE_TRIAL_RUNS = 64
"""Runs in the trial of each number of particles. The heaviest sets the ceiling."""
FIRST_PARTICLES = 4
"""The first number of particles to try. It doubles until the weights are even enough."""
MAX_RUN_NANOSECONDS = 2e8
"""The nominal cost of one run at which the doubling gives up."""

MAX_ODDS = 2**25
"""The most cells in a row guide, and in the table that draws one row."""
ROW_TRIAL_DRAWS = 64, 1024
"""The fewest and the most arrays in the trial of a row guide."""
ROW_NANOSECONDS_A_SLICE = 2e7
"""The nominal cost of the arrays that are drawn between two looks at the clock, and of a trial if that allows."""
ROW_PARTICLES_A_DRAW = 32
"""In an estimate of the size, one array stands for this many particles."""
ROW_GOOD_SPREAD = 0.2
"""With weights this even, the array is not also tried on its side."""
ROW_HEADROOM = 1.0
"""The ceiling lies this many spreads above the trial's heaviest array, so that few arrays weigh more than 1."""
BALANCE_ROUNDS, BALANCED = 500, 1e-7
"""The most rounds in which rows and columns agree on their densities, and the change in log odds that ends them."""

REJECTION_TRIAL_CELLS = 2**24
"""Rejection gives up if this many bits of candidates hold no codeword."""
REJECTION_BATCH = 2**12
"""The most candidates that are drawn at a time."""
