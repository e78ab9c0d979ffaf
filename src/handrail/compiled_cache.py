"""Numba's cache, made optional: where it cannot be written, handrail is only slower to start."""

import logging
from contextlib import suppress
from functools import cache
from types import FunctionType
from typing import Any

from numba.core.caching import FunctionCache

from handrail.model.language import msg


def enable_disk_cache(dispatcher: Any, function: FunctionType) -> None:
    """In place of `cache=True`, under which a full or read-only disk stops the program."""
    try:
        dispatcher._cache = _OptionalCache(function)  # type: ignore[no-untyped-call]
    except RuntimeError:  # Numba found no folder to write to
        _warn_once()


class _OptionalCache(FunctionCache):
    def save_overload(self, sig: object, data: object) -> None:
        try:
            super().save_overload(sig, data)  # type: ignore[no-untyped-call]
        except OSError:
            # The index is written first, and may now point to the code of an older version.
            with suppress(OSError):
                self.flush()  # type: ignore[no-untyped-call]
            _warn_once()


@cache
def _warn_once() -> None:
    logging.getLogger("handrail").warning(
        msg(
            "Compiled code cannot be kept on disk, so each start is slow. Set the environment "
            "variable NUMBA_CACHE_DIR to a folder that has room and that you may write to."
        )
    )
