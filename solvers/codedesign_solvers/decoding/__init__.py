"""Soft-decision decoding: neural networks, exact search, and the scan of a list."""

from codedesign_solvers.decoding.nearest import WordList
from codedesign_solvers.decoding.network import (
    MAX_GAIN,
    MAX_STEPS,
    Dynamics,
    Network,
    Settled,
    exponential_gains,
    list_totals,
)
from codedesign_solvers.decoding.optimum import Optimiser
from codedesign_solvers.decoding.stability import networks, sizes_and_distances, stable_words
