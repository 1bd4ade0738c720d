"""`codedesign sweep`."""

from pathlib import Path
from typing import Annotated, Any

import typer

import codedesign as cd
from codedesign.cli.options import INTERRUPTED, Json, Scheduler, Searches, Seed
from codedesign.cli.output import print_json, print_table
from codedesign.cli.spans import parse_span
from codedesign.cli.tasks import Task

app = typer.Typer()


@app.command(rich_help_panel=Task.SEARCH)
def sweep(
    folder: Annotated[Path, typer.Argument(help="Where the codes are kept; a later run goes on from there.")],
    lengths: Annotated[str, typer.Option(help="A length, or a range like 17..24.")],
    distances: Annotated[str | None, typer.Option(help="A distance or a range; all by default.")] = None,
    weights: Annotated[str | None, typer.Option(help="A weight or a range, up to half the length.")] = None,
    seconds: Annotated[float | None, typer.Option(help="Time limit: 60, or none with --effort. 0 only prints.")] = None,
    effort: Annotated[float | None, typer.Option(help="A limit on all the work, 1 being about a second.")] = None,
    seed: Seed = 0,
    workers: Searches = 1,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Search a range of constant-weight codes, and print ours beside the table of records."""
    from codedesign.catalog.sweeps import HEADINGS
    from codedesign.codes.bounds import TABLE_DATE

    texts = {"--distances": distances, "--weights": weights}
    spans = [None if text is None else parse_span(name, text) for name, text in texts.items()]
    limit = 60 if seconds is None and effort is None else seconds
    with cd.cluster(scheduler) as executor:
        options: dict[str, Any] = {"effort": effort, "seed": seed, "workers": workers, "executor": executor}
        result = cd.sweep(folder, parse_span("--lengths", lengths), spans[0], spans[1], limit, **options)
    if as_json:
        cells = [cell._asdict() | {"comparison": cell.comparison} for cell in result.cells]
        print_json({"table_date": TABLE_DATE, "met": result.met, "above": result.above, "cells": cells})
    else:
        print_table(HEADINGS, [(*cell, cell.comparison) for cell in result.cells])
        print(result.summary + ". Check Brouwer's current table before you claim a record." * bool(result.above))
    if result.interrupted:
        raise typer.Exit(INTERRUPTED)
