"""Engines that list every solution."""

from codedesign_solvers.listing.by_sat import SatLister
from codedesign_solvers.listing.engines import (
    FEW_STATES,
    QUICK_STEPS,
    batches,
    choose_lister,
    is_algebraic,
    may_be_narrow,
    tree_search,
)
from codedesign_solvers.listing.first_words import eager_batches
from codedesign_solvers.listing.jobs import Job, Lister
from codedesign_solvers.listing.join_plan import Block, plan_join
from codedesign_solvers.listing.joining import Joiner
from codedesign_solvers.listing.lattice import MAX_LENGTH
