"""Where the codes came from, their measured error, agreement and saturation."""

from collections.abc import Iterator, Sequence

from handrail.analyses.coding.figures import discovery_curve
from handrail.analyses.coding.inferred_blocks import (
    column_summary,
    inferred_blocks,
    inferred_methods,
)
from handrail.analyses.coding.results import CodingResult, WithCoding
from handrail.analyses.factor_reports import reports_of
from handrail.model.language import t
from handrail.model.wording import counted, in_words, percent, quoted, sentences
from handrail.report.cells import (
    count_cell,
    interval_text,
    number_cell,
    percent_text,
    share_cell,
)
from handrail.report.content import Block, Cell, Figure, Paragraph, Row, Section, Table
from handrail.report.selections import MODELLED, one_report
from handrail.study.variables import BY_DEFINITION
from handrail.text.agreement import Agreement, Disagreement, Reliability

DISAGREEMENTS_LISTED = 200
ORIGINS = {
    "cue": "a cue in the text",
    "column": "a column",
    "quantity": "a number in the text",
    "language model": "the language model, with its quote",
    "inferred": "inference, without a cue",
    BY_DEFINITION: "a definition, by inference",
    "decision": "a person alone",
}


def coding_section(results: WithCoding) -> Section:
    blocks: list[Block] = []
    if coding := results.coding:
        blocks += [Paragraph(coding_summary(coding)), *_corrections(results)]
        blocks += inferred_blocks(coding)
        blocks += _agreement(coding.agreement) if coding.agreement else ()
        blocks += _saturation(coding, dated=bool(results.reports.by_year))
    return Section("coding", t("How sound the coding is"), blocks)


def coding_summary(coding: CodingResult) -> str:
    origins = [
        t("{count:,} from {origins}", count=count, origins=t(ORIGINS[basis]))
        for basis, count in coding.codes.items()
    ]
    codes = counted(sum(coding.codes.values()), "code")
    text = t(
        "The reports have {codes}: {origins}." if origins else "The reports have {codes}.",
        codes=codes,
        origins=t("; ").join(origins),
    )
    dropped = t(
        "Dropped: {codes} of the language model, for want of a quote in the report.",
        codes=counted(coding.rejected_model_codes, "code"),
    )
    checked = t(
        "Checked by {coders}: {reports}, adding {codes} and removing {removed:,}.",
        coders=in_words(list(coding.coders)),
        reports=counted(coding.checked_reports, "report"),
        codes=counted(coding.added, "code"),
        removed=coding.removed,
    )
    again = t(
        "To be checked again, since a factor was split: {reports}.",
        reports=counted(coding.to_recheck, "report"),
    )
    return sentences(
        text,
        dropped if coding.rejected_model_codes else None,
        checked if coding.decisions else t("No person has checked them."),
        again if coding.to_recheck else None,
        *map(column_summary, coding.label_columns),
    )


def _corrections(results: WithCoding) -> Iterator[Block]:
    rows = [
        Row(
            [
                Cell(row.name),
                count_cell(fixed.checked),
                count_cell(fixed.missed),
                count_cell(fixed.false_codes),
                share_cell(row).opening(reports_of(row)),
                Cell(
                    percent(fixed.share), interval_text(fixed.interval), reports_of(row) + MODELLED
                ),
            ]
        )
        for row in results.factors
        if (fixed := row.corrected)
    ]
    if rows:
        yield Table(
            t("Shares corrected for the coder's error"),
            t(
                "From reports checked in a random order. The corrected share is the "
                "machine's, plus what it missed and less what it gave wrongly in that sample."
                " It is the one to quote; the network and the scenarios rest on the codes as "
                "they stand."
            ),
            [
                t("Factor"),
                t("Checked"),
                t("Missed"),
                t("Wrongly given"),
                t("Share as coded"),
                t("Corrected share"),
            ],
            rows,
        )


def _agreement(agreement: Agreement) -> Iterator[Block]:
    judged = [one for one in agreement.factors if not one.undefined]
    others = len(agreement.factors) - len(judged)
    yield Table(
        t("Agreement between {coders}", coders=in_words(list(agreement.coders))),
        sentences(
            t(
                "On the codes that at least two of them decided. Kappa and Krippendorff's "
                "alpha are 1 for full agreement and 0 for what chance would give."
            ),
            t(
                "Factors with no row, as all answers were the same or no report was shared: "
                "{count:,}.",
                count=others,
            )
            if others
            else "",
        ),
        [t("Factor"), t("Codes compared"), t("Agreement"), t("Kappa"), t("Alpha")],
        [_reliability(one) for one in (agreement.overall, *judged)],
        shown=8,
    )
    if disputes := agreement.disagreements:
        rest = t("results.json has the rest.") if disputes[DISAGREEMENTS_LISTED:] else ""
        yield Table(
            counted(len(disputes), "disagreement"),
            sentences(
                t("Unless it was settled, the majority's code is used or, in a tie, the latest."),
                rest,
            ),
            [t("Report and factor"), t("Yes"), t("No")],
            [
                Row(
                    [
                        Cell(
                            t("Report {report}", report=one.report),
                            _disputed(one),
                            one_report(str(one.report)),
                        ),
                        Cell(", ".join(one.yes)),
                        Cell(", ".join(one.no), _instead(one.instead)),
                    ]
                )
                for one in disputes[:DISAGREEMENTS_LISTED]
            ],
            shown=5,
        )


def _disputed(one: Disagreement) -> str:
    if not one.settled_by:
        return one.factor
    return t("{factor}; settled by {name}", factor=one.factor, name=one.settled_by)


def _instead(factors: Sequence[str]) -> str:
    return t("Chosen instead: {factors}", factors=in_words(list(factors))) if factors else ""


def _reliability(row: Reliability) -> Row:
    return Row(
        [
            Cell(row.factor or t("All factors"), t(row.undefined or "")),
            count_cell(row.reports),
            Cell(percent_text(row.agreement)),
            *(number_cell(value, 2) for value in (row.kappa, row.alpha)),
        ]
    )


def _saturation(coding: CodingResult, dated: bool) -> Iterator[Block]:
    factors, concepts = coding.factor_saturation, coding.concept_saturation
    if not (factors and concepts and factors.rest and concepts.concepts):
        return
    new = list(factors.new_concepts)
    first = counted(factors.first, "report")
    later = t(
        "After the earliest {first}, the other {rest:,}"
        if dated
        else "After the first {first}, the other {rest:,}",
        first=first,
        rest=factors.rest,
    )
    text = sentences(
        t("{later} bring up {factors} of the codebook.", later=later, factors=quoted(new))
        if new
        else t("{later} bring no further factor of the codebook.", later=later),
        t(
            "Codebook aside, the texts hold {phrases}, and {count:,} of them first appear in "
            "those later reports.",
            phrases=counted(concepts.concepts, "concept"),
            count=len(concepts.new_concepts),
        ),
    )
    if concepts.chance_new is not None:
        text = sentences(
            text,
            t(
                "The chance that the next one read is new is {chance_new}.",
                chance_new=percent(concepts.chance_new),
            ),
        )
    yield Paragraph(text, lead=t("Saturation."))
    yield Figure(
        t("Different concepts of cause found as the reports are read"),
        t(
            "The dashed line ends the first 70% of the reports. A curve that still climbs"
            " means new causes, most of them rare: open coding lists the recurring"
            " ones."
        ),
        discovery_curve(concepts.curve, concepts.first, t("Concepts")),
    )


def coding_methods(results: WithCoding) -> str | None:
    return sentences(*_coding(results)) if results.method.codebook else None


def _coding(results: WithCoding) -> Iterator[str]:
    method, coding = results.method, results.coding
    yield t(
        "The text in {text_columns} was coded with the cue phrases of the codebook "
        "“{codebook}”, heeding negation. A factor is present, ruled out or not "
        "mentioned; the last two count as absent, and presence beats ruling out. A "
        "factor with several sources is present if any says so.",
        text_columns=quoted(list(method.text_columns)),
        codebook=method.codebook,
    )
    if isinstance(books := method.settings["codebook"], list):
        yield t("That is {count} codebooks, read as one.", count=len(books))
    if sections := method.settings["reports"]["sections"]:
        yield t("Only the sections {sections} were coded.", sections=quoted(sections))
    yield t("Recommendations were not coded as facts.")
    if (model := method.settings["coding"]["language_model"]) and model["codes"]:
        yield t(
            "The language model {model} also gave codes, each with a verified quote.",
            model=model["model"],
        )
    yield from inferred_methods(coding) if coding else ()
    if coding and coding.trained:
        yield t("A coder trained on the checked reports, starting from the cues, coded the rest.")
    if coding and coding.decisions:
        yield t("People's decisions overrule the machine.")
    yield method.codebook_description
