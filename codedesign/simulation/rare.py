"""Rare errors of maximum likelihood, by importance sampling with exact intervals.

With β the channel's Bhattacharyya coefficient, a word c and a rival c' are drawn in proportion to β^d(c, c'), and Z is
the mean over c of the total of these weights. Where the two differ, the noise is drawn halfway between them. That makes
the received y more likely than by chance by the factor R/Z, where R adds up √(p(y|c')/p(y|c)) over all the rivals.
An error needs a rival that is as likely as c, and so R ≥ 1. Keeping each error with probability 1/R then leaves just
the errors of plain simulation, 1/Z times as often. They are counted, so no weight can be missed or be too large.
"""

from dataclasses import dataclass

import numpy as np

from codedesign.codes.code import ConstraintCode
from codedesign.codes.codebook import Codebook
from codedesign.coding.maximum_likelihood import BestGuessDecoder, MLDecoder
from codedesign.simulation.channels import GAUSSIAN, Channel
from codedesign.simulation.decoders import AnyDecoder
from codedesign.simulation.user_channel import UserChannel
from codedesign.support.errors import InvalidInput, OutOfTime, TooLarge
from codedesign_solvers.core import Budget, distinct_words
from codedesign_solvers.posteriors import Trellis, rivals, trellis_of

_SECONDS_TO_PREPARE = 60
_MOST_STATE_VISITS = 3 * 10**10  # at one level, to weigh the classes and by default to draw: about a minute each
_WORTHWHILE = 0.02  # with a greater Z plain words are quicker
_LEAST_WEIGHT = 1e-250
_TIE_BREAKER = 1e-6
_RIVALS_A_PASS = 32


@dataclass(frozen=True)
class Tilt:
    """The draws at one level. Each stands for 1/`scale` plain words, and sends one of `words` by its `chances`."""

    trellis: Trellis
    words: np.ndarray
    chances: np.ndarray
    scale: float
    channel: Channel
    level: float

    def draw(self, count: int, random: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        """Return the words and received values of those of `count` draws in which an error would be kept."""
        sent, others = self._pairs(count, random)
        received, ratios = self.channel.transmit_halfway(sent, sent != others, self.level, random)
        dice = random.random(count)
        kept = dice * np.where(sent != others, ratios, 1).prod(axis=1) < 1  # R is at least the drawn rival's term
        totals, _ = rivals(self.trellis, sent[kept], ratios[kept])
        kept[kept] = (totals > 1 - 1e-9) & (dice[kept] * totals < 1)
        # One word stands for its class, so ties must fall at random and not by the decoder's own pattern.
        nudges = 0 if self.channel.name in GAUSSIAN else random.normal(0, _TIE_BREAKER, received[kept].shape)
        return sent[kept], received[kept] + nudges

    def _pairs(self, count: int, random: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        """One pass over the graph gives a word several rivals. Those past its count are dropped."""
        counts = random.multinomial(count, self.chances)
        passes = -(-counts // _RIVALS_A_PASS)
        words, wanted = self.words.repeat(passes, axis=0), np.full(passes.sum(), _RIVALS_A_PASS)
        wanted[passes.cumsum()[counts > 0] - 1] -= -counts[counts > 0] % _RIVALS_A_PASS
        overlaps = np.full(words.shape, self.channel.overlap(self.level))
        _, drawn = rivals(self.trellis, words, overlaps, random.random((len(words), _RIVALS_A_PASS, words.shape[1])))
        return words.repeat(wanted, axis=0), drawn[np.arange(_RIVALS_A_PASS) < wanted[:, None]]


class RareErrors:
    """Every class of words is weighed, since at low noise the few with the nearest rivals may make all the errors."""

    def __init__(
        self, code: ConstraintCode | Codebook, channel: Channel | UserChannel, decoders: dict[str, AnyDecoder]
    ) -> None:
        from codedesign.analysis.classes import classes

        if isinstance(channel, UserChannel):
            raise InvalidInput(
                f"rare errors are weighted by the channel's likelihoods, which {channel.label} does not show"
            )
        for label, decoder in decoders.items():
            of_more_words = (
                isinstance(code, Codebook) and isinstance(decoder.code, ConstraintCode) and not code.complete
            )
            if type(decoder) not in (MLDecoder, BestGuessDecoder) or of_more_words:
                raise InvalidInput(
                    f"rare errors are sought halfway to other codewords, and {label} may also fail elsewhere, so the "
                    'weights would be unreliable; use the decoder "ml", or simulate without rare'
                )
        budget, self._channel = Budget(_SECONDS_TO_PREPARE), channel
        try:
            if isinstance(code, Codebook):
                self._trellis = Trellis.of_words(distinct_words(code.packed), code.length)
            else:
                self._trellis = trellis_of(code.system, budget)
            self.affordable_draws = _MOST_STATE_VISITS // self._trellis.states
            if len(found := classes(code, seconds=budget.seconds_left)) > self.affordable_draws:
                raise TooLarge(f"it has {len(found):,} classes")
        except (TooLarge, OutOfTime) as error:
            raise TooLarge(
                f"reliable weights need all the rivals of every class of words, and this code is too large ({error}); "
                "simulate without rare, or take union_bound"
            ) from None
        self._size = sum(each.size for each in found)
        self._words = np.array([each.representative for each in found], np.uint8)
        self._shares = np.array([each.size / self._size for each in found])

    def tilt(self, level: float, word_class: int | None) -> Tilt | None:
        """Return the draws for a level, or None where errors are impossible, or common enough for plain words."""
        words, shares = (self._words, self._shares) if word_class is None else (self._words[[word_class]], np.ones(1))
        if self._channel.is_noiseless(level) or self._size == 1:
            return None
        overlaps = np.full(words.shape, self._channel.overlap(level))
        weights = shares * rivals(self._trellis, words, overlaps)[0]
        if not (scale := float(weights.sum())) < _WORTHWHILE:
            return None
        if scale < _LEAST_WEIGHT:
            raise InvalidInput(f"at a noise of {level:g} the error rate is below {_LEAST_WEIGHT:g}; take union_bound")
        return Tilt(self._trellis, words, weights / scale, scale, self._channel, level)
