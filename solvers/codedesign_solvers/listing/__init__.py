"""Engines that list every solution."""

from codedesign_solvers.listing.engines import LISTERS, batches, choose_lister, patience, resumed_method
from codedesign_solvers.listing.first_words import eager_batches
from codedesign_solvers.listing.jobs import Job, Lister, TreeSearch
from codedesign_solvers.listing.join_plan import Block, plan_join
from codedesign_solvers.listing.joining import join_within
from codedesign_solvers.listing.linear import require_sifting
from codedesign_solvers.listing.problem import ALGEBRAIC, Problem
from codedesign_solvers.listing.tuning import FEW_STATES, MAX_ALGEBRAIC_LENGTH, SET_UP_COST
