"""What the factors add to a baseline, in words."""

from collections.abc import Iterator

from handrail.analyses.validation.results import Baseline, CrossValidation, WithValidation
from handrail.model.language import t
from handrail.model.wording import counted, in_words, node_label, percent
from handrail.report.cells import span_text
from handrail.report.content import Headline, Question
from handrail.stats.shares import Estimate
from handrail.study.roles.allowed_for import column_in_words

TABLE = "baseline"
VERDICTS = {
    "nothing": "The factors add nothing clear to {baseline} in predicting “{target}”.",
    "little": "The factors add little to {baseline} in predicting “{target}”.",
    "much": "The factors clearly add to {baseline} in predicting “{target}”.",
}
MOSTLY_BASELINE = (
    "Most of the prediction of “{target}” comes from {baseline} alone, though the factors add "
    "to it."
)


def baseline_name(baseline: Baseline) -> str:
    return in_words([column_in_words(name) for name in baseline.columns]) or t("a guess")


def verdict(found: CrossValidation) -> str:
    baseline = found.baseline
    sentence = VERDICTS[baseline.factors_add]
    if baseline.factors_add == "much" and baseline.auc - 0.5 > baseline.auc_gain.value:
        sentence = MOSTLY_BASELINE
    return t(sentence, baseline=baseline_name(baseline), target=node_label(found.target))


def gain_texts(gain: Estimate, digits: int) -> tuple[str, str]:
    """The value and the interval."""
    value, *ends = (f"{one:+z.{digits}f}".replace("-", "−") for one in (gain.value, *gain.interval))
    return value, span_text(*ends)


def beside_baseline(found: CrossValidation) -> str:
    gain, interval = gain_texts(found.baseline.auc_gain, 3)
    return t(
        "AUC is {auc:.3f} with the factors and {without:.3f} without them, a difference of {gain} "
        "(95% interval {interval}). The Brier scores are {brier:.4f} and {brier_without:.4f}.",
        auc=found.baseline.network_auc,
        without=found.baseline.auc,
        gain=gain,
        interval=interval,
        brier=found.brier,
        brier_without=found.baseline.brier,
    )


def validation_headlines(results: WithValidation) -> Iterator[Headline]:
    found, outcome = results.validation, results.severity
    if not (found and outcome and found.target == outcome.name):
        return
    if found.baseline.factors_add != "nothing":
        return
    yield Headline(
        question=Question.WORSE,
        lead=t(
            "The factors do not predict which accidents are “{outcome}” clearly better than "
            "{baseline} does.",
            outcome=node_label(outcome.name),
            baseline=baseline_name(found.baseline),
        ),
        text=t(
            "In {reports}, asked which of two accidents was “{outcome}”, the model is right "
            "{share} of the time with the factors and {without} without them. A single factor may "
            "still matter.",
            reports=counted(found.reports, "report"),
            outcome=node_label(outcome.name),
            share=percent(found.baseline.network_auc),
            without=percent(found.baseline.auc),
        ),
        size=0.0,
        table=TABLE,
        claim=False,
    )
