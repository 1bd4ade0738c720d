"""`codedesign encode`, `decode` and `sample`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import codedesign as cd
from codedesign.cli.code_argument import takes_code_or_words
from codedesign.cli.options import Force, Json, Seconds
from codedesign.cli.output import print_facts, print_json
from codedesign.cli.tasks import Task

if TYPE_CHECKING:
    from codedesign.codes.code import ConstraintCode
    from codedesign.codes.codebook import Codebook
    from codedesign.coding.container import Transfer

app = typer.Typer()

Source = Annotated[Path, typer.Argument(metavar="SOURCE", help="The file to read.")]
Target = Annotated[Path, typer.Argument(metavar="TARGET", help="The file to write.")]


@app.command(rich_help_panel=Task.USE)
@takes_code_or_words
def encode(
    code: "ConstraintCode | Codebook",
    source: Source,
    target: Target,
    force: Force = False,
    seconds: Seconds = 300,
    as_json: Json = False,
) -> None:
    """Store a file's bytes as codewords."""
    _report(cd.encode_file(code, source, target, force=force, seconds=seconds), as_json)


@app.command(rich_help_panel=Task.USE)
@takes_code_or_words
def decode(
    code: "ConstraintCode | Codebook",
    source: Source,
    target: Target,
    force: Force = False,
    seconds: Seconds = 300,
    as_json: Json = False,
) -> None:
    """Recover the bytes that `encode` stored with the same code."""
    _report(cd.decode_file(code, source, target, force=force, seconds=seconds), as_json)


def _report(transfer: "Transfer", as_json: bool) -> None:
    if as_json:
        print_json(asdict(transfer))
    else:
        print_facts(dict(zip(("bytes", "words", "length", "bits a word"), asdict(transfer).values(), strict=True)))


@app.command(rich_help_panel=Task.USE)
@takes_code_or_words
def sample(
    code: "ConstraintCode | Codebook",
    count: Annotated[int, typer.Option(help="How many words.")] = 1,
    seed: Annotated[int | None, typer.Option(help="Seed of the random numbers; a fresh one by default.")] = None,
    approximate: Annotated[bool, typer.Option("--approximate", help="Allow nearly uniform words.")] = False,
    seconds: Seconds = 300,
    as_json: Json = False,
) -> None:
    """Print uniformly random codewords."""
    from codedesign.codes.display import bit_lines

    sampler = cd.Sampler(code, approximate=approximate, seconds=seconds)
    lines = bit_lines(sampler.sample(count, seed))
    if as_json:
        print_json({"length": code.length, "exact": sampler.exact, "words": lines.split()})
        return
    if not sampler.exact:
        typer.echo("These words are only approximately uniform.", err=True)
    print(lines, end="")
