"""`handrail score`: apply a study to new reports or to a checklist."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from handrail.cli.output_files import backing_up, check_not_an_input
from handrail.cli.terminal import say, say_json, say_list, showing_progress
from handrail.model.errors import HandrailError, using_file
from handrail.model.language import catalogue, msg, speaking, t

if TYPE_CHECKING:
    from handrail.scoring.results import Scores

REPORTS_SHOWN = 10


def score(
    study: Path,
    new_reports: Path | None = None,
    /,
    *,
    text: list[str] | None = None,
    id: str | None = None,
    column: list[str] | None = None,
    sheet: str | None = None,
    threshold: float = 0.5,
    out: Path | None = None,
    blank_checklist: Path | None = None,
    json: bool = False,
) -> None:
    """Score new reports, or a site's checklist, against a study.

    Args:
        study: The study's folder or file.
        new_reports: A table of reports, documents, or a filled checklist.
        text: The column of text in the new file. Repeat it for several.
        id: The column that names each new report or site.
        column: A column with another name in the new file, as "NAME IN STUDY=NEW NAME".
        sheet: The sheet of a workbook.
        threshold: The probability from which the validation counts the outcome as foretold.
        out: Write the scores to this .csv or .html file.
        blank_checklist: Write this new Excel checklist to fill in.
        json: Print the results as JSON.
    """
    if (new_reports is None) == (blank_checklist is None):
        raise HandrailError(
            "This takes a study and one thing to do with it.",
            "Name the new reports, or give --blank-checklist FILE.xlsx.",
        )
    if any("=" not in pair for pair in column or ()):
        raise HandrailError("--column takes two names.", 'Write "NAME IN STUDY=NEW NAME".')
    columns = {a.strip(): b.strip() for a, b in (pair.split("=", 1) for pair in column or ())}
    if out and new_reports:
        _check_out(out, study, new_reports)
    with showing_progress() as progress:
        progress("Starting", 0, 1)
        from handrail.scoring import stages as scoring

        scores = None
        if blank_checklist:
            scoring.blank_checklist(study, blank_checklist, progress)
        elif new_reports:
            scores = scoring.score(
                study,
                new_reports,
                text=text or (),
                id=id,
                columns=columns,
                sheet=sheet,
                threshold=threshold,
                progress=progress,
            )
    if scores:
        with speaking(scores.language):
            if out:
                with backing_up(out):
                    _write(scores, out)
            if json:
                say_json(scores.to_dict())
            else:
                _say(scores, 0 if out else REPORTS_SHOWN)
    if written := blank_checklist or out:
        say(msg("Wrote {file}", file=written), error=json)


def _check_out(out: Path, study: Path, new_reports: Path) -> None:
    if out.suffix.lower() not in (".csv", ".html"):
        raise HandrailError("Scores are written as .csv or .html.", "Use one of these.", file=out)
    if not out.exists():
        return
    from handrail.analyses.study_file import read_study
    from handrail.study.storage.stage_cache import named_paths

    with using_file(out), out.open("rb") as file:
        opening = file.read(1000)
    title = "Scores: {study}"
    titles = (f"<title>{one.format(study='')}" for one in (title, catalogue("zh")[title]))
    if not any(mark.encode() in opening for mark in (",factors,unknown_factors,", *titles)):
        raise HandrailError("This file exists and holds no scores.", "Use a new name.", file=out)
    check_not_an_input(out, [new_reports, *named_paths(read_study(study))])


def _write(scores: Scores, out: Path) -> None:
    from handrail.formats.csv_writer import write_csv
    from handrail.formats.saving import save
    from handrail.scoring.page import score_page
    from handrail.scoring.table import score_table

    if out.suffix.lower() == ".csv":
        write_csv(score_table(scores), out)
    else:
        from handrail.report.html import render_html

        save(out, render_html(score_page(scores)).encode())


def _say(scores: Scores, shown: int) -> None:
    from handrail.scoring import lines as scoring

    for report in scores.reports[:shown]:
        say_list(report.report, scoring.report_lines(scores, report))
    if 0 < shown < len(scores.reports):
        rest = len(scores.reports) - shown
        say(t("{count:,} more are not shown. --out FILE.csv writes all.", count=rest) + "\n")
    say_list(t("Scored {what}.", what=scoring.heading(scores)), scoring.reading_notes(scores))
    if checked := scores.validation:
        say_list(t("Validation:"), scoring.validation_lines(scores, checked))
        if checked.accuracy:
            say_list(t("Calibration:"), scoring.calibration_lines(checked))
