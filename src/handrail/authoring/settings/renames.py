"""Carrying a draft's renamed and removed nodes to the other settings that name them."""

from contextlib import suppress
from pathlib import Path

from handrail.analyses.study_file import read_study
from handrail.authoring.changes.change import Change
from handrail.authoring.changes.references import carry_references, drop_references, uses_of
from handrail.authoring.changes.study_names import study_names
from handrail.authoring.settings.values import Value
from handrail.formats.yaml_files import KeyPath
from handrail.model.errors import HandrailError
from handrail.model.language import msg


def carry_renames(change: Change, root: Value) -> None:
    holders = [root["factors"], root["hierarchy"]["groups"], root["fault_tree"]["gates"]]
    rows = [row for holder in holders for row in holder.parts if row.key]
    try:
        names, before = study_names(change.study), change.study.content
    except HandrailError as fault:
        # What a broken study's names meant is not known, so its decisions could not follow one.
        for row in rows:
            is_the_fault = row.origin in fault.keys[-1:] or str(row.origin) in fault.cause
            if row.origin and row.origin != row.key and not is_the_fault:
                raise HandrailError(
                    msg("“{name}” cannot be renamed while the study has a fault.", name=row.origin),
                    "Put the name back, mend the fault and save. Then rename it.",
                ) from None
        return  # The trial finds any name that is left over.

    def node(typed: str) -> str:
        meant = names.meant(typed, ["node"])
        return meant.name if meant else typed

    renamed = {
        old: node(row.key) if node(row.key) in names.coded else row.key
        for row in rows
        if row.origin and row.origin != row.key and (old := node(row.origin)) not in names.coded
    }
    outcome = root["outcome"]
    if before.outcome and not outcome.is_off:
        old, new = before.outcome.name, outcome["name"].typed
        if new and new != old and any(x[0] != "outcome" for x in uses_of(change.study, old)):
            renamed[node(old)] = new
    present = {row.key for row in rows}
    for name in present.intersection(renamed):
        raise HandrailError(
            msg("“{name}” is renamed, and its name is given to another at once.", name=name),
            "Save the new name first.",
        )
    kept = {row.origin for row in rows} | present
    for key in before.factors:
        if key not in kept and node(key) not in names.coded:
            drop_references(change, node(key))
    if renamed:
        carry_references(change, renamed)


def other_uses(study_file: Path, factor: str) -> list[KeyPath]:
    """The settings that would lose a factor of the saved study, if it were removed."""
    with suppress(HandrailError):
        names = study_names(study := read_study(study_file))
        if (meant := names.meant(factor, ["node"])) and meant.name not in names.coded:
            return [keys for keys in uses_of(study, meant.name) if keys[0] != "factors"]
    return []
