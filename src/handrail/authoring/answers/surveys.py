"""A study's three surveys of experts, and who has answered in each group or round."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from handrail.analyses.leaving_out import usable_roles
from handrail.analyses.time.settings import TimeKeys
from handrail.analyses.time.transitions import question_of
from handrail.authoring.forms import rating_form
from handrail.formats.form_answers import Response, Returns, is_form, read_answers, require_kind
from handrail.formats.forms import AnswerKind, Scale
from handrail.formats.surveys import KeyOf, survey_table
from handrail.formats.yaml_files import Document
from handrail.model.errors import HandrailError
from handrail.model.progress import no_progress
from handrail.study.experts.arc_questions import RATING, ArcReader
from handrail.study.experts.delphi import indicator_reader
from handrail.study.names import OtherNames, folded
from handrail.study.run import Run
from handrail.study.settings import beside_study, with_settings
from handrail.study.settings.delphi import Delphi
from handrail.study.settings.experts import ExpertGroup

Kind = Literal["delphi", "arcs", "transitions"]
_SUBJECTS = {"delphi": (1, "indicators"), "arcs": (2, "arcs"), "transitions": (3, "transitions")}
_MOST_GROUPS = 12


@dataclass(frozen=True)
class Survey:
    """How the answers of one kind are read in a study."""

    kind: Kind
    answer: AnswerKind
    key_of: KeyOf
    nodes: tuple[str, ...]
    other_names: OtherNames

    def read(self, path: Path, column: str | None = None) -> Returns:
        returns = read_answers(path, self.answer, self.key_of, column)
        require_kind(returns, *_SUBJECTS[self.kind])
        return returns


@dataclass(frozen=True)
class Panel:
    """A group, a round, or all who rate the transitions."""

    key: str
    """The group's name, the round's number, or nothing."""
    path: Path
    column: str | None = None
    """The column of an export that holds the group or, for transitions, the expert's name."""
    shares_export: bool = False
    invited: int | None = None
    reliability: float = 1.0
    returns: Returns = field(default_factory=Returns)
    fault: HandrailError | None = None
    group_columns: tuple[str, ...] = ()
    """If all its answers are in one export, the columns that might name groups."""


def respondent(response: Response) -> str:
    """What a person goes by in the list of those who answered."""
    return response.name or response.label or (response.file.stem if response.file else "")


def survey_of(study: Document[TimeKeys], kind: Kind) -> Survey:
    # A faulty round must not keep any answers from being shown and removed.
    unscreened = with_settings(study, delphi=None)
    roles = usable_roles(Run(unscreened, no_progress))
    names, others = tuple(roles.cases.columns), roles.other_names
    if kind == "arcs":
        return Survey(kind, RATING, ArcReader(names, others).arc, names, others)
    if kind == "delphi":
        scale = Scale(1, (study.content.delphi or Delphi()).top_rating)
        return Survey(kind, scale, indicator_reader(list(roles.factors), others), names, others)
    terms = rating_form(unscreened, kind, "en", no_progress).kind
    nodes = tuple(node.name for node in (*roles.nodes, *roles.upper))
    return Survey(kind, terms, lambda text: question_of(text, nodes, others), nodes, others)


def panels_of(study: Document[TimeKeys], survey: Survey) -> list[Panel]:
    settings, panels = study.content, []
    if survey.kind == "delphi" and (delphi := settings.delphi):
        panels = [
            Panel(str(number), beside_study(study, name), invited=delphi.invited)
            for number, name in enumerate(delphi.rounds, 1)
        ]
    elif survey.kind == "transitions" and settings.time:
        if (given := settings.time.transitions).answers:
            panels = [Panel("", beside_study(study, given.answers), given.name_column)]
    elif survey.kind == "arcs":
        panels = _groups(study, survey)
    return [_with_answers(panel, survey) for panel in panels]


def _groups(study: Document[TimeKeys], survey: Survey) -> list[Panel]:
    if (experts := study.content.experts) is None:
        return []
    groups = dict(experts.groups)
    if experts.survey and all(group.file for group in groups.values()):
        rows = survey.read(beside_study(study, experts.survey), experts.group_column).responses
        spelt = {folded(one.group): one.group for one in reversed(rows) if one.group}
        groups |= {name: ExpertGroup() for name in sorted(spelt.values())}
    return [
        Panel(
            name,
            beside_study(study, group.file or experts.survey or ""),
            None if group.file else experts.group_column,
            not group.file,
            group.invited,
            group.reliability,
        )
        for name, group in groups.items()
    ]


def _with_answers(panel: Panel, survey: Survey) -> Panel:
    try:
        returns = survey.read(panel.path, panel.column)
    except HandrailError as error:
        return replace(panel, fault=error)
    if panel.shares_export:
        returns.responses = [x for x in returns.responses if folded(x.group) == folded(panel.key)]
    elif survey.kind == "arcs" and len(returns.files) == 1 and not is_form(returns.files[0]):
        table = survey_table(returns.files[0], survey.key_of)[0]
        few = range(2, min(_MOST_GROUPS, len(table) // 2) + 1)
        others = (name for name in table.columns if not survey.key_of(name))
        columns = tuple(x for x in others if table[x].nunique() in few and not table[x].hasnans)
        return replace(panel, returns=returns, group_columns=columns)
    return replace(panel, returns=returns)
