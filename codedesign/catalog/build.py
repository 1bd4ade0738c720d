"""Make the catalog. Nothing in it depends on a clock, so cores and clusters give the same files."""

import math
from concurrent.futures import Executor

from codedesign.catalog.browse import Catalog, read_catalog
from codedesign.catalog.claims import establish
from codedesign.catalog.contents import Task, tasks
from codedesign.catalog.entry import Entry
from codedesign.catalog.index import add_to_index
from codedesign.catalog.measurements import measured, subcode
from codedesign.catalog.store import SUFFIX, read_entry, save_entry
from codedesign.catalog.study import Study
from codedesign.codes.codebook import Codebook
from codedesign.support.arguments import integer
from codedesign.support.parallel import run_parts
from codedesign.support.storage import PathLike, as_path
from codedesign_solvers.core import UNLIMITED, progress

MAX_CODEBOOK_WORDS = 200


def build_catalog(
    folder: PathLike, *, max_length: int | None = None, workers: int | None = None, executor: Executor | None = None
) -> Catalog:
    """Write the census of nets, the hypercubes and the best subcodes to a folder, and return all that it holds.

    Each entry is stored as soon as it is made, and those already there are skipped, so a killed build resumes.
    `max_length` leaves out longer codes. The entries for `folder` are made on `workers` threads or on an `executor`.

    >>> build_catalog("catalog", max_length=4)
    <Catalog of 2 entries>
    """
    folder = as_path(folder)
    wanted = tasks(math.inf if max_length is None else integer("max_length", max_length, 4))
    add_to_index(folder, (task.name for task in wanted))
    done = {entry.name for entry in map(read_entry, folder.glob(f"*/*.{SUFFIX}")) if entry.family}
    pending = [task for task in wanted if task.name not in done]
    with progress("Building the catalog", len(pending)) as advance:
        for entry, book in run_parts(_make, pending, workers=workers, executor=executor):
            save_entry(entry, folder / str(entry.family), book)
            advance(1)
    return read_catalog(folder)


def _make(task: Task) -> tuple[Entry, Codebook | None]:
    if task.distance is None:
        entry = Entry.about(task.code, task.name).claiming(origin=task.origin)
    else:
        entry = _subcode_entry(task, task.distance)
    study = Study(entry)
    entry = measured(establish(entry.claiming(family=task.family), study, UNLIMITED), study)
    small = entry.words is None and 0 < (entry.size or 0) <= MAX_CODEBOOK_WORDS
    return entry, study.book() if small else None


def _subcode_entry(task: Task, distance: int) -> Entry:
    found = subcode(task.code, distance)
    entry = Entry.about(found, task.name).claiming(origin=f"a search among the words of {task.code.name}")
    if found.optimal:
        return entry.claiming({"largest": f"proved, by {found.reason}"}, largest_at=distance)
    return entry.claiming({"largest": f"at most {found.upper:,} words, by {found.reason}"})
