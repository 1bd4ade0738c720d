"""`codedesign soft-decode`."""

import io
import math
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import codedesign as cd
from codedesign.cli.code_argument import takes_code_or_words
from codedesign.cli.options import Force, Json, Method, Seconds, Workers
from codedesign.cli.output import print_json
from codedesign.cli.readings import Levels, ReadingsFile, parsed_levels
from codedesign.cli.tasks import Task
from codedesign.support.errors import InvalidInput

if TYPE_CHECKING:
    from codedesign.codes.code import ConstraintCode
    from codedesign.codes.codebook import Codebook

app = typer.Typer()


@app.command("soft-decode", rich_help_panel=Task.USE)
@takes_code_or_words
def soft_decode(
    code: "ConstraintCode | Codebook",
    readings: ReadingsFile,
    levels: Levels = None,
    sigma: Annotated[
        float | None, typer.Option(help="The readings' Gaussian noise. Without it they are log P(1)/P(0).")
    ] = None,
    extrinsic: Annotated[bool, typer.Option("--extrinsic", help="Give only what the code adds.")] = False,
    exact: Annotated[bool, typer.Option("--exact", help="Fail rather than approximate.")] = False,
    method: Method = "auto",
    seconds: Seconds = 20,
    out: Annotated[Path | None, typer.Option(help="Write the ratios to this .csv or .npy file.")] = None,
    force: Force = False,
    workers: Workers = None,
    as_json: Json = False,
) -> None:
    """Give each bit's log-likelihood ratio, given the code."""
    import numpy as np

    from codedesign.formats.tables import table_text
    from codedesign.support.outputs import save_outputs

    if out is not None and out.suffix.lower() not in (".csv", ".npy"):
        raise InvalidInput(f"--out must end in .csv or .npy, and {out} does not")
    (values, labels), pair = cd.read_readings(readings, code.length), parsed_levels(levels)
    decoder = cd.SoftDecoder(code, exact=exact, method=method, seconds=seconds)
    result = decoder.decode(values, levels=pair, sigma=sigma, workers=workers)
    ratios = result.extrinsic if extrinsic else result.llrs
    print(f"The ratios are {'exact' if result.exact else 'approximate'}, by {decoder.method}.", file=sys.stderr)

    def text() -> str:
        rows = ratios.round(6).tolist()
        rows = [[label, *row] for label, row in zip(labels, rows, strict=True)] if labels else rows
        return table_text(["name"] * bool(labels) + [f"llr{point}" for point in range(code.length)], rows)

    if out is not None and out.suffix.lower() == ".npy":
        np.save(array := io.BytesIO(), ratios)
        save_outputs({out: array.getvalue()}, force)
    elif out is not None:
        save_outputs({out: text().encode()}, force)
    if as_json:  # which has no infinity
        rows = [[ratio if math.isfinite(ratio) else str(ratio) for ratio in row] for row in ratios.tolist()]
        print_json({"exact": result.exact, "method": decoder.method, "extrinsic" if extrinsic else "llrs": rows})
    elif out is None:
        print(text(), end="")
