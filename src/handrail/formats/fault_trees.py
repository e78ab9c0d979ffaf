"""Fault tree files, by the ending of their names. Each format loads only when it is used."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from handrail.formats.saving import save
from handrail.model.errors import FilePath, HandrailError
from handrail.model.failure_laws import check_range
from handrail.model.fault_tree import FaultTree


def read_fault_tree(
    paths: FilePath | Sequence[FilePath], top: str | None = None, mission_time: float | None = None
) -> FaultTree:
    """Read a YAML tree, or an Open-PSA model in one or more XML files.

    `top` is needed where several gates feed no other. `mission_time` is by default that of the
    YAML file, or else 8760 hours.
    """
    files = [paths] if isinstance(paths, str | PathLike) else list(paths)
    if mission_time is not None:
        check_range({"mission time": mission_time})
    written = [file for file in files if Path(file).suffix.lower() in (".yaml", ".yml")]
    if not files or (written and len(files) > 1):
        raise HandrailError(
            f"These {len(files)} files do not make one tree.",
            "Give one YAML file, or one or more Open-PSA XML files.",
        )
    if written:
        from handrail.formats.tree_yaml import read_tree_yaml

        return read_tree_yaml(written[0], top, mission_time)
    from handrail.formats.open_psa import read_open_psa

    return read_open_psa(files, top, mission_time)


def write_fault_tree(tree: FaultTree, path: FilePath) -> tuple[str, ...]:
    """Write Open-PSA XML, and return a sentence for each name that it could not hold as is."""
    from handrail.formats.open_psa_writer import render

    if Path(path).suffix.lower() != ".xml":
        raise HandrailError(
            "handrail writes fault trees as Open-PSA XML.", "End the name in .xml.", file=path
        )
    content, notes = render(tree)
    save(path, content)
    return tuple(notes)
