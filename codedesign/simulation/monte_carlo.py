"""Error rates by Monte Carlo."""

import hashlib
import math
import secrets
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Executor
from fractions import Fraction
from typing import Any, Literal

from codedesign.codes.accepted import require_words
from codedesign.codes.code import ConstraintCode
from codedesign.codes.codebook import Codebook
from codedesign.simulation.channels import GAUSSIAN, Channel, ebn0_for, noise_levels, sigma_for
from codedesign.simulation.decoders import UserDecoder, labelled_decoders, type_name
from codedesign.simulation.experiment import Experiment
from codedesign.simulation.rare import RareErrors
from codedesign.simulation.results import ErrorPoint, Simulation, measured
from codedesign.simulation.schedule import Tally, finish
from codedesign.simulation.sources import CodeSource, class_sources, code_source
from codedesign.simulation.stored_batches import TASK, StoredBatches
from codedesign.simulation.user_channel import UserChannel
from codedesign.support.arguments import integer, real
from codedesign.support.errors import InvalidInput, TooLarge
from codedesign.support.parallel import worker_count
from codedesign.support.storage import PathLike
from codedesign_solvers.sampling import SAMPLERS

DEFAULT_SIGMAS = (0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0)
DEFAULT_WORDS, _FEWEST_DEFAULT_WORDS = 1_000_000, 1000
DEFAULT_ERRORS, DEFAULT_RARE_ERRORS = 100, 500
_SAMPLING_NANOSECONDS_A_LEVEL = 1e10
_ESTIMATE_SECONDS, _ESTIMATE_PRECISION = 60, 0.1


def simulate(
    code: Any,
    sigma: Any = None,
    *,
    ebn0: Any = None,
    bsc: Any = None,
    z: Any = None,
    erasure: Any = None,
    one_to_zero: Any = None,
    zero_to_one: float | None = None,
    channel: Any = None,
    noise: Any = None,
    levels: Any = None,
    decoders: Any = None,
    rare: bool = False,
    errors: int | Literal["auto"] | None = "auto",
    words: int | None = None,
    by_class: bool = False,
    exact: bool = False,
    method: str = "auto",
    confidence: float = 0.95,
    seed: int | None = 0,
    journal: PathLike | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
) -> Simulation:
    """Send random words of `code` through noise, and measure several decoders' error rates on the same received words.

    Give one kind of noise, as a level or a list: Gaussian by `sigma` or `ebn0` (dB), or the probability of a flip
    (`bsc`), of a 1 turning into 0 (`z`) or of an `erasure`. Levels of `one_to_zero` go with one rate of
    `zero_to_one`. Your own `channel` is a function of the words and a numpy generator, and of each level of `noise` if
    that is given. It returns what a decoder takes: bits, soft values, or raw readings with their `levels`.

    `decoders` takes names ("hopfield", "lagrange", "ml", "best-guess"), any `Decoder` or a function like its `decode`:
    alone, in a list or by label. The default is the first three, or "ml" alone for a list of words, for constraints
    that the networks do not take, and with `rare`, which reaches its smallest error rates by importance sampling.

    A level ends once every decoder has made `errors` word errors, by default 100 or with `rare` 500, or after `words`:
    by default a million, or fewer where words are costly to draw. Intervals have the given `confidence`. `by_class`
    adds a curve for each class of codewords. Every word is fresh, from an exact or a weighted sampler: `method` names
    one, as for `Sampler`, and `exact` rules out the weighted ones. A `journal` file lets a run resume. The result
    depends on the `seed` alone, not on the `workers`, the `executor`, the machine's speed or any interruption.

    >>> from codedesign import hypercube_code
    >>> point = simulate(hypercube_code(2), sigma=1.0, decoders="ml", errors=1000).points[0]
    >>> point.word.low < 0.02275 < point.word.high  # Q(2 / sigma)
    True
    """
    code, workers = require_words(code), worker_count(workers)
    given = {"sigma": sigma, "ebn0": ebn0, "bsc": bsc, "z": z, "erasure": erasure, "one_to_zero": one_to_zero}
    medium, noises = _channel(code, given, zero_to_one, channel, noise, levels)
    kind = medium.name
    if not isinstance(rare, bool):
        raise InvalidInput(f"rare must be True or False, not {rare!r}")
    if isinstance(errors, str) and errors == "auto":
        errors = DEFAULT_RARE_ERRORS if rare else DEFAULT_ERRORS
    errors = None if errors is None else integer("errors", errors, 1)
    words = None if words is None else integer("words", words, 1)
    seed = secrets.randbits(48) if seed is None else integer("seed", seed)
    confidence = real("confidence", confidence, 0, 1)
    labelled = labelled_decoders(code, "ml" if rare and decoders is None else decoders)
    for label, own in (*labelled.items(), ("the channel", medium)):
        if journal is not None and isinstance(own, UserDecoder | UserChannel) and not own.has_settings:
            raise InvalidInput(
                f"a journal could not tell {label} from a later version of it; give it an attribute such as "
                'settings = {"version": 1}, and change that whenever you change what it does'
            )
    sampling = RareErrors(code, medium, labelled) if rare else None
    source = code_source(code, SAMPLERS.checked(method), bool(exact))
    most_words = words or (DEFAULT_WORDS if exact else _affordable_words(source))
    size = source.ranking.size if source.ranking else _estimated_size(code) if kind == "ebn0" else None
    rate = math.log2(size) / code.length if size else None
    strengths = [sigma_for(each, rate or 0) if kind == "ebn0" else each for each in noises]
    classes = class_sources(code, seed) if by_class else []
    cases = [(level, word_class) for level in strengths for word_class in (None, *range(len(classes)))]
    tilts = {case: tilt for case in cases if sampling and (tilt := sampling.tilt(*case))}
    most_draws = words or min(DEFAULT_WORDS, sampling.affordable_draws if sampling else 0)
    experiment = Experiment(source, classes, medium, labelled, seed, tilts)
    settings = {label: {"type": type_name(decoder), **decoder.settings} for label, decoder in labelled.items()}
    job = {
        "task": TASK,
        "code": _fingerprint(code),
        "channel": "gaussian" if kind in GAUSSIAN else [kind, medium.settings] if medium.settings else kind,
        "set of decoders": {label: [settings[label], _fingerprint(each.code)] for label, each in labelled.items()},
        "sampling": source.sampler.method + ", rare errors" * rare,
        "seed": seed,
    }
    tallies = {case: Tally(*case, code.length, errors, most_draws if case in tilts else most_words) for case in cases}
    stored = StoredBatches(journal, job)
    with stored.journal:
        finish(experiment, tallies, stored, workers, executor)

    scales = {case: tilt.scale for case, tilt in tilts.items()}
    points = tuple(
        ErrorPoint(
            decoder=label,
            noise=stated,
            sigma=level if kind in GAUSSIAN else None,
            ebn0=stated if kind == "ebn0" else ebn0_for(level, rate) if kind == "sigma" and rate and level else None,
            word_class=word_class,
            **measured(
                tallies[level, word_class].counts[label],
                confidence,
                errors is not None,
                scales.get((level, word_class)),
            ),
        )
        for stated, level in zip(noises, strengths, strict=True)
        for word_class in (None, *range(len(classes)))
        for label in labelled
    )
    notes = [*_notes(source, medium, rate, points), *stored.notes()]
    if (
        not words
        and most_words < DEFAULT_WORDS
        and any(not point.draws and point.word.trials >= most_words for point in points)
    ):
        notes.append(f"These words are costly to draw, so a level ends at {most_words:,}; set words for more.")
    return Simulation(
        code, kind, points, settings, seed, confidence, rate, tuple(notes), source.sampler.method, medium.settings
    )


def _channel(
    code: ConstraintCode | Codebook, given: dict[str, Any], zero_to_one: Any, function: Any, noise: Any, levels: Any
) -> tuple[Channel | UserChannel, list[float]]:
    """Return the one channel that the arguments describe, and its levels."""
    if zero_to_one is not None and given["one_to_zero"] is None:
        given = {**given, "one_to_zero": 0}
    is_built_in = any(each is not None for each in given.values())
    if function is not None:
        if is_built_in:
            raise InvalidInput(f"give exactly one of channel, {', '.join(given)}; your own channel's levels are noise")
        own = UserChannel(code, function, noise is not None, levels)
        return own, noise_levels(noise=0 if noise is None else noise)[1]
    if noise is not None or levels is not None:
        raise InvalidInput(f"noise and levels describe your own channel; give one, or one of {', '.join(given)}")
    kind, noises = noise_levels(**given) if is_built_in else noise_levels(sigma=DEFAULT_SIGMAS)
    rising = real("zero_to_one", 0 if zero_to_one is None else zero_to_one, 0, 1)
    if kind == "one_to_zero" and rising + max(noises) >= 1:
        raise InvalidInput(f"one_to_zero and zero_to_one must add up to less than 1, not {max(noises)} and {rising}")
    return Channel(kind, _has_one_weight(code), rising), noises


def _affordable_words(source: CodeSource) -> int:
    """Go by counted steps, and keep one digit, so that every machine gets the same number."""
    words = _SAMPLING_NANOSECONDS_A_LEVEL / max(1, source.sampler.nanoseconds)
    return int(min(DEFAULT_WORDS, max(_FEWEST_DEFAULT_WORDS, float(f"{words:.0e}"))))


def _notes(
    source: CodeSource, channel: Channel | UserChannel, rate: float | None, points: tuple[ErrorPoint, ...]
) -> Iterator[str]:
    if isinstance(channel, UserChannel):
        yield f"The channel is {channel.label}."
    elif channel.settings:
        yield f"A 0 turns into 1 with probability {channel.zero_to_one:g}."
    if any(point.draws for point in points):
        yield "Draws are by importance sampling, and stand for as many plain words as are shown."
    if not source.sampler.exact:
        yield f"Words come from a weighted sampler ({source.sampler.method}); the intervals allow for the weights."
    if source.ranking is None and rate is not None:
        yield f"Eb/N0 rests on an estimated rate of {rate:.4f}."
    unproved = Counter[str]()
    for point in points:
        unproved[point.decoder] += point.unproved
    for label, count in (+unproved).items():
        yield f"{label} hit its search limit on {count:,} words, so it may fall short of maximum likelihood."


def _estimated_size(code: Any) -> int:
    from codedesign.analysis.estimate import estimate_count

    estimate = estimate_count(code, _ESTIMATE_SECONDS, precision=_ESTIMATE_PRECISION, seed=0)
    size = estimate.value
    # An estimate that the clock cut short would differ between machines.
    if not size or estimate.upper > size * (1 + Fraction(_ESTIMATE_PRECISION)) + 1:
        raise TooLarge(
            "Eb/N0 needs the code's rate, and this code is too hard to count or estimate; give sigma instead"
        )
    return size


def _has_one_weight(code: ConstraintCode | Codebook) -> bool:
    """Say whether it is plain that all the words have the same number of ones."""
    if isinstance(code, Codebook):
        return bool(code.weights.min() == code.weights.max())
    degrees = set(map(len, code.system.through))
    return code.system.plain and code.system.exact and len(degrees) == 1 and degrees != {0}


def _fingerprint(code: ConstraintCode | Codebook) -> str:
    if isinstance(code, ConstraintCode):
        return code.fingerprint
    return f"{code.length}:{hashlib.sha256(code.packed.astype('>u8').tobytes()).hexdigest()}"
