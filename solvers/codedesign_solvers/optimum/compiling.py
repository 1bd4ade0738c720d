"""Kernels that allocate nothing. numba then need not count references, which costs more than a step of a search."""

from collections.abc import Callable
from typing import Any

import numba

from codedesign_solvers.kernels import kernel


def lean_kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Like `kernel`, for one that creates no array."""
    dispatcher: Any = kernel(function)
    dispatcher.targetoptions["_nrt"] = False
    return dispatcher


def helper(function: Callable[..., Any]) -> Callable[..., Any]:
    """Mark a function that creates no array and that only kernels call. It compiles faster than an `inline` one."""
    options: dict[str, Any] = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return numba.njit(error_model="numpy", forceinline=True, **options)(function)
