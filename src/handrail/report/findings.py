"""The main findings as plain sentences, for the top of the report and the end of a run."""

from collections.abc import Iterator

from handrail.model.wording import counted, in_words, percent, quoted
from handrail.report.cells import (
    gives_absolute_risk,
    interval_text,
    risk_columns,
    risk_sentence,
    share_text,
)
from handrail.report.content import Paragraph
from handrail.report.sections.fault_tree import fault_tree_findings
from handrail.report.sections.time import time_findings
from handrail.study.audit import SILENT_BELOW
from handrail.study.results import Results
from handrail.study.results.scenarios import ScenarioResult

CLEAR_LINK = 0.001


def scope(results: Results) -> str:
    """4,826 accident reports, 1997 to 2024"""
    years = list(results.reports.by_year)
    period = " to ".join(dict.fromkeys(years[:1] + years[-1:]))
    rows = "record" if results.outcome and not results.severity else "accident report"
    return ", ".join(filter(None, [counted(results.reports.used, rows), period]))


def main_findings(results: Results) -> list[Paragraph]:
    return [
        *_coverage(results),
        *_outcome(results),
        *time_findings(results),
        *_top_variation(results),
        *fault_tree_findings(results),
        *_top_factors(results),
        *_top_risk(results),
        *_top_scenario(results),
        *_closest_link(results),
        _caveat(results),
    ]


def _caveat(results: Results) -> Paragraph:
    if not risk_columns(results):
        return Paragraph(
            "Every report is an accident, so each figure is a share of accidents. None says how "
            "likely an accident is, or how much a factor raises that chance.",
            lead="These are not risks.",
        )
    text = (
        "Something else that goes with both the factor and accidents would give the same figures."
    )
    if not gives_absolute_risk(results):
        text += " And without a base rate, none says how likely an accident is."
    return Paragraph(text, lead="A raised risk is not proof of a cause.")


def _top_risk(results: Results) -> Iterator[Paragraph]:
    """The factor that accounts for the most accidents, of those that clearly raise the risk."""
    raised = [
        ((row.share or 0) * (1 - 1 / ratio.value), row.name, row.risk)
        for row in results.factors
        if row.risk and (ratio := row.risk.ratio) and ratio.interval[0] > 1
    ]
    if raised:
        _, name, risk = max(raised, key=lambda entry: entry[0])
        text = risk_sentence(risk)
        if fraction := risk.attributable_fraction:
            text += f" If it is a cause, {percent(fraction.value)} of the accidents are due to it."
        yield Paragraph(text, lead=f"“{name}” weighs most against ordinary work.")
    elif risk_columns(results):
        untold = [
            row.name
            for row in results.factors
            if row.kept_out or (row.count and row.risk and not row.risk.ratio)
        ]
        text = (
            f"No ratio can be given for {quoted(untold)}."
            if untold
            else "More records could show one."
        )
        yield Paragraph(
            text,
            lead="No factor with a ratio clearly raises the risk."
            if untold
            else "No factor clearly raises the risk.",
        )


def _coverage(results: Results) -> Iterator[Paragraph]:
    spoken = {row.title: row.in_texts.share or 0.0 for row in results.coverage if row.in_texts}
    if not spoken:
        return
    most = max(spoken, key=spoken.__getitem__)
    silent = [title for title, share in spoken.items() if share < SILENT_BELOW]
    none = results.nothing_mentioned
    nothing = f"In {share_text(none)} of the accidents, no factor was found." if none.count else ""
    if len(silent) == len(spoken):
        yield Paragraph(
            f"No dimension comes up in more than {percent(spoken[most])} of them, so what follows "
            f"rests on very little. {nothing}",
            lead="These texts hardly state causes.",
        )
        return
    text = f"They say most about “{most}” ({percent(spoken[most])} of reports)"
    if silent:
        text += f" and almost nothing about {quoted(silent)}, where silence does not mean absence"
    yield Paragraph(f"{text}. {nothing}".strip(), lead="The texts tell only part of the story.")


def _outcome(results: Results) -> Iterator[Paragraph]:
    if outcome := results.outcome:
        text = f"That is {outcome.count:,} of {outcome.total:,}."
        if outcome.unknown:
            text += f" The outcome is blank in {counted(outcome.unknown, 'more report')}."
        lead = f"{share_text(outcome)} of these accidents were {outcome.name}."
        if results.design == "cohort":
            lead = f"{share_text(outcome)} of the records had an accident."
        elif results.design == "case-control":
            controls = counted(outcome.total - outcome.count, "control")
            lead = f"The study compares {counted(outcome.count, 'accident')} with {controls}."
            text = "That ratio was chosen, and says nothing of how common accidents are."
        yield Paragraph(text, lead=lead)


def _top_variation(results: Results) -> Iterator[Paragraph]:
    if results.hierarchy is None:
        return
    diagnosis = results.hierarchy.diagnosis
    first, *others = [one for one in diagnosis.variations if one.node not in results.upper]
    text = (
        f"Its own failure goes from {percent(1 - first.prior)} to {percent(1 - first.posterior)} "
        f"(RoV {first.rov.value:.3f})."
    )
    if others and others[0].rov.interval[1] > first.rov.interval[0]:
        text += " The lead is narrow, and could change with more reports."
    yield Paragraph(
        f"{text} The cause chain is {' → '.join(diagnosis.chain)}.",
        lead=f"If “{diagnosis.top}” fails, the factor that moves most is “{first.node}”.",
    )


def _top_factors(results: Results) -> Iterator[Paragraph]:
    ranked = [
        (row.name, share)
        for row in results.factors
        if not row.graded
        and not row.kept_out
        and (share := row.outcome.share_of_outcomes if row.outcome else row).count
    ][:3]
    if not ranked:
        return
    accidents = f"{results.severity.name} accidents" if results.severity else "accidents"
    (name, share), *others = ranked
    text = next(row.definition for row in results.factors if row.name == name)
    text += (
        f" It is mentioned in {share.count:,} of {share.total:,}, or {share_text(share)} "
        f"(95% interval {interval_text(share.interval)})."
    )
    if others:
        following = in_words([f"“{name}” ({share_text(share)})" for name, share in others])
        text += f" Next {'come' if others[1:] else 'comes'} {following}."
    if others and others[0][1].interval[1] > share.interval[0]:
        text += " The lead is narrow, and could change with more reports."
    yield Paragraph(text.strip(), lead=f"“{name}” comes up most in {accidents}.")


def _weight(scenario: ScenarioResult) -> int:
    return scenario.outcome.share_of_outcomes.count if scenario.outcome else scenario.count


def _top_scenario(results: Results) -> Iterator[Paragraph]:
    top = next((one for one in results.scenarios if one.factors[1:] and _weight(one)), None)
    if top is None:
        return
    text = f"With no other of the {len(results.scenario_factors)} scenario factors, it describes "
    text += f"{top.count:,} of {counted(top.total, 'accident')} ({share_text(top)})"
    among = ""
    if results.severity:
        among = f" in {results.severity.name} accidents"
        text += f", {_weight(top):,} of them {results.severity.name}"
    named = quoted([results.label(name) for name in top.factors])
    yield Paragraph(f"{text}.", lead=f"The commonest combination{among} is {named}.")


def _closest_link(results: Results) -> Iterator[Paragraph]:
    factors = {row.factor for row in results.factors}
    steady = [
        arc
        for arc in results.arcs
        if (p_value := arc.dependence.p_value) is not None
        and p_value < CLEAR_LINK
        and arc.child in factors
    ]
    arc = max(steady, key=lambda arc: arc.excess, default=None)
    if arc and arc.excess > 0 and arc.child_share_with and arc.child_share_without:
        yield Paragraph(
            f"The second is mentioned in {share_text(arc.child_share_with)} of the reports that "
            f"mention the first, and in {share_text(arc.child_share_without)} of the others.",
            lead=f"{quoted([results.label(end) for end in (arc.parent, arc.child)])} go together.",
        )
