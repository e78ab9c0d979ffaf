"""The forms on which experts rate a study's arcs, indicators or transitions."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from handrail.analyses.study_file import read_study
from handrail.analyses.time.settings import TimeKeys
from handrail.analyses.time.transitions import transitions_form
from handrail.formats.forms import Form, write_form
from handrail.formats.yaml_files import Document
from handrail.model.errors import FilePath
from handrail.model.graph import Arc
from handrail.model.progress import Progress, no_progress
from handrail.study.experts.arc_questions import Language, arc_form
from handrail.study.experts.delphi import delphi_form
from handrail.study.network.candidate_arcs import candidate_arcs
from handrail.study.run import Run
from handrail.study.settings import Study
from handrail.study.variables import other_names_of


def rating_form(study: Document[TimeKeys], kind: str, language: str, progress: Progress) -> Form:
    run = Run(study, progress)
    coded = run.coded
    if kind == "delphi":
        definitions = {name: factor.definition for name, factor in coded.factors.items()}
        return delphi_form(study, definitions, other_names_of(coded.factors.values()), language)
    roles = run.roles
    nodes = [*roles.nodes, *roles.upper]
    good = {node.name for node in nodes if node.bad_state == "no"}
    definitions = {node.name: node.definition for node in nodes}
    return transitions_form(study, definitions, roles.other_names, good, language)


def study_form(study: Study, language: Language, progress: Progress) -> tuple[Form, int]:
    """The study's form, and how many arcs the cap left out."""
    roles = Run(study, progress).roles
    arcs, left_out = candidate_arcs(study, roles)
    shown = {end for arc in arcs for end in arc} | {one.name for one in roles.predictors}
    definitions = {
        one.name: one.definition
        for one in [*roles.adjusters, *roles.factors.values(), *roles.outcomes]
        if one.name in shown or one is roles.outcome
    }
    return arc_form(arcs, definitions, language), left_out


def write_questionnaire(study: FilePath, path: FilePath, language: Language = "en") -> list[Arc]:
    """Write a study's blank form to a new file, and return the arcs that it asks about."""
    form, _ = study_form(read_study(study), language, no_progress)
    write_form(Path(path), form)
    return [(parent, child) for parent, child in form.questions]


def write_filled_questionnaire(
    path: FilePath,
    ratings: Mapping[Arc, float | str],
    *,
    suggestions: Sequence[Arc] = (),
    respondent: str = "",
    language: Language = "en",
) -> None:
    """Write a form that holds these ratings, "" for a blank, as for a synthetic study."""
    factors = {end: "" for arc in [*ratings, *suggestions] for end in arc}
    form = arc_form(list(ratings), factors, language)
    answers = dict(zip(form.questions, ratings.values(), strict=True))
    write_form(Path(path), form, answers, suggestions, respondent)
