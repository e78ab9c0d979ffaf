"""How much each factor raises the risk, where the design can say."""

from collections.abc import Iterator, Sequence

from handrail.analyses.factor_reports import reports_of
from handrail.analyses.risk.figures import ratio_dots
from handrail.analyses.risk.wording import (
    gives_absolute_risk,
    gives_relative_risk,
    risk_cell,
    risk_note,
)
from handrail.model.language import t
from handrail.model.retelling import retold
from handrail.model.wording import in_words, node_label, probability_text, sentences
from handrail.report.cells import ratio_cell, share_cell
from handrail.report.charts.chart_parts import rows_opening
from handrail.report.content import Block, Cell, Figure, Paragraph, Row, Section, Table
from handrail.report.selections import EVERY_RECORD, MODELLED
from handrail.stats.risk import Risk
from handrail.study.results import FactorResult, StudyResults

RATIOS_DRAWN = 20


def risk_section(results: StudyResults) -> Section:
    return Section("risk", t("What raises the risk"), list(_blocks(results)))


def _blocks(results: StudyResults) -> Iterator[Block]:
    risks = [(row, row.risk) for row in results.factors if row.risk]
    if not risks:
        return
    relative, absolute = gives_relative_risk(results), gives_absolute_risk(results)
    risks.sort(key=lambda pair: -(ratio.value if (ratio := pair[1].ratio) else 0))
    text = t(
        "A factor raises the risk if it is more common in accidents than in ordinary "
        "work. That shows a cause only if nothing else goes with both, and factors "
        "overlap, so their effects do not add up."
    )
    no_rate = t(
        "The chance of an accident itself needs a base rate, which this study does not give."
    )
    yield Paragraph(sentences(text, "" if absolute else no_rate))
    ratio_name = t("Relative risk") if relative else t("Odds ratio")
    drawn = [(row, risk.ratio) for row, risk in risks if risk.ratio][:RATIOS_DRAWN]
    if drawn:
        yield Figure(
            t("{ratio_name} of each factor", ratio_name=ratio_name),
            sentences(t("Lines are 95% intervals; 1 means no difference."), risk_note(results)),
            rows_opening(
                ratio_dots(
                    [(row.name, ratio) for row, ratio in drawn],
                    t("{ratio_name} of an accident", ratio_name=ratio_name),
                ),
                (reports_of(row) + EVERY_RECORD + MODELLED for row, _ in drawn),
            ),
        )
    yield _table(results, risks)


def _table(results: StudyResults, risks: Sequence[tuple[FactorResult, Risk]]) -> Table:
    relative, absolute = gives_relative_risk(results), gives_absolute_risk(results)
    ordinary = {"case-control": t("Share of controls"), "cohort": t("Share of all records")}
    columns = {
        ordinary.get(results.design, t("Share of ordinary work")): "share_of_ordinary_work",
        **({t("Odds ratio"): "odds_ratio"} if results.design == "case-control" else {}),
        **({t("Relative risk"): "relative_risk"} if relative else {}),
        **({t("Attributable fraction"): "attributable_fraction"} if relative else {}),
        **({t("Risk with it"): "risk_with", t("Risk without"): "risk_without"} if absolute else {}),
    }
    unadjusted = absolute and any(risk.adjusted for _, risk in risks)
    ratios = ("odds_ratio", "relative_risk")
    fraction = t(
        "The attributable fraction is the share of accidents that would not have "
        "happened without the factor, if it is a cause."
    )
    return Table(
        t("Accidents against ordinary work"),
        sentences(
            fraction if relative else "",
            t("A dash means too few reports on one side to tell."),
            t("The two risks are not adjusted.") if unadjusted else "",
        ),
        [t("Factor"), t("Share of accidents"), *columns],
        [
            Row(
                [
                    Cell(row.name),
                    share_cell(row).opening(reports_of(row)),
                    *(
                        (ratio_cell if key in ratios else risk_cell)(getattr(risk, key))
                        for key in columns.values()
                    ),
                ],
                reports=reports_of(row) + EVERY_RECORD + MODELLED,
            )
            for row, risk in risks
        ],
    )


def design_methods(results: StudyResults) -> Iterator[str]:
    outcome, settings = results.outcome, results.method.settings
    rows = {
        "case-control": t("rows are accidents and controls, in a chosen ratio"),
        "cohort": t("rows are all the work, with or without an accident"),
    }.get(results.design, t("every row is an accident"))
    yield t("The design is “{design}”: {rows}.", design=t(results.design), rows=rows)
    within = (
        t(", within each {adjusted_for}", adjusted_for=in_words(list(outcome.adjusted_for)))
        if outcome and outcome.adjusted_for
        else ""
    )
    if results.severity:
        yield t(
            "An accident is {name} where the {definition}. Shares of that outcome hold "
            "among reported accidents only.",
            name=node_label(results.severity.name),
            definition=retold(results.severity.definition),
        )
    elif outcome:
        yield t(
            "A row is an accident where the {definition}. Ratios are Mantel-Haenszel "
            "ratios{within}; risks with and without a factor are not adjusted.",
            definition=retold(outcome.definition),
            within=within,
        )
    if exposure := settings["exposure"]:
        yield from _exposure_methods(exposure)
    if rate := settings["base_rate"]:
        yield t(
            "Risks rest on a base rate of {rate}, taken as exact.", rate=probability_text(rate, 1)
        )
    if any(row.risk for row in results.factors):
        yield t(
            "Intervals of risks with no closed form come from Jeffreys-prior draws of the counts."
        )


def _exposure_methods(exposure: dict[str, object]) -> Iterator[str]:
    if exposure["file"]:
        yield t("Ordinary work is that of the inspections in {file}.", file=exposure["file"])
    else:
        count = exposure["inspections"]
        basis = (
            t("rest on {count:,} observations", count=count) if count else t("are taken as exact")
        )
        yield t(
            "The study's shares of ordinary work {basis}, and its factors as independent there.",
            basis=basis,
        )
    if exposure["mention_rate"]:
        yield t("Shares of accidents were divided by the study's mention rates to compare them.")
    else:
        yield t("The study states that both sources record the factors alike.")
