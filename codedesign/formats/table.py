"""The table of formats. The options, their help and the round-trip tests are made from it.

A function is named as module:function and imported on first use, so that the help starts quickly.
"""

import pkgutil
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

if TYPE_CHECKING:
    from codedesign.formats.reading import Reading


class Format(NamedTuple):
    name: str
    holds: Literal["words", "matrix", "blocks", "squares", "constraints"]
    reader: str
    """Returns the file's designs, having accounted for every line, or raises."""
    recogniser: str | None = None
    """Says whether a file's contents are of this format, even if damaged."""
    endings: tuple[str, ...] = ()
    writer: str | None = None
    keeps_names: bool = False


FORMATS = (
    # Formats that announce themselves, or that an ending names.
    Format("json", "words", "json_words:read_json", "json_words:is_json", (".json",), "word_writers:json_parts", True),
    Format("brouwer", "words", "brouwer:read_brouwer", "brouwer:is_brouwer", (".brouwer",), "brouwer:brouwer_parts"),
    Format("dimacs", "constraints", "dimacs:refuse_dimacs", "dimacs:is_dimacs", (".cnf",), "dimacs:dimacs_lines"),
    Format("matrixmarket", "matrix", "matrix_market:read_market", "matrix_market:is_market", (".mtx",)),
    Format("opb", "constraints", "opb:read_opb", "opb:is_opb", (".opb",), "opb_writer:opb_lines"),
    Format("hmetis", "blocks", "hypergraphs:read_hypergraph", "hypergraphs:is_hypergraph", (".hgr",)),
    Format("qc", "blocks", "quasi_cyclic:read_shifts", "quasi_cyclic:holds_shifts", (".qc",)),
    Format("alist", "blocks", "alist:read_alist", "alist:is_alist", (".alist",), "alist:alist_lines"),
    # Rows of cells in any syntax, told apart by their contents.
    Format("codebook", "words", "words:read_words", "word_marks:is_codebook"),
    Format("matrix", "matrix", "matrices:read_matrices", "word_marks:holds_bits"),
    Format("hex", "words", "hexadecimal:read_hexadecimal", "hexadecimal:is_hexadecimal"),
    Format("array", "squares", "orthogonal_arrays:read_array", "orthogonal_arrays:is_array"),
    Format("squares", "squares", "squares:read_grids", "squares:holds_squares"),
    Format("supports", "words", "supports:read_supports", "supports:holds_supports"),
    Format("compact", "blocks", "blocks:read_compact", "blocks:is_compact"),
    Format("numbered", "blocks", "blocks:read_numbered"),
    Format("sized", "blocks", "blocks:read_sized"),
    Format("blocks", "blocks", "blocks:read_blocks"),
    # The syntaxes in which a codebook is written.
    Format("text", "words", "words:read_words", None, (".txt",), "word_writers:text_parts"),
    Format("csv", "words", "words:read_words", None, (".csv",), "word_writers:csv_parts", True),
    Format("numpy", "words", "words:read_words", None, (".npy",), "word_writers:numpy_parts"),
    Format("gap", "words", "words:read_words", None, (".g",), "word_writers:gap_parts", True),
    Format("sage", "words", "words:read_words", None, (".sage",), "word_writers:sage_parts", True),
)

FORMS = {each.name: each for each in FORMATS}
WORD_FORMATS = {each.name: each for each in FORMATS if each.writer and each.holds == "words"}
CODE_FORMATS = {each.name: each for each in FORMATS if each.writer and each.holds != "words"}


def function(name: str | None) -> Callable[..., Any]:
    return pkgutil.resolve_name(f"{__package__}.{name}")


def recognised(reading: "Reading") -> Format:
    """Return the first format that knows the file. Rows that no other knows are blocks.

    An ending counts only for constraints: any table or program may end in .txt, .csv, .json or .g.
    """
    of_squares = reading.wanted == "squares"
    passed_over = ("codebook", "matrix", "squares", "compact") if of_squares else ()  # those of order 2 are bits
    named = (each for each in FORMATS if each.holds != "words" and reading.source.ending in each.endings)
    known = (
        each
        for each in FORMATS
        if each.recogniser and each.name not in passed_over and function(each.recogniser)(reading)
    )
    return next(named, None) or next(known, FORMS["squares" if of_squares else "blocks"])
