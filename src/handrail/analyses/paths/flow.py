"""Give each accident one setting, cause, event and outcome, so that the flows add up."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from handrail.analyses.paths.choosing import Chosen, one_each
from handrail.analyses.paths.marks import Marks, any_of
from handrail.analyses.paths.results import Stream
from handrail.study.variables import Variable

SETTINGS_DRAWN, CAUSES_DRAWN, LEAST_SHARE = 8, 6, 0.01


def streams(marks: Marks, paths: Sequence[Chosen], outcome: Variable | None) -> tuple[Stream, ...]:
    columns = (one[marks.accidents].tolist() for one in flow_columns(marks, paths, outcome))
    tally = Counter(zip(*columns, strict=True))
    return tuple(Stream(count, *key) for key, count in tally.most_common())


def flow_columns(
    marks: Marks, paths: Sequence[Chosen], outcome: Variable | None
) -> tuple[np.ndarray, ...]:
    """The fields of Stream after its count, each with an entry for every report."""
    path, setting, cause, event, severe = np.full((5, len(marks.accidents)), None, object)
    divided = {one.part.variable.is_cause for one in paths if one.part}
    for place, one in enumerate(paths):
        path[one.members] = place
        if one.event:
            event[one.event.has] = one.event.name
        for column, is_cause, own in (
            (setting, False, marks.telling(one.event)),
            (cause, True, marks.causes),
        ):
            # The column that divides the chief event shows its paths alone, with their counts.
            if is_cause not in divided:
                for mark, members in one_each(own, one.members).items():
                    column[members] = mark.name
            elif one.part:
                column[one.members] = one.part.name
    least = LEAST_SHARE * marks.accidents.sum()
    for column, is_cause, most in ((setting, False, SETTINGS_DRAWN), (cause, True, CAUSES_DRAWN)):
        if is_cause not in divided:
            counts = Counter(filter(None, column))
            drawn = {name for name, count in counts.most_common(most) if count >= least}
            column[[name not in drawn for name in column]] = None
    if outcome:
        known = outcome.values.notna().to_numpy()
        severe[known] = outcome.found[known].tolist()
    return path, setting, cause, any_of(marks.causes, marks.accidents), event, severe
