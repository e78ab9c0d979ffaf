"""The reports that state a link."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from handrail.analyses.groups import Members, flags_at, members
from handrail.analyses.links.results import WithLinks
from handrail.report.selections import EVERY_RECORD, Group, Selection
from handrail.study.run import Run
from handrail.study.settings import NetworkKeys

ANY_LINK = Group("States that one thing led to another")
FACTOR_LINK = Group("States that one factor led to another")


def stating(cause: str, effect: str) -> Group:
    """Each is a factor, or both are variables of the network."""
    return Group("States that “{name}” led to “{other}”", cause, effect)


def stated_in(cause: str, effect: str) -> Selection:
    return stating(cause, effect).reports + EVERY_RECORD


def link_groups(run: Run[NetworkKeys], results: WithLinks) -> Iterator[Members]:
    if results.links is None:
        return
    links, size = run.links, len(run.roles.cases)
    ends = links.spans[["cause_start", "cause_end", "effect_start", "effect_end"]]
    spans = links.spans[["report"]].assign(start=ends.min(axis=1), end=ends.max(axis=1))

    def stated(group: Group, rows: np.ndarray, factors: np.ndarray) -> Members:
        own = spans.iloc[np.unique(rows)]
        about = [links.factors[at] for at in np.unique(factors)]
        return members(group, flags_at(own["report"], size), about, own)

    yield stated(ANY_LINK, np.arange(len(spans)), np.zeros(0, int))
    pairs = links.pairs[["link", "cause", "effect"]].to_numpy(np.int64)
    yield stated(FACTOR_LINK, pairs[:, 0], pairs[:, 1:])
    for names in dict.fromkeys([tuple(one.name for one in links.factors), tuple(links.nodes)]):
        places = defaultdict(list)
        for at, (_, cause, effect) in enumerate(pairs.tolist()):
            places[names[cause], names[effect]].append(at)
        for named, own in places.items():
            yield stated(stating(*named), pairs[own, 0], pairs[own, 1:])
