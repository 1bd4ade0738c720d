import itertools
import pickle
from xml.etree import ElementTree

import numpy as np
import pytest

import codedesign as cd
from codedesign.layout.estimate import wire, wired_system
from codedesign.layout.floor_plan import boxes
from codedesign.layout.formulas import Style
from tests.oracles import irregular_code, shuffled


def size(code, **style):
    layout = cd.estimate_layout(code, **style)
    return layout.width, layout.height


def routed(code, **style):
    return wire(*wired_system(code, Style(**style)), Style(**style))


@pytest.mark.parametrize(
    ("dims", "side", "width"),
    [(1, 31, 961), (2, 22, 968), (3, 6, 648), (4, 5, 1000), (5, 3, 567), (6, 2, 160), (7, 2, 352), (8, 2, 608)],
)
def test_hypercube_widths_are_the_published_ones(dims, side, width):
    assert cd.estimate_layout(shuffled(cd.hypercube_code(side, dims))).width == width


@pytest.mark.parametrize(
    ("classes", "width", "height"), [(1, 49, 56), (2, 98, 98), (3, 441, 196), (4, 539, 539), (5, 882, 637)]
)
def test_net_sizes_are_the_published_ones(classes, width, height):
    assert size(shuffled(cd.net_code(7, classes))) == (width, height)


def test_symbolic_forms():
    n, width, height, area = cd.layout_formula("hypercube", 5)
    assert (width, height) == (n**5 + 4 * n**4, n**5 + n**4 + 3 * n**3)
    assert area.subs(n, 3) == cd.estimate_layout(cd.hypercube_code(3, 5)).area
    assert cd.layout_formula("hypercube", 4, case="best").width == n**4 + 2 * n**3
    assert cd.layout_formula("hypercube", 4, bus="two-wire").width == 2 * n**3 + 6 * n**2
    assert cd.layout_formula("hypercube", 2, bus="one-wire", processor=5).width == 15 * n
    assert str(cd.estimate_layout(cd.net_code(7, 5)).formula.width) == "2*n**3 + 4*n**2"


@pytest.mark.parametrize("case", ["worst", "best"])
@pytest.mark.parametrize("bus", ["full", "two-wire"])
def test_formulas_agree_with_routing_every_bus(case, bus):
    cubes = [cd.hypercube_code(side, dims, k=1) for side in (2, 3, 4) for dims in (2, 3, 4)]
    nets = [cd.net_code(order, classes, k=1) for order in (2, 3, 4, 5) for classes in range(1, order + 2)]
    for code in [*cubes, *nets, cd.hypercube_code(2, 7)]:
        assert routed(shuffled(code), case=case, bus=bus).size == size(code, case=case, bus=bus), code


def test_one_wire_layout():
    assert size(cd.hypercube_code(6), bus="one-wire") == routed(cd.hypercube_code(6), bus="one-wire").size == (18, 18)
    assert size(cd.array_code((4, 6)), bus="one-wire", processor=np.int64(2)) == (36, 24)


def overlap(one, other, touching=False):
    shared = [min(a[1], b[1]) - max(a[0], b[0]) for a, b in ((one.rows, other.rows), (one.columns, other.columns))]
    return min(shared) >= 0 and max(shared) > 0 if touching else min(shared) > 0


@pytest.mark.parametrize(
    "code",
    [*map(irregular_code, range(25)), cd.random_code(30, 14, 5, seed=1), cd.net_code(4, 5), cd.array_code((2, 3, 4))],
)
def test_wiring_is_legal_and_joins_each_constraint(code):
    wiring = routed(code)
    assert wiring.size == size(code) or cd.estimate_layout(code).degree == 1
    drawn = [box for box in boxes(wiring, Style()) if box.kind != "contact"]
    assert all(0 <= box.rows[0] < box.rows[1] <= wiring.size[1] for box in drawn)
    assert all(0 <= box.columns[0] < box.columns[1] <= wiring.size[0] for box in drawn)
    for one, other in itertools.combinations(drawn, 2):
        if "node" in (one.kind, other.kind) or one.axis == other.axis:
            assert not overlap(one, other), (one, other)
    for index, constraint in enumerate(wiring.system.constraints):
        pieces = [box for box in drawn if box.kind != "node" and box.owner == index]
        joined = pieces[:1]
        for box in joined:
            joined += [piece for piece in pieces if piece not in joined and overlap(box, piece)]
        assert len(joined) == len(pieces)
        nodes = [box for box in drawn if box.kind == "node" and box.owner in constraint.points]
        assert all(any(tap.kind == "tap" and overlap(node, tap, touching=True) for tap in pieces) for node in nodes)


def test_placement_finds_the_rows_and_columns_of_a_shuffled_near_array():
    code = shuffled(cd.ConstraintCode(36, cd.hypercube_code(6).constraints[:-1]))
    layout = cd.estimate_layout(code)
    assert layout.family is layout.formula is None
    assert layout.area <= 2 * 72 * 72
    assert layout == cd.estimate_layout(code) == pickle.loads(pickle.dumps(layout))
    assert cd.estimate_layout(code, case="best").area < layout.area


def test_repeated_and_empty_constraints_need_no_bus():
    array = cd.hypercube_code(4)
    assert size(cd.ConstraintCode(16, [*array.constraints, array.constraints[0], ([], 0)])) == (32, 32)
    assert size(cd.ConstraintCode(9, [])) == (3, 3)


@pytest.mark.parametrize("code", [cd.net_code(5, 3), cd.random_code(16, 9, 4, seed=1), cd.ConstraintCode(1, [])])
def test_floor_plan_is_svg_of_the_estimated_size(code):
    picture = ElementTree.fromstring(cd.floor_plan(code))
    assert picture.get("viewBox") == "0 0 {} {}".format(*size(code))
    nodes = next(path for path in picture.iterfind(".//{*}path") if path.get("fill") == "#22272e")
    assert nodes.get("d").count("M") == code.length


@pytest.mark.parametrize(
    ("code", "style", "message"),
    [
        (cd.hypercube_code(4), {"bus": "two-wire"}, "every k must be 1"),
        (cd.net_code(4, 3), {"bus": "one-wire"}, "rows and columns only"),
        (cd.hypercube_code(4), {"case": "typical"}, "worst, best"),
        (cd.hypercube_code(4), {"processor": 3}, "only the one-wire"),
        (7, {}, "ConstraintCode"),
    ],
)
def test_bad_input(code, style, message):
    for function in (cd.estimate_layout, cd.floor_plan):
        with pytest.raises(cd.InvalidInput, match=message):
            function(code, **style)
