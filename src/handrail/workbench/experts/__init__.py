"""Experts: send out the forms, drop in the answers, and see what they say."""

from nicegui import ui

from handrail.analyses.delphi.section import delphi_section
from handrail.analyses.experts.section import experts_section
from handrail.analyses.results import Results
from handrail.analyses.study_file import read_study
from handrail.model.language import t
from handrail.workbench import sections
from handrail.workbench.controls import PAGE_WIDTH, heading
from handrail.workbench.experts.survey_view import SurveyView, kind_titles
from handrail.workbench.tab import Tab


async def page(tab: Tab) -> None:
    sections.add_styles()
    settings = read_study(tab.workspace.path).content
    with ui.column().classes(f"{PAGE_WIDTH} gap-3"):
        heading(t("Experts"), 1)
        if settings.panel:
            ui.label(t("A study of sites through time makes no use of experts' answers."))
            return
        titles = kind_titles()
        usual = "delphi" if settings.delphi and not settings.experts else "arcs"
        with ui.tabs().props("no-caps dense") as tabs:
            for kind, title in titles.items():
                ui.tab(kind, title)
        tabs.value = tab.query["survey"] if tab.query.get("survey") in titles else usual
        view = SurveyView(tab)
        older = ui.label(t("Press Run to see what the answers come to.")).classes("bench-caution")
        results = sections.paper()

    async def show_survey() -> None:
        ui.navigate.history.replace(f"?survey={tabs.value}")
        await view.show(next(kind for kind in titles if kind == tabs.value))
        await show_results()

    async def show_results() -> None:
        found, shown = tab.workspace.results, []
        if isinstance(found, Results):
            own = {"delphi": delphi_section, "arcs": experts_section}.get(view.kind)
            shown = [section for section in ([own(found)] if own else []) if section.blocks]
        results.content = await sections.rendered(shown)

    def follow() -> None:
        workspace = tab.workspace
        older.visible = view.has_answers and (workspace.stale or workspace.results is None)

    tabs.on_value_change(show_survey)
    tab.on_undo, tab.on_new_results = view.show, show_results
    ui.timer(0.5, follow)
    older.visible = False
    ui.timer(0, show_survey, once=True)
