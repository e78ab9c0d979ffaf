"""The forms for Delphi rounds and for transitions, with a study's own nodes."""

from handrail.formats.forms import Form
from handrail.study.coding import Progress, code_study
from handrail.study.delphi import delphi_form
from handrail.study.roles import assign_roles
from handrail.study.settings import Study
from handrail.study.transitions import transitions_form


def rating_form(study: Study, kind: str, language: str, progress: Progress) -> Form:
    coded = code_study(study, progress)
    if kind == "delphi":
        definitions = {name: factor.definition for name, factor in coded.factors.items()}
        return delphi_form(study, definitions, language)
    roles = assign_roles(study, coded.corpus, coded.factors, coded.outcome)
    nodes = [*roles.nodes, *roles.upper]
    good = {node.name for node in nodes if node.bad_state == "no"}
    return transitions_form(study, {node.name: node.definition for node in nodes}, good, language)
