"""Commands that start and run studies."""

import json as json_text
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from handrail.cli.terminal import say, say_json, say_list, showing_progress
from handrail.model.language import msg, speaking, t
from handrail.model.wording import percent, sentences


def demo(name: str = "falls", /, *, to: Path | None = None, json: bool = False) -> None:
    """Copy a bundled synthetic study to a new folder and run it.

    Args:
        name: The example.
        to: The new folder. By default handrail-demo-NAME.
        json: Print the results as JSON.
    """
    from handrail.authoring.starting.demos import copy_demo

    folder = copy_demo(name, to)
    say(
        msg("Copied the example, whose reports are synthetic, to {folder}", folder=folder),
        error=True,
    )
    run(folder, json=json)


def new(
    folder: Path,
    /,
    *,
    source: Annotated[Path, Parameter(name="--from")],
    template: str | None = None,
    only_topic: Annotated[bool, Parameter(negative=())] = False,
    severity: Annotated[bool | None, Parameter(negative="--no-severity")] = None,
    text: list[str] | None = None,
    section: list[str] | None = None,
    values: str | None = None,
    blank: Literal["no", "unknown"] | None = None,
    id: str | None = None,
    date: str | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None,
    sheet: str | None = None,
    header_row: int | None = None,
    encoding: str | None = None,
    separator: str | None = None,
) -> None:
    """Look at a table of reports and write FOLDER/study.yaml, ready to run.

    Args:
        folder: The folder of the new study.
        source: A table with a row per report, a folder of documents, or a .qdpx project.
        template: The kind of study: two-four, falls, construction, prefab or roof.
        only_topic: Keep only the reports that a column marks as the template's subject.
        severity: Switch the guessed outcome on or off. By default, on where it is plain.
        text: A column of text to code. Repeat it for several.
        section: A heading whose section is coded. Repeat it for several.
        values: What the codes of a coded table mean, such as "1=yes,2=no,3=unknown".
        blank: What a blank cell means beside ticks, where the table leaves it open.
        id: The column that names each report.
        date: The column of dates.
        date_order: The order of day, month and year.
        sheet: The sheet of a workbook.
        header_row: The line that holds the column names.
        encoding: The text encoding of a CSV file, such as gb18030.
        separator: The separator of a CSV file.
    """
    from handrail.authoring.starting.from_table import start_study

    study = start_study(
        folder,
        source,
        template,
        only_topic=only_topic,
        severity=severity,
        text=text or (),
        sections=section or (),
        values=values,
        blank=blank,
        id_column=id,
        date=date,
        date_order=date_order,
        sheet=sheet,
        header_row=header_row,
        encoding=encoding,
        separator=separator,
    )
    say_list(msg("Wrote {file} with these guesses:", file=study.file), study.guesses)
    if study.questions:
        say_list(msg("Only you can tell:"), study.questions)
    if study.next_steps:
        say_list(msg("It runs as it is. Worth trying afterwards, in that file:"), study.next_steps)
    shown = f'"{folder}"' if " " in str(folder) else folder
    if study.little_coded is not None:
        say(
            msg(
                "The codebook finds a cause in only {share} of these reports. To draft one from "
                "them and use it: handrail draft {shown}",
                share=percent(study.little_coded),
                shown=shown,
            )
        )
    say(msg("Next: handrail run {shown}", shown=shown))


def run(study: Path = Path(), /, *, json: bool = False, cluster: str | None = None) -> None:
    """Run a study and write its report and results to out/ in its folder.

    Args:
        study: The study's folder or file.
        json: Print the results as JSON.
        cluster: The address of a Dask scheduler, whose workers then share the work.
    """
    with showing_progress() as progress:
        progress("Starting", 0, 1)
        from handrail import running

        results = running.run(study, progress, cluster=cluster)

    from handrail.report.outputs import REPORT_FILE
    from handrail.study.settings import out_folder

    if json:
        say_json(json_text.loads(results.to_json()))
        return
    with speaking(results.method.settings["language"]):
        covered, findings = results.summary()
        left_out = [
            t("Left out {count:,}: {reason}.", count=left.count, reason=left.reason)
            for left in results.reports.skipped
        ]
        heading = t("{title}: {scope}", title=results.title, scope=covered)
        said = {key: [sentences(x.lead, x.text) for x in own] for key, own in findings.items()}
    say()
    say_list(heading, [*left_out, *said.pop("")])
    for heading, lines in said.items():
        say_list(heading, lines)
    say(msg("Report: {file}", file=(out_folder(study) / REPORT_FILE).resolve()))
