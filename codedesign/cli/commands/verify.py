"""`codedesign verify`."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import codedesign as cd
from codedesign.cli.code_argument import Base, Form
from codedesign.cli.options import Json, Scheduler, Seconds, Workers
from codedesign.cli.output import print_json, print_table
from codedesign.cli.tasks import Task
from codedesign.support.errors import InvalidInput

if TYPE_CHECKING:
    from codedesign.catalog.verdicts import Verification

FAILED = 1

app = typer.Typer()


@app.command(rich_help_panel=Task.SHARE)
def verify(
    path: Annotated[Path, typer.Argument(help="A codebook file, or an entry, a catalog or a certificate.")],
    distance: Annotated[int | None, typer.Option(help="Claim: the distance is at least this.")] = None,
    size: Annotated[int | None, typer.Option(help="Claim: the number of words.")] = None,
    weight: Annotated[int | None, typer.Option(help="Claim: the weight of every word.")] = None,
    length: Annotated[int | None, typer.Option(help="Claim: the length. It also restores lost leading zeros.")] = None,
    form: Form = None,
    base: Base = None,
    quick: Annotated[bool, typer.Option("--quick", help="Of large entries, check only the cheap claims.")] = False,
    seconds: Seconds = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Check anybody's codebook, or recompute the claims of stored results. Exit with 1 if a claim fails."""
    from codedesign.cli.code_files import is_stored_result
    from codedesign.cli.codebook_check import verify_codebook
    from codedesign.formats.source import Source

    claims = {"distance": distance, "size": size, "weight": weight, "length": length}
    source = None if path.is_dir() else Source(path)
    if source is not None and not is_stored_result(source):
        raise typer.Exit(0 if verify_codebook(source, form, base, claims, seconds, as_json) else FAILED)
    if any(value is not None for value in (*claims.values(), form, base)):
        raise InvalidInput(f"{path} states its own claims; --distance and the like are for a codebook file")
    from codedesign.catalog import verification

    with cd.cluster(scheduler) as executor:
        result = verification.verify(path, quick=quick, seconds=seconds, workers=workers, executor=executor)
    _print_verification(result, as_json)
    raise typer.Exit(0 if result.ok else FAILED)


def _print_verification(result: "Verification", as_json: bool) -> None:
    from codedesign.catalog.verdicts import HEADINGS

    if as_json:
        counts = {"ok": result.ok, "repeated": result.repeated, "skipped": result.skipped}
        checks, unchecked = ([each._asdict() for each in group] for group in (result.checks, result.unchecked))
        print_json(counts | {"checks": checks, "unchecked": unchecked})
        return
    rows = result.table()
    if len({entry for entry, *_ in rows}) > 1:
        tally, results = Counter(row[1:3] for row in rows), ("ok", "repeated", "not checked", "FAILED")
        claims = dict.fromkeys(claim for claim, _ in tally)
        print_table(("claim", *results), [(claim, *(tally[claim, each] for each in results)) for claim in claims])
        rows = [row for row in rows if row[2] == "FAILED"]
    if rows:
        print_table(HEADINGS, rows)
    print(result.summary)
