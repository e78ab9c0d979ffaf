"""Tree-augmented naive Bayes."""

from itertools import combinations

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from handrail.learn.information import conditional_information
from handrail.learn.structure import check_column_count
from handrail.learn.training_data import column_names, encode
from handrail.model.errors import HandrailError, suggest
from handrail.model.graph import Dag


def learn_tan(frame: pd.DataFrame, target: str, *, weights: ArrayLike | None = None) -> Dag:
    """The target as a parent of every other column, and the likeliest tree among those.

    The tree has the largest sum of I(X; Y | target), each from the cases that show all three.
    Its arcs point away from the column whose name sorts first, and are no claim about causes.
    """
    nodes = column_names(frame)
    check_column_count(len(nodes))
    if target not in nodes:
        raise HandrailError(f"The target {target!r} is not a column.", suggest(target, nodes))
    cases = encode(frame, weights=weights).merged()
    names = [name for name in cases.states if name != target]
    cases.check_table_sizes(Dag(nodes, arcs := [(target, name) for name in names]))
    links = np.zeros((len(names), len(names)))
    for one, other in combinations(range(len(names)), 2):
        counts = cases.tally((target, names[one], names[other]))
        links[one, other] = links[other, one] = conditional_information(counts)
    # Prim's algorithm.
    best, nearest = np.full(len(names), -np.inf), np.zeros(len(names), dtype=np.intp)
    outside, last = np.arange(len(names)) > 0, 0
    while outside.any():
        closer = links[last] > best
        best[closer], nearest[closer] = links[last, closer], last
        last = int(np.where(outside, best, -np.inf).argmax())
        outside[last] = False
        arcs.append((names[nearest[last]], names[last]))
    return Dag(nodes, arcs)
