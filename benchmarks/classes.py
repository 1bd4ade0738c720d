"""Classes against nauty's genbg, one BLISS canonical form a word and GAP's DESIGN; and known classifications.

`python -m benchmarks.classes genbg known` runs only those tables.
"""

import re
import resource
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator

import igraph

import codedesign as cd
from benchmarks.harness import cpu_seconds, print_table
from tests.oracles import shuffled

SAMPLED_WORDS = 2000

# Rows are the points and columns the blocks, so DESIGN's isomorphism classes are those under rows and columns only.
GAP_PROGRAM = """
LoadPackage("design");;
spent := function() local t; t := Runtimes();
  return t.user_time + t.system_time + t.user_time_children + t.system_time_children; end;;
before := spent();;
found := BlockDesigns(rec(v := {side}, blockSizes := [{k}], tSubsetStructure := rec(t := 1, lambdas := [{k}])));;
Print(Length(found), " ", spent() - before, "\\n");
"""


def bliss_words_a_second(code: cd.ConstraintCode, book: cd.Codebook) -> float:
    """Time BLISS alone, on a graph built once: listing the words and comparing their forms are left out."""
    edges = [(point, code.length + index) for index, each in enumerate(code.constraints) for point in each.points]
    graph = igraph.Graph(code.length + len(code.constraints), edges)
    words = book[:: max(1, len(book) // SAMPLED_WORDS)].tolist()
    colourings = [word + [2] * len(code.constraints) for word in words]
    return len(words) / cpu_seconds(lambda: [graph.canonical_permutation(color=each) for each in colourings])


def listed_rows() -> Iterator[tuple]:
    for code in cd.hypercube_code(6), cd.hypercube_code(4, 3), cd.net_code(7, 3), cd.net_code(7, 4), cd.net_code(8, 4):
        mixed = shuffled(code)
        book = cd.codewords(mixed)

        def classify(book: cd.Codebook = book) -> list[cd.WordClass]:
            return cd.classes(book, group=cd.automorphisms(book.code))  # a given group rules out the array method

        ours, theirs = len(book) / cpu_seconds(classify), bliss_words_a_second(mixed, book)
        yield code.name, len(book), len(classify()), ours, theirs, ours / theirs


def array_rows() -> Iterator[tuple]:
    for side, k in (7, 3), (8, 3), (8, 4):
        code = shuffled(cd.hypercube_code(side, k=k))
        ours = cpu_seconds(lambda code=code: cd.classes(code, axis_swaps=False))
        profiled = cpu_seconds(lambda code=code: [each.profile for each in cd.classes(code)], repeats=1)
        program = GAP_PROGRAM.format(side=side, k=k)
        printed = subprocess.run(["gap", "-q"], input=program, capture_output=True, text=True, check=True).stdout
        found, milliseconds = map(int, printed.split())
        assert found == len(cd.classes(code, axis_swaps=False))
        yield f"{side}×{side}, k = {k}", found, ours, milliseconds / 1000, milliseconds / 1000 / ours, profiled


def genbg(rows: int, columns: int, in_row: int) -> tuple[int, float]:
    """Return the number of classes and genbg's CPU seconds. It writes nothing. The rows are its first class."""
    degrees, edges = f"{in_row}:{rows * in_row // columns}", rows * in_row
    command = ["nauty-genbg", "-u", f"-d{degrees}", f"-D{degrees}", str(rows), str(columns), f"{edges}:{edges}"]
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    said = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    return int(re.findall(r">Z (\d+)", said)[0]), resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before


def genbg_rows() -> Iterator[tuple]:
    for rows, columns, in_row in (9, 9, 4), (11, 11, 3), (10, 10, 4), (12, 12, 3), (8, 12, 6), (9, 12, 4):
        cells = [range(row * columns, (row + 1) * columns) for row in range(rows)]
        lines = [(line, in_row) for line in cells] + [
            (line, rows * in_row // columns) for line in zip(*cells, strict=True)
        ]
        code = shuffled(cd.ConstraintCode(rows * columns, lines))
        found, theirs = min(genbg(*way) for way in {(rows, columns, in_row), (columns, rows, rows * in_row // columns)})
        assert found == len(cd.classes(code, axis_swaps=False))
        ours = cpu_seconds(lambda code=code: cd.classes(code, axis_swaps=False, workers=1), repeats=2, warm_up=False)
        yield f"{rows}×{columns}, {in_row} in a row", found, ours, theirs, theirs / ours


def known_rows() -> Iterator[tuple]:
    cases = {
        "Triple systems on 13 points": cd.design_code(2, 13, 3, 1),
        "Triple systems on 15 points": cd.design_code(2, 15, 3, 1),
        "Cubic graphs on 12 points": cd.design_code(1, 12, 2, 3),
        "Cubic graphs on 16 points": cd.design_code(1, 16, 2, 3),
        "Latin squares of order 6": cd.hypercube_code(6, 3, k=1),
        "Latin squares of order 7": cd.hypercube_code(7, 3, k=1),
        "Spreads of PG(3,4)": cd.incidence_code(cd.projective_space(3, 4), 1, dual=True),
        "Arcs of PG(2,13)": cd.incidence_code(cd.projective_space(2, 13), (0, 2)),
    }
    for code in cd.design_code(2, 13, 3, 1), cd.design_code(1, 12, 2, 3):
        cd.classes(code)  # compiles
    for name, code in cases.items():
        mixed, started = shuffled(code), time.process_time()
        found = cd.classes(mixed, workers=1)
        yield name, sum(each.size for each in found), len(found), time.process_time() - started


def burnside_rows() -> Iterator[tuple]:
    cd.count_classes(cd.hypercube_code(6))
    for side, axis_swaps in (11, False), (14, False), (16, True):
        started = time.process_time()
        found = cd.count_classes(shuffled(cd.hypercube_code(side)), axis_swaps=axis_swaps, workers=1)
        yield f"{side}×{side}", "yes" if axis_swaps else "no", found, time.process_time() - started


TABLES = {
    "genbg": ("nauty-genbg", ("Shuffled array", "Classes", "Seconds", "genbg", "Ratio"), genbg_rows),
    "known": (None, ("Shuffled code", "Words", "Classes", "Seconds"), known_rows),
    "burnside": (None, ("Array at half weight", "Axis swaps", "Classes", "Seconds"), burnside_rows),
    "bliss": (None, ("Shuffled code", "Words", "Classes", "Words a second", "BLISS", "Ratio"), listed_rows),
    "design": (
        "gap",
        ("Array", "Classes", "Seconds", "DESIGN", "Ratio", "Seconds for classes and all profiles"),
        array_rows,
    ),
}

if __name__ == "__main__":
    for program, headings, table_rows in map(TABLES.__getitem__, sys.argv[1:] or TABLES):
        if program is None or shutil.which(program):
            print_table(headings, table_rows())
