"""Estimates of a system's size, and bounds on it."""

from codedesign_solvers.estimation.ceiling import most_solutions
from codedesign_solvers.estimation.counters import counters_of
from codedesign_solvers.estimation.interval import Estimator, SizeInterval, estimate_size
from codedesign_solvers.estimation.particles import ParticleFilter, Run, mean_and_spread, rough_log_count
from codedesign_solvers.estimation.size_guess import seems_larger
