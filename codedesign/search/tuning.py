"""The tuning numbers of the searches. Those marked * decide what a seed gives, which journals rely on."""

# Nets
CENSUS_NET_SECONDS = 60.0  # the default time for one net of a census
LEAST_CENSUS_SECONDS = 0.5  # the time that listing a census always has
SAMPLING_SECONDS, SAMPLING_SHARES = 60.0, 10  # past the census: the default time, of which one net has one share
ESTIMATE_SECONDS = 10.0  # the most for one estimate of a size
SLICES_FOR_A_MATE = 100  # * slices of the exact cover search before another random net is tried
MISSES_IN_A_ROW = 30  # * random nets that are not new, before the supply counts as used up

# The best code for a target
CANDIDATE_SHARES, LEAST_CANDIDATE_SECONDS = 6, 1.0  # one candidate has one share of the time, and at least this
COUNTABLE_LENGTH = 50  # * a longer target is also cut into blocks of up to this length
MAX_ARRAY_LENGTH = 400  # * the longest array that is a candidate
REGULAR_A_ROUND = 12  # * arrays and nets tried for each irregular system

# Subcodes
LEAST_SECONDS_TO_START, LEAST_MILLISECONDS = 0.5, 200  # the time, and the nominal work, that listing always has
COMPARISONS_A_SECOND = 1.5e9  # of limbs, in the final check of the distance
MAX_LISTED_LIMBS = 6_000_000  # * a larger code is sampled
SAMPLED_LIMBS = 2**18  # * the size of that sample
MAX_SAMPLED_LENGTH = 2**13  # * past this, the first words listed stand for a sample
MAX_ONES_FOR_SYMMETRY = 2**18  # * the largest codebook whose own group is sought
MOST_DROPPED, SHORTENINGS = 5, 8  # * points dropped from a code on a projective line, and choices of them tried
MAX_LINE_FIELD, MAX_LINE_WORDS = 32, 3_000_000  # * the largest field of such a line, and the most words on it
QUICK_JOHNSON_TABLE = 2**15  # weight × (length - weight) up to which that bound is computed
QUICK_DELSARTE_LENGTH, QUICK_SPHERE_LENGTH = 64, 1024  # lengths up to which those bounds are
