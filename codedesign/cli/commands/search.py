"""`codedesign search`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import codedesign as cd
from codedesign.cli.code_argument import K
from codedesign.cli.options import Force, Json, Resume, Scheduler, Seconds, Seed, Workers
from codedesign.cli.output import print_facts, print_json, print_table
from codedesign.cli.tasks import Task

if TYPE_CHECKING:
    from codedesign.search.net_results import NetEntry, NetSearch

app = typer.Typer()


@app.command(rich_help_panel=Task.SEARCH)
def search(
    order: Annotated[int, typer.Argument(help="Points on a line; the length is its square.")],
    classes: Annotated[int | None, typer.Option(help="Parallel classes. Default: every number from 2.")] = None,
    k: K = None,
    seconds: Seconds = None,
    net_seconds: Annotated[float | None, typer.Option(help="Time limit for one net.")] = None,
    limit: Annotated[int | None, typer.Option(help="Stop after this many nets.")] = None,
    seed: Seed = 0,
    front: Annotated[bool, typer.Option("--front", help="Show only the front of rate against distance.")] = False,
    out: Annotated[Path | None, typer.Option(help="Folder for the squares of each net shown.")] = None,
    force: Force = False,
    journal: Resume = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Find the size and distance of the code of each inequivalent net."""
    with cd.cluster(scheduler) as executor:
        result = cd.search_nets(
            order,
            classes,
            k,
            seconds=seconds,
            net_seconds=net_seconds,
            limit=limit,
            seed=seed,
            workers=workers,
            executor=executor,
            journal=journal,
        )
    shown = {number: entry for number, entry in enumerate(result) if not front or entry in result.front}
    if as_json:
        print_json(
            {
                "order": order,
                "length": order**2,
                "exhaustive": result.exhaustive,
                "scope": result.scope,
                "entries": [_described(number, entry) for number, entry in shown.items()],
                "front": [result.index(entry) for entry in result.front],
            }
        )
    else:
        _print_entries(result, shown)
    if out is not None:
        _write_squares(out, shown, force)


def _described(number: int, entry: "NetEntry") -> dict[str, Any]:
    return {
        "number": number,
        "origin": entry.origin,
        "classes": entry.net.classes,
        "settled": entry.settled,
        "size": entry.size,
        "size_estimate": entry.estimate and vars(entry.estimate),
        "rate": entry.rate,
        "distance": entry.distance if entry.bounds.exact else None,
        "distance_lower": entry.bounds.lower,
        "distance_upper": entry.bounds.upper,
        "squares": entry.net.squares() if entry.net.classes > 2 else [],
    }


def _print_entries(result: "NetSearch", shown: dict[int, "NetEntry"]) -> None:
    headings, rows = result.table()
    if shown:
        print_table(headings, (rows[number] for number in shown))
        print()
    print_facts({"nets": len(result), "covers": result.scope, "exhaustive": result.exhaustive})


def _write_squares(folder: Path, shown: dict[int, "NetEntry"], force: bool) -> None:
    from codedesign.designs.display import squares_text
    from codedesign.support.outputs import save_outputs

    texts = {
        folder / f"net-{number}.txt": squares_text(entry.net.squares()).encode()
        for number, entry in shown.items()
        if entry.net.classes > 2
    }
    save_outputs(texts, force)
