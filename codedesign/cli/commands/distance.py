"""`codedesign distance`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import codedesign as cd
from codedesign.cli.code_argument import takes_code_or_words
from codedesign.cli.options import Force, Json, Method, Resume, Scheduler, Seconds, Workers
from codedesign.cli.output import print_facts, print_json
from codedesign.cli.tasks import Task

if TYPE_CHECKING:
    from codedesign.codes.code import ConstraintCode
    from codedesign.codes.codebook import Codebook

app = typer.Typer()


@app.command(rich_help_panel=Task.ANALYSE)
@takes_code_or_words
def distance(
    code: "ConstraintCode | Codebook",
    seconds: Seconds = None,
    certificate: Annotated[Path | None, typer.Option(metavar="DIR", help="Write a checkable proof there.")] = None,
    method: Method = "auto",
    workers: Workers = None,
    scheduler: Scheduler = None,
    journal: Resume = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Prove the minimum distance, or bounds on it."""
    from codedesign.codes.display import bit_string

    with cd.cluster(scheduler) as executor:
        found = cd.minimum_distance(
            code,
            seconds=seconds,
            method=method,
            certificate=certificate,
            force=force,
            workers=workers,
            executor=executor,
            journal=journal,
        )
    if certificate and not found.certificate:
        print("time ran out, so no certificate was written; allow more --seconds", file=sys.stderr)
    words = None if found.witness is None else [bit_string(word) for word in found.witness]
    folder = found.certificate and str(found.certificate)
    if as_json:
        bounds = {"exact": found.exact, "lower": found.lower, "upper": found.upper}
        value = found.value if found.exact else None
        details = {"method": found.method, "witness": words, "certificate": folder}
        print_json({"length": code.length, "distance": value, **bounds, **details})
        return
    facts = {
        "length": code.length,
        "distance": str(found),
        "proved by" if found.exact else "lower bound by": found.method,
        "witness": words and "\n".join(words),
        "certificate": folder,
    }
    print_facts({name: fact for name, fact in facts.items() if fact is not None})
