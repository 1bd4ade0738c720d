"""Published numbers of finite geometry and design theory."""

import math

import numpy as np
import pytest

import codedesign as cd


@pytest.mark.parametrize(("k", "sets"), [({0, 2}, 169), ({1, 3}, 640), ("even", 2048)])
def test_sets_of_the_plane_of_order_4_by_type(k, sets):
    code = cd.incidence_code(cd.projective_plane(4), k)
    assert cd.count(code) == len(cd.codewords(code)) == sets


def test_its_arcs_and_its_smallest_blocking_set():
    arcs, blocking = (cd.codewords(cd.incidence_code(cd.projective_plane(4), k)) for k in [(0, 2), (1, 4)])
    assert np.bincount(arcs.weights).tolist() == [1, 21, 210, 1120, 2520, 1008, 168]
    assert blocking.weights.min() == 7


def test_optima_count_blocks_and_not_orbits():
    packings = cd.design_code(2, 10, 3, (0, 1), group="cyclic:3x3+1")
    best = cd.maximize(packings)
    assert best.value == len(cd.blocks(packings, best.word)) == 13
    assert cd.minimize(cd.design_code(2, 7, 3, (1, None), group="cyclic")).value == 7


@pytest.mark.parametrize(("v", "systems"), [(13, 4), (15, 4), (19, 32), (21, 32), (27, 144)])
def test_cyclic_triple_systems(v, systems):
    code = cd.design_code(2, v, 3, 1, group=cd.cyclic_group(v))
    book = cd.codewords(code)
    assert cd.count(code) == len(book) == systems
    assert {cd.check_design(cd.blocks(code, word), 2, v) for word in book} == {1}


def test_fixing_the_words_of_all_triples_gives_the_same_systems():
    code = cd.design_code(2, 15, 3, 1)
    shift = cd.cyclic_group(15).on(cd.blocks(code, [1] * code.length))
    assert cd.count(cd.fixed_by(code, shift)) == 4


@pytest.mark.parametrize(("q", "spreads"), [(2, 56), (3, 8424), (4, 5_096_448)])
def test_spreads(q, spreads):
    assert cd.count(cd.incidence_code(cd.projective_space(3, q), k=1, dual=True)) == spreads


def test_the_varshamov_tenengolts_code():
    code = cd.ConstraintCode(16, [({point: point + 1 for point in range(16)}, cd.modulo(17))])
    assert cd.count(code) == len(cd.codewords(code)) == 3856


def test_the_octads():
    code = cd.design_code(5, 24, 8, 1, group=cd.projective_group(2, 23, "PSL"))
    designs = [cd.blocks(code, word) for word in cd.codewords(code)]
    assert [(len(octads), cd.check_design(octads, 5, 24)) for octads in designs] == [(759, 1)] * 2


@pytest.mark.slow
def test_a_simple_7_design():
    code = cd.design_code(7, 33, 8, 10, group=cd.projective_group(2, 32, "PGammaL"))
    blocks = cd.blocks(code, cd.codewords(code, limit=1)[0])
    assert len(np.unique((1 << blocks.astype(np.int64)).sum(axis=1))) == len(blocks) == 10 * math.comb(33, 7) // 8
    assert cd.check_design(blocks, 7, 33) == 10
