"""The line that says what was read."""

from collections.abc import Set
from typing import Any

import numpy as np

from codedesign.codes.codebook import Codebook
from codedesign.codes.sums import HALF, K, Residue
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
    objective = f", with an objective to {design.objective.sense}imise" if design.objective else ""
    return f"{_counted(len(design.constraints), 'constraint')} on {_counted(design.length, 'point')}{objective}"


def k_text(k: K | None) -> str:
    """Spell a checked k as the option --k does."""
    if isinstance(k, Residue):
        return ("even", "odd")[k.remainder] if k.modulus == 2 else f"{k.remainder}mod{k.modulus}"
    if isinstance(k, tuple):
        return "..".join("" if end is None else str(end) for end in k)
    if isinstance(k, range):
        return f"{k[0]}..{k[-1]}by{k.step}"
    return ",".join(map(str, sorted(k))) if isinstance(k, Set) else str(HALF if k is None else k)


def _counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"
