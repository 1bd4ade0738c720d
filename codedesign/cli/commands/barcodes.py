"""`codedesign barcodes` and `codedesign assign`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import codedesign as cd
from codedesign.cli.code_argument import takes_code_or_words
from codedesign.cli.options import Force, Json, Seconds, Seed, Workers
from codedesign.cli.output import print_facts, print_json, print_table
from codedesign.cli.readings import Levels, ReadingsFile, parsed_levels
from codedesign.cli.tasks import Task
from codedesign.cli.word_files import save_words
from codedesign.support.errors import InvalidInput

if TYPE_CHECKING:
    from codedesign.codes.code import ConstraintCode
    from codedesign.codes.codebook import Codebook

app = typer.Typer()


@app.command(rich_help_panel=Task.BUILD)
def barcodes(
    genes: Annotated[Path, typer.Argument(metavar="GENES", help="A name on each line, or a table with headings.")],
    length: Annotated[str, typer.Option(metavar="N|shortest", help="The number of bits.")] = "shortest",
    weight: Annotated[int, typer.Option(help="The ones in each barcode.")] = 4,
    distance: Annotated[int, typer.Option(help="The fewest bits in which two barcodes differ.")] = 4,
    blanks: Annotated[int, typer.Option(help="Barcodes without a gene, as controls.")] = 0,
    expression: Annotated[
        str | None, typer.Option(metavar="HEADING|none", help="The column of levels. Default: one such as FPKM or TPM.")
    ] = None,
    readouts: Annotated[str | None, typer.Option(metavar="NAMES", help="The bits' names: RS0015,RS0083,...")] = None,
    out: Annotated[Path | None, typer.Option(help="Write the codebook here; a .csv is in MERlin's form.")] = None,
    effort: Annotated[float, typer.Option(help="Work on one length; 1 is about a second's.")] = 2,
    seconds: Seconds = 120,
    seed: Seed = 0,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Design a panel of barcodes for a list of genes."""
    from codedesign.codes.display import bit_string
    from codedesign.formats.tables import table_cell

    if length != "shortest" and not (length.isdecimal() and len(length) < 10):
        raise InvalidInput(f"--length must be a whole number or shortest, not {length[:100]!r}")
    if out is not None and out.resolve() == genes.resolve():
        raise InvalidInput(f"the codebook would replace the gene list {genes}; give it another name")
    listed = cd.read_genes(genes, expression=expression)
    read = (
        f"{len(listed.names):,} genes, {listed.names[0]} to {listed.names[-1]}, with{'out' * (not listed.expression)}"
    )
    print("; ".join([f"{genes}: {read} expression levels", *listed.notes]), file=sys.stderr)
    bits, names = None if length == "shortest" else int(length), None if readouts is None else readouts.split(",")
    panel = cd.barcodes(
        listed, bits, weight, distance, blanks, readouts=names, seed=seed, effort=effort, seconds=seconds
    )
    if out is not None:
        save_words(out, panel, None, force)
        if out.suffix.lower() == ".csv" and (guarded := [name for name in panel.names if table_cell(name) != name]):
            shown = ", ".join(guarded[:10]) + ", ..." * (len(guarded) > 10)
            print(
                f"An apostrophe, which MERlin will show, keeps these names text in a spreadsheet: {shown}",
                file=sys.stderr,
            )
    counts, loads, words = panel[:].sum(axis=0), panel.loads, list(map(bit_string, panel))
    facts = {
        "genes": len(panel.genes),
        "blanks": blanks,
        "length": panel.length,
        "weight": weight,
        "distance": distance,
    }
    if as_json:
        by_bit = {"readouts": panel.readouts, "counts": counts.tolist(), "loads": loads.tolist()}
        print_json(
            {**facts, "shortest": panel.shortest, **by_bit, "names": panel.names, "ids": panel.ids, "words": words}
        )
        return
    evenness = {"barcodes on a bit": f"{counts.min()} to {counts.max()}"}
    evenness |= {"expression on a bit": f"{loads.min():.4g} to {loads.max():.4g}"} if listed.expression else {}
    print_facts({**facts, "proved shortest": panel.shortest, **evenness})
    if out is None:
        print()
        print_table(("name", "barcode"), zip(panel.names, words, strict=True))


@app.command(rich_help_panel=Task.USE)
@takes_code_or_words
def assign(
    code: "ConstraintCode | Codebook",
    readings: ReadingsFile,
    levels: Levels = None,
    margin: Annotated[float, typer.Option(help="The least lead over the next barcode; a wrong bit costs 2.")] = 1,
    errors: Annotated[
        float | None, typer.Option(help="The most wrong bits. Default: under half the minimum distance.")
    ] = None,
    out: Annotated[Path | None, typer.Option(help="Write each read's name, margin and errors here, as CSV.")] = None,
    force: Force = False,
    workers: Workers = None,
    as_json: Json = False,
) -> None:
    """Give reads the names of their barcodes, and count them."""
    from codedesign.formats.tables import table_text
    from codedesign.support.outputs import save_outputs

    values, labels = cd.read_readings(readings, code.length)
    result = cd.assign_reads(code, values, levels=parsed_levels(levels), margin=margin, errors=errors, workers=workers)
    if out is not None:
        columns = labels or range(1, len(values) + 1), result.names, result.margin.round(6), result.errors.round(6)
        rows = zip(*(column.tolist() if hasattr(column, "tolist") else column for column in columns), strict=True)
        save_outputs({out: table_text(("read", "name", "margin", "errors"), rows).encode()}, force)
    counts = dict.fromkeys(getattr(code, "names", None) or (), 0) | result.counts()
    unassigned = len(values) - sum(counts.values())
    if as_json:
        print_json({"reads": len(values), "unassigned": unassigned, "counts": counts, "names": result.names.tolist()})
    else:
        print_table(("name", "reads"), counts.items())
        print(f"{unassigned:,} of {len(values):,} reads are unassigned.")
