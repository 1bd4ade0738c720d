"""`codedesign rate-bounds`."""

from typing import Annotated

import typer

import codedesign as cd
from codedesign.cli.code_argument import K
from codedesign.cli.options import Force, Json
from codedesign.cli.output import print_json, print_table
from codedesign.cli.pictures import Plot
from codedesign.cli.spans import parse_span
from codedesign.cli.tasks import Task

app = typer.Typer()


@app.command("rate-bounds", rich_help_panel=Task.ANALYSE)
def show_rate_bounds(
    sides: Annotated[str, typer.Argument(metavar="SIDES", help="A side such as 8, or a range such as 2..32.")],
    dims: Annotated[int, typer.Option(help="1 for a single constraint, 2 for a square array.")] = 2,
    k: K = None,
    plot: Plot = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Bound the rate of a single constraint or of a square array."""
    span = parse_span("SIDES", sides)
    rows = [{"side": side, **cd.rate_bounds(side, dims, k)._asdict()} for side in span]
    if plot:
        cd.plot_rate_bounds(span, plot, dims=dims, k=k, force=force)
    if as_json:
        print_json({"dims": dims, "k": int(k) if k and k.isdecimal() else k, "bounds": rows})
    else:
        print_table([name.replace("_", " ") for name in rows[0]], (list(row.values()) for row in rows))
