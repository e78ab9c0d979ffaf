"""Which of the dropped files bring new answers to a group or a round, and why the others do not."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from handrail.authoring.answers.surveys import Panel, Survey
from handrail.formats.form_answers import Response, is_form
from handrail.formats.saving import file_digest
from handrail.model.errors import HandrailError
from handrail.model.language import msg


@dataclass
class Sorted:
    taken: list[Path] = field(default_factory=list)
    responses: list[Response] = field(default_factory=list)
    """All that the group or round would then have."""
    replaced: list[Path] = field(default_factory=list)
    """Earlier exports, all of whose rows a dropped one has too."""
    refused: list[tuple[str, str]] = field(default_factory=list)
    """The name of each other file, with the reason."""


def sort_dropped(
    files: Sequence[Path], survey: Survey, panels: Sequence[Panel], key: str
) -> Sorted:
    """`key` is that of the panel that gets the files, which may be a new one."""
    panel = next((one for one in panels if one.key == key), None)
    found = Sorted(responses=list(panel.returns.responses) if panel else [])
    digests = {file_digest(file): file for one in panels for file in one.returns.files}
    for file in files:
        try:
            if twin := digests.get(digest := file_digest(file)):
                raise HandrailError(msg("It is a copy of {name}, which is here.", name=twin.name))
            column = panel.column if panel and survey.kind == "transitions" else None
            form = is_form(file)
            responses = survey.read(file, None if form else column).responses
            outdated = [] if form else _outdated_exports(responses, found.responses)
            if form:
                _require_new_name(responses[0], found.responses)
        except HandrailError as error:
            found.refused.append((file.name, _reason(error, file)))
            continue
        digests[digest] = file
        found.responses = [x for x in found.responses if x.file not in outdated] + responses
        found.replaced += [one for one in outdated if one not in found.taken]
        found.taken = [one for one in found.taken if one not in outdated] + [file]
    return found


def _reason(error: HandrailError, file: Path) -> str:
    # The reader's remedies are about naming files in the study file.
    if file.suffix.lower() in (".pdf", ".doc", ".docx", ".zip", ".jpg", ".png"):
        return msg("Only filled Excel forms and survey exports (Excel or CSV) can be read.")
    return error.cause.replace(f"{file.name}: ", "")


def _require_new_name(response: Response, earlier: Sequence[Response]) -> None:
    if response.name and any(one.name == response.name for one in earlier):
        raise HandrailError(
            msg(
                "“{name}” has answered already. To use this form, remove the earlier answer first.",
                name=response.name,
            )
        )


def _outdated_exports(responses: Sequence[Response], earlier: Sequence[Response]) -> list[Path]:
    """A survey tool's later export holds the earlier respondents again."""
    new, outdated = _counts(responses), []
    for file in dict.fromkeys(one.file for one in earlier if one.line is not None and one.file):
        old = _counts([one for one in earlier if one.file == file])
        shared = (old & new).total()
        if shared == old.total():
            outdated.append(file)
        elif 2 * shared > min(old.total(), new.total()):
            raise HandrailError(
                msg(
                    "Some of its rows are in {name} too, and would count twice. Remove that first.",
                    name=file.name,
                )
            )
    return outdated


def _counts(responses: Sequence[Response]) -> Counter[object]:
    return Counter(frozenset(one.answers.items()) for one in responses)
