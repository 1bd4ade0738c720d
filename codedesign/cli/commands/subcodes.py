"""`codedesign subcode` and `codedesign best-code`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import codedesign as cd
from codedesign.cli.code_argument import takes_code_or_words
from codedesign.cli.options import Force, Json, Resume, Scheduler, Seed, Workers
from codedesign.cli.output import print_facts, print_json
from codedesign.cli.tasks import Task
from codedesign.cli.word_files import save_words
from codedesign.formats.table import CODE_FORMATS, WORD_FORMATS

if TYPE_CHECKING:
    from codedesign.codes.code import ConstraintCode
    from codedesign.codes.codebook import Codebook

app = typer.Typer()


@app.command(rich_help_panel=Task.SEARCH)
@takes_code_or_words
def subcode(
    code: "ConstraintCode | Codebook",
    distance: Annotated[int, typer.Option(help="The least distance between two words.")],
    seconds: Annotated[float | None, typer.Option(help="Time limit: 10, or none with --effort.")] = None,
    effort: Annotated[float | None, typer.Option(help="A limit on work, 1 being about a second; repeatable.")] = None,
    goal: Annotated[int | None, typer.Option(help="Stop on reaching this many words.")] = None,
    seed: Seed = 0,
    out: Annotated[Path | None, typer.Option(help="File for the words: .txt .csv .npy .json .g or .sage.")] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Search a code for its largest subcode with a given distance."""
    from codedesign.codes.display import bit_lines
    from codedesign.formats.writing import format_of
    from codedesign.support.amounts import amount

    if out is not None:
        format_of(out, None, WORD_FORMATS)
    found = cd.best_subcode(code, distance, _time_limit(seconds, effort, 10), seed, effort=effort, goal=goal)
    facts: dict[str, Any] = {"length": found.length, "distance": found.distance, "size": len(found)}
    if as_json:
        words = [word for batch in found.batches() for word in bit_lines(batch).split()]
        upper = found.upper if found.upper.bit_length() < 10_000 else None  # JSON readers refuse longer numbers
        facts |= {"names": found.names} if found.names else {}
        print_json(facts | {"optimal": found.optimal, "upper": upper, "reason": found.reason, "words": words})
    else:
        print_facts(facts | {"proved largest": found.optimal, "at most": f"{amount(found.upper)}, by {found.reason}"})
    if out is not None:
        save_words(out, found, None, force)


@app.command("best-code", rich_help_panel=Task.SEARCH)
def best_code(
    length: Annotated[int, typer.Argument(help="The number of points.")],
    distance: Annotated[int, typer.Argument(help="The least distance between two words.")],
    seconds: Annotated[float | None, typer.Option(help="Time limit: 30, or none with --effort.")] = None,
    effort: Annotated[int | None, typer.Option(help="Try this many candidates; repeatable.")] = None,
    seed: Seed = 0,
    out: Annotated[Path | None, typer.Option(help="File for the constraints: .opb, which is a CODE, or .cnf.")] = None,
    force: Force = False,
    journal: Resume = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Search for the largest constraint code with a given length and distance."""
    from codedesign.codes.display import bit_string
    from codedesign.formats.writing import format_of

    if out is not None:
        format_of(out, None, CODE_FORMATS)
    with cd.cluster(scheduler) as executor:
        limit = _time_limit(seconds, effort, 30)
        found = cd.best_code(
            length, distance, limit, seed, effort=effort, workers=workers, executor=executor, journal=journal
        )
    facts: dict[str, Any] = {"length": length, "size": found.size, "distance": found.distance, "rate": found.rate}
    facts |= {"origin": found.origin, "method": found.proof.method, "tried": found.tried, "unsettled": found.unsettled}
    if as_json:
        witness = [bit_string(word) for word in found.witness]
        constraints = [
            {"points": points, "low": low, "high": high} for points, low, high in found.code.system.constraints
        ]
        print_json(facts | {"optimal": found.optimal, "witness": witness, "constraints": constraints})
    else:
        print_facts(facts | {"proved largest": found.optimal, "constraints": len(found.code.system.constraints)})
    if out is not None:
        cd.write_code(out, found.code, force=force)


def _time_limit(seconds: float | None, effort: float | None, default: float) -> float | None:
    return default if seconds is None and effort is None else seconds
