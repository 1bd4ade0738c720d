"""One batch of a simulation: send words, decode them with every decoder, and count."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from codedesign.codes.code import ConstraintCode
from codedesign.codes.codebook import Codebook
from codedesign.coding.decoder import BatchDecoder
from codedesign.coding.hopfield import HopfieldDecoder
from codedesign.coding.lagrange import LagrangeDecoder
from codedesign.coding.maximum_likelihood import BestGuessDecoder, MLDecoder
from codedesign.simulation.channels import transmit
from codedesign.simulation.intervals import Sums
from codedesign.simulation.sources import ClassSource, PoolSource, UniformSource
from codedesign.support.arguments import choice
from codedesign.support.errors import InvalidInput
from codedesign_solvers.core import UNLIMITED
from codedesign_solvers.kernels import kernel

DECODERS: dict[str, Any] = {
    "hopfield": HopfieldDecoder,
    "lagrange": LagrangeDecoder,
    "ml": MLDecoder,
    "best-guess": BestGuessDecoder,
}
AnyDecoder = BatchDecoder | BestGuessDecoder
Counts = dict[str, dict[str, int]]
"""For each decoder's label, counts that add up across batches."""

CHUNK_BITS = 2**18
_BATCHES_OF_FRESH_WORDS = 5
_DRAWS_A_WRONG_MESSAGE = 8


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

    source: UniformSource | PoolSource
    classes: list[ClassSource]
    channel: str
    one_weight: bool
    decoders: dict[str, AnyDecoder]
    seed: int
    sends: int
    """How often a long run sends each word that it draws, with fresh noise. Those sends make a cluster."""

    def run(self, batch: Batch) -> tuple[Batch, Counts]:
        name = hashlib.sha256(f"{self.seed}/{batch.key}".encode()).digest()
        random = np.random.Generator(np.random.SFC64(int.from_bytes(name)))
        source = self.source if batch.word_class is None else self.classes[batch.word_class]
        sends = 1 if batch.number < _BATCHES_OF_FRESH_WORDS else self.sends
        chunk = max(1, CHUNK_BITS // next(iter(self.decoders.values())).code.length)
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for first in range(0, batch.words, chunk):
            UNLIMITED.check()
            count = min(chunk, batch.words - first)
            drawn, ranks = source.draw(-(-count // sends), random)
            sent = drawn.repeat(sends, axis=0)[:count] if sends > 1 else drawn
            received = transmit(sent, self.channel, batch.level, random, self.one_weight)
            for label, decoder in self.decoders.items():
                counts[label].update(self._count(decoder, sent, ranks, received, sends))
        return batch, dict(counts)

    def _count(
        self, decoder: AnyDecoder, sent: np.ndarray, ranks: np.ndarray | None, received: np.ndarray, sends: int
    ) -> dict[str, int]:
        out = (
            decoder.decode_rows(received) if isinstance(decoder, BatchDecoder) else decoder.decode_rows(received, sent)
        )
        words, wrong_words, wrong_bits = by_cluster = np.zeros((3, -(-len(sent) // sends)), np.int64)
        rows = _compare(sent, out.words, sends, by_cluster)
        sums = {"word": Sums.of(wrong_words, words), "bit": Sums.of(wrong_bits, words * sent.shape[1])}
        if ranks is not None and isinstance(self.source, UniformSource):
            is_message = self.source.is_message(ranks)
            rows = rows[is_message[rows // sends]]
            # Ranking is as costly as drawing. Ending at the cluster that reaches a count keeps the estimate consistent.
            if sends > 1 and len(rows) > (enough := len(ranks) // _DRAWS_A_WRONG_MESSAGE):
                is_message[rows[enough] // sends + 1 :] = False
                rows = rows[is_message[rows // sends]]
            wrong = self.source.message_errors(ranks.take(rows // sends, axis=0), out.words.take(rows, axis=0))
            wrong = np.bincount(rows // sends, wrong, len(ranks)).astype(np.int64)
            sums["message_bit"] = Sums.of(wrong, words * is_message * self.source.message_bits)
        counts = {f"{measure}_{name}": n for measure, each in sums.items() for name, n in each._asdict().items()}
        counts["non_codewords"] = int(np.count_nonzero(~out.valid))
        if out.optimal is not None:
            counts["unproved"] = int(np.count_nonzero(~out.optimal))
        if out.steps is not None:
            counts["steps"] = int(out.steps.sum())
        return counts


@kernel
def _compare(sent: np.ndarray, decoded: np.ndarray, sends: int, by_cluster: np.ndarray) -> np.ndarray:
    """Add up each cluster's words, wrong words and wrong bits, and return the rows that are wrong."""
    wrong_rows, found = np.empty(len(sent), np.int64), 0
    for cluster in range(by_cluster.shape[1]):
        for row in range(cluster * sends, min(len(sent), (cluster + 1) * sends)):
            bits = 0
            for point in range(sent.shape[1]):
                bits += sent[np.uint64(row), point] != decoded[np.uint64(row), point]
            by_cluster[0, cluster] += 1
            by_cluster[1, cluster] += bits > 0
            by_cluster[2, cluster] += bits
            wrong_rows[found] = row
            found += bits > 0
    return wrong_rows[:found]


def labelled_decoders(code: ConstraintCode | Codebook, wanted: Any) -> dict[str, AnyDecoder]:
    """Accept a name or a decoder, several of them, or a mapping from labels to them."""
    if wanted is None:
        wanted = ["ml"] if isinstance(code, Codebook) else ["hopfield", "lagrange", "ml"]
    if isinstance(wanted, Mapping):
        labelled = {str(label): _decoder(code, each) for label, each in wanted.items()}
    else:
        several = isinstance(wanted, Iterable) and not isinstance(wanted, str)
        labelled, seen = {}, Counter[str]()
        for decoder in (_decoder(code, each) for each in (wanted if several else [wanted])):
            name = next((name for name, kind in DECODERS.items() if type(decoder) is kind), type(decoder).__name__)
            seen[name] += 1
            labelled[name if seen[name] == 1 else f"{name} {seen[name]}"] = decoder
    if not labelled:
        raise InvalidInput(f"give at least one decoder, from {', '.join(DECODERS)}")
    return labelled


def _decoder(code: ConstraintCode | Codebook, wanted: Any) -> AnyDecoder:
    if not isinstance(wanted, AnyDecoder):
        return DECODERS[choice("a decoder", wanted, DECODERS)](code)
    # A list of words may be decoded as its parent code, and a code by its complete list.
    parent = code.code if isinstance(code, Codebook) else None
    listed = wanted.code.code if isinstance(wanted.code, Codebook) and wanted.code.complete else None
    if wanted.code not in (code, parent) and listed != code:
        raise InvalidInput(f"{wanted!r} was built for another code than {code!r}")
    return wanted
