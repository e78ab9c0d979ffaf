"""The fault tree, with its cut sets and the importance of its events."""

from handrail.analyses.fault_tree.section import fault_tree_section
from handrail.model.language import t
from handrail.workbench.sections import explain, show, study_results
from handrail.workbench.tab import Tab

EXAMPLE = """\
fault_tree:
  gates:
    Fall: {and: [Exposed, D1]}
    Exposed: {or: [D2, D3]}"""


async def page(tab: Tab) -> None:
    if (results := study_results(tab)) is None:
        return
    if results.fault_tree:
        await show(fault_tree_section(results))
    else:
        explain(t("This study has no fault tree, which joins factors by AND and OR."), EXAMPLE)
