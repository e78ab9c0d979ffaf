"""Group the events and settings, events first."""

from collections.abc import Sequence

import numpy as np

from handrail.analyses.events.results import FactorGroup
from handrail.model.language import t
from handrail.stats.shares import share_of
from handrail.study.roles.assigning import Roles
from handrail.study.run import Run
from handrail.study.settings import NetworkKeys
from handrail.study.variables import Variable


def group_factors(run: Run[NetworkKeys]) -> tuple[FactorGroup, ...]:
    roles, book = run.roles, run.coded.book
    titles = {one.name: one.title for one in book.dimensions} if book else {}
    groups = []
    for kind, title, further in (
        ("event", t("Events"), t("Events on the way")),
        ("setting", t("Settings"), t("Further settings")),
    ):
        own = [one for one in roles.predictors if one.kind == kind]
        # What tells more of an event, such as the height of the fall, follows it at once.
        graded = sorted((one for one in own if one.graded), key=lambda one: not one.presumes)
        groups += [
            _group(titles[one.dimension] if one.members else one.name, kind, [one], roles)
            for one in graded
        ]
        if yes_no := [one for one in own if not one.graded]:
            groups.append(_group(further if graded else title, kind, yes_no, roles))
    return tuple(groups)


def _group(title: str, kind: str, factors: Sequence[Variable], roles: Roles) -> FactorGroup:
    cases = roles.accidents[[one.name for one in factors]].dropna(how="all")
    stated = np.any([cases[one.name].isin(one.shown_states) for one in factors], axis=0)
    presumed = frozenset.intersection(*(one.presumes for one in factors))
    return FactorGroup(
        title, kind, tuple(cases.columns), share_of(stated.sum(), len(cases)), tuple(presumed)
    )
