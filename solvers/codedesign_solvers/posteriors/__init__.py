"""Sums over all solutions of a product over their bits: each bit's posterior, and the rivals of a word."""

from codedesign_solvers.posteriors.engines import SUMMERS, Posteriors, trellis_of
from codedesign_solvers.posteriors.rival_words import rivals
from codedesign_solvers.posteriors.trellis import Trellis
from codedesign_solvers.posteriors.word_sums import WordSums
