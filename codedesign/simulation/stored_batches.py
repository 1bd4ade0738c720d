"""A simulation's journal, and what today's runs can use of those that version 0.1 began."""

from collections.abc import Iterator
from typing import Any

from codedesign.simulation.experiment import Batch, Counts
from codedesign.support.journal import Journal, read_journal
from codedesign.support.storage import PathLike, as_path

TASK = "simulation 2"
"""Raise it when a change to a sampler, a decoder or a channel makes stored counts unfit to add to as they are."""
_FIRST_TASK = "simulation 1"


class StoredBatches:
    """Use `journal` as a context manager. A journal of the first kind keeps its header and its lines, and new batches
    follow them with the sampler's name after their key.
    """

    def __init__(self, path: PathLike | None, job: dict[str, Any]) -> None:
        stored = {}
        if path is not None and as_path(path).is_file() and as_path(path).stat().st_size:
            stored = read_journal(path)[0]
        self._suffix, self._uniform, self._repeated, self._used = "", True, False, False
        self._ties_matter = job["channel"] != "gaussian"
        match stored:
            case {"task": task, "sampling": [origin, sends]} if task == _FIRST_TASK:
                self._suffix, self._uniform, self._repeated = f"/{job['sampling']}", origin == "exact", sends != 1
                job = {**job, "task": task, "sampling": [origin, sends]}
        self.journal = Journal(path, job)

    def find(self, batch: Batch) -> Counts | None:
        done = self.journal.done
        if self._suffix and self._uniform and batch.key in done:
            self._used = True
            return done[batch.key]
        return done.get(batch.key + self._suffix)

    def record(self, batch: Batch, counts: Counts) -> None:
        self.journal.record(batch.key + self._suffix, counts)

    def notes(self) -> Iterator[str]:
        if not self._uniform:
            yield (
                "The journal's batches from version 0.1 sent words from a small fixed set, which can bias a rate. "
                "They stay in the file, and are not counted here."
            )
        if self._used and self._repeated:
            yield "The journal's batches from version 0.1 sent most words 16 times; the intervals count each word once."
        if self._used and self._ties_matter:
            yield "In the journal's batches from version 0.1, the decoders broke ties by a fixed pattern."
