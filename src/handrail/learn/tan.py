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
from handrail.model.language import msg


def learn_tan(frame: pd.DataFrame, target: str, *, weights: ArrayLike | None = None) -> Dag:
    """Learn the graph of a tree-augmented naive Bayes classifier.

    The target is a parent of every other column. Those form the tree with the largest sum of I(X; Y
    | target), each taken from the cases that show all three.

    Parameters
    ----------
    frame
        The training data: a row for each case and a column for each node. NaN, None and empty text
        are blank.
    target
        The column to be predicted.
    weights
        How many cases each row stands for: a number of 0 or more for each row. By default 1.

    Returns
    -------
    Dag
        The graph. The tree's arcs point away from the column whose name sorts first, and are no
        claim about causes.

    Examples
    --------
    >>> import handrail as hr
    >>> import pandas as pd
    >>> frame = pd.DataFrame({"fall": [1, 1, 0], "rain": [1, 0, 0], "slip": [1, 1, 0]})
    >>> hr.learn_tan(frame, "fall").arcs
    (('fall', 'rain'), ('fall', 'slip'), ('rain', 'slip'))
    """
    nodes = column_names(frame)
    check_column_count(len(nodes))
    if target not in nodes:
        raise HandrailError(
            msg("The target {target!r} is not a column.", target=target), suggest(target, nodes)
        )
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
