"""What the report says of codes from definitions, and of columns of labels."""

from collections.abc import Iterator
from pathlib import Path

from handrail.analyses.coding.results import CodingResult, LabelColumn, WithCoding
from handrail.formats.csv_writer import write_csv_rows
from handrail.model.language import t
from handrail.model.wording import counted, in_words, quoted, sentences
from handrail.report.cells import count_cell
from handrail.report.content import Block, Cell, Paragraph, Row, Table
from handrail.report.evidence import quote_evidence
from handrail.report.selections import one_report
from handrail.text.suggested_cues import MOST_READ

_DISAGREEMENTS_SHOWN = 10
_COLUMNS = ("report", "column", "column says", "text speaks for", "passage")


def inferred_blocks(coding: CodingResult) -> Iterator[Block]:
    if coding.by_definition:
        text = t(
            "With no cue and few labels or none, these were inferred from their definitions: "
            "{factors}. "
            "Such codes are a first guess, and their shares can be far off. Read their sentences, "
            "and check some reports: the coder learns from them.",
            factors=quoted(list(coding.by_definition)),
        )
        yield Paragraph(text, lead=t("Definitions."))
    if rows := list(_cue_rows(coding)):
        yield Table(
            t("Suggested cues"),
            t(
                "Words that find the reports with an inferred code, counted in up to {most:,} "
                "reports. Once a factor has a cue in the codebook, its cues alone code it, so add "
                "all that fit.",
                most=MOST_READ,
            ),
            [t("Cue"), t("Reports matched"), t("Of those, inferred")],
            rows,
            shown=12,
        )
    for column in coding.label_columns:
        yield from _column_blocks(column)


def _cue_rows(coding: CodingResult) -> Iterator[Row]:
    for cue in coding.suggested_cues:
        if cue.quote:
            words = (
                cue.quote if cue.kind == "hazards" else t("{cue} (as a safeguard)", cue=cue.quote)
            )
            yield Row([Cell(words, cue.factor), count_cell(cue.matched), count_cell(cue.coded)])


def column_summary(column: LabelColumn) -> str:
    values = [f"“{value}” ({count:,})" for value, count in column.unmatched.items()]
    unmatched = t(
        "These values name no factor, and count as none of the column's: {values}. If one means a "
        "factor, say so under `values`; if it means unknown, list it under `missing`.",
        values=in_words(values, most=30),
    )
    return sentences(
        t(
            "Column “{column}” gives the codes of {filled}, and {blank:,} with a blank there were "
            "coded from the text. In {disagreeing:,}, the text speaks for another factor.",
            column=column.column,
            filled=counted(column.filled, "report"),
            blank=column.blank,
            disagreeing=column.disagreeing,
        ),
        unmatched if values else None,
    )


def _column_blocks(column: LabelColumn) -> Iterator[Block]:
    yield Table(
        t("The texts beside column “{column}”", column=column.column),
        t(
            "Where the column is filled, each text was also read by a coder that had not seen its "
            "label. The codes in blank rows are about as good as those, if such reports are alike."
        ),
        [t("Factor"), t("By the column"), t("By the text"), t("By both"), t("In blank rows")],
        [
            Row(
                [
                    Cell(one.factor),
                    *map(count_cell, (one.by_column, one.by_text, one.by_both, one.in_blanks)),
                ]
            )
            for one in column.factors
        ],
    )
    if column.disagreements:
        yield Table(
            t("Where the text and column “{column}” disagree", column=column.column),
            t(
                "The surest first; disagreements.csv has them all. Either may be wrong. The "
                "column's value is used until a person decides."
            ),
            [t("The two sides"), t("Report")],
            [
                Row(
                    [
                        Cell(
                            t("The text speaks for {factor}", factor=one.factor),
                            t("The column says {value}", value=one.value),
                        ),
                        Cell(one.report, reports=one_report(one.report)),
                    ],
                    evidence=[quote_evidence(one.quotes)] if one.quotes else (),
                )
                for one in column.disagreements[:_DISAGREEMENTS_SHOWN]
            ],
        )


def write_disagreements(results: WithCoding, folder: Path) -> None:
    if results.coding and results.coding.label_columns:
        rows = (
            (
                *(one.report, column.column, one.value, one.factor),
                "".join(quote.passage for quote in one.quotes),
            )
            for column in results.coding.label_columns
            for one in column.disagreements
        )
        write_csv_rows(_COLUMNS, rows, folder / "disagreements.csv")


def inferred_methods(coding: CodingResult) -> Iterator[str]:
    if coding.by_definition:
        yield t(
            "For {factors}, there were no cues, and codes were inferred from the words of the "
            "name and definition, from related factors of handrail's general codebooks, and from "
            "the wording of like reports.",
            factors=counted(len(coding.by_definition), "factor"),
        )
    for one in coding.label_columns:
        yield t(
            "Where column “{column}” is filled, it gives the codes of its factors in place of the "
            "text.",
            column=one.column,
        )
