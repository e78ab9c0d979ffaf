"""Compilation without reference counts, for kernels that allocate nothing.

Numba otherwise counts every array of a tuple at each call, which costs more than a search step.
"""

from collections.abc import Callable
from typing import ParamSpec, TypeVar, cast

import numba

P = ParamSpec("P")
R = TypeVar("R")
_OPTIONS = {"_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}


def lean_kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Compile on first call, cache on disk and release the GIL."""
    return cast(Callable[P, R], numba.njit(cache=True, nogil=True, **_OPTIONS)(function))


def kernel_part(function: Callable[P, R]) -> Callable[P, R]:
    """Compile only into the kernels that call it. Python must not call it."""
    return cast(Callable[P, R], numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))
