"""`handrail code`: the coding stage alone, and the ways in which people steer it."""

from __future__ import annotations

from dataclasses import asdict
from json import loads
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import Parameter, validators

from handrail.cli.draft_command import Printed, draft_lines, job_lines, say_printed
from handrail.cli.terminal import showing_progress
from handrail.model.errors import HandrailError
from handrail.model.language import msg, speaking
from handrail.model.wording import counted, percent

if TYPE_CHECKING:
    from handrail.authoring.coding_alone import CodingResults


def code(
    source: Path = Path(),
    /,
    *,
    codebook: list[str] | None = None,
    text: list[str] | None = None,
    id: str | None = None,
    section: list[str] | None = None,
    out: Path | None = None,
    quotes: Path | None = None,
    project: Path | None = None,
    propose: Path | None = None,
    check: Path | None = None,
    pick: Literal["random", "useful", "again"] = "random",
    count: Annotated[int, Parameter(validator=validators.Number(gte=1))] = 50,
    blind: bool = False,
    sheet: Annotated[Path | None, Parameter(name="--import")] = None,
    by: str | None = None,
    estimate: bool = False,
    json: bool = False,
) -> None:
    """Code reports, draft a codebook, or check codes in Excel.

    Args:
        source: A study, a table of reports or a folder of documents.
        codebook: A bundled codebook, a file, or none; repeat it for more. By default the study's.
        text: A column of text to code. Repeat it for several.
        id: The column that names each report.
        section: A heading whose section is coded. Repeat it for several.
        out: Write the codes to this new CSV file, a row per report.
        quotes: Write the quotes to this new CSV file.
        project: Write texts and codes to this new .qdpx file, for NVivo, ATLAS.ti or MAXQDA.
        propose: Write a draft codebook to this new file. With a codebook, add what it misses.
        check: Write this new Excel sheet of codes to check.
        pick: Which reports to check: a random sample, the most doubtful, or checked ones again.
        count: How many reports to check.
        blind: Leave the machine's codes off the sheet.
        sheet: Store the decisions on this filled sheet.
        by: Whose decisions they are, where the sheet does not say.
        estimate: Only say how much would be sent to the study's language model.
        json: Print the results as JSON.
    """
    for file in (out, quotes):
        if file and file.suffix.lower() != ".csv":
            raise HandrailError("Codes and quotes are written as .csv.", "Rename it.", file=file)
    if project and project.suffix.lower() != ".qdpx":
        raise HandrailError("A project is written as .qdpx.", "Rename it.", file=project)
    if project and propose:
        raise HandrailError("A draft codebook has coded nothing yet.", "Leave out --project.")
    targets = [file for file in (propose, check, out, quotes, project) if file]
    if len({str(file.resolve()).casefold() for file in targets}) < len(targets):
        raise HandrailError("Two options name the same file.", "Give each a name of its own.")
    for file in targets:
        if file.exists():
            raise HandrailError(
                "This file exists, and may hold your work.", "Choose a new name.", file=file
            )
    with showing_progress() as progress:
        progress("Starting", 0, 1)
        from handrail.authoring.checking.sheets import export_sheet, import_sheet
        from handrail.authoring.coding_alone import coding_results, study_of
        from handrail.study.coding.stage import code_study

        study = study_of(source, codebook, text=text, id=id, sections=section)
        done: list[str] = []
        if estimate:
            from handrail.authoring.study_draft import coding_job, drafting_job

            job = drafting_job(study, progress) if propose else coding_job(study, progress)
            data, heading, lines = job_lines(job)
        elif propose:
            from handrail.authoring.study_draft import draft_codebook

            drafted = draft_codebook(study, propose, progress)
            data, heading, lines = draft_lines(drafted, done)
            if drafted.file:
                done.append(msg("Edit it, then name it under `codebook` in a study."))
        else:
            # Names that handrail makes, such as "line 3", go into files: they follow the study.
            code_it = speaking("en" if json else study.content.language)(code_study)
            coded = code_it(study, progress)
            if sheet:
                stored = import_sheet(study, coded, sheet, by)
                reports = counted(len({decision.report for decision in stored}), "report")
                done.append(
                    msg(
                        "Stored {decisions} on {reports}.",
                        decisions=counted(len(stored), "new decision"),
                        reports=reports,
                    )
                )
                coded = code_it(study, progress) if stored else coded
            if project:
                from handrail.authoring.project_export import export_project

                sources = export_project(study, coded, project).sources
                codings = counted(sum(len(one.codings) for one in sources), "coding")
                done.append(
                    msg(
                        "Wrote {sources} and {codings} to {project}.",
                        sources=counted(len(sources), "source"),
                        codings=codings,
                        project=project,
                    )
                )
            if check:
                written = export_sheet(coded, check, pick, count, blind)
                done.append(
                    msg(
                        "Wrote {reports} to {check}. See its sheet “How to”.",
                        reports=counted(written, "report"),
                        check=check,
                    )
                )
            data, heading, lines = _codes(coding_results(study, coded, progress), out, quotes, done)
    say_printed((data, heading, lines), done, json)


def _codes(
    results: CodingResults, out: Path | None, quotes: Path | None, done: list[str]
) -> Printed:
    from handrail.analyses.coding.section import coding_summary
    from handrail.report.cells import interval_text
    from handrail.report.outputs import write_factors, write_quotes
    from handrail.study.results import as_json

    if out:
        write_factors(results.table, out)
    if quotes:
        write_quotes(results.quotes, quotes)
    done += [msg("Wrote {file}", file=file) for file in (out, quotes) if file]
    lines = [
        msg("Left out {count:,}: {reason}", count=one.count, reason=msg(one.reason))
        for one in results.reports.skipped
    ]
    for row in results.factors:
        lines.append(
            msg(
                "{name}: {count:,} ({share})",
                name=row.name,
                count=row.count,
                share=percent(row.share or 0),
            )
        )
        if fixed := row.corrected:
            lines[-1] += msg(
                "; corrected {share} ({interval})",
                share=percent(fixed.share),
                interval=interval_text(fixed.interval),
            )
    if coding := results.coding:
        done.insert(0, coding_summary(coding))
        if failed := len(coding.unanswered_by_model):
            done.append(
                msg(
                    "The language model gave no usable reply for {reports}.",
                    reports=counted(failed, "report"),
                )
            )
        if coding.unmatched_decisions:
            done.append(
                msg(
                    "Not applied: {count:,} decisions. The report says why.",
                    count=coding.unmatched_decisions,
                )
            )
        if coding.agreement and (kappa := coding.agreement.overall.kappa) is not None:
            disputes = counted(len(coding.agreement.disagreements), "disagreement")
            done.append(
                msg(
                    "Between coders, kappa is {kappa:.2f}, with {disputes}.",
                    kappa=kappa,
                    disputes=disputes,
                )
            )
    data = {
        "reports": asdict(results.reports),
        "factors": [asdict(row) for row in results.factors],
        "coding": loads(as_json(coding)),
    }
    return (
        data,
        msg("Factors mentioned in {reports}:", reports=counted(results.reports.used, "report")),
        lines,
    )
