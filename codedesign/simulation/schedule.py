"""Which batches a simulation counts. That never depends on who ran them, or when."""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from contextlib import closing

from codedesign.simulation.experiment import CHUNK_BITS, Batch, Counts, Experiment
from codedesign.simulation.stored_batches import StoredBatches
from codedesign.support.parallel import run_parts
from codedesign_solvers.core import progress

_FIRST_BATCH_BITS = 2**13
_MOST_CHUNKS = 32
_GROWTH = 16  # a batch of several chunks is at most one part in this many of what went before


class Tally:
    """The counts of one noise level and class: its batches in order, up to the first that meets the target."""

    def __init__(self, level: float, word_class: int | None, length: int, errors: int | None, words: int) -> None:
        self._errors, self._words = errors, words
        self._batches = _batches(level, word_class, length, words)
        self._issued_words = self._counted_words = self._counted_errors = self._counted_batches = 0
        self._early: dict[int, Counts] = {}
        self.counts: dict[str, Counter[str]] = defaultdict(Counter)
        self.share_done = 0.0

    def next_round(self, workers: int) -> Iterator[Batch]:
        """Yield a batch for each worker, and more while the counts so far make it likely that they are needed."""
        fewest = min(workers, 1 + self._counted_batches)  # the first, small batch may be all that a slow decoder needs
        while self.share_done < 1:
            likely = self._counted_words * self._errors / (self._counted_errors + 3) if self._errors else math.inf
            if (fewest <= 0 and self._issued_words >= likely) or (batch := next(self._batches, None)) is None:
                return
            self._issued_words, fewest = self._issued_words + batch.words, fewest - 1
            yield batch

    def add(self, batch: Batch, counts: Counts) -> None:
        self._early[batch.number] = counts
        while self.share_done < 1 and self._counted_batches in self._early:
            for label, more in self._early.pop(self._counted_batches).items():
                self.counts[label].update(more)
            self._counted_batches += 1
            self._counted_errors, self._counted_words = min(
                (totals["word_errors"], totals["word_trials"]) for totals in self.counts.values()
            )
            by_errors = self._counted_errors / self._errors if self._errors else 0
            self.share_done = min(1, max(self._counted_words / self._words, by_errors))


def _batches(level: float, word_class: int | None, length: int, words: int) -> Iterator[Batch]:
    """Batches grow, since a noisy level needs few words, and a long run should not flood its journal or cluster."""
    number, sent, size, chunk = 0, 0, max(1, _FIRST_BATCH_BITS // length), max(1, CHUNK_BITS // length)
    while sent < words:
        yield Batch(level, word_class, number, min(size, words - sent))
        number, sent = number + 1, sent + size
        size = min(2 * size, chunk * min(_MOST_CHUNKS, max(1, sent // (_GROWTH * chunk))))


def finish(
    experiment: Experiment,
    tallies: dict[tuple[float, int | None], Tally],
    stored: StoredBatches,
    workers: int,
    executor: Executor | None,
) -> None:
    """Fill the tallies in rounds, which keeps a cluster busy without running far past any one target."""
    with progress("Simulating", len(tallies)) as advance:

        def add(batch: Batch, counts: Counts) -> None:
            tally = tallies[batch.level, batch.word_class]
            before = tally.share_done
            tally.add(batch, counts)
            advance(tally.share_done - before)

        def missing(wanting: list[Tally]) -> Iterator[Batch]:
            for batch in _round_robin(tally.next_round(-(-workers // len(wanting))) for tally in wanting):
                if counts := stored.find(batch):
                    add(batch, counts)
                else:
                    yield batch

        while wanting := [tally for tally in tallies.values() if tally.share_done < 1]:
            results = run_parts(experiment.run, missing(wanting), workers=workers, executor=executor, ordered=False)
            with closing(results):
                for batch, counts in results:
                    stored.record(batch, counts)
                    add(batch, counts)


def _round_robin(sources: Iterable[Iterator[Batch]]) -> Iterator[Batch]:
    queue = deque(sources)
    while queue:
        if (batch := next(queue[0], None)) is None:
            queue.popleft()
        else:
            queue.rotate(-1)
            yield batch
