"""Chapter 5: net codes."""

import functools
import math
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

import numpy as np

import codedesign as cd
from codedesign.codes.display import bit_string
from codedesign.papers.comparison import Corrected, Finding
from codedesign.papers.errata import Erratum
from codedesign.papers.exhibit import Exhibit

_OPEN = functools.partial(Corrected, "?", erratum=Erratum.OPEN_CELLS)
_TWO_ORBITS = Corrected(1, 2, Erratum.PROFILES)
# By order, then by number of classes from 1: size, rate, distance, and classes of words. Table 5.9 repeats the first
# and third of these, and is the only one with orders 2 and 3.
_CODES: dict[int, list[tuple[Any, ...]]] = {
    2: [(4, None, 2), (2, None, 4)],
    3: [(27, None, 2), (6, None, 4), (3, None, 6)],
    4: [(1296, "0.6462", 2, 1), (90, "0.4057", 4, 2), (12, "0.2241", 8, 1), (6, "0.1616", 8, 1)],
    5: [
        (10**5, "0.6644", 2, 1),
        (2040, "0.4398", 4, _OPEN(2)),
        (130, "0.2809", 6, 2),
        (20, "0.1729", 10, 1),
        (10, "0.1329", 10, 1),
    ],
    6: [(20**6, "0.7203", 2, 1), (297_200, "0.5050", 4, 6)],
    7: [
        (35**7, "0.7328", 2, 1),
        (68_938_800, "0.5314", 4, _OPEN(14)),
        (310_198, "0.3723", Corrected("at least 6", 6, Erratum.STARRED_DISTANCES), _OPEN(227)),
        (5726, "0.2548", Corrected("at least 8", 8, Erratum.STARRED_DISTANCES), _OPEN(8)),
        (399, "0.1763", 12, 3),
        (70, "0.1251", 14, _TWO_ORBITS),
        (35, "0.1047", 14, _TWO_ORBITS),
    ],
}


def exhibits(quick: bool) -> Iterator[Exhibit]:
    yield _smallest_plane()
    three, four = (cd.codewords(cd.net_code(4, classes)) for classes in (3, 4))
    yield Exhibit("Table 5.4", "The words of three classes of order 4", "A star marks those of four classes.").values(
        ("words", None, [bit_string(word) + "*" * (word in four) for word in three]),
        ("size", 12, len(three)),
        ("starred", 6, sum(word in four for word in three)),
    )
    codes = {order: [cd.net_code(order, a) for a in range(1, len(rows) + 1)] for order, rows in _CODES.items()}
    found = {order: [(cd.count(code), cd.minimum_distance(code).value) for code in codes[order]] for order in codes}
    for number, (order, remarks) in enumerate({4: _order_4, 5: _order_5, 6: _order_6, 7: _order_7}.items(), 5):
        rows = []
        for classes, (code, (size, distance)) in enumerate(zip(codes[order], found[order], strict=True), 1):
            printed_size, rate, *printed = _CODES[order][classes - 1]
            computed = size, math.log2(size) / code.length, distance, len(cd.classes(code))
            rows.append((classes, (printed_size, Decimal(rate), *printed), computed))
        exhibit = Exhibit(f"Table 5.{number}", f"Nets of order {order}")
        yield exhibit.table(["classes", "size", "rate", "distance", "classes of words"], rows).values(*remarks())
    summary = Exhibit("Table 5.9", "All the net codes")
    for column, measure in enumerate(("size", "distance")):
        by_order = [
            (order, [row[2 * column] for row in _CODES[order]], [pair[column] for pair in pairs])
            for order, pairs in found.items()
        ]
        summary.table([f"{measure}, order", *(f"{a} class{'es' * (a > 1)}" for a in range(1, 8))], by_order)
    yield summary
    yield _distances()
    yield _records()


def _smallest_plane() -> Exhibit:
    plane = cd.ProjectivePlane([[(start + step) % 7 for step in (0, 1, 3)] for start in range(7)])
    net = sorted(sorted(sorted(line) for line in lines) for lines in (plane.net(0).lines + 1).tolist())
    described = [" ".join(f"({one},{other})" for one, other in lines) for lines in net]
    return Exhibit("Tables 5.1, 5.2 and 5.3", "A net from the plane of order 2").values(
        ("the printed lines form the plane of order 2", True, plane.is_isomorphic(cd.projective_plane(2))),
        ("the classes left by deleting the first line", ["(1,2) (3,4)", "(1,3) (2,4)", "(1,4) (2,3)"], described),
    )


def _spurious(order: int, classes: int, printed: int, right: int) -> tuple[str, Corrected, int]:
    states = len(cd.stable_states(cd.net_code(order, classes)))
    return f"stable states with {classes} classes", Corrected(printed, right, Erratum.STABLE_STATES), states


def _neighbours(code: cd.ConstraintCode) -> list[str]:
    """Describe the distances around a word, once for each different profile."""
    profiles = sorted({each.profile for each in cd.classes(code)})
    return [", ".join(f"{words} at {d}" for d, words in enumerate(each) if d and words) for each in profiles]


def _order_4() -> Iterator[tuple[str, Any, Any]]:
    yield "words with 5 classes", 0, cd.count(cd.net_code(4, 5))
    yield _spurious(4, 3, 12, 188)
    yield _spurious(4, 5, 0, 12_870)


def _order_5() -> Iterator[tuple[str, Any, Any]]:
    yield "around a word of 4 classes", ["6 at 10, 10 at 12, 3 at 20"], _neighbours(cd.net_code(5, 4))
    yield _spurious(5, 3, 130, 2755)


def _order_6() -> Iterator[tuple[str, Any, Any]]:
    codes = [cd.net_code(cd.Net.from_squares([each.square])) for each in cd.main_classes(6)]
    sizes = {code: size for code in codes if (size := cd.count(code))}
    distances = sorted({cd.minimum_distance(code).value or 0 for code in sizes})
    cyclic = cd.Net.from_squares([np.add.outer(range(6), range(6)) % 6])
    yield "words with 3 classes, from the cyclic square", 0, cd.count(cd.net_code(cyclic))
    yield f"main classes, of {len(codes)}, whose square gives words", Corrected(0, 8, Erratum.ORDER_SIX), len(sizes)
    extremes = [min(sizes.values()), max(sizes.values())]
    yield "their least and greatest size", Corrected(None, [512, 1792], Erratum.ORDER_SIX), extremes
    yield "their distance", Corrected(None, [6], Erratum.ORDER_SIX), distances


def _order_7() -> Iterator[tuple[str, Any, Any]]:
    codes = [cd.net_code(7, [0, 1, 2, last]) for last in range(3, 8)]  # a symmetry takes any three to the first three
    choices = sorted({f"{cd.count(code):,} words at distance {cd.minimum_distance(code).value}" for code in codes})
    printed = "5,726 words at distance 8"
    right = ["4,844 words at distance 10", printed]
    yield "every choice of 4 of the plane's classes", Corrected([printed], right, Erratum.SECOND_NET), choices
    six, seven = cd.net_code(7, 6), cd.net_code(7, 7)
    yield "around a word of 6 classes", ["12 at 14, 35 at 24, 18 at 28, 4 at 42"], _neighbours(six)
    words = np.asarray(cd.codewords(six))
    kept, lost = words[seven.contains(words)], words[~seven.contains(words)]
    yield "words of 6 classes that the seventh excludes", 35, len(lost)
    distance = cd.minimum_distance(cd.Codebook.from_words(lost)).value
    yield "their distance", Corrected(24, 14, Erratum.DIFFERENCE_CODE), distance
    between = int((kept[:, None] != lost).sum(axis=2).min())
    yield "their distance from the others", Corrected(None, 24, Erratum.DIFFERENCE_CODE), between


def _distances() -> Exhibit:
    def distance(order: int, classes: int) -> int | None:
        return cd.minimum_distance(cd.net_code(order, classes)).value

    rule = Corrected("12 or 14", 16, Erratum.NET_DISTANCE)
    return Exhibit("Section 5.3", "Distances from constraint graphs").values(
        ("3 classes of order 5", 6, distance(5, 3)),
        ("3 classes of order 4 (figure 5.18)", Corrected(6, 8, Erratum.CONSTRAINT_GRAPH), distance(4, 3)),
        ("6 classes of order 8", rule, distance(8, 6)),
        ("6 classes of order 9", rule, distance(9, 6)),
    )


def _records() -> Exhibit:
    rows = []
    for length, distance, weight, printed in [
        *((9, 4, 3, 12), (9, 6, 3, 3), (16, 4, 8, 1170)),
        *((16, 8, 8, 30), (25, 6, 10, 6036), (25, 10, 10, 100)),
    ]:
        upper = cd.delsarte_bound(length, distance, weight)
        record = cd.known_record(length, distance, weight)
        evidence = f"the upper bound is {upper:,}" + (
            f", and our copy of the table has {record.lower:,}" if record else ""
        )
        rows.append(
            (
                f"A({length}, {distance}, {weight}) ≥ {printed:,}",
                True,
                Finding(printed <= upper, evidence, "not above the bound"),
            )
        )
    note = "These sizes are quoted from other papers. They are checked against Delsarte's bound, not rebuilt."
    return Exhibit("Sections 4.5.1 and 5.4", "The best constant-weight codes", note).values(*rows)
