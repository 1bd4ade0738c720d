"""Engines that draw random solutions."""

from codedesign_solvers.sampling.exact import RankSampler, RejectionSampler, relaxed
from codedesign_solvers.sampling.rows import row_sampler
from codedesign_solvers.sampling.source import Draw, Source
from codedesign_solvers.sampling.tuning import LISTING_NANOSECONDS, QUICK_NANOSECONDS
from codedesign_solvers.sampling.weighted import ParticleSampler
