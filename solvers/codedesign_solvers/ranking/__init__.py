"""Engines that number the solutions."""

from codedesign_solvers.ranking.engines import RANKERS, number_system, parts_of
from codedesign_solvers.ranking.listed import ListedRanking
from codedesign_solvers.ranking.prefixes import CaseRanking
from codedesign_solvers.ranking.rankings import FreeRanking, Ranking, slices
from codedesign_solvers.ranking.single import SingleRanking
