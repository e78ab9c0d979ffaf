"""Whether a study's design, outcome, exposure and base rate fit together."""

from handrail.model.errors import HandrailError
from handrail.model.language import msg
from handrail.study.settings import Study


def check_design(study: Study) -> None:
    settings, design, outcome = study.content, study.content.design, study.content.outcome
    faults = [
        (
            design != "accidents-only" and outcome is None,
            "design",
            msg("The design `{design}` needs an outcome.", design=design),
            "Add one, such as `outcome: {name: fatal, column: injury, is: fatal}`.",
        ),
        (
            design == "accidents-only" and outcome,
            "outcome",
            "The design `accidents-only` has no outcome.",
            "Set `design` to `severity`, `case-control` or `cohort`, or remove `outcome`.",
        ),
        (
            settings.has_controls and outcome and (outcome.amount or outcome.grades),
            "outcome",
            msg(
                "In the design `{design}`, the outcome says which rows are accidents.",
                design=design,
            ),
            "Remove `amount` and `grades`, or keep only the accidents and use `severity`.",
        ),
        (
            settings.has_controls and settings.exposure,
            "exposure",
            msg(
                "In the design `{design}`, the rows without an accident show ordinary work.",
                design=design,
            ),
            "Remove `exposure`.",
        ),
        (
            settings.base_rate and design != "case-control" and (not settings.exposure),
            "base_rate",
            "A base rate serves the design `case-control`, or `exposure`.",
            "Remove it: a cohort shows its own, and accidents alone give no risk even with it.",
        ),
        (settings.base_rate == 1, "base_rate", "The base rate is 100%.", "Write 1 in 100 as 1%."),
    ]
    for wrong, key, cause, remedy in faults:
        if wrong:
            with study.source.at(key):
                raise HandrailError(cause, remedy)
