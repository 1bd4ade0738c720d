"""`codedesign classes`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

import typer

import codedesign as cd
from codedesign.cli.code_argument import takes_code_or_words
from codedesign.cli.group_argument import GROUP_FORMS, group_text
from codedesign.cli.options import Json, Method, Resume, Scheduler, Seconds, Workers
from codedesign.cli.output import print_facts, print_json, print_table
from codedesign.cli.tasks import Task
from codedesign.support.amounts import amount
from codedesign.support.errors import InvalidInput

if TYPE_CHECKING:
    from codedesign.analysis.classes import WordClass
    from codedesign.codes.code import ConstraintCode
    from codedesign.codes.codebook import Codebook
    from codedesign_solvers.core import Budget

app = typer.Typer()

_PROFILES_BY_DEFAULT_UP_TO, _LISTED_BY_DEFAULT_UP_TO = 1000, 10**6


@app.command(rich_help_panel=Task.ANALYSE)
@takes_code_or_words
def classes(
    code: "ConstraintCode | Codebook",
    complement: Annotated[bool, typer.Option("--complement", help="Join each word to its complement.")] = False,
    axis_swaps: Annotated[bool, typer.Option(help="Let the group exchange axes or parallel classes.")] = True,
    under: Annotated[str | None, typer.Option(metavar="GROUP", help=f"Use this group instead. {GROUP_FORMS}")] = None,
    count: Annotated[bool, typer.Option("--count", help="Only count the classes.")] = False,
    stream: Annotated[
        bool, typer.Option("--stream", help="Print each word, size and stabiliser order as it is found.")
    ] = False,
    profiles: Annotated[
        bool | None, typer.Option(help=f"Count distances. Default: for up to {_PROFILES_BY_DEFAULT_UP_TO:,} classes.")
    ] = None,
    stabilisers: Annotated[
        bool | None, typer.Option(help="Show the stabilisers' orders. Default: where there are no profiles.")
    ] = None,
    method: Method = "auto",
    seconds: Seconds = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    journal: Resume = None,
    as_json: Json = False,
) -> None:
    """Sort a code's words into classes under its symmetry, or count the classes."""
    from codedesign.codes.display import bit_string
    from codedesign_solvers.core import Budget

    if count + stream + bool(profiles) > 1 or (stream and as_json):
        raise InvalidInput("give one of --count, --stream and --profiles; --stream prints plain lines, not JSON")
    budget, group = Budget(seconds), None if under is None else group_text(under)
    with cd.cluster(scheduler) as executor:
        options: dict[str, Any] = {"axis_swaps": axis_swaps, "group": group, "method": method, "seconds": seconds}
        options |= {"workers": workers, "executor": executor, "journal": journal}
        if count:
            total = cd.count_classes(code, complement, **options)
            (print_json if as_json else print_facts)({"length": code.length, "classes": total})
            return
        if stream:
            for each in cd.stream_classes(code, complement, **options):
                print(bit_string(each.representative), each.size, each.stabiliser_order, flush=True)
            return
        found = cd.classes(code, complement, **options)
    counts = _profiles(found, profiles, budget)
    records = [
        {"size": each.size, "representative": bit_string(each.representative), "profile": profile}
        for each, profile in zip(found, counts, strict=True)
    ]
    if as_json or stabilisers or (stabilisers is None and not any(counts)):
        for record, each in zip(records, found, strict=True):
            record["stabiliser_order"] = each.stabiliser_order
    if as_json:
        print_json({"length": code.length, "size": sum(each.size for each in found), "classes": records})
    else:
        _print_classes(records)


def _profiles(found: "list[WordClass]", wanted: bool | None, budget: "Budget") -> Sequence[tuple[int, ...] | None]:
    from codedesign.analysis.classes import lists_for_profiles, profiles_of

    slow = lists_for_profiles(found) and sum(each.size for each in found) > _LISTED_BY_DEFAULT_UP_TO
    if wanted or (wanted is None and len(found) <= _PROFILES_BY_DEFAULT_UP_TO and not slow):
        try:
            return list(profiles_of(found, budget))
        except (cd.TooLarge, cd.OutOfTime) as error:
            if wanted:
                raise
            typer.echo(f"profiles are left out: {error}", err=True)
    return [None] * len(found)


def _print_classes(records: list[dict[str, Any]]) -> None:
    from codedesign.catalog.summary import profile_text

    columns: list[tuple[str, str, Any]] = [
        ("size", "size", amount),
        ("stabiliser_order", "stabiliser", amount),
        ("representative", "representative", str),
        ("profile", "profile (distance:words)", profile_text),
    ]
    shown = [column for column in columns if not records or records[0].get(column[0])]
    rows = [(number, *(text(record[key]) for key, _, text in shown)) for number, record in enumerate(records, 1)]
    print_table(("class", *(heading for _, heading, _ in shown)), rows)
