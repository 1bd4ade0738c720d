"""The limits and tuning numbers of classes and profiles. Costs are nominal nanoseconds."""

# Limits that users meet
MAX_CLASSES = 5_000_000  # returned in one list
MAX_CELLS = 1024  # of an array, for orderly generation and for Burnside's lemma
MAX_BLOCK_CLASSES, MAX_REPRESENTATIVE_BITS = 1_000_000, 2**26  # of disjoint constraints, in one list
MAX_PROFILE_LENGTH = 2048  # of disjoint constraints
MAX_STATES, MAX_EDGES = 2**24, 2**26  # of the graph of column sums that gives an array's profiles
MAX_COMPARISONS = 10**12  # of two words, for profiles
MAX_COUNTED_CLASSES = 10**10  # that are counted by going through them
LONGEST_SUM = 10**13  # the cost of Burnside's lemma for an array
MAX_INDEX = 128  # of a given group in that of the constraints, for classes without listing
MAX_GROUP_ENTRIES = 2**25  # elements times points, of a group that is listed for Burnside's lemma

# The choice of an engine
ARRAYS_LISTED_UP_TO, LISTED_UNDER_A_SUBGROUP = 20_000, 10**7  # words
QUICKLY_COUNTED_CELLS = 150  # a larger array is estimated before it is counted
WORTH_ORDERLY, WORTH_GENERATION = 1000, 5000  # the least orders of a group that beat listing
SHORTEST_GENERATED = 21  # shorter words are listed at once
LISTED_WORD = 300  # the cost of listing a word and joining it to its images
ARRAY_CLASS = 10_000  # the cost of a class by orderly generation
EVALUATION = 2  # of a term of Burnside's lemma, for each pair of rows
CHEAP_SUM = 10**8  # a sum over cycle types that is done without asking how many classes there are
MOST_CONJUGACY_CLASSES = 500  # with more, Burnside's lemma is a last resort
LEAST_CHECK_SECONDS, CHECK_SHARE = 0.2, 0.25  # for a second count to check the classes: at least, and of their cost

# Work between looks at the budget
CLASSES_A_SLICE = 2**14
COMPARISONS_A_SLICE = 2**24
PAIRS_A_SLICE = 2**20  # of a state and a row
EVALUATIONS_A_SLICE = 2**8  # few, so that their values stay in the cache
