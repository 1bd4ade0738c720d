"""One batch of a simulation: send words, decode them with every decoder, and count."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from codedesign.coding.decoder import BatchDecoder
from codedesign.simulation.channels import Channel
from codedesign.simulation.decoders import AnyDecoder
from codedesign.simulation.intervals import Sums
from codedesign.simulation.rare import Tilt
from codedesign.simulation.sources import ClassSource, CodeSource, Sent
from codedesign.simulation.user_channel import UserChannel
from codedesign_solvers.core import UNLIMITED, fingerprint
from codedesign_solvers.simulation import count_wrong_bits

Counts = dict[str, dict[str, int]]
"""For each decoder's label, counts that add up across batches."""

CHUNK_BITS = 2**18


class Batch(NamedTuple):
    level: float
    """A probability, or sigma."""
    word_class: int | None
    number: int
    words: int

    @property
    def key(self) -> str:
        return "/".join(map(str, self))


@dataclass(frozen=True)
class Experiment:
    """Everything but the batch that decides a batch's counts."""

    source: CodeSource
    classes: list[ClassSource]
    channel: Channel | UserChannel
    decoders: dict[str, AnyDecoder]
    seed: int
    tilts: dict[tuple[float, int | None], Tilt]
    """For the levels and classes whose errors are drawn by importance sampling."""

    def run(self, batch: Batch) -> tuple[Batch, Counts]:
        random = np.random.Generator(np.random.SFC64(int(fingerprint(f"{self.seed}/{batch.key}"), 16)))
        source = self.source if batch.word_class is None else self.classes[batch.word_class]
        chunk, left = max(1, CHUNK_BITS // self.source.sampler.length), batch.words
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        while left > 0 and (tilt := self.tilts.get((batch.level, batch.word_class))):
            drawn = min(chunk, left)
            (words, received), left = tilt.draw(drawn, random), left - drawn
            for label, decoder in self.decoders.items():
                counts[label].update(self._count(decoder, Sent(words), received, unseen=drawn - len(words)))
        while left > 0:
            UNLIMITED.check()
            sent = source.draw(min(chunk, left), random)
            if sent.weights is None:
                left -= len(sent.words)
            else:  # stopping at a total weight leaves the ratio unbiased, and cutting the last weight short would not
                enough = 1 + int(sent.weights.cumsum().searchsorted(left))
                weights = np.array([int(weight) for weight in sent.weights[:enough]], object)
                sent, left = Sent(sent.words[:enough], weights), left - weights.sum()
            received = self.channel.transmit(sent.words, batch.level, random)
            for label, decoder in self.decoders.items():
                counts[label].update(self._count(decoder, sent, received))
        return batch, dict(counts)

    def _count(self, decoder: AnyDecoder, sent: Sent, received: np.ndarray, unseen: int = 0) -> dict[str, int]:
        """Count errors among the words that were sent, and `unseen` more that have none."""
        words, ranks = sent.words, sent.ranks
        out = (
            decoder.decode_rows(received) if isinstance(decoder, BatchDecoder) else decoder.decode_rows(received, words)
        )
        weights = np.ones(len(words), np.int64) if sent.weights is None else sent.weights
        wrong_bits = count_wrong_bits(words, out.words)
        sums = {
            "word": Sums.of(weights * (wrong_bits > 0), weights),
            "bit": Sums.of(weights * wrong_bits, weights * words.shape[1]),
        }
        if ranks is not None:
            is_message, wrong = self.source.is_message(ranks), np.zeros(len(ranks), np.int64)
            rows = np.flatnonzero(is_message & (wrong_bits[: len(ranks)] > 0))
            wrong[rows] = self.source.message_errors(ranks.take(rows, axis=0), out.words.take(rows, axis=0))
            sums["message_bit"] = Sums.of(wrong, is_message * self.source.message_bits)
        counts = {f"{measure}_{name}": n for measure, each in sums.items() for name, n in each._asdict().items()}
        for measure, trials in ("word", 1), ("bit", words.shape[1]):
            counts[f"{measure}_trials"] += unseen * trials
            counts[f"{measure}_trial_squares"] += unseen * trials**2
        counts["non_codewords"] = int(weights @ ~out.valid)
        if out.optimal is not None:
            counts["unproved"] = int(weights @ ~out.optimal)
        if out.steps is not None:
            counts["steps"] = int((weights * out.steps).sum())
        return counts
