"""Time and quality of layouts. No other tool does this job, so the baseline is routing the points as numbered."""

import math

import codedesign as cd
from benchmarks.harness import cpu_seconds, print_table
from codedesign.layout import placement
from codedesign.layout.formulas import Style
from codedesign.layout.routing import Arrangement, assign_tracks
from codedesign_solvers.core import System
from tests.oracles import shuffled


def area_as_numbered(system: System) -> int:
    cells = next(placement._placements(system))
    return math.prod(assign_tracks(system, Arrangement(cells, placement._shortest_routes(system, cells)), Style()).size)


def measure(name: str, code: cd.ConstraintCode) -> tuple[object, ...]:
    layout = cd.estimate_layout(code)
    seconds = cpu_seconds(lambda: cd.estimate_layout(code), repeats=1, warm_up=False)
    return (
        name,
        code.length,
        f"{layout.width:,} × {layout.height:,}",
        area_as_numbered(code.system) / layout.area,
        seconds,
    )


if __name__ == "__main__":
    codes = {
        "net:13:5": cd.net_code(13, 5),
        "hypercube:32x32x32": cd.hypercube_code(32, 3),
        "8x8 without one line": cd.ConstraintCode(64, cd.hypercube_code(8).constraints[:-1]),
        "chain of 3 of 6": cd.ConstraintCode(1000, [(range(first, first + 6), 3) for first in range(0, 995, 2)]),
        **{f"random 3 of 6, {n // 2:,} times": cd.random_code(n, n // 2, 6, seed=1) for n in (100, 10_000, 100_000)},
    }
    print_table(
        ["Code, shuffled", "Nodes", "Wires", "Area as numbered / ours", "estimate_layout (s)"],
        (measure(name, shuffled(code)) for name, code in codes.items()),
    )
