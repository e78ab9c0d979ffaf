"""The main findings as plain sentences, for the top of the report and the end of a run."""

from collections.abc import Iterator

from handrail.model.language import t
from handrail.model.wording import counted, in_words, percent, quoted, sentences
from handrail.report.cells import chance_text, interval_text, share_text
from handrail.report.content import Paragraph
from handrail.report.risk_wording import gives_absolute_risk, risk_columns, risk_sentence
from handrail.report.sections.differences import differences_findings
from handrail.report.sections.fault_tree import fault_tree_findings
from handrail.report.sections.measures import measures_findings
from handrail.report.sections.time import time_findings
from handrail.report.severity_wording import accidents_ranked
from handrail.study.audit.of_codes import SILENT_BELOW
from handrail.study.results import Results
from handrail.study.results.scenarios import ScenarioResult

CLEAR_LINK = 0.001
MOST_POINTS = 8
# Shares of the accidents in which no factor is found.
HARDLY_ANY_FROM = 0.75
NEARLY_ALL_BELOW = 0.1


def scope(results: Results) -> str:
    """4,826 accident reports, 1997 to 2024"""
    rows = "record" if results.outcome and not results.severity else "accident report"
    reports, years = counted(results.reports.used, rows), list(results.reports.by_year)
    if years[1:]:
        return t("{reports}, {first} to {last}", reports=reports, first=years[0], last=years[-1])
    return t("{reports}, {year}", reports=reports, year=years[0]) if years else reports


def main_findings(results: Results) -> list[Paragraph]:
    """Where the study asks for much else, the points that every study has make room."""
    asked = [
        *_coverage(results),
        *_outcome(results),
        *_leaks(results),
        *time_findings(results),
        *_top_variation(results),
        *fault_tree_findings(results),
        *_top_factors(results),
        *_top_risk(results),
        *measures_findings(results),
        *differences_findings(results),
    ]
    spare = [*_top_scenario(results), *_closest_link(results)]
    return [*asked, *spare[: max(MOST_POINTS - len(asked) - 1, 0)], _caveat(results)]


def _caveat(results: Results) -> Paragraph:
    if not risk_columns(results):
        return Paragraph(
            t(
                "Every report is an accident, so each figure is a share of accidents. None "
                "says how likely an accident is, or how much a factor raises that chance."
            ),
            lead=t("These are not risks."),
        )
    text = t(
        "Something else that goes with both the factor and accidents would give the same figures."
    )
    if not gives_absolute_risk(results):
        text = sentences(text, t("And without a base rate, none says how likely an accident is."))
    return Paragraph(text, lead=t("A raised risk is not proof of a cause."))


def _leaks(results: Results) -> Iterator[Paragraph]:
    if names := [
        name for one in results.audit if one.code == "outcome-leak" for name in one.subjects
    ]:
        yield Paragraph(
            t("What only restates the outcome cannot explain it. The audit gives the evidence."),
            lead=t("Kept out of the ranking and the network: {names}.", names=quoted(names)),
        )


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
            text = sentences(
                text,
                t(
                    "If it is a cause, {share} of the accidents are due to it.",
                    share=percent(fraction.value),
                ),
            )
        yield Paragraph(text, lead=t("“{name}” weighs most against ordinary work.", name=name))
    elif risk_columns(results):
        untold = [
            row.name
            for row in results.factors
            if row.kept_out or (row.count and row.risk and not row.risk.ratio)
        ]
        text = (
            t("No ratio can be given for {names}.", names=quoted(untold))
            if untold
            else t("More records could show one.")
        )
        yield Paragraph(
            text,
            lead=t("No factor with a ratio clearly raises the risk.")
            if untold
            else t("No factor clearly raises the risk."),
        )


def _coverage(results: Results) -> Iterator[Paragraph]:
    spoken = {row.title: row.in_texts.share or 0.0 for row in results.coverage if row.in_texts}
    if not spoken:
        return
    most = max(spoken, key=spoken.__getitem__)
    silent = [title for title, share in spoken.items() if share < SILENT_BELOW]
    none = results.nothing_mentioned
    nothing = (
        t("In {share} of the accidents, no yes-or-no factor was found.", share=share_text(none))
        if none.count
        else ""
    )
    if len(silent) == len(spoken) or (none.share or 0) >= HARDLY_ANY_FROM:
        text = t(
            "No dimension comes up in more than {share} of them, so what follows rests on"
            " very little.",
            share=percent(spoken[most]),
        )
        yield Paragraph(sentences(text, nothing), lead=t("These texts hardly state causes."))
    elif silent or (none.share or 0) >= NEARLY_ALL_BELOW:
        text = t(
            "They say most about “{most}” ({share} of reports) and almost nothing about "
            "{silent}, where silence does not mean absence."
            if silent
            else "They say most about “{most}” ({share} of reports).",
            most=most,
            share=percent(spoken[most]),
            silent=quoted(silent),
        )
        yield Paragraph(sentences(text, nothing), lead=t("The texts tell only part of the story."))


def _outcome(results: Results) -> Iterator[Paragraph]:
    if (outcome := results.outcome) is None:
        return
    text = t("That is {count:,} of {total:,}.", count=outcome.count, total=outcome.total)
    if outcome.unknown:
        text = sentences(
            text,
            t(
                "The outcome is blank in {reports}.",
                reports=counted(outcome.unknown, "more report"),
            ),
        )
    lead = t(
        "{share} of these accidents were {outcome}.",
        share=share_text(outcome),
        outcome=outcome.name,
    )
    if results.design == "cohort":
        lead = t("{share} of the records had an accident.", share=share_text(outcome))
    elif results.design == "case-control":
        lead = t(
            "The study compares {accidents} with {controls}.",
            accidents=counted(outcome.count, "accident"),
            controls=counted(outcome.total - outcome.count, "control"),
        )
        text = t("That ratio was chosen, and says nothing of how common accidents are.")
    yield Paragraph(text, lead=lead)


def _steadiness(chance: float | None) -> str | None:
    if chance is None:
        return None
    return t("It stays in the top three in {share} of the resamples.", share=chance_text(chance))


def _top_variation(results: Results) -> Iterator[Paragraph]:
    if results.hierarchy is None:
        return
    diagnosis = results.hierarchy.diagnosis
    first = next(one for one in diagnosis.variations if one.node not in results.upper)
    # What is bad when it is "yes" happens; only something good can fail.
    top_happens, factor_happens = (
        results.network.node(name).bad_state == "yes" for name in (diagnosis.top, first.node)
    )
    moves = t(
        "Its share goes from {before} to {after} (RoV {rov:.3f})."
        if factor_happens
        else "Its own failure goes from {before} to {after} (RoV {rov:.3f}).",
        before=percent(1 - first.prior),
        after=percent(1 - first.posterior),
        rov=first.rov.value,
    )
    chain = t("The cause chain is {chain}.", chain=" → ".join(diagnosis.chain))
    lead = t(
        "If “{top}” happens, the factor that moves most is “{name}”."
        if top_happens
        else "If “{top}” fails, the factor that moves most is “{name}”.",
        top=diagnosis.top,
        name=first.node,
    )
    yield Paragraph(sentences(moves, _steadiness(first.top_three), chain), lead=lead)


def _top_factors(results: Results) -> Iterator[Paragraph]:
    ranked = [
        (row, share)
        for row in results.factors
        if not row.graded
        and not row.kept_out
        and (share := row.outcome.share_of_outcomes if row.outcome else row).count
    ][:3]
    if not ranked:
        return
    (first, share), *others = ranked
    mentions = t(
        "It is mentioned in {count:,} of {total:,}, or {share} (95% interval {interval}).",
        count=share.count,
        total=share.total,
        share=share_text(share),
        interval=interval_text(share.interval),
    )
    named = in_words(
        [t("“{name}” ({share})", name=row.name, share=share_text(one)) for row, one in others]
    )
    following = t("Next come {names}." if others[1:] else "Next comes {names}.", names=named)
    yield Paragraph(
        sentences(
            first.definition, mentions, _steadiness(first.top_three), following if others else None
        ),
        lead=t(
            "“{name}” comes up most in {accidents}.",
            name=first.name,
            accidents=accidents_ranked(results),
        ),
    )


def _weight(scenario: ScenarioResult) -> int:
    return scenario.outcome.share_of_outcomes.count if scenario.outcome else scenario.count


def _top_scenario(results: Results) -> Iterator[Paragraph]:
    top = next((one for one in results.scenarios if one.factors[1:] and _weight(one)), None)
    if top is None:
        return
    outcome = results.severity.name if results.severity else None
    text = t(
        "With no other of the {factors} scenario factors, it describes {count:,} of "
        "{accidents} ({share}), {severe:,} of them {outcome}."
        if outcome
        else "With no other of the {factors} scenario factors, it describes {count:,} of "
        "{accidents} ({share}).",
        factors=len(results.scenario_factors),
        count=top.count,
        accidents=counted(top.total, "accident"),
        share=share_text(top),
        severe=_weight(top),
        outcome=outcome,
    )
    lead = t(
        "The commonest combination of two or more factors in {outcome} accidents is {names}."
        if outcome
        else "The commonest combination of two or more factors is {names}.",
        outcome=outcome,
        names=quoted([results.label(name) for name in top.factors]),
    )
    # Lone factors are ranked too, and may well fill the top three.
    steady = _steadiness(top.top_three) if top in results.scenarios[:3] else None
    yield Paragraph(sentences(text, steady), lead=lead)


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
            t(
                "The second is mentioned in {with_it} of the reports that mention the first, "
                "and in {without} of the others.",
                with_it=share_text(arc.child_share_with),
                without=share_text(arc.child_share_without),
            ),
            lead=t(
                "{names} go together.",
                names=quoted([results.label(end) for end in (arc.parent, arc.child)]),
            ),
        )
