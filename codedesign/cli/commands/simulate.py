"""`codedesign simulate`."""

import re
import runpy
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import codedesign as cd
from codedesign.cli.code_argument import takes_code_or_words
from codedesign.cli.options import Force, Json, Resume, Scheduler, Seed, Workers
from codedesign.cli.output import print_json, print_table
from codedesign.cli.pictures import Plot
from codedesign.cli.readings import Levels, parsed_levels
from codedesign.cli.tasks import Task
from codedesign.support.errors import InvalidInput

if TYPE_CHECKING:
    from codedesign.codes.code import ConstraintCode
    from codedesign.codes.codebook import Codebook

app = typer.Typer()
_MAX_LEVELS = 1000


def _levels_option(meaning: str) -> typer.models.OptionInfo:
    return typer.Option(metavar="LEVELS", help=meaning)


@app.command("simulate", rich_help_panel=Task.MEASURE)
@takes_code_or_words
def simulate(
    code: "ConstraintCode | Codebook",
    sigma: Annotated[list[str] | None, _levels_option("Gaussian noise. Default: 0.4:1:0.1.")] = None,
    ebn0: Annotated[list[str] | None, _levels_option("Gaussian noise as Eb/N0 in dB.")] = None,
    bsc: Annotated[list[str] | None, _levels_option("Probability that a bit flips.")] = None,
    z: Annotated[list[str] | None, _levels_option("Probability that a 1 turns into 0.")] = None,
    erasure: Annotated[list[str] | None, _levels_option("Probability that a bit is erased.")] = None,
    one_to_zero: Annotated[list[str] | None, _levels_option("Like --z, beside a rate --zero-to-one.")] = None,
    zero_to_one: Annotated[float | None, typer.Option(help="Probability that a 0 turns into 1.")] = None,
    channel: Annotated[
        str | None, typer.Option(metavar="FILE.py:FUNCTION", help="Run your own channel, f(words, random).")
    ] = None,
    noise: Annotated[list[str] | None, _levels_option("A third argument for your own channel.")] = None,
    levels: Levels = None,
    rare: Annotated[bool, typer.Option("--rare", help="Reach tiny error rates of ml by importance sampling.")] = False,
    decoders: Annotated[
        list[str] | None,
        typer.Option("--decoders", "--decoder", metavar="NAMES", help="From hopfield,lagrange,ml,best-guess."),
    ] = None,
    errors: Annotated[
        int | None,
        typer.Option(help="End a level at this many word errors; 0 for never. Default: 100, or 500 if rare."),
    ] = None,
    words: Annotated[
        int | None,
        typer.Option(help="End a level at this many words. Default: a million, or fewer if they are costly."),
    ] = None,
    by_class: Annotated[bool, typer.Option("--by-class", help="Add a curve for each class of codewords.")] = False,
    exact: Annotated[bool, typer.Option("--exact", help="Use an exact sampler, however costly.")] = False,
    method: Annotated[str, typer.Option(help="The sampler: auto, ranking, rows, particles or rejection.")] = "auto",
    confidence: Annotated[float, typer.Option(help="Confidence of the intervals.")] = 0.95,
    seed: Seed = 0,
    journal: Resume = None,
    out: Annotated[Path | None, typer.Option(help="Write the results to this .csv or .json file.")] = None,
    plot: Plot = None,
    measure: Annotated[str, typer.Option(help="The errors to draw: word, bit or message_bit.")] = "word",
    force: Force = False,
    workers: Workers = None,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Measure decoders' error rates on a noisy channel.

    LEVELS is a list such as 0.6,0.8, or FIRST:LAST:STEP.
    """
    from codedesign.formats.simulations import results_format
    from codedesign.simulation.results import MEASURES
    from codedesign.support.arguments import choice

    choice("--measure", measure, MEASURES)
    if out is not None:
        results_format(out)
    if journal is not None and journal.resolve() in [path.resolve() for path in (out, plot) if path]:
        raise InvalidInput(f"the journal {journal} would be replaced by the results; give them another name")
    swept = {
        "sigma": sigma,
        "ebn0": ebn0,
        "bsc": bsc,
        "z": z,
        "erasure": erasure,
        "one_to_zero": one_to_zero,
        "noise": noise,
    }
    with cd.cluster(scheduler) as executor:
        simulation = cd.simulate(
            code,
            **{name: _levels(name.replace("_", "-"), texts) for name, texts in swept.items() if texts},
            zero_to_one=zero_to_one,
            channel=None if channel is None else _own_channel(channel),
            levels=parsed_levels(levels),
            rare=rare,
            decoders=",".join(decoders).split(",") if decoders else None,
            errors="auto" if errors is None else errors or None,
            words=words,
            by_class=by_class,
            exact=exact,
            method=method,
            confidence=confidence,
            seed=seed,
            journal=journal,
            workers=workers,
            executor=executor,
        )
    try:
        if out is not None:
            cd.write_simulation(simulation, out, force=force)
        if plot is not None:
            cd.plot_error_curves(simulation, plot, measure=measure, force=force)
    finally:  # neither a name that is taken nor a closed pipe may cost a long run
        if as_json:
            print_json(simulation.document())
        else:
            headings, *rows = simulation.table()
            print_table(headings, rows)
            print(f"Brackets hold {100 * confidence:g}% confidence intervals.", *simulation.notes, sep="\n")


def _own_channel(text: str) -> Any:
    path, _, name = text.rpartition(":")
    if not path.endswith(".py") or len(path) > 4000 or not Path(path).is_file():
        raise InvalidInput(f"--channel must name a function in a Python file, as FILE.py:FUNCTION, not {text[:200]!r}")
    if (function := runpy.run_path(path).get(name)) is None:
        raise InvalidInput(f"{path} defines no {name!r}")
    return function


def _levels(name: str, texts: list[str]) -> list[float]:
    levels = []
    for text in re.split(r"[,\s]+", ",".join(texts).strip()):
        try:
            if ":" not in text:
                levels.append(float(text))
                continue
            first, last, step = map(Decimal, text.split(":"))  # in decimal, so that 0.7 is the 0.7 of another run
            if not 0 <= (last - first) / step < _MAX_LEVELS:
                raise ValueError(text)
            levels += [float(first + index * step) for index in range(int((last - first) / step) + 1)]
        except (ValueError, ArithmeticError):
            wanted = f"numbers such as 0.1,0.2, or FIRST:LAST:STEP with up to {_MAX_LEVELS:,} levels"
            raise InvalidInput(f"--{name} must be {wanted}, not {text!r}") from None
    return levels
