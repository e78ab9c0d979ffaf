"""The version of handrail, and those of the libraries that shape its numbers."""

from functools import cache

__version__ = "0.1.0"
_LIBRARIES = (
    "numpy",
    "pandas",
    "scipy",
    "numba",
    "scikit-learn",
    "chardet",
    "clevercsv",
    "py3langid",
    "pypdfium2",
)


@cache
def library_versions() -> dict[str, str]:
    from importlib import metadata  # slow to import, and `--version` does without
    from platform import python_version

    return {"Python": python_version(), **{name: metadata.version(name) for name in _LIBRARIES}}
