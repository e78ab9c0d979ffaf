"""`handrail draft`: a codebook from the study's own reports."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import Parameter, validators

from handrail.cli.terminal import say, say_json, say_list, showing_progress
from handrail.model.errors import joined, listed
from handrail.model.language import msg
from handrail.model.wording import counted, percent

if TYPE_CHECKING:
    from handrail.authoring.study_draft import Drafted
    from handrail.text.model_jobs import JobSize

Printed = tuple[dict[str, Any], str, list[str]]
"""A result as JSON, and as a heading with its lines."""


def draft(
    study: Path = Path(),
    /,
    *,
    most: Annotated[int | None, Parameter(validator=validators.Number(gte=1))] = None,
    estimate: bool = False,
    json: bool = False,
) -> None:
    """Draft a codebook from a study's reports, and use it. Repeat it to add what that misses.

    Args:
        study: The study's folder or file.
        most: The most factors to propose: by default 40, or 15 to add to a codebook.
        estimate: Only say how much would be sent to the study's language model.
        json: Print the results as JSON.
    """
    done: list[str] = []
    with showing_progress() as progress:
        progress("Starting", 0, 1)
        from handrail.analyses.study_file import read_study
        from handrail.authoring.adopting import adopt_draft, to_draft_from
        from handrail.authoring.study_draft import drafting_job

        if estimate:
            printed = job_lines(drafting_job(to_draft_from(read_study(study)), progress, most))
        else:
            drafted = adopt_draft(study, progress, most)
            printed = draft_lines(drafted, done)
            if drafted.file:
                shown = f'"{study}"' if " " in str(study) else study
                done.append(
                    msg("The study now uses it. Read its examples, and edit what is wrong.")
                )
                if read_study(study).content.coding.model_codes:
                    done.append(
                        msg(
                            "A run will send every report to the language model. To code by the "
                            "draft alone, write `codes: false` under `language_model`."
                        )
                    )
                done.append(msg("Next: handrail run {shown}", shown=shown))
    say_printed(printed, done, json)


def say_printed(printed: Printed, done: list[str], json: bool) -> None:
    data, heading, lines = printed
    if json:
        say_json(data)
    else:
        say_list(heading, lines)
    for line in done:
        say(line, error=json)


def job_lines(job: JobSize | None) -> Printed:
    if job is None:
        return ({"job": None}, msg("Nothing would be sent to a language model."), [])
    return ({"job": asdict(job)}, msg("Nothing was sent. This would be:"), [str(job)])


def draft_lines(drafted: Drafted, done: list[str]) -> Printed:
    factors, themes = (table.to_dict("records") for table in (drafted.factors, drafted.themes))
    lines = [
        msg(
            "{dimension}: {factor} ({kind}, {reports})",
            dimension=row["dimension"],
            factor=row["factor"],
            kind=msg(row["kind"]),
            reports=counted(row["reports"], "report"),
        )
        for row in factors
    ]
    coded = drafted.reports - drafted.uncoded
    done.append(
        joined(
            msg(
                "{coded:,} of {reports} have a code ({share}).",
                coded=coded,
                reports=counted(drafted.reports, "report"),
                share=percent(coded / drafted.reports),
            ),
            msg("Themes of the others:") if themes else "",
        )
    )
    done += [
        "  "
        + msg(
            "{theme} ({reports}, such as {example})",
            theme=row["theme"],
            reports=counted(row["reports"], "report"),
            example=row["example"],
        )
        for row in themes
    ]
    if drafted.categories:
        done.append(
            msg(
                "{categories} repeat fixed categories, so the draft is for the text in {columns} "
                "alone.",
                categories=listed(drafted.categories),
                columns=listed(drafted.text_columns),
            )
        )
    done += _about_the_model(drafted)
    if not drafted.file:
        done.append(msg("No concept recurs that is not coded already, so no draft was written."))
    else:
        done.append(msg("Wrote the draft to {file}.", file=drafted.file))
        if drafted.file.suffix.lower() == ".qdc":
            done.append(msg("A .qdc file holds no cues. To keep them, write the draft as .yaml."))
    data = {
        "reports": drafted.reports,
        "uncoded": drafted.uncoded,
        "text_columns": drafted.text_columns,
        "factors": factors,
        "concepts": drafted.concepts.to_dict("records"),
        "themes": themes,
        "model_cues": drafted.model_cues,
        "rejected_cues": [one._asdict() for one in drafted.rejected_cues],
        "dropped_factors": drafted.dropped_factors,
        "failed_requests": drafted.failed_requests,
    }
    return (data, msg("{factors} proposed:", factors=counted(len(factors), "factor")), lines)


def _about_the_model(drafted: Drafted) -> list[str]:
    kept, rejected = sum(map(len, drafted.model_cues.values())), len(drafted.rejected_cues)
    lines = [
        msg("Left out the model's {name!r}: {why}", name=name, why=why)
        for name, why in drafted.dropped_factors.items()
    ]
    if kept or rejected:
        lines.append(
            msg(
                "The reports bore out {cues} of the language model's, and not {rejected:,} "
                "others. --json lists them.",
                cues=counted(kept, "cue"),
                rejected=rejected,
            )
        )
    if failed := drafted.failed_requests:
        lines.append(
            msg(
                "{requests} got no usable reply. Another draft asks again.",
                requests=counted(failed, "request"),
            )
        )
    return lines
