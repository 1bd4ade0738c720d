"""`codedesign catalog build`, `list` and `report`."""

from pathlib import Path
from typing import Annotated

import typer

import codedesign as cd
from codedesign.cli.options import Force, Json, Scheduler, Workers
from codedesign.cli.output import print_facts, print_json, print_table
from codedesign.cli.tasks import Task

app = typer.Typer()
catalog = typer.Typer(help="Build, filter and publish catalogs of codes.", no_args_is_help=True)
app.add_typer(catalog, name="catalog", rich_help_panel=Task.SHARE)

Folder = Annotated[Path | None, typer.Argument(metavar="[DIR]", help="A catalog; by default the one that is shipped.")]


@catalog.command()
def build(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where the entries go. Those already there are kept.")],
    max_length: Annotated[int | None, typer.Option(help="Leave out longer codes.")] = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Make the catalog of nets, hypercubes and subcodes, or finish one that was interrupted."""
    with cd.cluster(scheduler) as executor:
        built = cd.build_catalog(folder, max_length=max_length, workers=workers, executor=executor)
    (print_json if as_json else print_facts)({"folder": str(folder), "entries": len(built)})


@catalog.command("list")
def list_entries(
    folder: Folder = None,
    name: Annotated[str | None, typer.Option(help="A pattern such as 'net:7:*'.")] = None,
    family: Annotated[str | None, typer.Option(help="net, hypercube or subcode.")] = None,
    length: int | None = None,
    max_length: int | None = None,
    min_size: int | None = None,
    min_distance: int | None = None,
    min_rate: float | None = None,
    csv: Annotated[Path | None, typer.Option(help="Also write the table to this file.")] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Show the entries that meet some conditions."""
    from codedesign.catalog.summary import OVERVIEW, overview

    chosen = cd.read_catalog(folder).filter(
        name=name,
        family=family,
        length=length,
        max_length=max_length,
        min_size=min_size,
        min_distance=min_distance,
        min_rate=min_rate,
    )
    if csv is not None:
        chosen.to_csv(csv, force=force)
    if as_json:
        print_json(chosen.rows())
    else:
        print_table(OVERVIEW, list(map(overview, chosen)))


@catalog.command()
def report(
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the pages go.")],
    folder: Folder = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Write a catalog as static HTML pages."""
    index = cd.write_report(cd.read_catalog(folder), out, force=force)
    (print_json if as_json else print_facts)({"index": str(index)})
