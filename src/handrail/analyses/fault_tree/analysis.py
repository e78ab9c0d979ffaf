"""This analysis, as the list of analyses takes it."""

from pathlib import Path

from handrail.analyses.fault_tree.groups import tree_groups
from handrail.analyses.fault_tree.results import WithFaultTree as WithFaultTree
from handrail.analyses.fault_tree.section import (
    fault_tree_headlines,
    fault_tree_methods,
    fault_tree_section,
)
from handrail.analyses.fault_tree.stage import filled_tree, study_tree
from handrail.analyses.interface import Analysis
from handrail.formats.fault_trees import write_fault_tree
from handrail.report.techniques.networks import GATES
from handrail.study.settings import NetworkKeys


def _write(results: WithFaultTree, folder: Path) -> None:
    if results.fault_tree:
        write_fault_tree(results.fault_tree.tree, folder / "fault_tree.xml")


FAULT_TREE = Analysis(
    keys=NetworkKeys,
    check=filled_tree,
    stage=lambda run: {"fault_tree": study_tree(run)},
    inputs=lambda run: tree.files if (tree := study_tree(run)) else (),
    groups=tree_groups,
    sections={100: fault_tree_section},
    headlines=fault_tree_headlines,
    methods={"Fault tree.": fault_tree_methods},
    techniques={"Fault tree.": lambda results: [GATES]},
    write=_write,
)
