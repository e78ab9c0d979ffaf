"""The pages, in the order of the work."""

from dataclasses import dataclass
from typing import Literal

from handrail.analyses.results import Results
from handrail.model.language import t
from handrail.running import FinishedStudy
from handrail.workbench.workspace import Workspace


@dataclass(frozen=True)
class Page:
    route: str
    module: str
    title: str
    needs: Literal["nothing", "study", "network", "results"] = "study"
    keys: tuple[str, ...] = ()
    """A study with none of these settings has no use for the page."""
    for_panels: bool = False

    def suits(self, workspace: Workspace) -> bool:
        return {"nothing": True, "network": workspace.is_open}.get(self.needs, workspace.is_study)

    def is_used(self, settings: object) -> bool:
        return not self.keys or any(getattr(settings, key, None) for key in self.keys)

    def needs_results(self, workspace: Workspace) -> bool:
        return workspace.is_study and self.needs in ("network", "results")


START = Page("/start", "start", "Studies", "nothing")
HISTORY = Page("/history", "history", "History")
STEPS = {
    "Set up": (
        Page("/study", "study", "Study", for_panels=True),
        Page("/reports", "adding_reports", "Add reports", for_panels=True),
    ),
    "Codebook": (Page("/codebook", "codebook", "Codebook"),),
    "Check codes": (Page("/code", "coding", "Code reports"), Page("/team", "team", "Team")),
    "Model": (
        Page("/network", "network", "Network", "network", for_panels=True),
        Page("/experts", "experts", "Experts", keys=("experts", "delphi")),
        Page("/hierarchy", "hierarchy", "Hierarchy", keys=("hierarchy",)),
        Page("/tree", "tree", "Fault tree", keys=("fault_tree",)),
        Page("/timeline", "timeline", "Timeline", keys=("time",)),
    ),
    "Measures": (Page("/measures", "measures", "Measures"),),
    "Findings": (
        Page("/report", "report", "Findings", "results", for_panels=True),
        Page("/explore", "explore", "Explore", "results"),
        Page("/scenarios", "scenarios", "Scenarios", "results"),
    ),
}
PAGES = (START, HISTORY, *(page for pages in STEPS.values() for page in pages))


def next_step(results: FinishedStudy | None) -> tuple[str, str] | None:
    """The first thing that the study still lacks, and the route of the page that gives it."""
    if results is None:
        return t("Next: see the findings"), "/report"
    if not isinstance(results, Results):
        return None
    if results.method.codebook and results.coding and not results.coding.checked_reports:
        return t("Next: check the codes"), "/code"
    if not results.measures:
        return t("Next: add measures"), "/measures"
    return t("Next: download the report"), "/report"


def first_route(workspace: Workspace) -> str:
    return "/report" if workspace.is_study else "/network" if workspace.is_open else "/start"
