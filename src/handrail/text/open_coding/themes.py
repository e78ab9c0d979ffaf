"""What the reports that have no code are about."""

import pandas as pd

from handrail.model.arrays import Flags
from handrail.text.open_coding.passages import Role

_MOST_THEMES, _WORDS, _FEWEST = 10, 3, 3
_COLUMNS = ["theme", "reports", "example"]


def uncoded_themes(passages: pd.DataFrame, uncoded: Flags) -> pd.DataFrame:
    """A row per theme: its words, its count of reports, and the position of one of them.

    A theme starts from the topic of the most uncoded reports that are in no theme yet. Topics count
    only if they are commoner there than among the coded reports.
    """
    told = ~passages["role"].isin((Role.MODIFIER, Role.SPEAKER)) & passages["direct"]
    pairs = passages.loc[told, ["report", "topic"]].drop_duplicates()
    own = pd.Series(uncoded[pairs["report"]], pairs.index)
    pairs = pairs[
        own
        & (own.groupby(pairs["topic"]).transform("mean") >= uncoded.sum() / max(len(uncoded), 1))
    ]
    themes: list[tuple[str, int, int]] = []
    while len(themes) < _MOST_THEMES and len(pairs):
        counts = pairs.groupby("topic").size()
        if counts.max() < _FEWEST:
            break
        inside = pairs["report"].isin(pairs["report"][pairs["topic"] == counts.idxmax()])
        shared = pairs[inside].groupby("topic").size().nlargest(_WORDS)
        words = shared.index[shared > max(1, counts.max() / 4)]
        typical = pairs[inside & pairs["topic"].isin(words)].groupby("report").size().idxmax()
        themes.append((", ".join(words), int(counts.max()), int(typical)))
        pairs = pairs[~inside]
    return pd.DataFrame(themes, columns=_COLUMNS)
