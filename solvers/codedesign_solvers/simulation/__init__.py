"""The inner loops of a simulation."""

from codedesign_solvers.simulation.transmission import add_gaussian_noise, count_wrong_bits, shuffle_within_orbit
