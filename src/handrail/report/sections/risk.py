"""How much each factor raises the risk, where the design can say."""

from collections.abc import Iterator

from handrail.model.wording import in_words, percent
from handrail.report.cells import (
    estimate_cell,
    gives_absolute_risk,
    gives_relative_risk,
    ratio_cell,
    risk_note,
    share_cell,
)
from handrail.report.content import Block, Cell, Figure, Paragraph, Row, Section, Table
from handrail.report.ratio_chart import ratio_dots
from handrail.study.results import Results

RATIOS_DRAWN = 20


def risk_section(results: Results) -> Section:
    return Section("risk", "What raises the risk", list(_blocks(results)))


def _blocks(results: Results) -> Iterator[Block]:
    risks = [(row, row.risk) for row in results.factors if row.risk]
    if not risks:
        return
    relative, absolute = gives_relative_risk(results), gives_absolute_risk(results)
    risks.sort(key=lambda pair: -(ratio.value if (ratio := pair[1].ratio) else 0))
    text = (
        "A factor raises the risk if it is more common in accidents than in ordinary work. That "
        "shows a cause only if nothing else goes with both, and factors overlap, so their effects "
        "do not add up."
    )
    if not absolute:
        text += (
            " The chance of an accident itself needs a base rate, which this study does not give."
        )
    yield Paragraph(text)
    ratio_name = "Relative risk" if relative else "Odds ratio"
    drawn = [(row.name, risk.ratio) for row, risk in risks if risk.ratio][:RATIOS_DRAWN]
    if drawn:
        yield Figure(
            f"{ratio_name} of each factor",
            f"Lines are 95% intervals; 1 means no difference. {risk_note(results)}",
            ratio_dots(drawn, f"{ratio_name} of an accident"),
        )
    ordinary = {"case-control": "Share of controls", "cohort": "Share of all records"}
    columns = {
        ordinary.get(results.design, "Share of ordinary work"): "share_of_ordinary_work",
        **({"Odds ratio": "odds_ratio"} if results.design == "case-control" else {}),
        **({"Relative risk": "relative_risk"} if relative else {}),
        **({"Attributable fraction": "attributable_fraction"} if relative else {}),
        **({"Risk with it": "risk_with", "Risk without": "risk_without"} if absolute else {}),
    }
    ratios = ("odds_ratio", "relative_risk")
    fraction = (
        "The attributable fraction is the share of accidents that would not have happened without "
        "the factor, if it is a cause. "
    )
    yield Table(
        "Accidents against ordinary work",
        f"{fraction if relative else ''}A dash means too few reports on one side to tell."
        + (
            " The two risks are not adjusted."
            if absolute and any(risk.adjusted for _, risk in risks)
            else ""
        ),
        ["Factor", "Share of accidents", *columns],
        [
            Row(
                [
                    Cell(row.name),
                    share_cell(row),
                    *(
                        (ratio_cell if key in ratios else estimate_cell)(getattr(risk, key))
                        for key in columns.values()
                    ),
                ]
            )
            for row, risk in risks
        ],
    )


def design_methods(results: Results) -> str:
    outcome, settings = results.outcome, results.method.settings
    rows = {
        "case-control": "rows are accidents and controls, in a chosen ratio",
        "cohort": "rows are all the work, with or without an accident",
    }.get(results.design, "every row is an accident")
    text = f"The design is “{results.design}”: {rows}."
    within = (
        f", within each {in_words(list(outcome.adjusted_for))}"
        if outcome and outcome.adjusted_for
        else ""
    )
    if results.severity:
        text += (
            f" An accident is {results.severity.name} where the {results.severity.definition}. "
            "Shares of that outcome hold among reported accidents only. Severity ratios are "
            f"Mantel-Haenszel ratios with Greenland-Robins intervals{within}."
        )
    elif outcome:
        text += (
            f" A row is an accident where the {outcome.definition}. Ratios are Mantel-Haenszel "
            f"ratios{within}; risks with and without a factor are not adjusted."
        )
    if exposure := settings["exposure"]:
        text += " " + _exposure_methods(exposure)
    if rate := settings["base_rate"]:
        text += f" Risks rest on a base rate of {percent(rate, 1)}, taken as exact."
    if any(row.risk for row in results.factors):
        text += (
            " Intervals of risks with no closed form come from Jeffreys-prior draws of the counts."
        )
    return text


def _exposure_methods(exposure: dict[str, object]) -> str:
    if exposure["file"]:
        text = f"Ordinary work is that of the inspections in {exposure['file']}."
    else:
        count = exposure["inspections"]
        basis = f"rest on {count:,} observations" if count else "are taken as exact"
        text = f"The study's shares of ordinary work {basis}, and its factors as independent there."
    if exposure["mention_rate"]:
        return (
            f"{text} Shares of accidents were divided by the study's mention rates to compare them."
        )
    return f"{text} The study states that both sources record the factors alike."
