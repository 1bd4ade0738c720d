"""What the listing engines can be tuned by. Costs are nominal nanoseconds.

None of it changes a result. What changes how an engine cuts its work into parts needs a new `Job.signature`.
"""

BATCH_LIMBS = 2**17
"""About how many limbs a batch holds."""
NANOSECONDS_A_SLICE = 10**7
"""How long a search runs between looks at the clock and at Ctrl-C."""
MOST_PARTS, NANOSECONDS_A_PART = 128, 500_000
"""A search is cut into that many parts, unless they would be shorter than this."""
SHARED_NODES = 512
"""The parts share out the first level of a search tree that has that many nodes."""
PATIENCE_A_POINT, MAX_PATIENT_LENGTH = 1e6, 2048
"""A few times what an estimate of the size costs. On a longer code a quick formula takes its place."""
SET_UP_COST = 1e7
"""What any engine is thought to need, until it has been tried."""

QUICK_JOIN = 5e7
"""A system that can be joined for less has too many words for the lattice to be tried first."""
COST_A_STATE = 400
"""What a state of a layered graph is charged when listing. It is about five times the truth, as most graphs fail."""
FEW_STATES, MANY_STATES = 2**19, 2**22
"""The largest layered graph to try where algebra is the other way, and where search is."""
MAX_LAYERS = 4096
"""On a longer code, search finds the first words sooner than a layered graph is built."""
MAX_ALGEBRAIC_LENGTH = 256
"""The longest code for the lattice and the join."""
MAX_COVER_BITS = 2**24
"""Points times (constraints plus ones), up to which the cover search keeps a bitset for each constraint."""
SHORT_LENGTH, SPARSE_ONES = 512, 3
"""The cover search suits a system of that length, or a longer one whose typical constraint takes so few ones."""
COVER_SPLIT_DEPTH = 32
"""The cover search is cut at this depth, if no earlier level has enough nodes."""
NANOSECONDS_A_SIFTED_WORD, MAX_SIFTED_DIMENSION = 8, 43
"""To make a solution of the parities and test it, and the largest space that is gone through for that."""

MAX_LIST, MAX_BLOCK = 2**23, 2**14
"""The longest list of a join, and the most ways to meet one of its constraints."""
TABLE_ENTRIES, BUCKET_ENTRIES = 16384, 48
"""A join's hash table should stay in the cache, and its buckets be long enough to scan quickly."""
PAIRS_A_SLICE = 2**24
"""The pairs that a join tests between looks at the clock, and about those of a part."""

PATIENCE_SLICES, ENOUGH_WORDS = 40, 1000
"""When some words are wanted and that many slices give fewer than these, other ways to find words join in."""
FIRST_PARTICLES, MOST_PARTICLES, POINTS_A_DRAW = 64, 2**15, 4096
"""For drawing such words by sequential Monte Carlo: the particles double after each failure."""

LONG_VECTOR, SHORT_VECTOR = 2**15, 2**8
"""While equations are solved, a larger entry calls for LLL. One above the second at the end calls for FLINT."""
ROUGH_LOVASZ, LOVASZ = 0.5, 0.99
"""The factor in Lovász's condition while equations remain, and for the basis that is searched."""
BKZ_BLOCKS = (10, 10, 16, 16, *(size for size in range(20, 46, 2) for _ in range(3)))
"""The block size of each tour. Tours go on while they have cost less than the search is expected to."""
BKZ_COST_AN_ENTRY, BKZ_MOST_COST = 8, 4e9
"""A tour's cost for each entry of the basis and each vector, and the most for all tours."""
PRUNED_BALL, COST_A_NODE = 0.5, 1000
"""The search is about as large as one in a ball with this share of the squared radius, at this cost a node there."""
REDUCTION_MOST_SLICES = 3000
"""Rounding may keep a reduction from ending. It is given up after this many slices."""
PRUNING_EXPONENTS = (6, 4, 3, 2.5, 2, 1.7, 1.5, 1.3, 1.15, 1, 0.8, 0.6)
"""To find some words soon, a share s of the coefficients may use s to this power of the squared radius, in turn."""
