"""The line that says what was read."""

from typing import Any

import numpy as np

from codedesign.codes.code_text import bounds_text
from codedesign.codes.codebook import Codebook
from codedesign.formats.incidence import Blocks
from codedesign.formats.reading import Reading


def summary(reading: Reading, index: int | None, *details: str) -> str:
    """Describe one design, or with no index all the squares, and then what was skipped or assumed."""
    designs = reading.designs
    which = f"design {index + 1} of {len(designs)}, " if index is not None and len(designs) > 1 else ""
    contents = described(np.concatenate(designs) if index is None else designs[index])
    return "; ".join([which + ", ".join([contents, *details]), *reading.source.notes])


def described(design: Any) -> str:
    if isinstance(design, np.ndarray):
        return f"{_counted(len(design), 'Latin square')} of order {design.shape[-1]}"
    if isinstance(design, Codebook):
        return f"{_counted(len(design), 'word')} of length {design.length:,}{', with names' * bool(design.names)}"
    if isinstance(design, Blocks):
        return f"{_counted(len(design.blocks), 'block')} on {_counted(design.length, 'point')}, {design.numbering}"
    return f"{_counted(len(design.constraints), 'constraint')} on {_counted(design.length, 'point')}"


def ones_text(k: Any) -> str:
    return "k = half" if k is None else f"k = {bounds_text(*k)}"


def _counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"
