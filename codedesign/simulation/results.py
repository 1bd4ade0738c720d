"""What a simulation measured."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from codedesign.codes.code import ConstraintCode
from codedesign.codes.codebook import Codebook
from codedesign.simulation.intervals import Rate, Sums, clustered_rate
from codedesign.support import html
from codedesign.support.errors import InvalidInput

MEASURES = ("word", "bit", "message_bit")
FORMAT = "codedesign-simulation"
VERSION = 1


@dataclass(frozen=True)
class ErrorPoint:
    """The `word`, `bit` and `message_bit` error rates of one `decoder` at one level of `noise`, as it was given.

    `sigma` and `ebn0` give Gaussian noise on both scales. `word_class` is an index into `classes(code)`, or None for
    the whole code. `non_codewords` counts the word errors that the decoder could see, and `unproved` the words on which
    maximum likelihood hit its search limit. `mean_steps` is a network's work for a word. Where importance sampling
    made so many `draws`, the rates' trials are the plain words that those stand for.

    >>> import codedesign as cd
    >>> point = cd.simulate("hypercube:4x4", bsc=0, decoders="ml", words=1000).points[0]
    >>> point.decoder, point.word
    ('ml', 0 [0, 0.00368])
    """

    decoder: str
    noise: float
    sigma: float | None
    ebn0: float | None
    word_class: int | None
    word: Rate
    bit: Rate
    message_bit: Rate | None
    non_codewords: int
    unproved: int
    mean_steps: float | None
    draws: int | None = None


def measured(counts: Mapping[str, int], confidence: float, sequential: bool, scale: float | None) -> dict[str, Any]:
    """Return the fields of an `ErrorPoint` that come from the counts, each of whose trials stands for 1/`scale`."""

    def rate(measure: str) -> Rate | None:
        sums = Sums(*(counts.get(f"{measure}_{name}", 0) for name in Sums._fields))
        if not sums.trials:
            return None
        errors, trials, low, high = seen = clustered_rate(sums, confidence, sequential=sequential)
        return seen if scale is None else Rate(errors, round(trials / scale), low * scale, high * scale)

    return {
        **{measure: rate(measure) for measure in MEASURES},
        "non_codewords": counts["non_codewords"],
        "unproved": counts.get("unproved", 0),
        "mean_steps": counts["steps"] / counts["word_trials"] if "steps" in counts else None,
        "draws": None if scale is None else counts["word_trials"],
    }


@dataclass(frozen=True, repr=False)
class Simulation:
    """The error rates of a `code`: its `points` for each noise level, class and decoder. Iterating gives them.

    `channel` names the argument that gave the levels, such as "sigma", and `channel_settings` holds what else describes
    it. `decoders` has the type and settings behind each label.
    `seed` and `confidence` are as given, and `method` names the sampler. `rate` is log2(size) / length; for a code that
    is not encoded it is an estimate, or None unless Eb/N0 needed it. `notes` say whatever makes these figures less than
    plain Monte Carlo.

    >>> import codedesign as cd
    >>> [point.noise for point in cd.simulate("hypercube:4x4", [0.8, 1]).curve("ml")]
    [0.8, 1.0]
    """

    code: ConstraintCode | Codebook
    channel: str
    points: tuple[ErrorPoint, ...]
    decoders: dict[str, dict[str, Any]]
    seed: int
    confidence: float
    rate: float | None
    notes: tuple[str, ...]
    method: str = "ranking"
    channel_settings: dict[str, Any] = field(default_factory=dict)

    def __iter__(self) -> Iterator[ErrorPoint]:
        return iter(self.points)

    def curve(self, decoder: str, word_class: int | None = None) -> list[ErrorPoint]:
        """Return the points of one `decoder`, by noise level, for the whole code or for one `word_class`."""
        points = [point for point in self.points if (point.decoder, point.word_class) == (decoder, word_class)]
        if not points:
            among = "" if word_class is None else f" in class {word_class}"
            raise InvalidInput(f"there is no curve for {decoder!r}{among}; the decoders are {', '.join(self.decoders)}")
        return points

    def rows(self) -> list[dict[str, Any]]:
        """Return the points as flat records, for a table or a data frame."""
        rows, left_out = [], MEASURES if any(point.draws for point in self) else (*MEASURES, "draws")
        for point in self.points:
            row = {
                "channel": self.channel,
                **{name: value for name, value in vars(point).items() if name not in left_out},
            }
            for measure in MEASURES:
                rate = getattr(point, measure)
                for name, part in (("s", "trials"), ("_errors", "errors"), ("_error_rate", "value"), *_ENDS):
                    row[measure + name] = None if rate is None else getattr(rate, part)
            rows.append(row)
        return rows

    def document(self) -> dict[str, Any]:
        """Return everything as JSON values."""
        return {
            "format": FORMAT,
            "version": VERSION,
            "code": self.name,
            "length": self.code.length,
            **{name: getattr(self, name) for name in ("rate", "channel", "seed", "confidence", "method", "decoders")},
            **({"channel_settings": self.channel_settings} if self.channel_settings else {}),
            "notes": list(self.notes),
            "points": self.rows(),
        }

    @property
    def name(self) -> str:
        if isinstance(self.code, Codebook):
            return f"{len(self.code):,} words of length {self.code.length}"
        return self.code.name or f"code of length {self.code.length}"

    def table(self) -> list[list[str]]:
        """Return headings and a row for each point, as text. Columns with nothing to say are left out."""
        columns = {
            self.channel: [f"{point.noise:g}" for point in self],
            "class": ["" if point.word_class is None else str(point.word_class) for point in self],
            "decoder": [point.decoder for point in self],
            "draws": [f"{point.draws:,}" if point.draws else "" for point in self],
            "words": [f"{point.word.trials:{'.3g' if point.draws else ','}}" for point in self],
            "errors": [f"{point.word.errors:,}" for point in self],
            **{f"{m.replace('_', ' ')} error rate": [str(getattr(p, m) or "") for p in self] for m in MEASURES},
        }
        return [
            list(row) for row in zip(*([name, *cells] for name, cells in columns.items() if any(cells)), strict=True)
        ]

    def __repr__(self) -> str:
        table = self.table()
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in table]
        return "\n".join([self._title, *lines, *self.notes])

    def _repr_html_(self) -> str:
        headings, *rows = self.table()
        return html.card(self._title, html.table(headings, rows), *self.notes)

    @property
    def _title(self) -> str:
        return f"{self.name}, with {100 * self.confidence:g}% intervals"


_ENDS = ("_error_low", "low"), ("_error_high", "high")
