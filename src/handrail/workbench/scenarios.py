"""The scenario map, with its cards and its table."""

from handrail.analyses.scenarios.section import scenarios_section
from handrail.model.language import t
from handrail.workbench.sections import explain, say_if_stale, show, study_results
from handrail.workbench.tab import Tab


async def page(tab: Tab) -> None:
    if (results := study_results(tab)) is None:
        return
    say_if_stale(tab)
    section = scenarios_section(results)
    if section.blocks:
        await show(section)
    else:
        explain(t("No scenario occurs in these reports. Code more factors, and press Run."))
