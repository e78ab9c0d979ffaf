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
    definitions = {
        node.name: node.definition or _meaning(node.bad_state, language)
        for node in [*roles.nodes, *roles.upper]
    }
    return transitions_form(study, definitions, language)


def _meaning(bad_state: str | None, language: str) -> str:
    if bad_state != "no":
        return ""
    return {
        "en": "Yes means that it holds, and no that it fails.",
        "zh": "“是”表示未失效，“否”表示失效。",
    }[language]
