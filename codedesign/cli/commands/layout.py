"""`codedesign layout`."""

import re
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import codedesign as cd
from codedesign.cli.code_argument import takes_code
from codedesign.cli.options import Force, Json
from codedesign.cli.output import print_facts, print_json
from codedesign.cli.pictures import Plot
from codedesign.cli.tasks import Task
from codedesign.support.errors import InvalidInput
from codedesign.support.outputs import save_outputs

if TYPE_CHECKING:
    from codedesign.codes.code import ConstraintCode
    from codedesign.layout.die import Die
    from codedesign.layout.estimate import Layout

app = typer.Typer()


@app.command("layout", rich_help_panel=Task.MEASURE)
@takes_code
def show_layout(
    code: "ConstraintCode",
    case: Annotated[str, typer.Option(help="worst: pins on one side of a node; best: on two.")] = "worst",
    bus: Annotated[str, typer.Option(help="full, two-wire (for k = 1) or one-wire (Mead's N x N).")] = "full",
    processor: Annotated[int, typer.Option(help="A processor's side in wires, for the one-wire layout.")] = 1,
    die: Annotated[str, typer.Option(help="The die in mm: 10, or 12x8.")] = "10",
    pitch: Annotated[float, typer.Option(help="Wire pitch in micrometres.")] = 7.0,
    usable: Annotated[float, typer.Option(help="The share of each side that the layout must stay under.")] = 0.7,
    pads: Annotated[int, typer.Option(help="Input and output pads.")] = 256,
    formula: Annotated[bool, typer.Option("--formula", help="Also give the family's formulas.")] = False,
    svg: Annotated[Path | None, typer.Option(help="Write the floor plan here.")] = None,
    plot: Plot = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Estimate the chip that holds a code's decoder."""
    if not (sides := re.fullmatch(r"(\d*\.?\d+)(?:[x×](\d*\.?\d+))?", die)):
        raise InvalidInput(f"--die must be millimetres such as 10 or 12x8, not {die!r}")
    chip = cd.Die(float(sides[1]), float(sides[2] or sides[1]), pitch, usable, pads)
    layout = cd.estimate_layout(code, case=case, bus=bus, processor=processor)
    style = asdict(layout.style)
    if (formula or plot) and not layout.family:
        raise InvalidInput("--formula and --plot are for hypercubes and nets; --svg draws any code's floor plan")
    if svg:
        save_outputs({svg: cd.floor_plan(code, **style).encode()}, force)
    if plot and layout.family and layout.degree:
        cd.plot_layout(layout.family, layout.degree, plot, die=chip, force=force, **style)
    report = _report(layout, chip)
    if formula and (expressions := layout.formula):
        report["formula"] = {name: str(getattr(expressions, name)) for name in ("width", "height", "area")}
    if as_json:
        print_json(report)
    else:
        print_facts(_facts(report))


def _report(layout: "Layout", die: "Die") -> dict[str, Any]:
    style, fit = asdict(layout.style), die.fit(layout)
    largest = die.largest(layout.family, layout.degree, **style) if layout.family and layout.degree else None
    names = ("width", "height", "area", "nodes", "method", "family", "degree", "side")
    return {
        **{name: getattr(layout, name) for name in names},
        **style,
        "die": {**asdict(die), "wires": die.wires},
        "width_mm": fit.width,
        "height_mm": fit.height,
        "area_mm2": fit.area,
        "fits": fit.fits,
        "multiplexed": fit.multiplexed,
        "nodes_per_pad": fit.nodes_per_pad,
        "largest": largest and {name: getattr(largest, name) for name in ("side", "nodes", "width", "height")},
    }


def _facts(report: dict[str, Any]) -> dict[str, Any]:
    facts = {
        "estimate": "{method}, {case} case, {bus} bus".format(**report),
        "size": "{width:,} × {height:,} wires, area {area:,}".format(**report),
        **report.get("formula", {}),
        "physical size": "{width_mm:.4g} × {height_mm:.4g} mm, area {area_mm2:.4g} mm²".format(**report),
        "die": "{width:g} × {height:g} mm, room for {wires[0]:,} × {wires[1]:,} wires".format(**report["die"]),
        "fits": report["fits"],
        "pads multiplexed": report["multiplexed"] and f"yes, {report['nodes_per_pad']:,} nodes a pad",
    }
    if report["family"]:
        largest = report["largest"]
        facts["largest that fits"] = "side {side:,}, {nodes:,} nodes".format(**largest) if largest else "none"
    return facts
