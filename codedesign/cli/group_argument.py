"""A group on the command line."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import codedesign as cd
from codedesign.designs.groups.spellings import GROUPS
from codedesign.support.errors import InvalidInput

if TYPE_CHECKING:
    from codedesign.codes.code import ConstraintCode
    from codedesign.codes.codebook import Codebook

GROUP_FORMS = f"Cycles such as '(0,1,2)(3,4), (0,1)', GAP's Group(...), a file of either, or {GROUPS}."
_HELP = "Keep only the words that a group fixes: cycles, a name such as psl:2:23, or a file. See the command group."
GroupOption = Annotated[str | None, typer.Option("--group", metavar="GROUP", help=_HELP)]


def group_text(argument: str) -> str:
    """Return the text of the file that an argument names, or else the argument."""
    if not os.path.isfile(argument):  # noqa: PTH113, since Path refuses text as long as cycles can be
        return argument
    from codedesign.formats.source import Source

    return Source(Path(argument)).text


def fixed_words(build: Callable[[], "ConstraintCode | Codebook"], generators: str) -> "ConstraintCode":
    if isinstance(code := build(), cd.Codebook):
        raise InvalidInput("--group needs constraints, and this CODE is a list of words")
    return cd.fixed_by(code, generators)
