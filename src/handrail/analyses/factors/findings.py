"""The main finding on the factors."""

from collections.abc import Iterator

from handrail.analyses.factors.severity_wording import accidents_ranked
from handrail.model.language import t
from handrail.model.wording import in_words, sentences
from handrail.report.cells import interval_text, rank_stability_text, share_text
from handrail.report.content import Paragraph
from handrail.study.results import StudyResults

FEW = 5


def factor_findings(results: StudyResults) -> Iterator[Paragraph]:
    ranked = [
        (row, share)
        for row in results.factors
        if row.is_cause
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
            first.definition,
            mentions,
            t("With so few reports, the order may well be chance.")
            if share.count < FEW
            else rank_stability_text(first.top_three),
            following if others else None,
        ),
        lead=t(
            "“{name}” comes up most in {accidents}.",
            name=first.name,
            accidents=accidents_ranked(results),
        ),
    )
