"""Engines that number the solutions."""

from codedesign_solvers.ranking.arrays import ArrayRanking
from codedesign_solvers.ranking.layered import LayeredRanking
from codedesign_solvers.ranking.listed import ListedRanking, gather_sorted
from codedesign_solvers.ranking.prefixes import Beginnings, CaseRanking, find_beginnings
from codedesign_solvers.ranking.rankings import FreeRanking, ProductRanking, Ranking, TabledRanking, slices
from codedesign_solvers.ranking.single import SingleRanking
