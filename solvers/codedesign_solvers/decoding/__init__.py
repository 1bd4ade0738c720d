"""Soft-decision decoding: neural networks, exact search, the scan of a list, cliques and parities."""

from codedesign_solvers.decoding.cliques import (
    ERASED,
    add_cliques,
    decode_globally,
    fire_nearest,
    fire_symbols,
    read_out,
)
from codedesign_solvers.decoding.likeliest import Optimiser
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
from codedesign_solvers.decoding.parities import correct_groups
from codedesign_solvers.decoding.stability import networks, sizes_and_distances, stable_words
