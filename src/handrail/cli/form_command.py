"""The command that writes the experts' questionnaire."""

from pathlib import Path
from typing import Literal

from handrail.cli.terminal import say, showing_progress
from handrail.model.wording import counted


def form(study: Path = Path(), /, *, out: Path, language: Literal["en", "zh"] = "en") -> None:
    """Write an Excel form on which experts rate a study's candidate arcs.

    Args:
        study: The study's folder or file.
        out: The new .xlsx file.
        language: The language of the questions: en for English, zh for Chinese.
    """
    from handrail.formats.forms import write_form
    from handrail.study.candidate_arcs import study_form
    from handrail.study.settings import read_study

    with showing_progress() as progress:
        blank, left_out = study_form(read_study(study), language, progress)
    write_form(out, blank)
    say(f"Wrote {out} with {counted(len(blank.questions), 'question')}.")
    if left_out:
        say(f"Left out by `at_most`: {counted(left_out, 'arc')} between less associated factors.")
    say("Next: put each group's filled forms in a folder, and name it under `experts`, `groups`.")
