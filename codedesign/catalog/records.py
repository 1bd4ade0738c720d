"""The fields of an entry, as they are stored."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainSerializer, model_validator

FORMAT = "codedesign-entry"
VERSION = 2
"""The latest. An entry whose constraints are all plain has version 1, which earlier releases read too."""

LONGEST_DECIMAL = 10**4000  # Python refuses to read much longer ones

Count = Annotated[
    int,
    Field(ge=0),
    BeforeValidator(lambda value: int(value, 16) if isinstance(value, str) and value.startswith("0x") else value),
    PlainSerializer(lambda value: value if value < LONGEST_DECIMAL else hex(value), when_used="json"),
]
Word = Annotated[str, Field(pattern="^[01]+$")]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class SizeEstimate(Record):
    value: Count | None
    lower: Count
    upper: Count
    confidence: float


class ClassRecord(Record):
    size: Count
    representative: Word
    profile: list[Count] | None = None


class DecoderRecord(Record):
    """Word errors among `words` uniform codewords on a Gaussian channel, at each `sigma`."""

    name: str
    settings: dict[str, Any]
    seed: int = Field(ge=0)
    words: int = Field(ge=1, le=10**7)
    sigma: list[float] = Field(min_length=1)
    errors: list[Annotated[int, Field(ge=0)]] = Field(min_length=1)


class LayoutRecord(Record):
    width: int
    height: int


class BroadcastRecord(Record):
    """The transmissions a node that the two-phase protocol needs with this code as its group code."""

    senders: int
    epsilon: float
    target: float
    transmissions: float


class EntryFields(Record):
    """All that an entry stores."""

    format: Literal["codedesign-entry"] = "codedesign-entry"
    version: int = 1
    name: str
    family: str | None = None
    origin: str | None = None
    length: int
    size: Count | None = None
    size_estimate: SizeEstimate | None = None
    rate: float | None = None
    distance: int | None = None
    distance_bounds: tuple[int, int | None] | None = None
    """Present only while the distance is not settled."""
    witness: tuple[Word, Word] | None = None
    largest_at: int | None = None
    """A distance at which the code is proved to have no larger subcode than `words`."""
    group_order: Count | None = None
    class_count: int | None = None
    methods: dict[str, str] = {}
    decoder: DecoderRecord | None = None
    layout: LayoutRecord | None = None
    broadcast: BroadcastRecord | None = None
    codebook: str | None = Field(default=None, pattern=r"^\w[\w.-]*$")
    certificate: str | None = Field(default=None, pattern=r"^\w[\w.-]*$")
    fingerprint: str = Field(pattern="^[0-9a-f]{64}$")
    shape: list[int]
    constraints: list[tuple[list[int], int, int] | tuple[list[int], list[int], str]]
    """Each is `(points, low, high)` or, from version 2, `(points, weights, the allowed sums as text)`."""
    words: list[Word] | None = None
    """If present, the entry is about just these words, all of which meet the constraints."""
    classes: list[ClassRecord] | None = None

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        weighted = [(points, weights) for points, weights, _ in self.constraints if isinstance(weights, list)]
        if self.version != (needed := 2 if weighted else 1):
            raise ValueError(f"these constraints need version {needed}")
        if any(not len(set(points)) == len(points) == len(weights) for points, weights in weighted):
            raise ValueError("a constraint needs distinct points, with a weight for each")
        return self
