"""Compilation without reference counts, for kernels that allocate nothing.

Numba otherwise counts every array of a tuple at each call, which costs more than a search step.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, ParamSpec, TypeVar, cast

import numba

P = ParamSpec("P")
R = TypeVar("R")
_compile: Any = partial(numba.njit, _nrt=False, no_cfunc_wrapper=True, error_model="numpy")


def lean_kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Compile on first call, cache on disk and release the GIL."""
    return cast(Callable[P, R], _compile(cache=True, nogil=True)(function))


def kernel_part(function: Callable[P, R]) -> Callable[P, R]:
    """Compile only into the kernels that call it. Python must not call it."""
    return cast(Callable[P, R], _compile(no_cpython_wrapper=True)(function))
