"""One codebook, one list of blocks and one pair of squares, as the field's programs write them."""

import io
import json

import numpy as np
import pandas as pd
from scipy import io as scipy_io
from scipy import sparse

import codedesign as cd
from tests.formats_support import grid

WORDS = ["11110000", "11001100", "10101010", "01100110", "00001111"]
NAMES = ("Actb", "Sept2", "H2-K1", "Nkx2.1", "Blank-1")
BOOK = cd.Codebook.from_words(WORDS)
BITS = np.asarray(BOOK).astype(int)
FRAME = pd.DataFrame(BITS, NAMES, [f"bit_{point}" for point in range(1, 9)]).rename_axis("gene")
TABLE = pd.DataFrame({"gene": NAMES, "barcode": WORDS})
READOUTS = ["RS0015", "RS0083", "RS0095", "RS0109", "RS0175", "RS0237", "RS0247", "RS0255"]

BLOCKS = np.array([[2, 3, 4, 6], [0, 1, 2, 5], [0, 3, 4, 5], [1, 2, 3, 6], [0, 1, 4, 6]])
CODE = cd.ConstraintCode(7, [(block, 2) for block in BLOCKS])
WIDER = cd.ConstraintCode(9, CODE.constraints)
MATRIX = np.array([np.isin(range(7), block) for block in BLOCKS], int)
FROM_0, FROM_1 = str(BLOCKS.tolist()), str((BLOCKS + 1).tolist())
SETS = FROM_1[1:-1].replace("[", "{").replace("]", "}")
LETTERS = np.array(list("abcdefg"))[BLOCKS]
PAIRS = [(number, point) for number, block in enumerate(BLOCKS + 1, 1) for point in block]

SQUARES = np.array([[[(slope * r + c) % 5 for c in range(5)] for r in range(5)] for slope in (1, 2)])
NET = cd.net_code(cd.Net.from_squares(SQUARES))
RUNS = np.array([(r, c, *SQUARES[:, r, c]) for r in range(5) for c in range(5)])


def written(write, *arguments, **options):
    file = io.BytesIO()
    write(file, *arguments, **options)
    return file.getvalue().decode()


def r_matrix(rows, names=None, band=8):
    names = names or [f"[{number},]" for number in range(1, len(rows) + 1)]
    text = ""
    for start in range(0, len(rows[0]), band):
        columns = range(start, min(start + band, len(rows[0])))
        text += " " * 8 + "".join(f" [,{column + 1}]" for column in columns) + "\n"
        text += grid([f"{name:8}", *(f"{row[c]:4}" for c in columns)] for name, row in zip(names, rows, strict=True))
    return text


def matlab(rows):
    return "".join("".join(f"{cell:6}" for cell in row) + "\n" for row in rows)


def r_vector(numbers):
    return f"c({', '.join(map(str, numbers))})"


def with_names(*columns, between=","):
    return grid(zip(NAMES, *columns, strict=True), between)


NAMED_WORDS = {
    "pandas csv": FRAME.to_csv(),
    "pandas tsv": FRAME.to_csv(sep="\t"),
    "pandas unnamed index": FRAME.rename_axis(None).to_csv(),
    "pandas saved twice": FRAME.reset_index().rename_axis("Unnamed: 0").reset_index().to_csv(),
    "pandas filtered": FRAME.reset_index().set_axis([3, 17, 20, 21, 40]).to_csv(),
    "pandas floats": FRAME.astype(float).to_csv(),
    "pandas booleans": FRAME.astype(bool).to_csv(),
    "pandas numbered columns": pd.DataFrame(BITS, NAMES).to_csv(),
    "pandas printed": FRAME.rename_axis(None).to_string() + "\n",
    "pandas printed table": TABLE.to_string() + "\n",
    "pandas lists": TABLE.assign(barcode=BITS.tolist()).to_csv(index=False),
    "pandas arrays": TABLE.assign(barcode=list(BITS)).to_csv(index=False),
    "pandas records": TABLE.to_json(orient="records", indent=1),
    "pandas series": TABLE.set_index("gene")["barcode"].to_json(indent=1),
    "markdown": "| gene | barcode |\n|:---|---:|\n" + grid([("|", n, "|", w, "|") for n, w in TABLE.to_numpy()]),
    "merlin": grid([["name", "id", *READOUTS]], ",") + with_names([f"ENSMUST0{n}.1" for n in range(4)] + [""], *BITS.T),
    "merlin tsv": grid([["name", "id", *READOUTS]], "\t")
    + with_names(["T1", "", "T3", "T4", ""], *BITS.T, between="\t"),
    "merscope": grid([["name", "id", "barcodeType", *READOUTS]], ",") + with_names(NAMES, ["merfish"] * 5, *BITS.T),
    "merlin's first form": f"version, 1.0\ncodebook_name, L26E1\nbit_names, {', '.join(READOUTS)}\nname, id, barcode\n"
    + with_names(["uc009.1"] * 4 + [""], [" ".join(word) for word in WORDS], between=", "),
    "measurements beside": "gene,fpkm,barcode,probes,note\n"
    + with_names([0.5, 12, 3.25, 100, 0], WORDS, [48, 92, 30, 11, 0], ['"a, b"', "", "", "low", ""]),
    "excel": "\ufeffsep=;\r\nPanel A;;\r\n;;\r\nGene;Barcode;\r\n"
    + with_names([f'="{word}"' for word in WORDS], [""] * 5, between=";").replace("\n", "\r\n")
    + ";;\r\n",
    "rounds and dyes": "Gene,"
    + ",".join(f"R{r}_{dye}" for r in "1234" for dye in ("Cy3", "Cy5"))
    + "\n"
    + with_names(*BITS.T),
    "repeated dyes": "Gene" + ",561,647" * 4 + "\n" + with_names(*BITS.T),
    "r write.csv": grid([['""', *(f'"V{n}"' for n in range(1, 9))]], ",")
    + grid([(f'"{name}"', *row) for name, row in zip(NAMES, BITS, strict=True)], ","),
    "r write.table": grid([[f'"V{n}"' for n in range(1, 9)]])
    + grid([(f'"{name}"', *row) for name, row in zip(NAMES, BITS, strict=True)]),
    "r named matrix": r_matrix(BITS, NAMES, 5),
    "colons": grid(zip(NAMES, WORDS, strict=True), ": "),
    "aligned by tabs": "Actb\t\t11110000\n" + with_names(WORDS, between="\t").partition("\n")[2],
    "python dict": "codebook = " + json.dumps(dict(zip(NAMES, BITS.tolist(), strict=True))).replace("], ", "],\n "),
    "named hexadecimal": "gene,code\n" + with_names([f"0x{int(word, 2):02X}" for word in WORDS]),
}
BARE_WORDS = {
    "savetxt": written(np.savetxt, BITS, header="5 words"),
    "numpy": f"{BITS!r}\n",
    "numpy script": f"import numpy as np\n\nwords = np.array({BITS.tolist()}, dtype=np.uint8)\n",
    "numpy strings": f"{np.array(WORDS)!r}\n",
    "pandas frame": pd.DataFrame(BITS).to_string() + "\n",
    "pandas no index": pd.DataFrame(BITS).to_csv(index=False),
    "pandas column": pd.Series(WORDS).to_csv(),
    "parameters": "8 5 4\n" + grid(BITS),
    "count": "5\n" + grid(BITS, ""),
    "title with counts": "A code with 5 codewords of length 8, d=4\n" + grid(BITS, ""),
    "title like a list": "[8,5,4] constant weight code\n" + grid(BITS, ""),
    "r matrix": r_matrix(BITS, band=3),
    "r session": "> m\n" + r_matrix(BITS),
    "r logical": r_matrix(np.where(BITS, "TRUE", "FALSE")),
    "r strings": '[1] "11110000" "11001100" "10101010"\n[4] "01100110" "00001111"\n',
    "r by columns": f"m <- matrix({r_vector(BITS.T.ravel())}, nrow = 5)\n",
    "r by rows": f"m <- matrix({r_vector(BITS.ravel())}, ncol=8, byrow=TRUE)\n",
    "r dput": f"structure({r_vector(BITS.T.ravel())}, dim = c(5L, \n8L))\n",
    "r rbind": "rbind(" + ",\n".join(map(r_vector, BITS)) + ")\n",
    "matlab": ">> C\n\nC =\n\n" + matlab(BITS) + "\n",
    "matlab logical": "C =\n\n  5×8 logical array\n\n" + matlab(BITS),
    "matlab bands": f"C =\n\n  Columns 1 through 7\n\n{matlab(BITS[:, :7])}\n  Column 8\n\n{matlab(BITS[:, 7:])}",
    "octave bands": f"C =\n Columns 1 through 6:\n\n{matlab(BITS[:, :6])}\n Columns 7 and 8:\n\n{matlab(BITS[:, 6:])}",
    "matlab script": "% the code\nC = [" + grid(BITS).rstrip() + "];\n",
    "matlab mat2str": "[" + grid(BITS).rstrip().replace("\n", ";") + "]\n",
    "matlab dec2bin": "ans =\n\n  5×8 char array\n\n" + "".join(f"    '{word}'\n" for word in WORDS),
    "matlab writetable": ",".join(f"Var{n}" for n in range(1, 9)) + "\n" + grid(BITS, ","),
    "dots": grid(np.where(BITS, "1", "."), ""),
    "json record": json.dumps({"n": 8, "w": 4, "size": 5, "codewords": WORDS}),
    "gap display": "gap> Display(M);\n" + grid([["", *row] for row in np.where(BITS, "1", ".")]),
    "gap codewords": "[ " + ",\n  ".join(f"[ {' '.join(word)} ]" for word in WORDS) + " ]\n",
    "gap elements": f'C := ElementsCode({json.dumps(WORDS)}, "example code", GF(2));\n',
    "gap matrix": f"M := {BITS.tolist()} * Z(2);;\n",
    "sage session": "sage: list(C)\n[" + ",\n ".join(str(tuple(row)) for row in BITS.tolist()) + "]\n",
    "sage matrix": f"M = matrix(GF(2), 5, 8, {BITS.ravel().tolist()})\n",
    "sage subdivided": "".join(f"[{' '.join(word[:4])}|{' '.join(word[4:])}]\n" for word in WORDS),
    "magma matrix": f"M := Matrix(GF(2), 5, 8, {BITS.ravel().tolist()});\n",
    "magma set": "{\n" + ",\n".join(f"    ({' '.join(word)})" for word in WORDS) + "\n}\n",
    "matrixmarket": written(scipy_io.mmwrite, sparse.coo_array(BITS)),
    "matrixmarket dense": written(scipy_io.mmwrite, BITS.astype(float)),
    "hexadecimal list": "[0xf0, 0xcc, 0xaa, 0x66, 0x0f]\n",
}
BLOCK_LISTS = {
    "pandas csv": pd.DataFrame(BLOCKS).to_csv(),
    "pandas printed": pd.DataFrame(BLOCKS + 1).to_string() + "\n",
    "pandas lists": pd.DataFrame({"block": range(5), "points": BLOCKS.tolist()}).to_csv(index=False),
    "pandas long": pd.DataFrame(PAIRS, columns=["block", "point"]).to_csv(),
    "long, points first": "point\tblock\n" + grid(sorted((point, block) for block, point in PAIRS), "\t"),
    "long with remarks": "block,point,Notes\n" + grid([(*pair, "checked") for pair in PAIRS], ","),
    "r agricolae": '"","plots","block","trt"\n'
    + grid([(f'"{n}"', 100 + n, f'"{b}"', f'"{"ABCDEFG"[p - 1]}"') for n, (b, p) in enumerate(PAIRS, 1)], ","),
    "r matrix": r_matrix(BLOCKS + 1),
    "r frame": "  V1 V2 V3 V4\n" + grid(np.column_stack([range(1, 6), BLOCKS + 1]), "  "),
    "r list printed": "".join(f"[[{n}]]\n[1] {grid([block])}\n" for n, block in enumerate(BLOCKS + 1, 1)),
    "r list": f"blocks <- list({', '.join(map(r_vector, BLOCKS + 1))})\n",
    "r named list": "list(" + ",\n".join(f"B{n} = {r_vector(block)}" for n, block in enumerate(BLOCKS + 1)) + ")\n",
    "matlab cells": "B = {" + FROM_1[1:-1].replace(",", "") + "};\n",
    "matlab": "B =\n\n" + matlab(BLOCKS + 1),
    "gap session": f"gap> D.blocks;\n{FROM_1}\ngap> \n",
    "gap return": f"return {FROM_1};\n",
    "sage blocks alone": f"IncidenceStructure({FROM_1})\n",
    "sage letters": f"D = IncidenceStructure({list('abcdefg')}, {LETTERS.tolist()})\n",
    "sage matrix": f"IncidenceStructure(matrix({MATRIX.T.tolist()}))\n",
    "labelled sets": "".join(f"B{n} = {set(block)}\n" for n, block in enumerate((BLOCKS + 1).tolist(), 1)),
    "numbered sets": "".join(f"Block {n}: {set(block)}\n" for n, block in enumerate((BLOCKS + 1).tolist(), 1)),
    "python dict": str(dict(enumerate(BLOCKS.tolist()))) + "\n",
    "sets on a line": SETS + "\n",
    "zero-padded": grid([[f"{point:02}" for point in block] for block in BLOCKS + 1]),
    "letters": "The five blocks\n" + grid(LETTERS, ", "),
    "letters in sets": "".join(f"{{{','.join(block)}}}\n" for block in LETTERS),
    "letters, numbered": grid(np.column_stack([range(1, 6), LETTERS])),
    "letters under headings": "p1,p2,p3,p4\n" + grid(LETTERS, ","),
    "variables": grid([[f"x{point + 8}" for point in block] for block in BLOCKS]),
}
WIDER_LISTS = {
    "gap script": f'LoadPackage("design");\nv := 9;;\nB := {FROM_1};;\nD := BlockDesign(v, B);;\n',
    "gap record": f"rec( autGroup := Group([ (1,2)(3,4), (8,9) ]), blockNumbers := [ 5 ], \n  blockSizes := [ 4 ], "
    f"blocks := {FROM_1}, \n  isBinary := true, isBlockDesign := true, \n"
    "  tSubsetStructure := rec( lambdas := [ 1 ], t := 2 ), v := 9 )\n",
    "sage range": f"D = designs.IncidenceStructure(range(9), {FROM_0}, name='mine', check=False)\n",
    "sage from 1": f"D = IncidenceStructure([1..9], {FROM_1})\n",
    "sage design": f"sage: BD = BlockDesign(9, {FROM_0})\nsage: BD\nIncidence structure with 9 points and 5 blocks\n",
    "sage session": f"sage: D\nIncidence structure with 9 points and 5 blocks\nsage: D.blocks()\n{FROM_0}\n",
    "gap session": f"gap> B := {FROM_1};;\ngap> D := BlockDesign(9, B);;\n",
    "python script": f"points = list(range(1, 10))\nblocks = {FROM_1}\n",
    "magma": f"/* a design */\nD := IncidenceStructure< 9 |\n  {SETS} >;\n",
    "magma set of points": f"D := IncidenceStructure<{{@ 1,2,3,4,5,6,7,8,9 @}} | [{SETS}]>;\n",
    "magma printed": "Incidence Structure on 9 points with 5 blocks\n"
    "Points: {@ 1, 2, 3, 4, 5, 6, 7, 8, 9 @}\nBlocks:\n    " + SETS.replace("}, ", "},\n    ") + "\n",
    "json": json.dumps({"name": "mine", "v": 9, "b": 5, "k": 4, "blocks": BLOCKS.tolist()}, indent=1),
    "sets": f"V = {set(range(1, 10))}\nB = {{{SETS}}}\n",
    "title": "v=9 b=5\n" + grid(BLOCKS),
    "pace": "c a comment\np hs 9 5\n" + grid(BLOCKS + 1),
}
SQUARE_FORMS = {
    "r matrices": "".join(f"[[{n + 1}]]\n{r_matrix(SQUARES[n] + 1)}\n" for n in range(2)),
    "r array": "".join(f", , {n + 1}\n\n{r_matrix(SQUARES[n] + 1)}\n" for n in range(2)),
    "matlab pages": "".join(f"L(:,:,{n + 1}) =\n\n{matlab(SQUARES[n] + 1)}\n" for n in range(2)),
    "matlab script": "".join(f"L{n} = [{grid(SQUARES[n]).rstrip()}];\n" for n in range(2)),
    "titles": "".join(f"Latin square {n + 1} of 2\n{grid(SQUARES[n])}" for n in range(2)),
    "other letters": grid(np.array(list("ABCDE"))[SQUARES[0]]) + "\n" + grid(np.array(list("vwxyz"))[SQUARES[1]]),
    "graeco-latin": grid(np.array(list("ABCDE"))[SQUARES[0]] + np.array(list("αβγδε"))[SQUARES[1]]),
    "side by side": grid(np.hstack(SQUARES)),
    "pairs": grid([f"({a},{b})" for a, b in zip(*rows, strict=True)] for rows in zip(*SQUARES, strict=True)),
    "array": grid(np.random.default_rng(1).permutation(RUNS) + 1),
    "array run together": grid(RUNS, ""),
    "array by rows": grid(RUNS.T),
    "sage array": f"{RUNS.tolist()}\n",
    "r array of runs": pd.DataFrame(RUNS + 1, range(1, 26), list("ABCD")).to_csv(quoting=2),
    "field book": pd.DataFrame(RUNS + 1, range(101, 126), ["row", "col", "latin", "greek"]).to_csv(index_label="plots"),
    "json": json.dumps({"order": 5, "count": 2, "squares": SQUARES.tolist()}),
}
