"""Compiling functions with Numba, which loads only when one is first called.

`_nrt`, `_numba_type_`, `no_cpython_wrapper` and compiled_cache.py are outside Numba's public
interface, so check them when raising its version.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property, update_wrapper
from pathlib import Path
from types import FunctionType
from typing import Any, Generic, ParamSpec, TypeVar, cast
from zlib import crc32

P = ParamSpec("P")
R = TypeVar("R")

# A step is a nanosecond of compiled work. Python interprets this many in the time that Numba loads.
INTERPRETED_STEPS = 300_000
_steps_left: ContextVar[float] = ContextVar("steps_left", default=0)

# Compiled arithmetic gives infinities where Python's raises.
_AS_COMPILED: dict[str, Callable[[Any], float]] = {
    "log": lambda x: math.log(x) if x > 0 else -math.inf if x == 0 else math.nan,
    "exp": lambda x: math.inf if x > 709.78 else math.exp(x),
    "uint64": int,
}


class Kernel(Generic[P, R]):
    """A function that Numba compiles on first use."""

    def __init__(self, function: Callable[P, R], cache: bool = False, **options: bool) -> None:
        self._cache, self._options = cache, options
        self._function = cast(FunctionType, function)
        update_wrapper(self, function)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        return self.compiled(*args, **kwargs)

    def for_steps(self, steps: float) -> Callable[P, R]:
        """The compiled function, or plain Python if a `short_job` has this many steps left."""
        if steps >= _steps_left.get():
            return self.compiled
        _steps_left.set(_steps_left.get() - steps)
        return self.interpreted

    @cached_property
    def compiled(self) -> Callable[P, R]:
        import numba

        from handrail.compiled_cache import enable_disk_cache

        # Numba's cache checks only this function's file, so a hash of its callees' files goes
        # into the name under which it is cached.
        if others := sorted(self._files() - {self._function.__code__.co_filename}):
            digest = crc32(b"".join(Path(file).read_bytes() for file in others))
            self._function.__qualname__ = f"{self._function.__name__}_{digest:x}"
        compile_function = cast(Any, numba.njit)(error_model="numpy", **self._options)
        dispatcher = compile_function(self._function)
        if self._cache:
            enable_disk_cache(dispatcher, self._function)
        return cast(Callable[P, R], dispatcher)

    @property
    def _numba_type_(self) -> object:
        """Numba reads this when one kernel calls another."""
        return cast(Any, self.compiled)._numba_type_

    def _callees(self) -> dict[str, "Kernel[..., Any]"]:
        scope = self._function.__globals__
        names = self._function.__code__.co_names
        callees = {name: scope[name] for name in names if isinstance(scope.get(name), Kernel)}
        return {name: callee for name, callee in callees.items() if callee is not self}

    def _files(self) -> set[str]:
        files = (callee._files() for callee in self._callees().values())
        return {self._function.__code__.co_filename}.union(*files)

    @cached_property
    def interpreted(self) -> Callable[P, R]:
        import numpy as np

        callees = {name: callee.interpreted for name, callee in self._callees().items()}
        scope = {**self._function.__globals__, **_AS_COMPILED, **callees}
        return np.errstate(all="ignore")(FunctionType(self._function.__code__, scope))


def kernel(function: Callable[P, R]) -> Kernel[P, R]:
    """Cached on disk, and run without the GIL."""
    return Kernel(function, cache=True, nogil=True)


def lean_kernel(function: Callable[P, R]) -> Kernel[P, R]:
    """A kernel that allocates nothing. Without reference counting it is up to 3 times as fast."""
    return Kernel(function, cache=True, nogil=True, _nrt=False)


def kernel_part(function: Callable[P, R]) -> Kernel[P, R]:
    """Compiled only into the lean kernels that call it. Python may call only `interpreted`."""
    return Kernel(function, _nrt=False, no_cpython_wrapper=True)


def inline_part(function: Callable[P, R]) -> Kernel[P, R]:
    """A `kernel_part` that is always inlined, for when a call would cost more than its work."""
    return Kernel(function, _nrt=False, no_cpython_wrapper=True, forceinline=True)


@contextmanager
def short_job(steps: float = INTERPRETED_STEPS) -> Iterator[None]:
    """Within this, the first `steps` of work run as plain Python, to save loading Numba."""
    token = _steps_left.set(steps)
    try:
        yield
    finally:
        _steps_left.reset(token)
