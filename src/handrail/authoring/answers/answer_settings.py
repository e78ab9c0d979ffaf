"""The keys of the study file that name experts' answers, and those that depend on them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from handrail.analyses.time.transitions import read_transitions
from handrail.authoring.answers.surveys import Panel, Survey
from handrail.authoring.changes.change import Change
from handrail.formats.form_answers import Response
from handrail.formats.yaml_edits import block, key_in, remove_key
from handrail.study.names import find_name
from handrail.study.settings.common import split_arc

_BY_EXPERTS = ("experts", "hybrid")


def name_folder(change: Change, survey: Survey, key: str, folder: Path) -> None:
    path = folder.resolve().relative_to(change.folder).as_posix()
    if survey.kind == "arcs":
        _group(change, key)["file"] = path
    elif survey.kind == "delphi":
        _rounds(change)[int(key) - 1 : int(key)] = [path]
    else:
        change.settings["time"]["transitions"]["answers"] = path


def stop_naming(change: Change, survey: Survey, key: str, others_follow: bool = False) -> None:
    settings = change.settings
    if survey.kind == "arcs":
        groups = block(block(settings, "experts"), "groups")
        groups.pop(key_in(groups, key), None)
        if not (groups or others_follow):
            remove_key(settings, "experts", "groups")
            if change.study.content.structure.method in _BY_EXPERTS and not _has_survey(settings):
                remove_key(settings, "structure", "method")
    elif survey.kind == "delphi":
        del _rounds(change)[int(key) - 1]
        if not _rounds(change):
            remove_key(settings, "delphi", "rounds")
    else:
        _keep_numbers(change, survey)
        remove_key(settings, "time", "transitions", "answers")


def set_number(
    change: Change, panels: Sequence[Panel], key: str | None, setting: str, value: float | None
) -> None:
    """Set `invited` or `reliability` for a group or, without one, for the Delphi rounds."""
    # Once one group of a shared export is named, those that are not are left out.
    for panel in panels:
        if panel.shares_export:
            _group(change, panel.key)
    section = block(change.settings, "delphi") if key is None else _group(change, key)
    if value is None:
        section.pop(setting, None)
    else:
        section[setting] = int(value) if value == int(value) else value


def use_answers(change: Change, survey: Survey, responses: Sequence[Response]) -> None:
    """Numbers that were typed for a transition overrule its answers, so they give way."""
    if survey.kind != "transitions":
        return
    keys = {key for one in responses for key in one.answers}
    answered = {(*_nodes(survey, ends), after) for *ends, after in keys}
    arcs = change.settings["time"]["transitions"]["arcs"]
    for typed in arcs if isinstance(arcs, dict) else ():
        if {(*_nodes(survey, split_arc(typed)), after) for after in ("yes", "no")} <= answered:
            arcs[typed] = []


def _keep_numbers(change: Change, survey: Survey) -> None:
    """Without any answers, a transition keeps the numbers that they last gave."""
    given = change.study.content.time.transitions
    carries = read_transitions(change.study, given, survey.nodes, survey.other_names).carries
    transitions = change.settings["time"]["transitions"]
    if not isinstance(transitions["arcs"], dict):
        transitions["arcs"] = dict.fromkeys(given.arcs)
    for (typed, stated), carry in zip(given.arcs.items(), carries, strict=True):
        if not stated:
            transitions["arcs"][typed] = [round(x, 4) for x in (carry.after_yes, carry.after_no)]


def _nodes(survey: Survey, ends: Sequence[str]) -> list[str | None]:
    return [find_name(end, survey.nodes, survey.other_names) for end in ends]


def _has_survey(settings: Any) -> bool:
    return bool((settings.get("experts") or {}).get("survey"))


def _group(change: Change, name: str) -> Any:
    groups = block(block(change.settings, "experts"), "groups")
    key = key_in(groups, name)
    return block(groups, name if key is None else key, "file")


def _rounds(change: Change) -> Any:
    delphi = block(change.settings, "delphi")
    if not isinstance(given := delphi.get("rounds"), list):
        delphi["rounds"] = [given] if given else []
    return delphi["rounds"]
