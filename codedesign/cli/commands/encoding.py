"""`codedesign encode`, `decode` and `sample`."""

import contextlib
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import codedesign as cd
from codedesign.cli.code_argument import takes_code_or_words
from codedesign.cli.options import Force, Json, Seconds
from codedesign.cli.output import print_facts, print_json
from codedesign.cli.readings import Levels, parsed_levels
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
    pages: Annotated[Path | None, typer.Option(help="Also write the words as an array, to this .npy file.")] = None,
    encoder: Annotated[str, typer.Option(help="exact, guided, or auto for exact where it is within reach.")] = "auto",
    stream: Annotated[bool, typer.Option("--stream", help="Keep a sliding window across the words.")] = False,
    force: Force = False,
    seconds: Seconds = None,
    as_json: Json = False,
) -> None:
    """Store a file's bytes as codewords."""
    transfer = cd.encode_file(
        code, source, target, pages=pages, encoder=encoder, stream=stream, force=force, seconds=seconds
    )
    _report(transfer, as_json)


@app.command(rich_help_panel=Task.USE)
@takes_code_or_words
def decode(
    code: "ConstraintCode | Codebook",
    source: Source,
    target: Target,
    pages: Annotated[
        Path | None, typer.Option(help="Hard or soft readings (.npy, CSV or text) to use for the stored words.")
    ] = None,
    levels: Levels = None,
    partial: Annotated[bool, typer.Option("--partial", help="Write damaged data too, with lost pages as 0.")] = False,
    force: Force = False,
    seconds: Seconds = None,
    as_json: Json = False,
) -> None:
    """Recover the bytes that `encode` stored, correcting errors and listing lost pages.

    Exit with 0 only if the data is whole. Damaged data is not written, unless --partial asks for it and exits with 1.
    """
    readings = None if pages is None else _readings(pages, code.length)
    try:
        transfer = cd.decode_file(
            code,
            source,
            target,
            pages=readings,
            levels=parsed_levels(levels),
            partial=partial,
            force=force,
            seconds=seconds,
        )
    except cd.DamagedData as error:
        if as_json:
            print_json({"lost": error.lost, "whole": False})
        raise
    _report(transfer, as_json)
    if not transfer.whole:
        typer.echo(f"{target} is not whole: {transfer.damage}", err=True)
        raise typer.Exit(1)


def _readings(path: Path, length: int) -> object:
    """Map an array, which may be of any size. The reader of tables takes the rest, and words the errors."""
    import numpy as np

    from codedesign.formats.readings import read_readings

    with contextlib.suppress(Exception):  # a damaged header raises whatever Python's own parser does
        return np.lib.format.open_memmap(path, mode="r")
    return read_readings(path, length).values


def _report(transfer: "Transfer", as_json: bool) -> None:
    if as_json:
        print_json(asdict(transfer))
        return
    facts = dict(zip(("bytes", "words", "length", "bits a word", "encoder"), asdict(transfer).values(), strict=False))
    repairs = {"pages corrected": len(transfer.corrected), "pages lost": ", ".join(map(str, transfer.lost))}
    print_facts(facts | {name: value for name, value in repairs.items() if value})


@app.command(rich_help_panel=Task.USE)
@takes_code_or_words
def sample(
    code: "ConstraintCode | Codebook",
    count: Annotated[int, typer.Option(help="How many words.")] = 1,
    seed: Annotated[int | None, typer.Option(help="Seed of the random numbers; a fresh one by default.")] = None,
    approximate: Annotated[bool, typer.Option("--approximate", help="Allow nearly uniform words.")] = False,
    seconds: Seconds = None,
    as_json: Json = False,
) -> None:
    """Print uniformly random codewords."""
    from codedesign.codes.display import bit_lines

    words = cd.sample(code, count, seed=seed, approximate=approximate, seconds=seconds)
    lines, exact = bit_lines(words), getattr(words, "exact", True)
    if as_json:
        print_json({"length": code.length, "exact": exact, "words": lines.split()})
        return
    if not exact:
        typer.echo("These words are only approximately uniform.", err=True)
    print(lines, end="")
