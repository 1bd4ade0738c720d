"""Start-up, refusals, time limits and Ctrl-C, in wall time. Run it on an idle machine."""

import contextlib
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial

import codedesign as cd
from benchmarks.harness import print_table
from tests.faults.calls import LONG, OVERSIZED_COMMANDS
from tests.faults.interrupts import seconds_to_stop
from tests.faults.time_limits import BUSY


def wall_seconds(job: Callable[[], object], repeats: int = 5) -> float:
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        with contextlib.suppress(cd.OutOfTime):
            job()
        times.append(time.perf_counter() - started)
    return min(times)


def python(arguments: str, repeats: int = 5) -> float:
    return wall_seconds(lambda: subprocess.run([sys.executable, *shlex.split(arguments)], capture_output=True), repeats)


def start_up() -> Iterator[tuple[object, ...]]:
    numpy, galois = "import numpy", "import galois; galois.GF(7)"
    for name, arguments, peer in [
        ("import codedesign", "-c 'import codedesign'", numpy),
        ("codedesign --help", "-m codedesign --help", numpy),
        ("codedesign design net:7:4", "-m codedesign design net:7:4", galois),
    ]:
        own, other = python(arguments), python(f"-c '{peer}'")
        yield f"`{name}`", own, f"`{peer}`", other, own / other


def cost_of_a_limit() -> Iterator[tuple[object, ...]]:
    """A large graph goes to a process that can be stopped, which is started once and kept."""
    for code in cd.net_code(7, 4), cd.net_code(37, 5), cd.random_code(3000, 2000, 8, seed=1):
        free, limited = (wall_seconds(partial(cd.automorphisms, code, seconds=limit)) for limit in (None, 60))
        yield code.length, free, limited, limited / free


if __name__ == "__main__":
    print_table(["Start", "Seconds", "Against", "Seconds", "Share"], start_up())
    print_table(["`automorphisms` at length", "Seconds", "With a limit", "Share"], cost_of_a_limit())
    print_table(["Refusal", "Seconds"], ((line, python(f"-m codedesign {line}", 2)) for line in OVERSIZED_COMMANDS))
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        limited = ((name, wall_seconds(partial(build(), seconds=1), 2)) for name, build in BUSY.items())
        print_table(["With a limit of 1 s", "Seconds"], limited)
        stops = ((name, max(seconds_to_stop(call, after) or 0.0 for after in (1, 2))) for name, call in LONG.items())
        print_table(["Ctrl-C in", "Seconds to stop"], stops)
