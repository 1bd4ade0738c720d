"""`codedesign export`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import codedesign as cd
from codedesign.cli.code_argument import takes_code_or_words
from codedesign.cli.options import Force, Json
from codedesign.cli.output import print_facts, print_json
from codedesign.cli.tasks import Task
from codedesign.cli.word_files import save_words
from codedesign.formats.table import CODE_FORMATS, WORD_FORMATS
from codedesign.support.errors import InvalidInput

if TYPE_CHECKING:
    from codedesign.codes.code import ConstraintCode
    from codedesign.codes.codebook import Codebook

app = typer.Typer()

_FORMATS = f"Words: {', '.join(WORD_FORMATS)}. Constraints: {', '.join(CODE_FORMATS)}. Default: by the file's ending."
_ENDINGS = " ".join(each.endings[0] for each in (WORD_FORMATS | CODE_FORMATS).values())


@app.command(rich_help_panel=Task.SHARE)
@takes_code_or_words
def export(
    code: "ConstraintCode | Codebook",
    out: Annotated[Path, typer.Argument(metavar="FILE", help=_ENDINGS)],
    format: Annotated[str | None, typer.Option(help=_FORMATS)] = None,
    limit: Annotated[int | None, typer.Option(help="Write at most this many words.")] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Write a code's words or constraints for another program, or convert a file."""
    from codedesign.formats.writing import format_of

    chosen = format_of(out, format, WORD_FORMATS | CODE_FORMATS).name
    facts = {"file": str(out), "format": chosen, "length": code.length}
    if chosen in WORD_FORMATS:
        book = _words(code, limit)
        save_words(out, book, chosen, force)
        facts |= {"words": len(book), "complete": book.complete}
    elif isinstance(code, cd.Codebook) or limit is not None:
        raise InvalidInput(f"{chosen} holds constraints, not words; for words use {', '.join(WORD_FORMATS)}")
    else:
        cd.write_code(out, code, format=chosen, force=force)
        facts["constraints"] = len(code.constraints)
    (print_json if as_json else print_facts)(facts)


def _words(code: "ConstraintCode | Codebook", limit: int | None) -> "Codebook":
    from codedesign.support.arguments import integer

    if not isinstance(code, cd.Codebook):
        return cd.codewords(code, limit)
    if limit is None or integer("limit", limit) >= len(code):
        return code
    return cd.Codebook(code.packed[:limit], code.length, complete=False, names=code.names and code.names[:limit])
