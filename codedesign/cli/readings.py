"""The READINGS argument, and the option --levels."""

from pathlib import Path
from typing import Annotated

import typer

from codedesign.support.errors import InvalidInput

ReadingsFile = Annotated[
    Path, typer.Argument(metavar="READINGS", help="A row of numbers or bits for each word: CSV, text or .npy.")
]
Levels = Annotated[
    str | None, typer.Option(metavar="LOW,HIGH", help="The usual raw readings of a 0 and of a 1, such as 100,1000.")
]


def parsed_levels(text: str | None) -> tuple[float, float] | None:
    if text is None:
        return None
    try:
        low, high = map(float, text.split(","))
    except ValueError:
        raise InvalidInput(f"--levels must be two numbers, such as 100,1000, not {text[:100]!r}") from None
    return low, high
