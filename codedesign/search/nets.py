"""Search the nets of one order for good codes."""

import sys
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from functools import partial
from itertools import islice
from typing import NamedTuple

from codedesign.codes.code import ConstraintCode
from codedesign.codes.families import net_code
from codedesign.codes.sums import HALF, K, checked_k, sums_of
from codedesign.designs.mols import require_net
from codedesign.designs.recipes import best_recipe
from codedesign.search import census
from codedesign.search.measuring import measure_all
from codedesign.search.net_measurement import RECORD_VERSION, Part, Record, measured
from codedesign.search.net_results import NetEntry, NetSearch, merit
from codedesign.search.net_samples import sample_nets
from codedesign.search.tuning import CENSUS_NET_SECONDS, LEAST_CENSUS_SECONDS, SAMPLING_SECONDS, SAMPLING_SHARES
from codedesign.support.arguments import integer, real
from codedesign.support.errors import OutOfTime, TooLarge
from codedesign.support.journal import Journal
from codedesign.support.storage import PathLike
from codedesign_solvers.core import Budget, progress

MAX_ORDER = 32


class _Supply(NamedTuple):
    nets: Iterable[census.Found]
    total: int | None
    """How many there are, where that is known beforehand."""
    exhaustive: bool
    scope: str


def search_nets(
    order: int,
    classes: int | None = None,
    k: K | None = None,
    *,
    seconds: float | None = None,
    net_seconds: float | None = None,
    limit: int | None = None,
    seed: int = 0,
    workers: int | None = None,
    executor: Executor | None = None,
    journal: PathLike | None = None,
) -> NetSearch:
    """Return an entry for each inequivalent net of an `order` with so many `classes`, or else any number from 2.

    `k` has any form, and is half by default. Up to order 7 every net is measured, and at 8 and 9 every subnet of every
    plane; each has 60 `net_seconds` by default. Beyond, it is subnets of the standard net and random nets that the
    `seed` fixes, for 60 `seconds` and a tenth of them a net. `limit` stops after so many nets. They are measured on
    `workers` threads or on an `executor`, and a killed search resumes from its `journal` file.

    >>> [(entry.size, entry.distance) for entry in search_nets(5, classes=3)]
    [(130, 6), (30, 6)]
    """
    order, seed = integer("order", order, 2), integer("seed", seed)
    if order > MAX_ORDER:
        raise TooLarge(f"nets are searched up to order {MAX_ORDER}, not {order:,}; net_code builds larger ones")
    classes = None if classes is None else integer("classes", classes, 1)
    k = checked_k(HALF if k is None else k)
    k = order // 2 if k == HALF else k
    limit = None if limit is None else integer("limit", limit, 1, sys.maxsize)
    sampling = order > census.MAX_ORDER
    budget = Budget(SAMPLING_SECONDS if sampling and seconds is None else seconds)
    if net_seconds is not None:
        net_seconds = real("net_seconds", net_seconds, 0)
    else:
        net_seconds = (budget.seconds or 0) / SAMPLING_SHARES if sampling else CENSUS_NET_SECONDS
    class_counts = [classes] if classes else list(range(2, best_recipe(order).classes + 1))
    supply = _samples(order, class_counts, seed, budget) if sampling else _census(order, class_counts, budget)

    work = partial(measured, budget=budget, net_seconds=net_seconds, seed=seed)
    sums = (k, k) if isinstance(k, int) else k if isinstance(k, tuple) else {"sums": list(sums_of(k, 0, order))}
    job = {"task": "search_nets", "record version": RECORD_VERSION, "order": order, "k": sums, "seed": seed}
    entries: list[NetEntry] = []
    with Journal(journal, job) as finished, progress("Measuring codes", supply.total) as advance:
        parts = _parts(islice(supply.nets, limit), k, finished.done)
        for entry, record in measure_all(work, parts, budget, workers, executor):
            had_time = record["seconds"] != 0
            if had_time and record != finished.done.get(entry.code.fingerprint):
                finished.record(entry.code.fingerprint, record)
            if had_time or not sampling or not entries:
                entries.append(entry)
            elif budget.expired:
                break
            advance(1)
    return _result(entries, supply)


def _census(order: int, class_counts: list[int], budget: Budget) -> _Supply:
    """List the nets with each number of classes while time remains. The first list always has a moment."""
    nets: list[census.Found] = []
    coverages: list[tuple[bool, str]] = []
    listing = Budget(max(budget.remaining, LEAST_CENSUS_SECONDS))
    for classes in class_counts:
        if coverages and budget.expired:
            return _Supply(nets, len(nets), False, f"{min(coverages)[1]} with up to {classes - 1} classes")
        coverages.append(census.coverage(order, classes))
        try:
            nets.extend(census.census_nets(order, classes, listing))
        except OutOfTime:
            if not nets:
                raise
            return _Supply(nets, len(nets), False, f"the nets of order {order} that were listed in the time")
    return _Supply(nets, len(nets), *min(coverages))


def _samples(order: int, class_counts: list[int], seed: int, budget: Budget) -> _Supply:
    most = class_counts[-1]
    require_net(order, most, f"net with {most} classes")
    if most <= 2:
        return _Supply(census.standard_subnets(order, most), 1, True, f"every net of order {order}")
    scope = f"some subnets of net:{order} and random nets, seed {seed}"
    return _Supply(sample_nets(order, class_counts, seed, budget), None, False, scope)


def _parts(nets: Iterable[census.Found], k: K, recorded: dict[str, Record]) -> Iterator[Part]:
    for found in nets:
        code = net_code(found.net, k=k)
        if found.name:
            code = ConstraintCode(code.length, code.constraints, name=found.name, shape=code.shape)
        yield Part(found, code, recorded.get(code.fingerprint))


def _result(entries: list[NetEntry], supply: _Supply) -> NetSearch:
    scope, unsettled = supply.scope, sum(not entry.settled for entry in entries)
    if supply.total is not None and len(entries) < supply.total:
        scope += f", but stopped after {len(entries)} of {supply.total}"
    if unsettled:
        scope += f"; {unsettled} without an exact size or distance"
    ranked = sorted(entries, key=lambda entry: (-entry.net.classes, merit(entry)), reverse=True)
    return NetSearch(tuple(ranked), supply.exhaustive and len(entries) == supply.total and not unsettled, scope)
