"""The limits and tuning numbers of groups and orbits."""

MAX_CHAIN_ENTRIES = 2**27  # stored in a stabiliser chain
MAX_GENERATOR_ENTRIES = 2**26  # generators times points of an automorphism group
ENTRIES_A_BATCH = 2**19  # permutations times points that are sifted at once
QUIET_DRAWS = 12  # random elements that must pass in a row before a chain is put to the full test
POINTS_A_SLICE = 2**23  # words times points that are permuted between looks at the budget
