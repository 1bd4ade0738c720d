"""`codedesign stable-states` and `codedesign random-study`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

import codedesign as cd
from codedesign.cli.code_argument import takes_code
from codedesign.cli.options import Force, Json, Seed, Workers
from codedesign.cli.output import print_facts, print_json, print_table
from codedesign.cli.pictures import Plot
from codedesign.cli.spans import parse_span
from codedesign.cli.tasks import Task

if TYPE_CHECKING:
    from codedesign.codes.code import ConstraintCode

app = typer.Typer()


@app.command("stable-states", rich_help_panel=Task.MEASURE)
@takes_code
def show_stable_states(
    code: "ConstraintCode",
    listed: Annotated[bool, typer.Option("--list", help="Also print each state, and whether it is spurious.")] = False,
    as_json: Json = False,
) -> None:
    """Find the stable states of a code's network, and which of them are not codewords."""
    from codedesign.codes.display import bit_string

    states = cd.stable_states(code)
    codewords = int(states.is_codeword.sum())
    facts: dict[str, Any] = {"length": code.length, "stable": len(states), "codewords": codewords}
    facts["spurious"] = len(states) - codewords
    # One such point explains why not even the codewords are stable.
    facts["uncovered_points"] = sum(not holders for holders in code.system.through)
    rows = zip(map(bit_string, states), (~states.is_codeword).tolist(), strict=True)
    if as_json:
        print_json(facts | ({"states": [{"word": word, "spurious": bad} for word, bad in rows]} if listed else {}))
        return
    labels = "length", "stable states", "codewords among them", "spurious", "points in no constraint"
    print_facts(dict(zip(labels, facts.values(), strict=True)))
    for word, spurious in rows if listed else ():
        print(word, "spurious" if spurious else "codeword")


@app.command("random-study", rich_help_panel=Task.MEASURE)
def run_random_study(
    length: Annotated[int, typer.Option(help="Points.")] = 16,
    constraints: Annotated[str, typer.Option(help="Constraints in a system: 9, or a range 7..14.")] = "7..14",
    size: Annotated[int, typer.Option(help="Points in a constraint.")] = 4,
    k: Annotated[str | None, typer.Option("--k", help="Ones in a constraint. Default: half.")] = None,
    trials: Annotated[int, typer.Option(help="Systems for each number of constraints.")] = 3000,
    seed: Seed = 1,
    workers: Workers = None,
    plot: Plot = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Find the sizes and distances that random constraints give, and how often they repeat."""
    counts = parse_span("--constraints", constraints)
    study = cd.random_study(length, counts, size, k, trials=trials, seed=seed, workers=workers)
    repeats = []
    for count in counts:
        seen = dict(zip(("repeat_seen", "almost_repeat_seen"), study.repeat_shares(count), strict=True))
        repeats.append({"constraints": count, **cd.repeat_probabilities(length, count, size)._asdict(), **seen})
    if plot:
        cd.plot_study(study, plot, force=force)
    if as_json:
        settings = {"length": length, "size": size, "k": study.k, "trials": trials, "seed": seed}
        print_json({**settings, "rows": [row._asdict() for row in study.rows], "repeats": repeats})
        return
    headings = "constraints", "distance", "codes", "mean size", "standard error", "largest"
    print_table(headings, (row[: len(headings)] for row in study.rows))
    print()
    print_table(
        ("constraints", "P(repeat)", "P(almost) at least", "at most", "repeats seen", "almost-repeats seen"),
        (list(row.values()) for row in repeats),
    )
