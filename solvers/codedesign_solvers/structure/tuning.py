"""What the search for structure can be tuned by. None of it changes an answer."""

MOST_FAMILIES = 32
"""Sets of disjoint constraints that are looked for in an irregular system."""
LEFT_TO_ALGEBRA = 256
"""Up to this length the engines solve an exact system's equations, and so need no narrowed bounds."""
MAX_PARITY_BITS = 2**29
"""The largest matrix over GF(2) that is eliminated or unpacked."""
SPAN_LIMBS = 2**14
"""The size of a batch of a linear code's words. It stays in the cache."""
