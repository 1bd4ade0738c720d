"""Engines that draw random solutions."""

from codedesign_solvers.sampling.engines import SAMPLERS, WEIGHTED
from codedesign_solvers.sampling.exact import RankSampler
from codedesign_solvers.sampling.product import ProductSampler, ranking_sampler, system_sampler
from codedesign_solvers.sampling.rows import size_estimator
