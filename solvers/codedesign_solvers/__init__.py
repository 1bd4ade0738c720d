"""Engines on bare cardinality systems: search, counting, SAT, symmetry and proof checking."""

owns_process = False
"""Set where none of the user's code shares the process, so that libraries may be loaded in part."""
