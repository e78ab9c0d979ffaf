"""The reports, how much their texts say, and their outcome."""

from collections.abc import Iterator, Sequence

from handrail.analyses.corpus.figures import yearly_counts, yearly_shares
from handrail.analyses.corpus.findings import outcome_definition
from handrail.analyses.corpus.groups import NO_CAUSE, told_anywhere, told_in_text
from handrail.analyses.corpus.results import Coverage, WithCorpus
from handrail.analyses.risk.section import design_methods
from handrail.model.language import t
from handrail.model.retelling import retold
from handrail.model.wording import counted, in_words, node_label, sentences
from handrail.report.cells import count_cell, share_cell, share_text
from handrail.report.charts.chart_parts import rows_opening
from handrail.report.charts.shares import coverage_bars, share_bars
from handrail.report.content import Block, Cell, Figure, Paragraph, Row, Section, Table
from handrail.report.evidence import quote_evidence
from handrail.report.selections import EVERY_RECORD, Selection, during, having, in_column
from handrail.stats.shares import share_of
from handrail.study.results import OutcomeResult


def corpus_section(results: WithCorpus) -> Section:
    told = [(t("All reports"), EVERY_RECORD)]
    if results.nothing_mentioned.count and any(row.is_cause for row in results.factors):
        told.append((NO_CAUSE.title(), NO_CAUSE.reports))
    blocks = [Paragraph(sentences(*_counts(results)), reports=told), *_figures(results)]
    blocks += _outcome(results, results.outcome) if results.outcome else ()
    return Section("coverage", t("What the reports tell"), blocks)


def _counts(results: WithCorpus) -> Iterator[str]:
    reports = results.reports
    yield t(
        "Of {reports} read, {used:,} were used.",
        reports=counted(reports.read, "report"),
        used=reports.used,
    )
    if reports.skipped:
        left_out = [
            t("{count:,} ({reason})", count=skipped.count, reason=retold(skipped.reason))
            for skipped in reports.skipped
        ]
        yield t("Left out: {left_out}.", left_out=in_words(left_out))
    if reports.median_words is not None:
        yield t(
            "A typical text has {words}. A factor counts only where a report mentions it, "
            "so every share below is a floor, and a dimension that writers pass over "
            "will look rare whether it is or not.",
            words=counted(reports.median_words, "word"),
        )
    nothing = results.nothing_mentioned
    if nothing.count and any(row.is_cause for row in results.factors):
        yield t(
            "No cause was found in {accidents} ({nothing})."
            if results.has_events_or_settings
            else "No yes-or-no factor was found in {accidents} ({nothing}).",
            accidents=counted(nothing.count, "accident"),
            nothing=share_text(nothing),
        )


def _telling(row: Coverage) -> Selection:
    """The reports of the share that stands first beside the bar."""
    return (told_in_text if row.in_texts else told_anywhere)(row.title).reports + EVERY_RECORD


def _figures(results: WithCorpus) -> Iterator[Block]:
    if any(row.in_texts for row in results.coverage):
        yield Figure(
            t("How much the reports say about each dimension"),
            t("A report counts if it mentions any factor of the dimension, or rules one out."),
            rows_opening(
                coverage_bars([(x.title, x.in_texts, x.in_any_source) for x in results.coverage]),
                map(_telling, results.coverage),
            ),
        )
    reports = results.reports
    if len(reports.by_year) > 1 and results.design in ("accidents-only", "case-control"):
        yield Figure(
            t("Reports by year"),
            t("This shows what was collected, and not how many accidents there were."),
            yearly_counts(reports.by_year),
        )
    for column, counts in reports.by_column.items():
        shares = [(value, share_of(count, reports.used)) for value, count in counts.items()]
        whole = sum(counts.values()) == reports.used
        yield Figure(
            t("Reports by “{column}”", column=column),
            sentences(
                t("Lines are 95% intervals."), "" if whole else t("Rarer values are not drawn.")
            ),
            rows_opening(
                share_bars(shares, t("Share of reports")),
                (in_column(column, value) + EVERY_RECORD for value in counts),
            ),
        )


def _outcome(results: WithCorpus, outcome: OutcomeResult) -> Iterator[Block]:
    if results.severity:
        note = outcome_definition(outcome)
        whole = t("Share of accidents")
        axis = t("Share of reported accidents that were {name}", name=node_label(outcome.name))
    else:
        note = t(
            "A record is an accident where the {definition}.", definition=retold(outcome.definition)
        )
        whole, axis = t("Share of records"), t("Share of records with an accident")
    has_share = results.design != "case-control"
    columns, cells = [t("Outcome"), t("Reports")], [Cell(outcome.name), count_cell(outcome.count)]
    if has_share:
        columns.append(whole)
        cells.append(share_cell(outcome))
    row = Row(cells, note, [quote_evidence(outcome.quotes)], having(outcome.name))
    yield Table(t("The outcome"), t("The row has its definition and examples."), columns, [row])
    if len(outcome.by_year) > 1 and has_share:
        yield Figure(
            t("{axis}, by year", axis=axis),
            t(
                "Lines are 95% intervals, and are long where a year has few reports. A jump "
                "usually means a change in which accidents were reported."
            ),
            rows_opening(
                yearly_shares(outcome.by_year, whole),
                (having(outcome.name) + during(year) for year in outcome.by_year),
            ),
        )


def corpus_methods(results: WithCorpus) -> str:
    return sentences(*design_methods(results), reading_notes(results.reports.notes))


NOTES_LISTED = 20


def reading_notes(notes: Sequence[str]) -> str:
    """The first notes only, since a folder of documents can give one for each file."""
    more = len(notes) - NOTES_LISTED
    rest = t("Further notes on reading are in results.json: {count:,}.", count=more)
    return sentences(*map(retold, notes[:NOTES_LISTED]), rest if more > 0 else None)
