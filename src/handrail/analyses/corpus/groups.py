"""The reports that tell of a dimension, and those with no cause."""

from collections.abc import Iterator

import numpy as np

from handrail.analyses.corpus.results import WithCorpus
from handrail.analyses.corpus.stage import telling_of
from handrail.analyses.groups import Members, members
from handrail.report.selections import Group
from handrail.study.run import Run
from handrail.study.settings import NetworkKeys


def told_in_text(dimension: str) -> Group:
    return Group("The text tells of “{name}”", dimension)


def told_anywhere(dimension: str) -> Group:
    return Group("The text or a column tells of “{name}”", dimension)


NO_CAUSE = Group("No cause was found")


def corpus_groups(run: Run[NetworkKeys], results: WithCorpus) -> Iterator[Members]:
    for row in results.coverage:
        factors, in_texts, anywhere = telling_of(run.roles, row.dimension)
        if in_texts:
            yield members(told_in_text(row.title), np.any(in_texts, axis=0), factors)
        yield members(told_anywhere(row.title), np.any(anywhere, axis=0), factors)
    if causes := run.roles.causes:
        absent = [one.values.notna() & ~one.found for one in causes]
        yield members(NO_CAUSE, np.all(absent, axis=0), causes)
