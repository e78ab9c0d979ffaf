"""Shared servers often limit each program's virtual memory, with `ulimit -v`."""

import math
import os
import sys

_BYTES_PER_THREAD = 750 * 10**6
"""Each core costs about 200 MB of stacks and buffers, and most of the room is left for data."""


def address_limit() -> float:
    """In bytes, or infinite."""
    if sys.platform == "win32":
        return math.inf
    import resource

    limit = resource.getrlimit(resource.RLIMIT_AS)[0]
    return math.inf if limit == resource.RLIM_INFINITY else limit


def fit_threads_to_limit() -> None:
    """Call this before NumPy loads: on 64 cores, it and SciPy reserve 5 GB for their threads."""
    threads = max(1.0, address_limit() / _BYTES_PER_THREAD)
    if threads < (os.cpu_count() or 1):
        for name in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "LOKY_MAX_CPU_COUNT"):
            os.environ.setdefault(name, str(int(threads)))
