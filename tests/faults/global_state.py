"""Use much of the toolkit in a process whose user has settings of their own, and print those that changed."""

import decimal
import logging
import os
import random
import signal
import sys
import warnings
from pathlib import Path

import flint
import galois
import matplotlib
import matplotlib.figure
import mpmath
import networkx  # noqa: F401
import numba
import numpy as np
import scipy.optimize  # libraries add warnings filters of their own as they load
import scipy.sparse.csgraph
import scipy.stats  # noqa: F401
import sympy

FIELDS = [galois.GF(25, compile="python-calculate", repr="poly"), galois.GF(5, compile="jit-calculate")]


def state():
    return {
        "galois": [(field.ufunc_mode, field.element_repr) for field in FIELDS],
        "matplotlib": repr(dict(dict.items(matplotlib.rcParams))),
        "numpy's seed": np.random.get_state()[1].tobytes(),
        "numpy's settings": (np.geterr(), np.get_printoptions()),
        "random's seed": random.getstate(),
        "warnings": list(warnings.filters),
        "limits": (sys.get_int_max_str_digits(), sys.getrecursionlimit()),
        "environment": dict(os.environ),
        "folder": Path.cwd(),
        "signals": {number: signal.getsignal(number) for number in signal.valid_signals()},
        "hooks": (sys.excepthook, sys.displayhook, sys.stdout, sys.stderr),
        "logging": (logging.root.level, list(logging.root.handlers)),
        "sympy": (dict(vars(sympy.core.parameters.global_parameters)), sympy.core.random.rng.getstate()),
        "precision": (mpmath.mp.prec, flint.ctx.prec, flint.ctx.threads, decimal.getcontext().prec),
        "numba": {name: repr(value) for name, value in vars(numba.config).items() if name.isupper()},
    }


def calls(cd):
    from tests.faults.calls import ON_ANY_CODE

    code = cd.hypercube_code(4)
    yield from ((name, lambda call=call: call(code)) for name, call in ON_ANY_CODE.items())
    yield "fields", lambda: (cd.mols(25), cd.projective_plane(9, "hall").group_order())
    yield "squares", lambda: (cd.transversals(cd.random_latin_square(5)), cd.main_classes(4))
    yield "searches", lambda: (cd.search_nets(4), cd.best_code(10, 4, None, effort=4))
    yield "layout", lambda: (cd.layout_formula("net", 3), cd.estimate_layout(cd.random_code(12, 5, 4)))
    yield "plots", lambda: cd.plot_study(cd.random_study(8, 4, trials=20), "study.svg")
    yield "long numbers", lambda: cd.design(cd.kwta_code(16_000), seconds=0.2).to_json()


if __name__ == "__main__":
    before = state()
    import codedesign

    for name, call in calls(codedesign):
        call()
        before, earlier = state(), before
        for setting in before:
            if before[setting] != earlier[setting]:
                print(f"{name} changed {setting}")
