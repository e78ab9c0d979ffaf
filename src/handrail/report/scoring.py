"""Scores in words, as a table and as a page."""

import pandas as pd

from handrail.model.wording import counted, in_words, percent
from handrail.report.cells import NONE, interval_text, quote_source, share_cell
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
from handrail.study.results.factors import Quote
from handrail.study.scoring.results import Estimate, Found, Scored, Scores, Validation

ROWS_SHOWN, MOST_ROWS = 25, 1_000
_NAMES = {
    "outcome_share_among_accidents": "Share {} among reported accidents",
    "absolute_risk": "Risk of the outcome “{}”",
    "odds_ratio": "Odds ratio against no factor",
    "relative_risk": "Relative risk of the scenario",
}
_MEANINGS = {
    None: "The study holds accidents only, so it gives no chance of an accident. That takes "
    "`exposure`, or records without an accident.",
    "outcome_share_among_accidents": "The share is among reported accidents described in the "
    "same way. It is not the chance of an accident, and a low share does not make a factor safe: "
    "survivors tell more.",
    "absolute_risk": "The risk is for one site, shift or period of the kind that the study holds.",
    "odds_ratio": "The odds of an accident are set against those of a like record with none of the "
    "yes/no factors. An absolute risk takes `base_rate` in the study.",
    "relative_risk": "The relative risk sets work in this scenario against all other work, by the "
    "study's `exposure`. It needs an answer on every scenario factor.",
}


def heading(scores: Scores) -> str:
    count = counted(len(scores.reports), "site" if scores.checklist else "report")
    return f"{count} in {scores.source}, against {counted(scores.past_accidents, 'past accident')}"


def reading_notes(scores: Scores) -> list[str]:
    notes = [_MEANINGS[scores.quantity], *scores.notes]
    if scores.scenario_factors:
        notes.append(f"Scenarios combine only {in_words(list(scores.scenario_factors), 12)}.")
    if scores.checklist:
        notes.append(
            "The file was read as a checklist, in which a blank is unknown. Past reports mention "
            "only some of what was so, and a no is matched with their silence."
        )
    return notes


def _quantity(scores: Scores) -> str:
    return _NAMES[scores.quantity].format(scores.outcome) if scores.quantity else ""


def _estimate(estimate: Estimate | None) -> Cell:
    if estimate is None:
        return Cell(NONE)
    if estimate.quantity in ("odds_ratio", "relative_risk"):
        return Cell(f"{estimate.value:.2f}", "{:.2f}–{:.2f}".format(*estimate.interval))
    return Cell(percent(estimate.value), interval_text(estimate.interval))


def _factor(found: Found) -> str:
    name = f"{found.factor}: {found.state}" if found.state else found.factor
    return f"{name} ({found.kept_out}; not used)" if found.kept_out else name


def _scenario(report: Scored) -> str:
    if (match := report.scenario) is None:
        return "No scenario: none of the scenario factors was found."
    rank = f"rank {match.rank}, " if match.rank else ""
    text = f"Scenario: {' + '.join(match.factors)} ({rank}"
    text += f"{counted(match.past_accidents, 'past accident')})."
    if match.unknown:
        text += f" It has no rank while these are unknown: {in_words(list(match.unknown), 3)}."
    return text


def _likely(report: Scored) -> str:
    return "; ".join(
        f"{one.factor} {percent(one.share)} (usually {percent(one.usual_share)})"
        for one in report.likely_unmentioned
    )


def _remarks(report: Scored) -> list[str]:
    lines = [
        report.outside_filter and "Outside the study's filter.",
        report.in_study_as and f"It is in the study, as {report.in_study_as}.",
        _scenario(report),
        report.likely_unmentioned
        and f"Not stated, but found in like accidents: {_likely(report)}.",
    ]
    return [line for line in lines if isinstance(line, str) and line]


def report_lines(scores: Scores, report: Scored) -> list[str]:
    lines = [
        _factor(found) + "".join(f": “{q.passage[q.start : q.end] or q.passage}”" for q in first)
        for found in report.factors
        for first in [found.quotes[:1]]
    ] or ["No factor was found."]
    if report.estimate:
        cell = _estimate(report.estimate)
        lines.append(f"{_quantity(scores)}: {cell.text} (95% interval {cell.aside}).")
    similar = [f"Like {one.report} ({one.similarity:.2f}) {one.opening}" for one in report.similar]
    return [*lines, *_remarks(report), *similar]


def validation_lines(scores: Scores, checked: Validation) -> list[str]:
    lines = [
        f"{counted(checked.reports, 'report')} could be used, {checked.with_outcome:,} with "
        f"the outcome “{scores.outcome}”.",
        *(
            f"Left out, {reason}: {len(names):,} ({in_words(list(names))})."
            for reason, names in checked.left_out.items()
        ),
    ]
    if checked.auc:
        low, high = checked.auc.interval
        verdict = " These reports do not show that it beats chance." if low <= 0.5 else ""
        lines.append(
            f"AUC {checked.auc.value:.3f} (95% interval {low:.3f}–{high:.3f}); chance gives 0.5."
            + verdict
        )
    else:
        lines.append("An AUC takes reports both with and without the outcome.")
    if (accuracy := checked.accuracy) is None:
        only = "A case-control sample has a chosen share of accidents, so only the AUC applies."
        return [*lines, only] if checked.reports else lines
    table = accuracy.confusion
    right, precision, recall, f1, majority = (
        NONE if share is None else percent(share, 1)
        for share in (
            table.accuracy,
            table.precision,
            table.recall,
            table.f1,
            table.majority_accuracy,
        )
    )
    return [
        *lines,
        f"Brier score {accuracy.brier:.3g} (lower is better); always giving the study's base rate "
        f"of {percent(accuracy.base_rate)} scores {accuracy.base_rate_brier:.3g}.",
        f"At threshold {table.threshold:g}, true positives {table.true_positives:,}, false "
        f"positives {table.false_positives:,}, false negatives {table.false_negatives:,}, true "
        f"negatives {table.true_negatives:,}.",
        f"Accuracy {right}; always guessing the majority gives {majority}. Precision {precision}, "
        f"recall {recall}, F1 {f1}.",
    ]


def calibration_lines(checked: Validation) -> list[str]:
    return [
        f"Estimated {percent(one.predicted)}, observed {cell.text} ({cell.aside}) in "
        f"{counted(one.observed.total, 'report')}."
        for one in (checked.accuracy.calibration if checked.accuracy else ())
        for cell in [share_cell(one.observed)]
    ]


def score_table(scores: Scores) -> pd.DataFrame:
    def row(report: Scored) -> dict[str, object]:
        match, estimate = report.scenario, report.estimate
        keys = [f"{scores.quantity}{end}" for end in ("", "_low", "_high") if scores.quantity]
        numbers = (estimate.value, *estimate.interval) if estimate else (None,) * 3
        return {
            "site" if scores.checklist else "report": report.report,
            "factors": "; ".join(map(_factor, report.factors)),
            "unknown_factors": "; ".join(report.unknown),
            "scenario": match and " + ".join(match.factors),
            "scenario_rank": match and match.rank,
            "scenario_past_accidents": match and match.past_accidents,
            **dict(zip(keys, numbers, strict=False)),
            "likely_unmentioned": _likely(report),
            "similar_accidents": "; ".join(one.report for one in report.similar),
            "outcome": report.outcome,
            "in_study_as": report.in_study_as,
            "outside_filter": report.outside_filter,
            "quotes": "\n".join(
                f"{one.factor}: {quote.passage}"
                for one in report.factors
                for quote in one.quotes[:1]
            ),
        }

    return pd.DataFrame([row(report) for report in scores.reports], dtype=object)


def _row(scores: Scores, report: Scored) -> Row:
    match = report.scenario
    found = "; ".join(_factor(one) for one in report.factors) or "No factor found"
    outside = " (outside the study's filter)" if report.outside_filter else ""
    cells = [
        Cell(report.report + outside, found),
        Cell(str(match.rank) if match and match.rank else NONE),
        Cell(f"{match.past_accidents:,}" if match else NONE),
        *([_estimate(report.estimate)] if scores.quantity else []),
    ]

    def plain(text: str, source: str) -> tuple[Quote, str]:
        return Quote(report.report, "", "", None, text, 0, 0), source

    similar = [
        plain(
            one.opening,
            f"{one.report}, similarity {one.similarity:.2f}"
            + (f"; shares {in_words(list(one.shared_factors))}" if one.shared_factors else ""),
        )
        for one in report.similar
    ]
    evidence = [
        Evidence("Opening", [plain(report.opening, "")] if report.opening else []),
        *(
            Evidence(_factor(one), [(quote, quote_source(quote)) for quote in one.quotes[:2]])
            for one in report.factors
        ),
        Evidence("The most similar past accidents", similar),
    ]
    return Row(cells, " ".join(_remarks(report)), [one for one in evidence if one.quotes])


def score_page(scores: Scores) -> Report:
    notes = Points([Paragraph(note.replace("`", "")) for note in reading_notes(scores)])
    sections = [Section("notes", "How to read this", [notes])]
    if checked := scores.validation:
        blocks: list[Block] = [Paragraph(line) for line in validation_lines(scores, checked)]
        if checked.accuracy:
            bins = [
                Row([Cell(percent(one.predicted)), share_cell(seen), Cell(f"{seen.total:,}")])
                for one in checked.accuracy.calibration
                for seen in [one.observed]
            ]
            caption = "Reports grouped by their estimate. Observed shares have 95% intervals."
            blocks.append(Table("Calibration", caption, ["Estimated", "Observed", "Reports"], bins))
        sections.append(Section("validation", "Validation", blocks))
    kind = "Site" if scores.checklist else "Report"
    columns = [kind, "Scenario rank", "Past accidents", *filter(None, [_quantity(scores)])]
    caption = "In the file's order. Open a row for its quotes and for similar accidents."
    if len(scores.reports) > MOST_ROWS:
        caption += f" These are the first {MOST_ROWS:,}; a CSV file holds all."
    rows = [_row(scores, report) for report in scores.reports[:MOST_ROWS]]
    table = Table(f"Each {kind.lower()}", caption, columns, rows, ROWS_SHOWN)
    sections.append(Section("scores", f"{kind}s", [table]))
    return Report(f"Scores: {scores.study}", heading(scores), None, sections)
