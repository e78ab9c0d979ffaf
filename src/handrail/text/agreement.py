"""Inter-coder reliability: agreement, Cohen's kappa and Krippendorff's alpha."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from handrail.model.errors import HandrailError, listed
from handrail.model.language import msg

_KEYS = ["report", "factor", "coder"]
_UNSHARED = "No report was coded by two or more coders."
_CONSTANT = (
    "The coders gave one and the same answer throughout the reports that they share, so their "
    "agreement cannot be told from chance."
)


@dataclass(frozen=True)
class Reliability:
    """For one factor, or with `factor` None for all. `reports` were coded by two or more.

    `agreement` is the share of pairs of decisions that agree. If a figure is None, `undefined`
    says why.
    """

    factor: str | None
    reports: int
    agreement: float | None
    kappa: float | None
    alpha: float | None
    undefined: str | None


@dataclass(frozen=True)
class Disagreement:
    """The coders who found the factor in the report, and those who did not.

    In a study, `instead` has the factors of its `one_of` dimension that the latter chose,
    and `settled_by` names whoever gave a further vote to settle the dispute.
    """

    report: str | int
    factor: str
    yes: tuple[str, ...]
    no: tuple[str, ...]
    instead: tuple[str, ...] = ()
    settled_by: str = ""


@dataclass(frozen=True)
class Agreement:
    overall: Reliability
    factors: tuple[Reliability, ...]
    coders: tuple[str, ...]
    disagreements: tuple[Disagreement, ...]


def agreement(decisions: pd.DataFrame) -> Agreement:
    """Measure inter-coder reliability, for each factor and overall.

    Kappa and alpha are both 1 - observed / expected disagreement. For kappa, these are summed over
    pairs of coders, each pair on the reports that it shares: Cohen's kappa for two coders, and
    Conger's for more who all coded everything. Alpha is Krippendorff's, for nominal data. The
    overall figures sum both over factors, so chance agreement is estimated within each factor, and
    is not mistaken for skill when some factors are common and others rare.

    Parameters
    ----------
    decisions
        A row per decision, with the columns `report`, `factor`, `coder` and `present` (a boolean).
        Give no row where a coder has not decided.

    Returns
    -------
    Agreement
        `overall` and each of `factors` have `reports`, `agreement`, `kappa` and `alpha`. A figure
        that cannot be computed is None, and `undefined` says why. `coders` lists the coders, and
        `disagreements` each report and factor on which they differ.

    Examples
    --------
    >>> import handrail as hr
    >>> import pandas as pd
    >>> decisions = pd.DataFrame({"report": [1, 2, 3, 4] * 2, "coder": ["Ann"] * 4 + ["Bo"] * 4})
    >>> decisions = decisions.assign(factor="slip", present=[1, 1, 0, 0, 1, 0, 0, 0])
    >>> overall = hr.agreement(decisions).overall
    >>> overall.agreement, overall.kappa
    (0.75, 0.5)
    """
    rows = _checked(decisions)
    coders = sorted(rows["coder"].unique().tolist())
    factors, disagreements = [], []
    totals, shared_reports = np.zeros(5), set()
    for factor, group in rows.groupby("factor", sort=False):
        place, reports = pd.factorize(group["report"])
        yes, no = np.zeros((2, len(reports), len(coders)))
        coder = pd.Index(coders).get_indexer(pd.Index(group["coder"]))
        yes[place, coder], no[place, coder] = group["present"], ~group["present"]
        shared = (yes + no).sum(axis=1) >= 2
        sums = _sums(yes[shared], no[shared])
        factors.append(_reliability(str(factor), int(shared.sum()), sums))
        totals += sums
        shared_reports.update(reports[shared])
        split = np.flatnonzero(yes.any(axis=1) & no.any(axis=1))
        for report, *sides in zip(reports[split].tolist(), yes[split], no[split], strict=True):
            ayes, noes = (tuple(coders[at] for at in np.flatnonzero(side)) for side in sides)
            disagreements.append(Disagreement(report, str(factor), ayes, noes))
    overall = _reliability(None, len(shared_reports), totals)
    return Agreement(overall, tuple(factors), tuple(coders), tuple(disagreements))


def _checked(decisions: pd.DataFrame) -> pd.DataFrame:
    columns = [*_KEYS, "present"]
    if missing := [name for name in columns if name not in decisions]:
        raise HandrailError(
            msg("The decisions have no column {missing}.", missing=listed(missing)),
            msg("Give {columns}.", columns=listed(columns)),
        )
    rows = decisions[columns]
    if rows.isna().to_numpy().any() or not set(rows["present"].unique()) <= {False, True}:
        raise HandrailError(
            "A decision has a blank, or its 'present' is neither true nor false.",
            "Give no row where a coder has not decided.",
        )
    rows = rows.astype({"factor": str, "coder": str, "present": bool}).drop_duplicates()
    if len(twice := rows[rows.duplicated(_KEYS)]):
        report, factor, coder = map(str, twice[_KEYS].iloc[0])
        raise HandrailError(
            msg(
                "Coder {coder!r} says both yes and no to {factor!r} in report {report!r}.",
                coder=coder,
                factor=factor,
                report=report,
            ),
            "Keep one of the two decisions.",
        )
    return rows


def _sums(yes: NDArray[np.float64], no: NDArray[np.float64]) -> NDArray[np.float64]:
    """Pairs of decisions, then observed and expected disagreements for kappa and for alpha.

    `yes` and `no` are 0 or 1, reports by coders. Every report has two decisions or more.
    """
    coded = yes + no
    others = ~np.eye(yes.shape[1], dtype=np.bool_)
    # Entry (i, j) counts among the reports that coders i and j share.
    shared, said_yes, said_no = coded.T @ coded, yes.T @ coded, no.T @ coded
    by_chance = (said_yes * said_no.T / np.maximum(shared, 1))[others].sum()
    split = yes.sum(axis=1) * no.sum(axis=1)
    for_kappa = [split.sum(), by_chance]
    for_alpha = [(split / (coded.sum(axis=1) - 1)).sum(), yes.sum() * no.sum() / (coded.sum() - 1)]
    return np.array([shared[others].sum() / 2, *for_kappa, *for_alpha])


def _reliability(factor: str | None, reports: int, sums: NDArray[np.float64]) -> Reliability:
    pairs, split, kappa_chance, alpha_split, alpha_chance = sums.tolist()
    if not reports:
        return Reliability(factor, 0, None, None, None, _UNSHARED)
    kappa = 1 - split / kappa_chance if kappa_chance else None
    alpha = 1 - alpha_split / alpha_chance if alpha_chance else None
    undefined = _CONSTANT if kappa is None or alpha is None else None
    return Reliability(factor, reports, 1 - split / pairs, kappa, alpha, undefined)
