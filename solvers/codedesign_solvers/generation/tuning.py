"""The tuning numbers of generation. Costs are nominal nanoseconds. Changing any may change the representatives."""

# Tasks
SLICE = 10**7  # work of a kernel between looks at the budget
FIRST_TASK, LONGEST_TASK = 5 * 10**6, 5 * 10**8  # depth-first tasks start short, and double each round
MERGING_TASK = 10**8  # the aim for a task that extends nodes by one step
TASKS_A_ROUND, NODES_A_TASK = 64, 1024
WORDS_A_SLICE = 2**10  # words that a kernel finds before they are labelled

# Any system
MAX_POINTS, MAX_CONSTRAINTS, MAX_INCIDENCES = 2**13, 2**14, 2**19
CHILD, PROPAGATION = 200, 6  # the cost of a child, and of each look at a constraint or a point for it
BUFFER_BYTES = 2**22  # room for children, beyond those of one node
MAX_MERGED, MAX_PENDING_BYTES = 2**23, 2**29  # nodes labelled in all, and kept at once, before merging stops
MERGING_SHARE = 0.5  # merging stops once it has cost this share of the plain search that is left
FIRST_PROBE, PROBE_GROWTH = 2 * 10**7, 1.5  # that search is estimated each time the cost so far has grown so much
PROBE_SHARE, LEAST_PROBE = 1 / 400, 10**5  # work on each level of a probe: a share of the cost so far, and at least
PROBED_NODES, PROBED_WORDS = 2048, 4  # nodes that a probe starts from, and words of its own that it hands in
CENTRALITY_ROUNDS = 3  # steps of diffusion that decide between equally tight constraints
SET_UP, TYPICAL_REPEATS = 3 * 10**8, 500  # for the estimate: fixed work, and how often a class is reached

MAX_COUNTED_CLASSES = 10**6  # past this many, classes are no way to count

# Canonical labelling
ROUNDS_A_LABEL = 20  # nominal rounds of refinement for one word
MAX_DEPTH = 1024  # constraints singled out on one path
FEWEST_LEAVES, REMEMBERED_LEAVES, MAX_LEAVES = 2**12, 2**21, 2**24  # at first, between words, and in one word's tree

# Arrays
MAX_NEXT_ROWS = 2**16  # ways to fill one row
MAX_TEST_STEPS = 10**9  # rows compared in one test of a matrix
COMPARISON = 4  # the cost of comparing two rows
