"""Error rates by Monte Carlo."""

import hashlib
import math
import secrets
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Executor
from fractions import Fraction
from typing import Any

from codedesign.codes.accepted import require_words
from codedesign.codes.code import ConstraintCode
from codedesign.codes.codebook import Codebook
from codedesign.simulation.channels import GAUSSIAN, ebn0_for, noise_levels, sigma_for
from codedesign.simulation.decoders import UserDecoder, labelled_decoders, type_name
from codedesign.simulation.experiment import Experiment
from codedesign.simulation.results import ErrorPoint, Simulation, measured
from codedesign.simulation.schedule import Tally, finish
from codedesign.simulation.sources import CodeSource, class_sources, code_source
from codedesign.simulation.stored_batches import TASK, StoredBatches
from codedesign.support.arguments import integer, real
from codedesign.support.errors import InvalidInput, TooLarge
from codedesign.support.parallel import worker_count
from codedesign.support.storage import PathLike
from codedesign_solvers.sampling import SAMPLERS

DEFAULT_SIGMAS = (0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0)
DEFAULT_WORDS, _FEWEST_DEFAULT_WORDS = 1_000_000, 1000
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
    decoders: Any = None,
    errors: int | None = 100,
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
    (`bsc`), of a 1 turning into 0 (`z`) or of an `erasure`. `decoders` takes names ("hopfield", "lagrange", "ml",
    "best-guess"), any `Decoder` or a function like its `decode`: alone, in a list or by label. The default is the first
    three, or "ml" alone for a list of words or for constraints that the networks do not take.

    A level ends once every decoder has made `errors` word errors, or after `words`: by default a million, or fewer
    where words are costly to draw. Intervals have the given `confidence`. `by_class` adds a curve for each class of
    codewords. Every word is fresh, from an exact or a weighted sampler: `method` names one, as for `Sampler`, and
    `exact` rules out the weighted ones. A `journal` file lets a run resume. The result depends on the `seed` alone, not
    on the `workers`, the `executor`, the machine's speed or any interruption.

    >>> from codedesign import hypercube_code
    >>> point = simulate(hypercube_code(2), sigma=1.0, decoders="ml", errors=1000).points[0]
    >>> point.word.low < 0.02275 < point.word.high  # Q(2 / sigma)
    True
    """
    code, workers = require_words(code), worker_count(workers)
    if all(levels is None for levels in (sigma, ebn0, bsc, z, erasure)):
        sigma = DEFAULT_SIGMAS
    channel, noises = noise_levels(sigma=sigma, ebn0=ebn0, bsc=bsc, z=z, erasure=erasure)
    errors = None if errors is None else integer("errors", errors, 1)
    words = None if words is None else integer("words", words, 1)
    seed = secrets.randbits(48) if seed is None else integer("seed", seed)
    confidence = real("confidence", confidence, 0, 1)
    labelled = labelled_decoders(code, decoders)
    for label, decoder in labelled.items():
        if journal is not None and isinstance(decoder, UserDecoder) and not decoder.has_settings:
            raise InvalidInput(
                f"a journal could not tell {label} from a later version of it; give it an attribute such as "
                'settings = {"version": 1}, and change that whenever you change the decoder'
            )
    source = code_source(code, SAMPLERS.checked(method), bool(exact))
    most_words = words or (DEFAULT_WORDS if exact else _affordable_words(source))
    size = source.ranking.size if source.ranking else _estimated_size(code) if channel == "ebn0" else None
    rate = math.log2(size) / code.length if size else None
    levels = [sigma_for(noise, rate or 0) if channel == "ebn0" else noise for noise in noises]
    classes = class_sources(code, seed) if by_class else []
    experiment = Experiment(source, classes, channel, _has_one_weight(code), labelled, seed)
    settings = {label: {"type": type_name(decoder), **decoder.settings} for label, decoder in labelled.items()}
    job = {
        "task": TASK,
        "code": _fingerprint(code),
        "channel": "gaussian" if channel in GAUSSIAN else channel,
        "set of decoders": {label: [settings[label], _fingerprint(each.code)] for label, each in labelled.items()},
        "sampling": source.sampler.method,
        "seed": seed,
    }
    tallies = {
        (level, word_class): Tally(level, word_class, code.length, errors, most_words)
        for level in levels
        for word_class in (None, *range(len(classes)))
    }
    stored = StoredBatches(journal, job)
    with stored.journal:
        finish(experiment, tallies, stored, workers, executor)

    points = tuple(
        ErrorPoint(
            decoder=label,
            noise=noise,
            sigma=level if channel in GAUSSIAN else None,
            ebn0=noise
            if channel == "ebn0"
            else ebn0_for(level, rate)
            if channel == "sigma" and rate and level
            else None,
            word_class=word_class,
            **measured(tallies[level, word_class].counts[label], confidence, sequential=errors is not None),
        )
        for noise, level in zip(noises, levels, strict=True)
        for word_class in (None, *range(len(classes)))
        for label in labelled
    )
    notes = [*_notes(source, rate, points), *stored.notes()]
    if not words and most_words < DEFAULT_WORDS and any(point.word.trials >= most_words for point in points):
        notes.append(f"These words are costly to draw, so a level ends at {most_words:,}; set words for more.")
    return Simulation(code, channel, points, settings, seed, confidence, rate, tuple(notes), source.sampler.method)


def _affordable_words(source: CodeSource) -> int:
    """Go by counted steps, and keep one digit, so that every machine gets the same number."""
    words = _SAMPLING_NANOSECONDS_A_LEVEL / max(1, source.sampler.nanoseconds)
    return int(min(DEFAULT_WORDS, max(_FEWEST_DEFAULT_WORDS, float(f"{words:.0e}"))))


def _notes(source: CodeSource, rate: float | None, points: tuple[ErrorPoint, ...]) -> Iterator[str]:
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
