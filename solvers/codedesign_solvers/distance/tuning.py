"""What the distance searches can be tuned by. None of it changes a distance, though it may change the witness.

Times are nominal milliseconds, reckoned from steps and never from the clock.
"""

# The portfolio
MOST_LISTED_LIMBS = 2**21  # listing gives up at this many packed words, times their limbs
LISTING_SLICE_COST, LISTING_PART_COST = 10.0, 0.5  # a small code's parts end early in their first slice
WIDE_SAT_DISCOUNT = 1 / 4  # on SAT's time under wider constraints, for which trades are pruned less
SHORT_LINEAR_CODE = 512  # a longer linear code is likely to be sparse, and so to suit the search of trades too

# Trades
TRADE_STEPS_A_MILLISECOND = 300_000
TRADE_SLICE = 2.0  # between looks at the budget, and the least time that a case gets
LONGEST_CASE = 1000.0  # a case that takes longer is split
CASES_A_BATCH = 256  # handed to the workers at once; a case gets this fraction of the time spent so far
WORTH_WORKERS = 200.0  # a size that has taken so long goes on in batches
WORTH_SYMMETRY = 2.0  # an easier search is over before the group and the pencils could be found
SYMMETRIC_DEPTH = 4  # deeper, finding a stabiliser costs more than it saves
SYMMETRIC_LENGTH = 1024  # past this, BLISS and the table of pencils take longer than the searches that they shorten
STABILISER_COST = 0.25
TABU_HEAD_START = 1.5  # over SAT, in fitting a trade to a word

# The cases of a certificate
MOST_TREE_LINES = 10**7  # about 100 MB
MOST_OPEN_CASES = 2000  # trades that are left to SAT

# Information sets
SUMS_A_MILLISECOND = 2_000_000  # of rows, times their limbs
SUMS_A_SLICE, SUMS_A_PART = 2 * 10**7, 10**9  # between looks at the budget, and for one worker
TABULATED_LIMBS = 2**16  # sums of the last few rows are looked up in a table of this size
MOST_INFORMATION_SETS, MOST_MATRIX_LIMBS = 256, 2**24  # each set has a copy of the generator matrix
EASY_DIMENSION = 24  # up to here no symmetry is sought
EVEN_SPREAD = 0.9  # one set with symmetry must give this much of the bound of a transitive group
COLUMN_ORDERS = 8  # tried in the hope of more disjoint information sets

# Tabu search
FLIP_STEPS_A_MILLISECOND = 500_000
CANDIDATES = 256  # points looked at for one flip
TENURES = (8, 16, 2, 12)  # nets like the first, irregular codes long rests and Latin squares short ones
SLICES_A_TENURE = 16

# Words that a symmetry keeps
QUOTIENT_CHAINS = 8  # chains of ever larger groups
ELEMENTS_TRIED = 3000  # random symmetries, in search of one whose cycles meet no constraint twice

# Lists of words
LIMBS_A_MILLISECOND = 3_000_000
LIMBS_A_SLICE = 10 * LIMBS_A_MILLISECOND
TILE = 1024  # words compared with one in a vectorised loop
BUCKET_BITS = 16  # numpy sorts keys this short by radix
SORTING_COST = 150  # of one word, in comparisons
