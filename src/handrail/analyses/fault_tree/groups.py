"""The accidents in which each event and gate of the tree happens."""

from collections.abc import Iterable, Iterator

from handrail.analyses.fault_tree.results import StudyTree, WithFaultTree
from handrail.analyses.fault_tree.stage import values_by_accident
from handrail.analyses.groups import Members, members
from handrail.report.selections import MODELLED, Group, Selection
from handrail.study.run import Run
from handrail.study.settings import NetworkKeys


def happening(name: str) -> Group:
    return Group("“{name}” happens", name)


def observing(gate: str) -> Group:
    return Group("All events under “{name}” are known", gate)


def behind(found: StudyTree, *names: str) -> Selection | None:
    """The accidents from which the figure of these events was calculated, if any show them."""
    if not names or not _shown(found, names):
        return None
    together = tuple(pair for name in names for pair in happening(name).reports)
    counted = not names[1:] and names[0] in found.shares
    return together if counted else together + MODELLED


def _shown(found: StudyTree, names: Iterable[str]) -> bool:
    return set(names) <= {*found.shares, *(one.name for one in found.gates if one.observed.total)}


def tree_groups(run: Run[NetworkKeys], results: WithFaultTree) -> Iterator[Members]:
    if (found := results.fault_tree) is None:
        return
    values, under = values_by_accident(run, found.tree)
    for name, about in under.items():
        own = values[name].reindex(run.roles.cases.index)
        yield members(happening(name), own == 1, about)
        if name in found.tree.gates:
            yield members(observing(name), own.notna())
