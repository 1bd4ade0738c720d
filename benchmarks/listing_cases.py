"""Systems of each kind that has a specialist tool. The last of each kind played no part in tuning."""

from itertools import combinations, product

import numpy as np

import codedesign as cd


def market_split(equations: int, length: int, seed: int) -> cd.ConstraintCode:
    weights = np.random.default_rng(seed).integers(0, 100, (equations, length))
    return cd.ConstraintCode(length, [(dict(enumerate(row)), row.sum() // 2) for row in weights])


def steiner_systems(t: int, v: int, k: int) -> cd.ConstraintCode:
    blocks = [set(block) for block in combinations(range(v), k)]
    lines = [[i for i, block in enumerate(blocks) if block >= set(subset)] for subset in combinations(range(v), t)]
    return cd.ConstraintCode(len(blocks), [(line, 1) for line in lines])


def langford_pairs(n: int) -> cd.ConstraintCode:
    placements = [
        {-gap, at, at + gap + 1} for gap, at in product(range(1, n + 1), range(2 * n)) if at + gap + 1 < 2 * n
    ]
    lines = [[i for i, items in enumerate(placements) if item in items] for item in range(-n, 2 * n)]
    return cd.ConstraintCode(len(placements), [(line, 1) for line in lines])


def against_lines(dimension: int, order: int, k: tuple[int, int]) -> cd.ConstraintCode:
    lines = cd.projective_space(dimension, order).lines
    return cd.ConstraintCode(int(lines.max()) + 1, [(line, k) for line in lines])


LATTICE = {
    "net:9:7": lambda: cd.net_code(9, 7),
    "net:11:9": lambda: cd.net_code(11, 9),
    "net:13:11": lambda: cd.net_code(13, 11),
    "market split, 5 × 40": lambda: market_split(5, 40, 1),
    "market split, 6 × 50": lambda: market_split(6, 50, 1),
    "net:9:6": lambda: cd.net_code(9, 6),
    "net:11:8": lambda: cd.net_code(11, 8),
}
EXACT_COVER = {
    "3-(10,4,1) designs": lambda: steiner_systems(3, 10, 4),
    "toroidal queens, 13 × 13": lambda: cd.net_code(13, [0, 1, 2, 13], k=1),
    "net:13:3, k = 1": lambda: cd.net_code(13, 3, k=1),
    "Langford pairs of order 12": lambda: langford_pairs(12),
}
RANGED = {
    "arcs of PG(2,7)": lambda: against_lines(2, 7, (0, 2)),
    "caps of PG(3,3)": lambda: against_lines(3, 3, (0, 2)),
    "net:6:3 with 1 or 2 on a line": lambda: cd.net_code(6, 3, k=(1, 2)),
    "1 to 4 on each line of PG(2,5)": lambda: against_lines(2, 5, (1, 4)),
    "110 random 3 to 5 of 9 on 50 points": lambda: cd.random_code(50, 110, 9, k=(3, 5), seed=4),
}
