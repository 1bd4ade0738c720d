"""What the layered graphs can be tuned by. None of it changes an answer or a numbering."""

MAX_LAYER = 2**23
"""The most limbs of state in one layer; it bounds the memory of a count, and the wait for Ctrl-C."""
MAX_COUNT_BYTES = 2**30
"""The most that the big integers of a layer, or of a numbering, may take."""
DIGITS_A_SLICE = 2**25
"""How much arithmetic is done between looks at the clock."""
SUFFIX_LIMBS = 2**17
"""A walk lists the suffixes of one late layer once, if they fit in this much."""
WALKED_LIMBS = 2**22
"""The largest batch of a walk."""
SECONDS_A_SQUARED_TERM = 3e-11
"""C(n, k) cannot be interrupted, and takes about this times k² seconds."""
