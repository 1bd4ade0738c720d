"""`codedesign list` and `codedesign count`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

import codedesign as cd
from codedesign.cli.code_argument import takes_code
from codedesign.cli.options import Json, Method, Resume, Scheduler, Seed, Workers
from codedesign.cli.output import print_facts, print_json, print_table
from codedesign.cli.tasks import Task
from codedesign.support.errors import InvalidInput

if TYPE_CHECKING:
    from codedesign.codes.code import ConstraintCode

app = typer.Typer()


@app.command("list", rich_help_panel=Task.ANALYSE)
@takes_code
def list_words(
    code: "ConstraintCode",
    limit: Annotated[int | None, typer.Option(help="Stop after this many words.")] = None,
    method: Method = "auto",
    stream: Annotated[bool, typer.Option("--stream", help="Print words as found, unsorted, in little memory.")] = False,
    workers: Workers = None,
    scheduler: Scheduler = None,
    journal: Resume = None,
    as_json: Json = False,
) -> None:
    """List a code's words, one a line."""
    from codedesign.codes.display import bit_lines

    if stream:
        if as_json or limit is not None or scheduler or journal:
            raise InvalidInput("--stream prints every word as plain lines, so it takes no other listing option")
        batches = cd.stream(code, method=method)
    else:
        with cd.cluster(scheduler) as executor:
            book = cd.codewords(code, limit, method, workers=workers, executor=executor, journal=journal)
        if as_json:
            words = [word for batch in book.batches() for word in bit_lines(batch).split()]
            print_json({"length": book.length, "complete": book.complete, "words": words})
            return
        batches = book.batches()
    for batch in batches:
        sys.stdout.write(bit_lines(batch))


@app.command(rich_help_panel=Task.ANALYSE)
@takes_code
def count(
    code: "ConstraintCode",
    estimate: Annotated[bool, typer.Option("--estimate", help="Give an estimate with an interval.")] = False,
    by_weight: Annotated[bool, typer.Option("--by-weight", help="Count the words of each weight.")] = False,
    seconds: Annotated[float | None, typer.Option(help="Time limit; 60 for an exact count by default.")] = None,
    method: Method = "auto",
    seed: Seed = 0,
    workers: Workers = None,
    scheduler: Scheduler = None,
    journal: Resume = None,
    as_json: Json = False,
) -> None:
    """Count a code's words exactly, without listing them where its structure allows."""
    time_limit = {} if seconds is None else {"seconds": seconds}
    if by_weight:
        if estimate or journal:
            raise InvalidInput(
                "--by-weight is exact and keeps no journal, so it takes neither --estimate nor --journal"
            )
        with cd.cluster(scheduler) as executor:
            sizes = cd.weight_distribution(code, method=method, workers=workers, executor=executor, **time_limit)
        if as_json:
            print_json({"length": code.length, "size": sum(sizes), "weight_distribution": sizes})
        else:
            print_table(["weight", "words"], [(weight, size) for weight, size in enumerate(sizes) if size])
        return
    if estimate:
        if method != "auto":
            raise InvalidInput("--method chooses among the exact engines, so it does not go with --estimate")
        guess = cd.estimate_count(code, seed=seed, **time_limit)
        print_json(vars(guess)) if as_json else print_facts({"length": code.length, "size": guess})
        return
    with cd.cluster(scheduler) as executor:
        size = cd.count(code, method=method, workers=workers, executor=executor, journal=journal, **time_limit)
    (print_json if as_json else print_facts)({"length": code.length, "size": size})
