"""`codedesign group`, `space`, `blocks` and `derive`."""

import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import codedesign as cd
from codedesign.cli.code_argument import load_codes, takes_code, takes_code_or_words
from codedesign.cli.group_argument import GROUP_FORMS, group_text
from codedesign.cli.options import Force, Json
from codedesign.cli.output import print_facts, print_json
from codedesign.cli.tasks import Task
from codedesign.support.errors import InvalidInput

if TYPE_CHECKING:
    from codedesign.codes.code import ConstraintCode
    from codedesign.codes.codebook import Codebook

app = typer.Typer()

_POINTS = r"[0-9]{1,9}(?:,[0-9]{1,9})*"
_LINES_A_WRITE = 2**16


@app.command(rich_help_panel=Task.BUILD)
def group(
    generators: Annotated[str, typer.Argument(metavar="GROUP", help=GROUP_FORMS)],
    degree: Annotated[int | None, typer.Option(help="The number of points; by default the least that fits.")] = None,
    base: Annotated[int | None, typer.Option(metavar="0|1", help="The number of the first point in cycles.")] = None,
    stabiliser: Annotated[str | None, typer.Option(metavar="0,1,5", help="Take the subgroup keeping this set.")] = None,
    gap: Annotated[bool, typer.Option("--gap", help="Print only the group, as GAP and --group read it.")] = False,
    as_json: Json = False,
) -> None:
    """Give a permutation group's order, orbits and generators."""
    built = cd.Group(group_text(generators), degree, base=base)
    if stabiliser is not None:
        built = built.stabiliser(set(_points("--stabiliser", stabiliser)))
    if gap:
        print_json({"gap": built.to_gap()}) if as_json else print(built.to_gap())
        return
    facts = {"degree": built.degree, "order": built.order}
    if as_json:
        print_json(facts | {"orbits": built.orbits(), "generators": built.generators.tolist()})
    else:
        sizes = " ".join(str(len(orbit)) for orbit in built.orbits())
        print_facts(facts | {"orbit sizes": sizes, "generators": ", ".join(built.cycles()) or "()"})


@app.command(rich_help_panel=Task.BUILD)
def space(
    dimension: Annotated[int, typer.Argument(help="The dimension of the space.")],
    order: Annotated[int, typer.Argument(help="The order of its field.")],
    affine: Annotated[bool, typer.Option("--affine", help="AG instead of PG.")] = False,
    subspaces: Annotated[int | None, typer.Option(metavar="D", help="List those of a dimension; 1 for lines.")] = None,
    coordinates: Annotated[bool, typer.Option("--coordinates", help="List the points' coordinates.")] = False,
    as_json: Json = False,
) -> None:
    """Count or list the subspaces of a projective or affine space."""
    if coordinates and subspaces is not None:
        raise InvalidInput("give only one of --subspaces and --coordinates")
    built = cd.Space(dimension, order, projective=not affine)
    if coordinates or subspaces is not None:
        rows = built.points if subspaces is None else built.subspaces(subspaces)
        print_json({"coordinates" if coordinates else "subspaces": rows.tolist()}) if as_json else _print_rows(rows)
    elif as_json:
        print_json({"space": built.name, "counts": list(map(built.count, range(dimension)))})
    else:
        print_facts({"space": built.name} | {f"dimension {each}": built.count(each) for each in range(dimension)})


@app.command(rich_help_panel=Task.BUILD)
@takes_code
def blocks(
    code: "ConstraintCode",
    word: Annotated[str | None, typer.Option(metavar="BITS", help="A codeword. By default one is found.")] = None,
    limit: Annotated[int, typer.Option(min=1, help="Find up to this many designs.")] = 1,
    base_only: Annotated[bool, typer.Option("--base-only", help="Print one block of each orbit.")] = False,
    as_json: Json = False,
) -> None:
    """Find a design or a spread, and print its blocks. Exit with 1 if there is none."""
    if code.block_orbits is None:
        raise InvalidInput("CODE must choose blocks, as design:2:13:3:1 and pg:3:2:dual do")
    if word is not None and word not in code:
        raise InvalidInput(f"--word {word[:200]} is not a word of this code, which has {code.length:,} points")
    words = cd.codewords(code, limit) if word is None else [word]
    designs = (cd.blocks(code, each, base_only=base_only) for each in words)
    if as_json:
        print_json({"designs": [design if isinstance(design, list) else design.tolist() for design in designs]})
    else:
        for number, design in enumerate(designs):
            sys.stdout.write("\n" * bool(number))
            _print_rows(design)
    if not len(words):
        typer.echo("there is no such design", err=True)
        raise typer.Exit(1)


def _repeated(name: str, metavar: str, text: str) -> Any:
    return typer.Option(f"--{name}", metavar=metavar, help=f"{text} It may be repeated.")


@app.command(rich_help_panel=Task.BUILD)
@takes_code_or_words
def derive(
    code: "ConstraintCode | Codebook",
    out: Annotated[Path, typer.Argument(metavar="FILE", help="For constraints a .opb file; for words, any of theirs.")],
    add: Annotated[list[str] | None, _repeated("add", "0,1,5=K", "Add a constraint on these points.")] = None,
    intersect: Annotated[list[str] | None, _repeated("intersect", "CODE", "Keep the words of this code.")] = None,
    fix: Annotated[list[str] | None, _repeated("fix", "0,1,5=BIT", "Keep the words with this bit there.")] = None,
    shorten: Annotated[list[str] | None, _repeated("shorten", "0,1,5[=BIT]", "Fix points and delete them.")] = None,
    puncture: Annotated[str | None, typer.Option(metavar="0,1,5", help="Delete these points from the words.")] = None,
    complement: Annotated[bool, typer.Option("--complement", help="Flip every bit, after all else.")] = False,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Write a code with more constraints, or shortened, punctured or complemented.

    Every option numbers the points as CODE does, from 0.
    """
    from codedesign.cli.word_files import save_words
    from codedesign.support.arguments import integer

    if add or intersect or fix:
        if isinstance(code, cd.Codebook):
            raise InvalidInput("--add, --intersect and --fix need constraints, and CODE is a list of words")
        pairs = [text.partition("=") for text in add or []]
        code = cd.add_constraints(code, [(_points("--add", points), k) for points, _, k in pairs])
        code = cd.intersect(code, *(load_codes(text, words=False)[0]() for text in intersect or []))  # type: ignore[arg-type]
        code = cd.fix_points(code, _bits("--fix", fix, ""))
    length, deleted = code.length, _bits("--shorten", shorten, "0")
    code = cd.shorten(code, deleted) if deleted else code
    if puncture is not None:
        points = [integer("a point", point, 0, length - 1) for point in _points("--puncture", puncture)]
        if both := deleted.keys() & points:
            raise InvalidInput(f"point {min(both)} cannot be both shortened and punctured")
        words = code if isinstance(code, cd.Codebook) else cd.codewords(code)
        code = cd.puncture(words, [point - sum(other < point for other in deleted) for point in points])
    code = cd.complement(code) if complement else code
    if isinstance(code, cd.Codebook):
        save_words(out, code, None, force)
    else:
        cd.write_code(out, code, force=force)
    size = {"words": len(code)} if isinstance(code, cd.Codebook) else {"constraints": len(code.constraints)}
    (print_json if as_json else print_facts)({"file": str(out), "length": code.length} | size)


def _points(option: str, text: str) -> list[int]:
    if not re.fullmatch(_POINTS, text):
        raise InvalidInput(f"{option} takes points such as 0,1,5, not {text[:200]!r}")
    return list(map(int, text.split(",")))


def _bits(option: str, texts: list[str] | None, default: str) -> dict[int, int]:
    values: dict[int, int] = {}
    for text in texts or []:
        points, equals, bit = text.partition("=")
        if (bit := bit if equals else default) not in ("0", "1"):
            raise InvalidInput(f"{option} takes points and their bit, such as 0,1,5=1, not {text[:200]!r}")
        for point in _points(option, points):
            if values.setdefault(point, int(bit)) != int(bit):
                raise InvalidInput(f"{option} gives point {point} both bits")
    return values


def _print_rows(rows: Any) -> None:
    if isinstance(rows, list):
        sys.stdout.writelines(" ".join(map(str, row)) + "\n" for row in rows)
        return
    line = " ".join(["%d"] * rows.shape[1]) + "\n"
    for start in range(0, len(rows), _LINES_A_WRITE):
        batch = rows[start : start + _LINES_A_WRITE]
        sys.stdout.write(line * len(batch) % tuple(batch.ravel().tolist()))
