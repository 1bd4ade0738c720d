"""`codedesign design`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import codedesign as cd
from codedesign.cli.code_argument import takes_code_or_words
from codedesign.cli.options import Force, Json
from codedesign.cli.output import print_facts, print_json
from codedesign.cli.tasks import Task

if TYPE_CHECKING:
    from codedesign.codes.code import ConstraintCode
    from codedesign.codes.codebook import Codebook

app = typer.Typer()


@app.command(rich_help_panel=Task.ANALYSE)
@takes_code_or_words
def design(
    code: "ConstraintCode | Codebook",
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Write the entry and the codebook here.")] = None,
    certify: Annotated[bool, typer.Option("--certify", help="Also write a checkable proof of the distance.")] = False,
    seconds: Annotated[float, typer.Option(help="Time limit; what it leaves unsettled is marked.")] = 30,
    name: Annotated[str | None, typer.Option(help="What to call the code.")] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Find a code's size, rate, distance, group and classes."""
    from codedesign.catalog.summary import facts

    entry = cd.design(code, out=out, certify=certify, seconds=seconds, name=name, force=force)
    if as_json:
        print_json(entry.document() | {"size": entry.size})
    elif out is None:
        print_facts(facts(entry))
    else:
        from codedesign.catalog.store import entry_path

        print_facts(facts(entry) | {"entry": entry_path(entry, out)})
