"""The limits of a panel, and the tuning of its balance."""

MAX_WORDS, MAX_LENGTH, MAX_WEIGHT = 100_000, 1024, 32

UNEVEN = 0.02
"""If the bits' counts differ by more than 1 and than this share of their mean, more words are sought."""
PARTNERS = 1024
"""How many other words an exchange is chosen from."""
PATIENCE, MOST_EXCHANGES = 1500, 60_000
"""Balancing ends after so many tries without a gain, or in all."""
EVEN_ENOUGH = 0.001
"""It also ends when the bits' loads differ by this share of their mean."""
MOVED_WORDS, FAILED_MOVES = 64, 200
"""The words that are tried for moving a one between two bits, and the failures in a row that end such moves."""
