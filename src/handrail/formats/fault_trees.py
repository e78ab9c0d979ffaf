"""Fault tree files, by the ending of their names. Each format loads only when it is used."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from handrail.formats.saving import save
from handrail.model.errors import FilePath, HandrailError
from handrail.model.failure_laws import check_range
from handrail.model.fault_tree import FaultTree
from handrail.model.language import msg


def read_fault_tree(
    paths: FilePath | Sequence[FilePath], top: str | None = None, mission_time: float | None = None
) -> FaultTree:
    r"""Read a fault tree from YAML or from Open-PSA XML.

    Parameters
    ----------
    paths
        One .yaml or .yml file, or the one or more XML files of an Open-PSA model.
    top
        The gate that is the top event. By default it is the YAML file's `top`, or else the only
        gate that feeds no other.
    mission_time
        The time at which failure rates are turned into probabilities, in the rates' unit. By
        default it is that of the YAML file, or else 8760 hours.

    Returns
    -------
    FaultTree
        The gates, and the probability of each basic event.

    Examples
    --------
    >>> import handrail as hr
    >>> from pathlib import Path
    >>> lines = ["gates: {fall: {and: [slip, no rail]}}", "events: {slip: 0.1, no rail: 0.2}"]
    >>> _ = Path("tree.yaml").write_text("\n".join(lines))
    >>> tree = hr.read_fault_tree("tree.yaml")
    >>> tree.top, tree.probabilities["slip"]
    ('fall', 0.1)
    """
    files = [paths] if isinstance(paths, str | PathLike) else list(paths)
    if mission_time is not None:
        check_range({"mission time": mission_time})
    written = [file for file in files if Path(file).suffix.lower() in (".yaml", ".yml")]
    if not files or (written and len(files) > 1):
        raise HandrailError(
            msg("These {count} files do not make one tree.", count=len(files)),
            "Give one YAML file, or one or more Open-PSA XML files.",
        )
    if written:
        from handrail.formats.tree_yaml import read_tree_yaml

        return read_tree_yaml(written[0], top, mission_time)
    from handrail.formats.open_psa import read_open_psa

    return read_open_psa(files, top, mission_time)


def write_fault_tree(tree: FaultTree, path: FilePath) -> tuple[str, ...]:
    """Write a fault tree as Open-PSA XML.

    Parameters
    ----------
    tree
        The fault tree.
    path
        The file, whose name must end in .xml. It is replaced if it exists.

    Returns
    -------
    tuple of str
        A sentence for each name of a gate or event that had to change to be valid in Open-PSA.

    Examples
    --------
    >>> import handrail as hr
    >>> gates = [hr.TreeGate("fall", "and", ["slip", "no rail"])]
    >>> tree = hr.FaultTree("fall", gates, {"slip": 0.1, "no rail": 0.2})
    >>> hr.write_fault_tree(tree, "tree.xml")
    ("'no rail' has the name 'no_rail' in the file.",)
    """
    from handrail.formats.open_psa_writer import render

    if Path(path).suffix.lower() != ".xml":
        raise HandrailError(
            "handrail writes fault trees as Open-PSA XML.", "End the name in .xml.", file=path
        )
    content, notes = render(tree)
    save(path, content)
    return tuple(notes)
