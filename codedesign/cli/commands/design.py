"""`codedesign design` and `codedesign classes`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import codedesign as cd
from codedesign.cli.code_argument import takes_code_or_words
from codedesign.cli.options import Force, Json, Seconds
from codedesign.cli.output import print_facts, print_json, print_table
from codedesign.cli.tasks import Task
from codedesign.support.amounts import amount

if TYPE_CHECKING:
    from codedesign.codes.code import ConstraintCode
    from codedesign.codes.codebook import Codebook

app = typer.Typer()

_PROFILES_BY_DEFAULT_UP_TO = 1000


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


@app.command(rich_help_panel=Task.ANALYSE)
@takes_code_or_words
def classes(
    code: "ConstraintCode | Codebook",
    complement: Annotated[bool, typer.Option("--complement", help="Join each word to its complement.")] = False,
    axis_swaps: Annotated[bool, typer.Option(help="Let the group exchange axes or parallel classes.")] = True,
    profiles: Annotated[
        bool | None, typer.Option(help=f"Count distances. Default: for up to {_PROFILES_BY_DEFAULT_UP_TO:,} classes.")
    ] = None,
    seconds: Seconds = None,
    as_json: Json = False,
) -> None:
    """Sort a code's words into classes under its symmetry."""
    from codedesign.analysis.classes import profiles_of
    from codedesign.codes.display import bit_string
    from codedesign_solvers.core import Budget

    budget = Budget(seconds)
    found = cd.classes(code, complement, axis_swaps=axis_swaps, seconds=seconds)
    counts: Sequence[tuple[int, ...] | None] = [None] * len(found)
    if profiles or (profiles is None and len(found) <= _PROFILES_BY_DEFAULT_UP_TO):
        try:
            counts = list(profiles_of(found, budget))
        except (cd.TooLarge, cd.OutOfTime) as error:
            if profiles:
                raise
            typer.echo(f"profiles are left out: {error}", err=True)
    rows = [(each.size, bit_string(each.representative), profile) for each, profile in zip(found, counts, strict=True)]
    if as_json:
        records = [dict(zip(("size", "representative", "profile"), row, strict=True)) for row in rows]
        print_json({"length": code.length, "size": sum(each.size for each in found), "classes": records})
        return
    from codedesign.catalog.summary import profile_text

    print_table(
        ("class", "size", "representative", "profile (distance:words)"),
        [
            (number, amount(size), word, profile and profile_text(profile))
            for number, (size, word, profile) in enumerate(rows, 1)
        ],
    )
