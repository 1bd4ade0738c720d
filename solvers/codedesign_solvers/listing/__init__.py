"""Engines that list every solution."""

from codedesign_solvers.listing.engines import FEW_STATES, LISTERS, SET_UP_COST, batches, choose_lister
from codedesign_solvers.listing.first_words import eager_batches
from codedesign_solvers.listing.jobs import Job, Lister, TreeSearch
from codedesign_solvers.listing.join_plan import Block, plan_join
from codedesign_solvers.listing.joining import join_within
from codedesign_solvers.listing.problem import ALGEBRAIC, MAX_ALGEBRAIC_LENGTH, Problem
