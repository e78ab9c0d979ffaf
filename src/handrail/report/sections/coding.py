"""Where the codes came from, their measured error, agreement and saturation."""

from collections.abc import Iterator

from handrail.model.wording import counted, in_words, percent, quoted
from handrail.report.cells import NONE, interval_text, share_cell
from handrail.report.charts import discovery_curve
from handrail.report.content import Block, Cell, Figure, Paragraph, Row, Section, Table
from handrail.study.results import Results
from handrail.study.results.factors import CodingResult
from handrail.text.agreement import Agreement, Reliability

DISAGREEMENTS_LISTED = 200
ORIGINS = {
    "cue": "a cue in the text",
    "column": "a column",
    "quantity": "a number in the text",
    "language model": "the language model, with its quote",
    "inferred": "inference, without a cue",
    "decision": "a person alone",
}


def coding_section(results: Results) -> Section:
    blocks: list[Block] = []
    if coding := results.coding:
        blocks += [Paragraph(coding_summary(coding)), *_corrections(results)]
        blocks += _agreement(coding.agreement) if coding.agreement else ()
        blocks += _saturation(coding, dated=bool(results.reports.by_year))
    return Section("coding", "How sound the coding is", blocks)


def coding_summary(coding: CodingResult) -> str:
    origins = [f"{count:,} from {ORIGINS[basis]}" for basis, count in coding.codes.items()]
    text = f"The reports have {counted(sum(coding.codes.values()), 'code')}"
    text += f": {'; '.join(origins)}." if origins else "."
    if coding.rejected_model_codes:
        text += (
            f" Dropped: {counted(coding.rejected_model_codes, 'code')} of the language model, for "
            "want of a quote in the report."
        )
    if not coding.decisions:
        return f"{text} No person has checked them."
    return (
        f"{text} Checked by {in_words(list(coding.coders))}: "
        f"{counted(coding.checked_reports, 'report')}"
        f", adding {counted(coding.added, 'code')} and removing {coding.removed:,}."
    )


def _corrections(results: Results) -> Iterator[Block]:
    rows = [
        Row(
            [
                Cell(row.name),
                Cell(f"{fixed.checked:,}"),
                Cell(f"{fixed.missed:,}"),
                Cell(f"{fixed.false_codes:,}"),
                share_cell(row),
                Cell(percent(fixed.share), interval_text(fixed.interval)),
            ]
        )
        for row in results.factors
        if (fixed := row.corrected)
    ]
    if rows:
        yield Table(
            "Shares corrected for the coder's error",
            "From reports checked in a random order. The corrected share is the machine's, plus "
            "what it missed and less what it gave wrongly in that sample. It is the one to quote; "
            "the network and the scenarios rest on the codes as they stand.",
            ["Factor", "Checked", "Missed", "Wrongly given", "Share as coded", "Corrected share"],
            rows,
        )


def _agreement(agreement: Agreement) -> Iterator[Block]:
    yield Table(
        f"Agreement between {in_words(list(agreement.coders))}",
        "On the codes that at least two of them decided. Kappa and Krippendorff's alpha are 1 for "
        "full agreement and 0 for what chance would give.",
        ["Factor", "Codes compared", "Agreement", "Kappa", "Alpha"],
        [_reliability(one) for one in (agreement.overall, *agreement.factors)],
        shown=8,
    )
    if disputes := agreement.disagreements:
        rest = " results.json has the rest." if disputes[DISAGREEMENTS_LISTED:] else ""
        yield Table(
            counted(len(disputes), "disagreement"),
            f"The majority's code is used or, in a tie, the latest.{rest}",
            ["Report and factor", "Yes", "No"],
            [
                Row(
                    [
                        Cell(f"Report {one.report}", one.factor),
                        *map(Cell, map(", ".join, (one.yes, one.no))),
                    ]
                )
                for one in disputes[:DISAGREEMENTS_LISTED]
            ],
            shown=5,
        )


def _reliability(row: Reliability) -> Row:
    return Row(
        [
            Cell(row.factor or "All factors", row.undefined or ""),
            Cell(f"{row.reports:,}"),
            Cell(NONE if row.agreement is None else percent(row.agreement)),
            *(Cell(NONE if value is None else f"{value:.2f}") for value in (row.kappa, row.alpha)),
        ]
    )


def _saturation(coding: CodingResult, dated: bool) -> Iterator[Block]:
    factors, concepts = coding.factor_saturation, coding.concept_saturation
    if not (factors and concepts and factors.rest and concepts.concepts):
        return
    new = list(factors.new_concepts)
    text = (
        f"After the {'earliest' if dated else 'first'} {counted(factors.first, 'report')}, the "
        f"other {factors.rest:,} bring {'up ' + quoted(new) if new else 'no further factor'} "
        f"of the codebook. Codebook aside, the texts hold "
        f"{counted(concepts.concepts, 'cause phrase')}, "
        f"and {len(concepts.new_concepts):,} of them first appear in those later reports."
    )
    if concepts.chance_new is not None:
        text += f" The chance that the next one read is new is {percent(concepts.chance_new)}."
    yield Paragraph(text, lead="Saturation.")
    yield Figure(
        "Different cause phrases found as the reports are read",
        "The dashed line ends the first 70% of the reports. A curve that still climbs means new "
        "wordings, and perhaps new causes: open coding lists the recurring ones.",
        discovery_curve(concepts.curve, concepts.first, "Cause phrases"),
    )
