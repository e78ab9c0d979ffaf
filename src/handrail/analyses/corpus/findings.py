"""The main findings on the reports themselves."""

from collections.abc import Iterator

from handrail.analyses.corpus.results import SILENT_BELOW, WithCorpus
from handrail.model.language import t
from handrail.model.wording import counted, percent, quoted, sentences
from handrail.report.cells import share_text
from handrail.report.content import Paragraph

# Shares of the accidents in which no factor is found.
HARDLY_ANY_FROM = 0.75


NEARLY_ALL_BELOW = 0.1


def scope(results: WithCorpus) -> str:
    """The report's subtitle, such as “4,826 accident reports, 1997 to 2024”."""
    rows = "record" if results.outcome and not results.severity else "accident report"
    reports, years = counted(results.reports.used, rows), list(results.reports.by_year)
    if years[1:]:
        return t("{reports}, {first} to {last}", reports=reports, first=years[0], last=years[-1])
    return t("{reports}, {year}", reports=reports, year=years[0]) if years else reports


def coverage_findings(results: WithCorpus) -> Iterator[Paragraph]:
    spoken = {
        row.title: row.in_texts.share or 0.0
        for row in results.coverage
        if row.in_texts and row.of_causes
    }
    if not spoken:
        return
    most = max(spoken, key=spoken.__getitem__)
    silent = [title for title, share in spoken.items() if share < SILENT_BELOW]
    none = results.nothing_mentioned
    nothing = (
        t(
            "In {share} of the accidents, no cause was found."
            if results.has_events_or_settings
            else "In {share} of the accidents, no yes-or-no factor was found.",
            share=share_text(none),
        )
        if none.count
        else ""
    )
    if len(silent) == len(spoken) or (none.share or 0) >= HARDLY_ANY_FROM:
        text = t(
            "No dimension of causes comes up in more than {share} of them, so what follows on "
            "causes rests on very little."
            if results.has_events_or_settings
            else "No dimension comes up in more than {share} of them, so what follows rests on"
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


def outcome_findings(results: WithCorpus) -> Iterator[Paragraph]:
    if (outcome := results.outcome) is None:
        return
    text = t("That is {count:,} of {total:,}.", count=outcome.count, total=outcome.total)
    if outcome.unknown:
        blank = counted(outcome.unknown, "more report")
        text = sentences(text, t("The outcome is blank in {reports}.", reports=blank))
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
