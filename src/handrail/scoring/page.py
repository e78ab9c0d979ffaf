"""Scores as a page."""

from handrail.model.language import t
from handrail.model.wording import in_words, percent, sentences
from handrail.report.cells import NONE, count_cell, share_cell
from handrail.report.content import (
    Block,
    Cell,
    Evidence,
    Paragraph,
    Points,
    Report,
    Row,
    Section,
    Table,
)
from handrail.report.evidence import quote_source
from handrail.scoring.lines import (
    estimate_cell,
    factor_text,
    heading,
    quantity_name,
    reading_notes,
    remarks,
    validation_lines,
)
from handrail.scoring.results import ScoredReport, Scores
from handrail.study.coding.quote_file import Quote

ROWS_SHOWN, MOST_ROWS = 25, 1_000


def _row(scores: Scores, report: ScoredReport) -> Row:
    match = report.scenario
    found = "; ".join(factor_text(one) for one in report.factors) or t("No factor found")
    outside = t(" (outside the study's filter)") if report.outside_filter else ""
    cells = [
        Cell(report.report + outside, found),
        Cell(str(match.rank) if match and match.rank else NONE),
        count_cell(match.past_accidents) if match else Cell(NONE),
        *([estimate_cell(report.estimate)] if scores.quantity else []),
    ]

    def plain(text: str, source: str) -> tuple[Quote, str]:
        return Quote(report.report, "", "", None, text, 0, 0), source

    similar = [
        plain(
            one.opening,
            t("{report}, similarity {similarity:.2f}", report=one.report, similarity=one.similarity)
            + (
                t("; shares {shared_factors}", shared_factors=in_words(list(one.shared_factors)))
                if one.shared_factors
                else ""
            ),
        )
        for one in report.similar
    ]
    evidence = [
        Evidence(t("Opening"), [plain(report.opening, "")] if report.opening else []),
        *(
            Evidence(factor_text(one), [(quote, quote_source(quote)) for quote in one.quotes[:2]])
            for one in report.factors
        ),
        Evidence(t("The most similar past accidents"), similar),
    ]
    return Row(cells, sentences(*remarks(scores, report)), [one for one in evidence if one.quotes])


def score_page(scores: Scores) -> Report:
    notes = Points([Paragraph(note.replace("`", "")) for note in reading_notes(scores)])
    sections = [Section("notes", t("How to read this"), [notes])]
    if checked := scores.validation:
        blocks: list[Block] = [Paragraph(line) for line in validation_lines(scores, checked)]
        if checked.accuracy:
            bins = [
                Row([Cell(percent(one.predicted)), share_cell(seen), count_cell(seen.total)])
                for one in checked.accuracy.calibration
                for seen in [one.observed]
            ]
            caption = t("Reports grouped by their estimate. Observed shares have 95% intervals.")
            blocks.append(
                Table(
                    t("Calibration"), caption, [t("Estimated"), t("Observed"), t("Reports")], bins
                )
            )
        sections.append(Section("validation", t("Validation"), blocks))
    kind = t("Site" if scores.checklist else "Report")
    columns = [kind, t("Scenario rank"), t("Past accidents")]
    columns += [quantity_name(scores)] if scores.quantity else []
    cut = t("These are the first {most_rows:,}; a CSV file holds all.", most_rows=MOST_ROWS)
    caption = sentences(
        t("In the file's order. Open a row for its quotes and for similar accidents."),
        t("Ranks are those of the study's report. Past accidents are those with the scenario."),
        t("Estimates have 95% intervals.") if scores.quantity else "",
        cut if len(scores.reports) > MOST_ROWS else "",
    )
    rows = [_row(scores, report) for report in scores.reports[:MOST_ROWS]]
    table = Table(
        t("Each site" if scores.checklist else "Each report"), caption, columns, rows, ROWS_SHOWN
    )
    sections.append(Section("scores", t("Sites" if scores.checklist else "Reports"), [table]))
    return Report(t("Scores: {study}", study=scores.study), heading(scores), None, sections)
