"""The arcs to ask experts about, and the form that asks."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import numpy as np

from handrail.formats.forms import Form, write_form
from handrail.model.errors import FilePath, HandrailError
from handrail.model.graph import Arc
from handrail.study.arc_questions import Language, arc_form
from handrail.study.coding import Progress, code_study
from handrail.study.roles import Roles, assign_roles
from handrail.study.settings import Study, read_study
from handrail.study.settings.experts import Experts
from handrail.study.structure import lay_ground
from handrail.study.variables import Variable, require_name


def listed_arcs(study: Study, roles: Roles) -> list[Arc]:
    arcs = []
    for position, ends in enumerate((study.content.experts or Experts()).candidates.arcs):
        with study.source.at("experts", "candidates", "arcs", position):
            parent, child = (require_name(end, roles.cases.columns) for end in ends)
            if parent == child:
                raise HandrailError(f"{parent!r} cannot be its own cause.", "Remove this arc.")
        arcs.append((parent, child))
    return list(dict.fromkeys(arcs))


def candidate_arcs(study: Study, roles: Roles) -> tuple[list[Arc], int]:
    """The arcs to ask about, and how many more the cap left out."""
    if arcs := listed_arcs(study, roles):
        return arcs, 0
    settings = (study.content.experts or Experts()).candidates
    # The form comes before any answers, so only what the study itself settles applies.
    structure = study.content.structure.model_copy(update={"method": "tabu"})
    unasked = replace(study, content=study.content.model_copy(update={"structure": structure}))
    ground = lay_ground(unasked, roles, None)
    rank = {name: place for place, tier in enumerate(ground.tiers) for name in tier}
    names, forbidden = list(roles.cases.columns), set(ground.forbidden)
    by_tiers = settings.source == "tiers"

    def allowed(parent: Variable, child: Variable) -> bool:
        if (parent.name, child.name) in forbidden:
            return False
        if parent.name in rank and child.name in rank:
            return rank[parent.name] + by_tiers <= rank[child.name]
        return not by_tiers or child is roles.outcome

    pairs = [(_association(*p), p) for p in combinations([*roles.predictors, *roles.outcomes], 2)]
    chosen: list[Arc] = []
    left_out = 0
    for association, (one, other) in sorted(pairs, key=lambda pair: -abs(pair[0])):
        if by_tiers or association > 0:
            ways = [(a.name, b.name) for a, b in ((one, other), (other, one)) if allowed(a, b)]
            # A pair's two directions are asked together or not at all.
            if left_out or len(chosen) + len(ways) > settings.at_most:
                left_out += len(ways)
            else:
                chosen += ways
    if not chosen:
        with study.source.at("experts", "candidates"):
            raise HandrailError(
                f"No arc to ask about comes from the {settings.source}.",
                "Give two or more `tiers` under `structure`, raise `at_most`, or list the arcs "
                "as `candidates` under `experts`.",
            )
    return sorted(chosen, key=lambda arc: (names.index(arc[0]), names.index(arc[1]))), left_out


def _association(one: Variable, other: Variable) -> float:
    """Cramér's V; negative for two yes/no factors that avoid each other."""
    rows, columns = one.values.cat.codes.to_numpy(), other.values.cat.codes.to_numpy()
    known = (rows >= 0) & (columns >= 0)
    counts = np.zeros((len(one.states), len(other.states)))
    np.add.at(counts, (rows[known], columns[known]), 1)
    counts = counts[counts.any(axis=1)][:, counts.any(axis=0)]
    if min(counts.shape) < 2:
        return 0.0
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
    chi_square = ((counts - expected) ** 2 / expected).sum()
    apart = not (one.graded or other.graded) and counts[0, 0] < expected[0, 0]
    return float(
        (-1 if apart else 1) * np.sqrt(chi_square / counts.sum() / (min(counts.shape) - 1))
    )


def study_form(study: Study, language: Language, progress: Progress) -> tuple[Form, int]:
    """The study's form, and how many arcs the cap left out."""
    coded = code_study(study, progress)
    roles = assign_roles(study, coded.corpus, coded.factors, coded.outcome)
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
    form, _ = study_form(read_study(study), language, lambda *_: None)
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
