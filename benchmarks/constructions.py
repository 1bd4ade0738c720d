"""Kramer-Mesner matrices against GAP's orbits on sets, then a 7-design: `python -m benchmarks.constructions`.

GAP is used without packages. It gets the same generators, and its start-up is left out.
"""

import subprocess

import codedesign as cd
from benchmarks.harness import cpu_seconds, print_table

CASES = [(2, 99, 3, "cyclic:99"), (3, 26, 6, "psl:2:25"), (4, 23, 7, "agl:1:23"), (5, 24, 8, "psl:2:23")]


def gap_seconds(v: int, k: int, group: cd.Group) -> tuple[float, int]:
    """Return GAP's time for the orbits on k-sets alone, which is less than the matrix needs, and their number."""
    script = (
        f"group := {group.to_gap()};; started := Runtime();; "
        f"orbits := OrbitsDomain(group, Combinations([1 .. {v}], {k}), OnSets);; "
        'Print(Runtime() - started, " ", Length(orbits));'
    )
    milliseconds, orbits = map(int, subprocess.check_output(["gap", "-q", "-A"], input=script, text=True).split())
    return milliseconds / 1000, orbits


def matrix_row(t: int, v: int, k: int, name: str) -> tuple[object, ...]:
    theirs, orbits = gap_seconds(v, k, cd.Group(name))
    assert cd.design_code(t, v, k, 1, name).length == orbits
    ours = cpu_seconds(lambda: cd.design_code(t, v, k, 1, name))
    return f"t = {t}, v = {v}, k = {k}, {name}", orbits, ours, theirs, theirs / ours


def seven_design() -> list[tuple[str, float]]:
    code = cd.design_code(7, 33, 8, 10, "pgammal:2:32")
    word = cd.codewords(code, limit=1)[0]
    blocks = cd.blocks(code, word)
    steps = {
        "The 32 × 97 system": lambda: cd.design_code(7, 33, 8, 10, "pgammal:2:32"),
        "One solution": lambda: cd.codewords(code, limit=1),
        f"Its {len(blocks):,} blocks": lambda: cd.blocks(code, word),
        "Checking them": lambda: cd.check_design(blocks, 7, 33),
    }
    return [(step, cpu_seconds(job, repeats=1, warm_up=False)) for step, job in steps.items()]


if __name__ == "__main__":
    print_table(("Case", "Orbits", "Our matrix, s", "GAP's orbits, s", "Ratio"), (matrix_row(*case) for case in CASES))
    print_table(("7-(33,8,10) with PΓL(2,32)", "s"), seven_design())
