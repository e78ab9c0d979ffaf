"""The command that writes the experts' questionnaire."""

from pathlib import Path
from typing import Literal

from handrail.cli.terminal import say, showing_progress
from handrail.model.language import msg, speaking
from handrail.model.wording import counted

PLACES = {
    "arcs": "`experts`, `groups` (a folder for each group)",
    "delphi": "`delphi`, `rounds`",
    "transitions": "`time`, `transitions`, `answers`",
}


def form(
    study: Path = Path(),
    /,
    *,
    out: Path,
    kind: Literal["arcs", "delphi", "transitions"] = "arcs",
    language: Literal["en", "zh"] = "en",
) -> None:
    """Write an Excel form on which experts rate a study's arcs, indicators or transitions.

    Args:
        study: The study's folder or file.
        out: The new .xlsx file.
        kind: What is rated: candidate arcs, indicators in a Delphi round, or transitions.
        language: The language of the questions: en for English, zh for Chinese.
    """
    from handrail.analyses.study_file import read_study
    from handrail.authoring.forms import rating_form, study_form
    from handrail.formats.forms import write_form

    with showing_progress() as progress, speaking(language):
        if kind == "arcs":
            blank, left_out = study_form(read_study(study), language, progress)
        else:
            blank, left_out = rating_form(read_study(study), kind, language, progress), 0
    write_form(out, blank)
    say(
        msg(
            "Wrote {out} with {questions}.",
            out=out,
            questions=counted(len(blank.questions), "question"),
        )
    )
    if left_out:
        say(
            msg(
                "Left out by `at_most`: {arcs} between less associated factors.",
                arcs=counted(left_out, "arc"),
            )
        )
    say(
        msg(
            "Next: put the filled forms in a folder, and name it under {place}.",
            place=msg(PLACES[kind]),
        )
    )
