"""A code for each sampler, which the chooser picks by itself."""

from collections.abc import Iterator
from functools import partial

import codedesign as cd
from benchmarks.harness import cpu_seconds, print_table


def samplers() -> Iterator[tuple[object, ...]]:
    for code, approximate, count in [
        ("hypercube:12x12", False, 100_000),
        ("hypercube:128x128", True, 300),
        ("hypercube:6x6x6", True, 300),
        ("net:9:3", False, 30),
    ]:
        prepare = partial(cd.Sampler, code, approximate=approximate)
        prepared, sampler = cpu_seconds(prepare, repeats=1), prepare()
        seconds = cpu_seconds(partial(sampler.sample, count, seed=1), repeats=1)
        yield code, sampler.method, prepared, count / seconds


if __name__ == "__main__":
    print_table(["Code", "Sampler", "Seconds to prepare", "Words a second"], samplers())
