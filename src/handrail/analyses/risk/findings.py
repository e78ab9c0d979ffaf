"""The headline on risk, and the caveat that opens page one."""

from collections.abc import Iterator

from handrail.analyses.risk.wording import (
    accidents_only_caveat,
    gives_absolute_risk,
    risk_columns,
    risk_sentence,
)
from handrail.model.language import t
from handrail.model.wording import percent, quoted, sentences
from handrail.report.content import Headline, Question
from handrail.report.selections import having
from handrail.study.results import StudyResults


def risk_headlines(results: StudyResults) -> Iterator[Headline]:
    """The factor that accounts for the most accidents, of those that clearly raise the risk."""
    raised = [
        ((row.share or 0) * (1 - 1 / ratio.value), row.name, row.risk)
        for row in results.factors
        if row.kind in ("cause", None)
        and row.risk
        and (ratio := row.risk.ratio)
        and ratio.interval[0] > 1
    ]
    if raised:
        size, name, risk = max(raised, key=lambda entry: entry[0])
        text = risk_sentence(risk)
        if fraction := risk.attributable_fraction:
            share = percent(fraction.value)
            due = t("If it is a cause, {share} of the accidents are due to it.", share=share)
            text = sentences(text, due)
        yield Headline(
            question=Question.WORSE,
            lead=t("“{name}” weighs most against ordinary work.", name=name),
            text=text,
            size=size,
            about=frozenset([name]),
            reports=[("", having(name))],
            table="risk",
        )
    elif risk_columns(results):
        untold = [
            row.name
            for row in results.factors
            if row.kind in ("cause", None)
            and (row.kept_out or (row.count and row.risk and not row.risk.ratio))
        ]
        if untold:
            text = t("No ratio can be given for {names}.", names=quoted(untold))
            lead = t("No factor with a ratio clearly raises the risk.")
        else:
            text = t("More records could show one.")
            lead = t("No factor clearly raises the risk.")
        yield Headline(
            question=Question.WORSE, lead=lead, text=text, size=0, table="risk", claim=False
        )


def design_caveat(results: StudyResults) -> str:
    if not risk_columns(results):
        return accidents_only_caveat()
    return sentences(
        t("That ratio was chosen, and says nothing of how common accidents are.")
        if results.design == "case-control"
        else None,
        t("A raised risk is not proof of a cause."),
        t(
            "Something else that goes with both the factor and accidents would give the same "
            "figures."
        ),
        None
        if gives_absolute_risk(results)
        else t("And without a base rate, none says how likely an accident is."),
    )
