"""Engines that draw random solutions."""

from codedesign_solvers.sampling.approximate import ParticleSampler
from codedesign_solvers.sampling.rejection import RejectionSampler, relaxed
