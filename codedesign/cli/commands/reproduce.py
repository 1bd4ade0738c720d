"""`codedesign reproduce`."""

from pathlib import Path
from typing import Annotated

import typer

import codedesign as cd
from codedesign.cli.options import Force, Json
from codedesign.cli.output import print_facts, print_json
from codedesign.cli.tasks import Task

app = typer.Typer()


@app.command("reproduce", rich_help_panel=Task.SHARE)
def reproduce_papers(
    out: Annotated[Path, typer.Option(help="Folder for the page, index.html.")],
    quick: Annotated[bool, typer.Option("--quick", help="Run smaller simulations.")] = False,
    part: Annotated[list[str] | None, typer.Option(help="Only this part, such as nets; may be repeated.")] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Recompute both papers' tables and figures; exit 1 on a difference that is not a listed erratum."""
    from codedesign.papers.reproduction import PAGE

    result = cd.reproduce(out, quick=quick, parts=part, force=force)
    page = str(out / PAGE)
    if as_json:
        print_json({"ok": result.ok, "quick": quick, "page": page, "counts": result.counts, "values": result.rows()})
    else:
        print_facts({**result.counts, "page": page})
        for difference in result.differences:
            print(difference)
    raise typer.Exit(0 if result.ok else 1)
