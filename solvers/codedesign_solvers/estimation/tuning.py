"""The estimator's tuning. Each run is unbiased whatever these are."""

MAX_TABLE = 2**25
"""The most cells in the tables of all the counters together."""
MOST_STATES, WIDE_CELLS = 2**13, 2**20
"""The states of a counter that is not plain, and the cells of all such. Past either, weights are rounded, unless the
counter has at most two states for each of its points."""
SECONDS_A_CELL = 1e-7
"""The nominal time of a sweep of belief propagation over one cell."""
CELLS_A_SLICE = 2**18
"""The cells that are swept between two looks at the clock."""

SWEEPS, DAMPING, SETTLED = 40, 0.6, 0.01
"""The most sweeps, the share of its change that a message takes, and the change in log odds that ends the sweeps."""
RANDOM_STARTS = 8
"""Starts of belief propagation in search of other clusters of solutions."""
MAX_PHASES = 3
"""With more clusters than this, runs that agree are not trusted."""
SAME_PHASE = 0.2
"""How far a point's chance may differ between two sets of beliefs that describe the same solutions."""
NEGLIGIBLE, FROZEN = 10.0, 2.0
"""A cluster is ignored if the log of its size is that far below the largest, or so small that it is a word or two."""
SUREST, RASH = 20.0, 4.0
"""The largest log odds of a message, and those from which a guess that favours no cluster gets a share too."""

MAX_GAUSSIAN_WORK, MAX_GAUSSIAN_WEIGHT = 2**29, 16
"""The Gaussian is left out past this length times constraints squared. Heavier weights would drown in float32."""
LEAST_CHANCE = 0.005
"""The Gaussian takes no bit to be surer than this."""
SOFTNESS = 0.02
"""The variance that the Gaussian allows an exact constraint, which keeps its matrix invertible."""

PASSES_TO_SET_UP = 3
"""Setting up takes about as long as this many passes of Python over the constraints, and cannot be stopped."""
MAX_ELIMINATED_BITS = 2**20
"""Past this many parities times points, they are left as they are, since elimination makes them dense."""
STEPS_A_SLICE = 2**20
"""Particles times points between two looks at the clock."""
MAX_PARTICLE_CELLS = 2**25
"""The most 16-bit cells that the particles of a run may take."""
ROUGH_PARTICLES, ROUGH_RUNS = (256, 4096), 4
"""A rough count takes the first of these numbers of particles with which every run finds a solution."""
PARTICLES_AND_DOUBT = (8, 10.0), (256, 3.0), (4096, 0.2)
"""How far the log of an estimate from that many particles may be off."""
MAX_GUESSED_LENGTH = 2048
"""The size of a longer component is guessed from its entropy, without particles."""

RUNS, FIRST_PARTICLES, MOST_PARTICLES = 32, 32, 2**20
"""An interval rests on at least this many runs. Their particles double between these numbers, and then the runs do."""
MAX_SPREAD = 0.8
"""Runs that differ by more than this share of their mean say too little about the runs that were not seen."""
