"""Every public name, with the arguments of a small, good call. A new required parameter needs a value here."""

import contextlib
import dataclasses
import functools
import inspect
from pathlib import Path

import codedesign as cd

SPELLING = "hypercube:4x4"
WORDS = ["000111", "011100", "101010", "110001"]


def code():
    return cd.hypercube_code(4)


def written(write, path, *arguments):
    write(path, *arguments, force=True)
    return path


def text_file(text):
    Path("given.txt").write_text(text)
    return "given.txt"


def encoded():
    cd.encode_file(code(), text_file("some bytes"), "encoded.cde", force=True)
    return "encoded.cde"


def entry_file():
    cd.design("kwta:4", out="entries", force=True)
    return next(Path("entries").glob("*.entry.json"))


def certificate():
    cd.minimum_distance(code(), certificate="proof", force=True)
    return "proof"


@functools.cache
def simulation():
    return cd.simulate(code(), sigma=0.8, words=50, seed=0)


def code_file():
    return written(cd.write_code, "code.opb", code())


# A function stands for the value that it makes, so that nothing is built before a test needs it.
BY_PARAMETER = {
    **dict.fromkeys(["code", "code_a", "code_b"], code),
    **dict.fromkeys(["square", "squares"], lambda: cd.mols(3, 1)),
    **dict.fromkeys(["epsilon", "epsilons", "target", "density", "rate"], 0.1),
    **dict.fromkeys(["order", "classes", "count", "degree", "degrees", "modulus", "repeats", "weight"], 3),
    **dict.fromkeys(["bits", "clusters", "constraints", "distance", "messages", "side", "size"], 4),
    **dict.fromkeys(["simulation", "simulations"], simulation),
    "generators": [[1, 2, 0]],
    **dict.fromkeys(["dimension", "n", "q"], 3),
    "family": "net",
    "length": 6,
    "senders": 16,
    "shape": (2, 4),
    "sides": range(2, 5),
    "words": WORDS,
}
BY_NAME = {
    "Codebook": {"packed": lambda: cd.Codebook.from_words(WORDS).packed},
    "ConstraintCode": {"constraints": [([0, 1, 2], 1)]},
    "Net": {"lines": lambda: cd.net(3).lines},
    "ProjectivePlane": {"lines": lambda: cd.projective_plane(2).lines},
    "Space": {"projective": True},
    "TwoPhase": {"group": 4, "helpers": 48, "senders": 64},
    "add_constraints": {"constraints": [([0, 1], 1)]},
    "assign_reads": {"reads": [1, 0, 1, 0, 1, 0]},
    "barcodes": {"genes": ["Actb", "Sst"]},
    "best_code": {"effort": 1},
    "best_subcode": {"distance": 8},
    "blocks": {"code": "ag:2:2:dual", "word": "100001"},
    "build_catalog": {"folder": "catalog", "max_length": 4},
    "check_certificate": {"path": certificate},
    "check_design": {"blocks": [[0, 1], [0, 2], [1, 2]], "t": 2},
    "cluster": {"scheduler": None},
    "count": {"method": "backtracking"},
    "decode_file": {"source": encoded, "target": "decoded", "force": True},
    "describe_file": {"path": code_file},
    "design_code": {"t": 2, "v": 7, "k": 3},
    "encode_file": {"source": lambda: text_file("some bytes"), "target": "encoded.cde", "force": True},
    "estimate_count": {"seed": 0},
    "fix_points": {"values": {0: 1}},
    "fixed_by": {"generators": "cyclic"},
    "incidence_code": {"structure": [[0, 1, 2], [2, 3]]},
    "parity_code": {"matrix": WORDS},
    "plot_recall": {"results": lambda: cd.simulate_recall(4, 4, 2, erased=1, trials=10)},
    "plot_study": {"study": lambda: cd.random_study(6, 3, trials=5)},
    "plot_transmissions": {"senders": 4},
    "puncture": {"points": [0]},
    "random_study": {"length": 6, "constraints": 3, "trials": 5},
    "read_catalog": {"path": lambda: entry_file().parent},
    "read_code": {"path": code_file},
    "read_codebook": {"path": lambda: text_file("\n".join(WORDS))},
    "read_codes": {"path": code_file},
    "read_entry": {"path": entry_file},
    "read_genes": {"path": lambda: text_file("Actb\nSst\n")},
    "read_plane": {"path": lambda: text_file("0 1 3\n1 2 4\n2 3 5\n3 4 6\n0 4 5\n1 5 6\n0 2 6\n")},
    "read_readings": {"path": lambda: text_file("0.5 -1 2 0 1 1\n")},
    "read_squares": {"path": lambda: text_file("0 1 2\n1 2 0\n2 0 1\n")},
    "reproduce": {"parts": ["layout"], "quick": True},
    "sample": {"seed": 0},
    "shorten": {"points": [0]},
    "simulate": {"sigma": 0.8, "words": 50, "seed": 0},
    "simulate_broadcast": {"protocol": lambda: cd.Repetition(4, 3), "trials": 10},
    "simulate_recall": {"erased": 1, "trials": 10},
    "stored_code": {"length": 24, "distance": 8, "weight": 8},
    "sweep": {"folder": "codes", "lengths": 6},
    "tune_gaingain": {"words": 20, "seed": 0},
    "union_bound": {"sigma": 0.8},
    "upper_bound": {"length": 16, "distance": 4},
    "verify": {"path": entry_file, "quick": True},
    "weight_distribution": {"method": "backtracking"},
    "window_code": {"window": 3},
    "write_code": {"path": "code.opb"},
    "write_codebook": {"path": "words.txt"},
    "write_report": {"catalog": lambda: entry_file().parent, "out": "site"},
    "write_simulation": {"path": "errors.json"},
}
ONLY_RETURNED = {"Catalog", "Entry", "Panel", "Recipe", "StableStates", "Subcode"}
"""Results with constructors of their own."""


def _only_returned(name, value):
    if not isinstance(value, type):
        return False
    generated = dataclasses.is_dataclass(value) and value.__dataclass_params__.init
    is_record = issubclass(value, tuple) or (generated and not hasattr(value, "__post_init__"))
    return name in ONLY_RETURNED or is_record or getattr(value, "_is_protocol", False)


def _is_error(value):
    return isinstance(value, type) and issubclass(value, Exception)


PUBLIC = {name: value for name in cd.__all__ if callable(value := getattr(cd, name)) and not _is_error(value)}
CALLS = [name for name, value in PUBLIC.items() if not _only_returned(name, value)]


def parameters(call):
    listed = inspect.signature(call).parameters.values()
    return {each.name: each for each in listed if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)}


def good_arguments(name):
    own = BY_NAME.get(name, {})
    required = [each.name for each in parameters(PUBLIC[name]).values() if each.default is each.empty]
    given = {parameter: BY_PARAMETER[parameter] for parameter in required if parameter not in own} | own
    return {parameter: value() if callable(value) else value for parameter, value in given.items()}


def finished(name, arguments):
    """Call a public name, and run what it returns if that is lazy."""
    result = PUBLIC[name](**arguments)
    if isinstance(result, contextlib.AbstractContextManager) and not isinstance(result, Path):
        with result as entered:
            return entered
    return list(result) if inspect.isgenerator(result) else result
