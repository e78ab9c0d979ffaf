"""Findings on the texts and their coding."""

from collections import Counter
from collections.abc import Iterator, Sequence

from handrail.analyses.audit.results import AuditFinding
from handrail.analyses.coding.results import CodingResult
from handrail.analyses.corpus.results import SILENT_BELOW, Coverage
from handrail.model.language import t
from handrail.model.wording import counted, in_words, percent, quoted
from handrail.study.coding.stage import Coded
from handrail.study.results import FactorResult


def silent_dimensions(coverage: Sequence[Coverage]) -> Iterator[AuditFinding]:
    silent = {
        row: row.in_texts.share or 0.0
        for row in coverage
        if row.of_causes and row.in_texts and (row.in_texts.share or 0.0) < SILENT_BELOW
    }
    if silent:
        named = [
            t("“{name}” ({share} of reports)", name=row.title, share=percent(share))
            for row, share in silent.items()
        ]
        yield AuditFinding(
            "source-silent",
            t(
                "The texts hardly speak of {names}. A low share there means that it was not "
                "written down, not that it did not happen.",
                names=in_words(named),
            ),
            t(
                "Do not rank these factors against the others. Add full investigation "
                "reports, or columns that record them."
            ),
            tuple(row.dimension for row in silent),
        )


def unchecked_coder(coded: Coded, factors: Sequence[FactorResult]) -> Iterator[AuditFinding]:
    from_text = {factor.name for factor in coded.book.factors} if coded.book else set()
    # These may well have a sample, and have a finding of their own.
    from_text -= set(coded.decided.to_recheck["factor"])
    names = (row.state if row.one_of else row.factor for row in factors if row.corrected is None)
    unchecked = [name for name in names if name in from_text]
    if unchecked and len(coded.decided.final) < coded.machine.size:
        yield AuditFinding(
            "unchecked-coder",
            t(
                "For {factors}, the texts were coded by machine and no random sample has been"
                " checked. The intervals allow for chance, but not for codes that are missed "
                "or wrong.",
                factors=counted(len(unchecked), "factor"),
            ),
            t("Check a random sample: `handrail code STUDY --check sheet.xlsx`."),
            tuple(unchecked),
        )


def _unapplied(coded: Coded) -> Iterator[AuditFinding]:
    unmatched, on_rows = coded.decided.unmatched, coded.decided.on_some_rows
    names = Counter((decision.factor, decision.codebook) for decision in unmatched)
    gone = {name: count for name, count in names.items() if coded.names.now(*name) is None}
    causes, remedies = [], []
    if gone:
        causes.append(
            t(
                "Not applied: {decisions} on factors that the study no longer has, such as "
                "“{name}”. They stay on file.",
                decisions=counted(sum(gone.values()), "coding decision"),
                name=next(iter(gone))[0],
            )
        )
        remedies.append(
            t("If you renamed a factor, list its old name under `formerly` in the codebook.")
        )
    if on_reports := len(unmatched) - sum(gone.values()) - on_rows:
        causes.append(
            t(
                "Not applied: {decisions} on reports that are not in the study now, or have "
                "changed too much to be sure of. They stay on file.",
                decisions=counted(on_reports, "coding decision"),
            )
        )
    if on_rows:
        causes.append(
            t(
                "Not applied: {decisions} with a no to only some of the rows that make up a "
                "report. They stay on file.",
                decisions=counted(on_rows, "coding decision"),
            )
        )
    if on_reports or on_rows:
        remedies.append(t("If those reports are still in the study, check them again."))
    if causes:
        subjects = tuple(name for name, _ in gone)
        yield AuditFinding("unmatched-decisions", " ".join(causes), " ".join(remedies), subjects)


def _to_recheck(coded: Coded) -> Iterator[AuditFinding]:
    for (old, new), codes in coded.decided.to_recheck.groupby(["split_from", "counted_as"]):
        yield AuditFinding(
            "recheck-split",
            t(
                "In {reports}, people said yes to “{old}” when it still covered “{new}”. Each yes "
                "counts as the latter, and neither share is corrected by a sample that holds one.",
                reports=counted(codes["report"].nunique(), "report"),
                old=old,
                new=new,
            ),
            t("Check them again. They come first on the next check sheet and on the Code page."),
            tuple(codes["factor"].unique()),
        )


def loose_ends(coded: Coded, coding: CodingResult | None) -> Iterator[AuditFinding]:
    yield from _to_recheck(coded)
    yield from _unapplied(coded)
    if coding and coding.by_definition:
        yield AuditFinding(
            "inferred-from-definition",
            t(
                "The codes of {names} are inferred from a definition alone. Their shares can be "
                "far off, and factors whose definitions share words can seem linked.",
                names=quoted(coding.by_definition),
            ),
            t("Check 50 reports or more, or add the suggested cues to the codebook."),
            coding.by_definition,
        )
    if coding and (unanswered := list(coding.unanswered_by_model)):
        yield AuditFinding(
            "model-unanswered",
            t(
                "The language model gave no usable reply for {reports} ({names}), which may "
                "lack codes.",
                reports=counted(len(unanswered), "report"),
                names=in_words(unanswered),
            ),
            t("Run the study again: only those reports are sent."),
            tuple(unanswered),
        )
