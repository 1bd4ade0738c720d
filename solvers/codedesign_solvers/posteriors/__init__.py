"""Sums over all words of a product over their bits: posteriors and the rivals of a word; and the lead of the best."""

from codedesign_solvers.posteriors.engines import SUMMERS, Posteriors, trellis_of
from codedesign_solvers.posteriors.light_words import best_two
from codedesign_solvers.posteriors.rival_words import rivals
from codedesign_solvers.posteriors.trellis import Trellis
from codedesign_solvers.posteriors.word_sums import WordSums
