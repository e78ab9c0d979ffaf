"""What page one says of the reports themselves."""

import re
from collections.abc import Iterator
from itertools import groupby
from statistics import median

from handrail.analyses.corpus.results import SILENT_BELOW, WithCorpus
from handrail.model.language import t
from handrail.model.retelling import retold
from handrail.model.wording import counted, in_words, node_label, percent, quoted
from handrail.report.cells import share_text
from handrail.report.content import Headline, Question
from handrail.report.selections import EVERY_RECORD, in_column
from handrail.study.results import OutcomeResult

# The share of the accidents with no cause found, from which a reader must be told.
MANY_SILENT = 0.25
SHORTEST_GAP = 3
CAUSE_HEADING = re.compile(r"(?i)cause|原因")


def scope(results: WithCorpus) -> str:
    """The report's subtitle, such as “4,826 accident reports, 1997 to 2024”."""
    rows = "record" if results.outcome and not results.severity else "accident report"
    reports, years = counted(results.reports.used, rows), list(results.reports.by_year)
    if years[1:]:
        return t("{reports}, {first} to {last}", reports=reports, first=years[0], last=years[-1])
    return t("{reports}, {year}", reports=reports, year=years[0]) if years else reports


def silence_caution(results: WithCorpus) -> str:
    """For a finding on causes."""
    spoken = {
        x.title: x.in_texts.share or 0 for x in results.coverage if x.in_texts and x.of_causes
    }
    silent = [title for title, share in spoken.items() if share < SILENT_BELOW]
    none = results.nothing_mentioned
    if spoken and (none.share or 0) >= MANY_SILENT:
        return t(
            "No cause was found in {share} of the accidents, and the texts say almost nothing "
            "about {silent}. Silence is not absence."
            if 0 < len(silent) < len(spoken)
            else "No cause was found in {share} of the accidents. Silence is not absence.",
            share=share_text(none),
            silent=quoted(silent),
        )
    if silent:
        return t(
            "The texts say almost nothing about {silent}. Silence is not absence.",
            silent=quoted(silent),
        )
    return ""


def outcome_line(results: WithCorpus) -> str:
    if (outcome := results.outcome) is None:
        return ""
    counts = {"count": outcome.count, "total": outcome.total, "share": share_text(outcome)}
    if results.design == "cohort":
        line = t("{count:,} of {total:,} records ({share}) had an accident.", **counts)
    elif results.design == "case-control":
        line = t(
            "The study compares {accidents} with {controls}.",
            accidents=counted(outcome.count, "accident"),
            controls=counted(outcome.total - outcome.count, "control"),
        )
    else:
        line = t(
            "{count:,} of {total:,} accidents ({share}) were {outcome}.",
            outcome=node_label(outcome.name),
            **counts,
        )
    return line


def outcome_definition(outcome: OutcomeResult | None) -> str:
    if outcome is None:
        return ""
    return t(
        "An accident counts as {name} where the {definition}.",
        name=node_label(outcome.name),
        definition=retold(outcome.definition),
    )


def empty_years(results: WithCorpus) -> str:
    """The longest stretch of years that the subtitle spans and the reports hardly do."""
    counts = {int(year): count for year, count in results.reports.by_year.items()}
    if not counts:
        return ""
    thin, years = median(counts.values()) / 20, range(min(counts), max(counts) + 1)
    runs = [[*run] for few, run in groupby(years, lambda x: counts.get(x, 0) < thin) if few]
    if len(gap := max(runs, key=len, default=[])) < SHORTEST_GAP:
        return ""
    return t(
        "The years {first} to {last} hold only {reports}.",
        first=gap[0],
        last=gap[-1],
        reports=counted(sum(counts.get(year, 0) for year in gap), "report"),
    )


def filed_cause_headlines(results: WithCorpus) -> Iterator[Headline]:
    """From a column of `profile` in which the reports' own authors gave the cause."""
    used = results.reports.used
    for column, counts in results.reports.by_column.items():
        named = [(x, count) for x, count in counts.items() if x != t("(blank)")][:3]
        if CAUSE_HEADING.search(column) and named[1:]:
            shares = [t("“{name}” ({share})", name=x, share=percent(n / used)) for x, n in named]
            yield Headline(
                question=Question.HOW,
                lead=t("The causes filed most often are {names}.", names=in_words(shares)),
                text=t(
                    "This is the reports' own column “{column}”: {counts} of {total:,}.",
                    column=column,
                    counts=in_words([f"{count:,}" for _, count in named]),
                    total=used,
                ),
                size=sum(count for _, count in named) / used,
                table="coverage",
                reports=[(x, in_column(column, x) + EVERY_RECORD) for x, _ in named],
            )
            return


def blank_outcomes(results: WithCorpus) -> str:
    if not (results.outcome and results.outcome.unknown):
        return ""
    blank = counted(results.outcome.unknown, "more report")
    return t("The outcome is blank in {reports}.", reports=blank)
