"""Association rules: how often reports that hold some factors hold one more."""

from itertools import combinations

import numpy as np
import pandas as pd
import scipy
from numpy.typing import ArrayLike

from handrail.learn.itemsets import Items, Sets, exact_share, mine, read_items
from handrail.model.arrays import Floats, Ints
from handrail.model.errors import HandrailError
from handrail.model.language import msg

MAX_COMPARISONS = 2_000_000


def association_rules(
    frame: pd.DataFrame,
    support: float = 0.2,
    confidence: float = 0.5,
    *,
    max_size: int | None = 3,
    false_discovery: float = 0.05,
    fold: bool = True,
) -> pd.DataFrame:
    """Find and test rules of the form: reports that hold some factors tend to hold one more.

    A rule's `support` is its `count` over all reports. The rest is taken among the `known` reports,
    which have no blank in the rule's factors::

        confidence = count / given_count    baseline = then_count / known
        lift = confidence / baseline        conviction = (1 - baseline) / (1 - confidence)

    Parameters
    ----------
    frame
        A row for each report and a column for each factor, of True and False, 1 and 0, or yes and
        no.
    support
        The least share of all reports that must hold all of a rule's factors.
    confidence
        The least confidence of a rule.
    max_size
        The most factors in a rule, `then` included. With None there is no limit.
    false_discovery
        The false discovery rate at which a rule counts as `significant`.
    fold
        Whether to leave out a rule that a shorter one explains. If False, the column `explained_by`
        has the shorter rule's `given`.

    Returns
    -------
    DataFrame
        A row for each rule `given` → `then`, by rising p-value, with `count`, `given_count`,
        `then_count`, `known`, `support`, `confidence`, `lift`, `conviction`, `p_value`, `q_value`
        and `significant`. `p_value` is Fisher's, one-sided. `q_value` allows for `attrs["tests"]`
        tests: every frequent set against every other frequent factor, whether or not the two reach
        the thresholds together.

    Examples
    --------
    >>> import handrail as hr
    >>> import pandas as pd
    >>> frame = pd.DataFrame({"rain": [1, 1, 1, 0, 0], "slip": [1, 1, 0, 0, 0]})
    >>> hr.association_rules(frame, confidence=0.9)[["given", "then", "lift"]].round(2)
         given  then  lift
    0  (slip,)  rain  1.67
    """
    least = exact_share("confidence", confidence, zero=True)
    exact_share("false_discovery", false_discovery)
    items = read_items(frame)
    levels = [sets for sets, _ in mine(items, support, max_size)]
    _refuse_too_many(levels)
    givens = levels[: max_size and max_size - 1]
    tests = sum(len(sets) * (len(levels[0]) - sets.shape[1]) for sets in givens)
    # Each factor of a set takes a turn in the last place, as `then`.
    rules = [_turns(sets) for sets in levels[1:] or [np.empty((0, 2), dtype=np.intp)]]
    table = pd.concat([_measures(items, some) for some in rules], ignore_index=True)
    table["q_value"] = q_values(table["p_value"], tests)
    table["significant"] = table["q_value"] <= false_discovery
    strong = table["count"] * least.denominator >= table["given_count"] * least.numerator
    by_size = np.split(strong.to_numpy(), np.cumsum([len(some) for some in rules])[:-1])
    rules = [some[kept] for some, kept in zip(rules, by_size, strict=True)]
    table = table[strong].reset_index(drop=True)
    table["explained_by"] = _explanations(items, rules, table, false_discovery)
    explained = table["explained_by"].notna()
    if fold:
        table = table[~explained].drop(columns="explained_by")
    table = table.sort_values(["p_value", "confidence"], ascending=[True, False], ignore_index=True)
    table.attrs = {"tests": tests, "explained": int(explained.sum())}
    return table


def q_values(p_values: ArrayLike, tests: int | None = None) -> Floats:
    """Benjamini and Hochberg's adjusted p-values. Of `tests`, those not given count as p = 1."""
    given = np.asarray(p_values, dtype=float)
    if not given.size:
        return given
    adjusted: Floats = np.atleast_1d(scipy.stats.false_discovery_control(given))
    return np.minimum(adjusted * ((tests or given.size) / given.size), 1.0)


def _refuse_too_many(levels: list[Sets]) -> None:
    """A set of k factors gives k rules, each compared with all its shorter ones."""
    if sum(sets.size * (2 ** (sets.shape[1] - 1) - 1) for sets in levels) > MAX_COMPARISONS:
        raise HandrailError(
            msg(
                "The rules would need more than {max_comparisons:,} tests.",
                max_comparisons=MAX_COMPARISONS,
            ),
            "Raise `support`, lower `max_size`, or leave out factors that most reports have.",
        )


def _turns(sets: Sets) -> Sets:
    places = range(sets.shape[1])
    orders = [[*(other for other in places if other != last), last] for last in places]
    return np.concatenate([sets[:, order] for order in orders])


def _fourfold(items: Items, rules: Sets, among: tuple[int, ...] = ()) -> list[Ints]:
    """Of the reports with the factors at `among`: count, given_count, then_count and known."""
    parts = (rules, rules[:, :-1], rules[:, [*among, -1]], rules[:, list(among)])
    return [items.count(present, rules) for present in parts]


def _fisher(count: Ints, given: Ints, then: Ints, known: Ints) -> Floats:
    """The chance of `count` or more, with these margins and no link."""
    chance = scipy.stats.hypergeom.sf(count - 1, known, given, then)
    return np.asarray(chance, dtype=float).clip(0, 1)


def _measures(items: Items, rules: Sets) -> pd.DataFrame:
    count, given, then, known = _fourfold(items, rules)
    with np.errstate(divide="ignore", invalid="ignore"):
        conviction = (known - then) * given / ((given - count) * known)
    return pd.DataFrame(
        {
            "given": pd.Series(items.named(rules[:, :-1]), dtype=object),
            "then": pd.Series(items.names[rules[:, -1]], dtype=object),
            "count": count,
            "given_count": given,
            "then_count": then,
            "known": known,
            "support": count / items.reports,
            "confidence": count / given,
            "lift": count * known / (given * then),
            "conviction": conviction,
            "p_value": _fisher(count, given, then, known),
        }
    )


def _explanations(items: Items, rules: list[Sets], table: pd.DataFrame, rate: float) -> pd.Series:
    """For each rule, the `given` of a shorter rule in the table that explains it, or None.

    B → c explains A → c if, among the reports with B, the rest of A does not make c significantly
    commoner. A rule that is not significant explains none that is.
    """
    significant = table["significant"].tolist()
    row_of = {tuple(rule): row for row, rule in enumerate(r for s in rules for r in s.tolist())}
    pairs: list[tuple[int, int]] = []
    p_values: list[float] = []
    start = 0
    for some in rules:
        places = range(some.shape[1] - 1)
        for among in (part for size in places[1:] for part in combinations(places, size)):
            rivals = [
                (row, rival)
                for row, shorter in enumerate(some[:, [*among, -1]].tolist(), start)
                if (rival := row_of.get(tuple(shorter))) is not None
                and significant[rival] >= significant[row]
            ]
            compared = some[[row - start for row, _ in rivals]]
            p_values += _fisher(*_fourfold(items, compared, among)).tolist()
            pairs += rivals
        start += len(some)
    givens = table["given"].tolist()
    explained: dict[int, tuple[str, ...]] = {}
    for (row, rival), q_value in zip(pairs, q_values(p_values), strict=True):
        if q_value > rate:
            explained.setdefault(row, givens[rival])
    return pd.Series([explained.get(row) for row in range(len(table))], dtype=object)
