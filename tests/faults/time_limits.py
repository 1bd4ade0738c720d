"""For each public call that takes `seconds`, arguments that keep it busy. Each entry builds them afresh."""

import inspect
from functools import partial
from pathlib import Path

import numpy as np

import codedesign as cd

STORED = Path(__file__).parents[1] / "stored"


def calls_taking(*parameters):
    """Return the public functions, classes and methods that have all these parameters, by name."""
    public = {name: getattr(cd, name) for name in cd.__all__}
    for name, kind in list(public.items()):
        if inspect.isclass(kind):
            methods = inspect.getmembers(kind, inspect.isroutine)
            public |= {f"{name}.{method}": function for method, function in methods if not method.startswith("_")}

    def takes_them(call):
        try:
            return set(parameters) <= set(inspect.signature(call).parameters)
        except (TypeError, ValueError):  # not callable, or written in C
            return False

    return {name: call for name, call in public.items() if takes_them(call)}


def random_words(count=200_000, length=200):
    return cd.Codebook.from_words(np.random.default_rng(0).integers(2, size=(count, length), dtype=np.uint8))


def plain_file():
    Path("plain").write_bytes(b"text")
    return "plain"


def file_begun_for(code):
    """Return a file with the header of a code whose encoder would take too long to build."""
    small = cd.kwta_code(code.length, 1)
    cd.encode_file(small, plain_file(), "encoded", force=True)
    file = Path("encoded")
    file.write_bytes(file.read_bytes().replace(small.fingerprint.encode(), code.fingerprint.encode()))
    return file


def hard_to_number():
    return cd.net_code(9, [0, 1, 2, 4])


def hard_group():
    return cd.net_code(49, 30)


def whole_stream(code, **options):
    return sum(1 for _ in cd.stream_classes(code, **options))


BUSY = {
    "Encoder": lambda: partial(cd.Encoder, hard_to_number()),
    "Group.stabiliser": lambda: partial(cd.Group(cd.automorphisms("hypercube:40x40").generators).stabiliser, 0),
    "GuidedEncoder": lambda: partial(cd.GuidedEncoder, cd.window_code(1000, 512, (200, 300))),
    "Sampler": lambda: partial(cd.Sampler, hard_to_number()),
    "SoftDecoder": lambda: partial(cd.SoftDecoder, hard_to_number()),
    "automorphisms": lambda: partial(cd.automorphisms, hard_group()),
    "barcodes": lambda: partial(cd.barcodes, [f"g{gene}" for gene in range(3000)], weight=8, distance=10),
    "best_code": lambda: partial(cd.best_code, 100, 12),
    "best_subcode": lambda: partial(cd.best_subcode, cd.kwta_code(22, 9), 6),
    "check_certificate": lambda: partial(cd.check_certificate, STORED / "certificate-v1"),
    "check_codebook": lambda: partial(cd.check_codebook, random_words(), distance=40),
    "classes": lambda: partial(cd.classes, cd.design_code(1, 18, 2, 3)),
    "codewords": lambda: partial(cd.codewords, cd.net_code(11, 7)),
    "count": lambda: partial(cd.count, cd.net_code(11, 6)),
    "count_classes": lambda: partial(cd.count_classes, cd.hypercube_code(16)),
    "count_transversals": lambda: partial(cd.count_transversals, cd.mols(23, 1)),
    "decode_file": lambda: partial(cd.decode_file, code := hard_to_number(), file_begun_for(code), "out", force=True),
    "delsarte_bound": lambda: partial(cd.delsarte_bound, 256, 8, 56),
    "design": lambda: partial(cd.design, cd.net_code(13, 8)),
    "distance_distribution": lambda: partial(cd.distance_distribution, cd.hypercube_code(9)),
    "encode_file": lambda: partial(cd.encode_file, hard_to_number(), plain_file(), "out", force=True),
    "equivalent": lambda: partial(cd.equivalent, hard_group(), cd.net_code(49, range(1, 31))),
    "estimate_count": lambda: partial(cd.estimate_count, cd.hypercube_code(8, 3), precision=1e-5),
    "maximize": lambda: partial(cd.maximize, cd.incidence_code(cd.projective_space(4, 4), k=(0, 2))),
    "minimize": lambda: partial(cd.minimize, cd.design_code(3, 14, 5, (1, None))),
    "minimum_distance": lambda: partial(cd.minimum_distance, cd.net_code(16, 10)),
    "orthogonal_mate": lambda: partial(cd.orthogonal_mate, cd.random_latin_square(30, 1)),
    "sample": lambda: partial(cd.sample, cd.hypercube_code(8, 3), 10**4, approximate=True),
    "search_nets": lambda: partial(cd.search_nets, 9, 4),
    "stream_classes": lambda: partial(whole_stream, cd.design_code(2, 19, 3, 1)),
    "transversals": lambda: partial(cd.transversals, cd.mols(23, 1)),
    "union_bound": lambda: partial(cd.union_bound, cd.hypercube_code(9), 0.5),
    "sweep": lambda: partial(cd.sweep, "codes", range(21, 25)),
    "verify": lambda: partial(cd.verify, STORED / "full-entries-v1"),
    "weight_distribution": lambda: partial(cd.weight_distribution, cd.net_code(11, 6, k=(4, 5))),
}

LONG_CODES = {
    "one constraint": lambda: cd.kwta_code(2**18),
    "a square array": lambda: cd.hypercube_code(512),
    "a long array": lambda: cd.array_code((2, 8000)),
    "a ranged cube": lambda: cd.hypercube_code(64, 3, k=(0, 8)),
    "a plane": lambda: cd.net_code(101),
    "a dense random code": lambda: cd.random_code(256, 200, 128, seed=1),
    "a sparse random code": lambda: cd.random_code(2**18, 2**17, 6, seed=1),
    "many components": lambda: cd.ConstraintCode(2**18, [(range(p, p + 4), 2) for p in range(0, 2**18, 4)]),
    "weights and parities": lambda: cd.ConstraintCode(
        2**15,
        [
            ({point: 1 + point % 1000 for point in range(2**15)}, cd.modulo(2**15 + 1)),
            *((row.points, "even") for row in cd.random_code(2**15, 2**14, 6, seed=1).constraints),
        ],
    ),
}
"""Every call on a code also gets each of these."""

LARGE = {
    "transversals": lambda: partial(cd.transversals, cd.mols(101)),
    "count_transversals": lambda: partial(cd.count_transversals, cd.mols(128, 1)),
    "orthogonal_mate": lambda: partial(cd.orthogonal_mate, cd.random_latin_square(128, 1)),
    "a census": lambda: partial(cd.search_nets, 7, 8),
    "sampled nets": lambda: partial(cd.search_nets, 32),
    "best_code": lambda: partial(cd.best_code, 1000, 40),
}
