"""`codedesign plane`, `mols`, `latin` and `mate`."""

import contextlib
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import codedesign as cd
from codedesign.cli.code_argument import Base, Points
from codedesign.cli.options import Json, Seconds, Seed
from codedesign.cli.output import print_facts, print_json
from codedesign.cli.tasks import Task
from codedesign.support.errors import InvalidInput, TooLarge

if TYPE_CHECKING:
    import numpy as np

    from codedesign.designs.planes import ProjectivePlane

app = typer.Typer()

Order = Annotated[int, typer.Argument(help="The side of a square.")]
Pick = Annotated[int | None, typer.Option(metavar="N", help="For a file: which of its designs, from 1.")]


@app.command(rich_help_panel=Task.BUILD)
def plane(
    source: Annotated[str, typer.Argument(metavar="PLANE", help="An order, or a file of lines.")],
    kind: Annotated[str | None, typer.Option(help="desarguesian (the default), hall, dual-hall or hughes.")] = None,
    dual: Annotated[bool, typer.Option("--dual", help="Exchange points and lines.")] = False,
    compare: Annotated[Path | None, typer.Option(help="Say whether the plane in this file is isomorphic.")] = None,
    lines: Annotated[bool, typer.Option("--lines", help="Print the lines instead.")] = False,
    net: Annotated[int | None, typer.Option(help="Print instead the squares left by deleting this line.")] = None,
    pick: Pick = None,
    base: Base = None,
    points: Points = None,
    as_json: Json = False,
) -> None:
    """Build or read a projective plane, and give its group and kind."""
    from codedesign.cli.code_files import read_plane
    from codedesign.designs.display import rows_text

    built = source.isdecimal()
    if kind is not None and not built:
        raise InvalidInput("--kind goes with an order, not with a file")
    if built and (pick, base, points) != (None, None, None):
        raise InvalidInput("--pick, --base and --points go with a file, not with an order")
    if lines + (net is not None) + (compare is not None) > 1:
        raise InvalidInput("give only one of --lines, --net and --compare")
    if built:
        design = cd.projective_plane(int(source), kind or "desarguesian")
    else:
        design = read_plane(Path(source), pick, base, points)
    design = design.dual() if dual else design
    if net is not None:
        _print_squares(design.net(net).squares(), f"the net left by line {net}", as_json)
    elif lines and as_json:
        print_json({"order": design.order, "lines": design.lines})
    elif lines:
        print(rows_text(design.lines), end="")
    else:
        facts = _plane_facts(design, (kind or "desarguesian") if built and not dual else None)
        if compare is not None:
            facts["isomorphic"] = design.is_isomorphic(read_plane(compare))
        if as_json:
            print_json(facts)
            return
        if "line_orbits" in facts:
            facts["line_orbits"] = ", ".join("{size:,} like line {line}".format(**o) for o in facts["line_orbits"])
        print_facts({name.replace("_", " "): value for name, value in facts.items()})


def _plane_facts(design: "ProjectivePlane", kind: str | None) -> dict[str, Any]:
    facts: dict[str, Any] = {"order": design.order, "points": len(design.lines), "kind": kind}
    with contextlib.suppress(TooLarge):  # the rest is left out where the group is out of reach
        facts["group_order"] = design.group_order()
        facts["line_orbits"] = [{"line": orbit[0], "size": len(orbit)} for orbit in design.line_orbits()]
        known = cd.plane_kinds(design.order)
        alike = (name for name in known if design.is_isomorphic(cd.projective_plane(design.order, name)))
        facts["kind"] = kind or next(alike, "other")
    return facts


@app.command(rich_help_panel=Task.BUILD)
def mols(
    order: Order,
    count: Annotated[int | None, typer.Option(help="Squares to build. Default: as many as possible.")] = None,
    array: Annotated[bool, typer.Option("--array", help="Print them as an orthogonal array.")] = False,
    as_json: Json = False,
) -> None:
    """Build mutually orthogonal Latin squares."""
    from codedesign.designs.display import rows_text
    from codedesign.designs.mols import with_grid

    squares, construction = cd.mols(order, count), cd.mols_construction(order).name
    if not array:
        _print_squares(squares, construction, as_json)
    elif as_json:
        print_json({"order": order, "construction": construction, "array": with_grid(squares).T})
    else:
        print(f"# orthogonal array: {construction}\n{rows_text(with_grid(squares).T)}", end="")


@app.command(rich_help_panel=Task.BUILD)
def latin(
    order: Order,
    seed: Seed = 0,
    main_classes: Annotated[bool, typer.Option("--main-classes", help="Print one of each main class.")] = False,
    as_json: Json = False,
) -> None:
    """Print a random Latin square."""
    import numpy as np

    if main_classes:
        _print_squares(np.array([one.square for one in cd.main_classes(order)]), "one of each main class", as_json)
    else:
        _print_squares(cd.random_latin_square(order, seed)[None], f"random, seed {seed}", as_json)


@app.command(rich_help_panel=Task.BUILD)
def mate(
    file: Annotated[Path, typer.Argument(help="One Latin square, or several orthogonal ones.")],
    transversals: Annotated[bool, typer.Option("--transversals", help="Count the transversals instead.")] = False,
    pick: Pick = None,
    seconds: Seconds = None,
    as_json: Json = False,
) -> None:
    """Extend a file's squares by an orthogonal mate."""
    import numpy as np

    from codedesign.cli.code_files import read_squares

    squares = cd.check_mols(read_squares(file, pick))
    if transversals:
        facts = {"order": squares.shape[-1], "transversals": cd.count_transversals(squares, seconds=seconds)}
        (print_json if as_json else print_facts)(facts)
    else:
        found = cd.orthogonal_mate(squares, seconds=seconds)
        _print_squares(np.concatenate([squares, found[None]]), "the given squares, then a mate", as_json)


def _print_squares(squares: "np.ndarray", construction: str, as_json: bool) -> None:
    from codedesign.designs.display import squares_text

    order = squares.shape[-1]
    if as_json:
        print_json({"order": order, "count": len(squares), "construction": construction, "squares": squares})
    else:
        print(f"# order {order}, count {len(squares)}: {construction}\n{squares_text(squares)}", end="")
