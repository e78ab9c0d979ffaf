"""Dempster-Shafer evidence: mass functions, belief, plausibility and Dempster's rule."""

import warnings
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import fsum

from handrail.model.errors import HandrailError, listed
from handrail.model.language import msg

Hypotheses = str | Iterable[str]
HIGH_CONFLICT = 0.5


def _as_set(hypotheses: Hypotheses) -> frozenset[str]:
    return frozenset([hypotheses] if isinstance(hypotheses, str) else hypotheses)


@dataclass(frozen=True, init=False)
class MassFunction:
    """A Dempster-Shafer mass function, also called a basic probability assignment.

    Parameters
    ----------
    masses
        The mass of each hypothesis, or of each tuple or frozenset of hypotheses. The masses must
        sum to 1. Give what is undecided to the set of all hypotheses.

    Attributes
    ----------
    masses
        The mass of each focal set, keyed by frozenset. Sets of mass 0 are left out.

    Examples
    --------
    >>> import handrail as hr
    >>> expert = hr.MassFunction({"safe": 0.6, ("safe", "unsafe"): 0.4})
    >>> expert.belief("safe"), expert.plausibility("safe")
    (0.6, 1.0)
    """

    masses: Mapping[frozenset[str], float]

    def __init__(
        self, masses: Mapping[str | tuple[str, ...], float] | Mapping[frozenset[str], float]
    ) -> None:
        focal: dict[frozenset[str], float] = defaultdict(float)
        for hypotheses, mass in masses.items():
            if not mass >= 0 or (mass and not _as_set(hypotheses)):
                raise HandrailError(
                    msg(
                        "{hypotheses!r} cannot have the mass {mass}.",
                        hypotheses=hypotheses,
                        mass=mass,
                    ),
                    "Give masses from 0 to 1, and none to the empty set.",
                )
            if mass:
                focal[_as_set(hypotheses)] += mass
        if abs((total := fsum(focal.values())) - 1) > 1e-9:
            raise HandrailError(
                msg("The masses sum to {total:.10g}, not 1.", total=total),
                "Give what is undecided to the set of all hypotheses.",
            )
        vars(self).update(masses=dict(focal))

    def belief(self, hypotheses: Hypotheses) -> float:
        """Bel(A): the total mass of the subsets of A.

        Parameters
        ----------
        hypotheses
            The set A, as one hypothesis or several.

        Returns
        -------
        float
            The support that is committed to A, from 0 to 1.

        Examples
        --------
        >>> import handrail as hr
        >>> cause = hr.MassFunction({"wind": 0.5, "ice": 0.25, ("wind", "ice", "haste"): 0.25})
        >>> cause.belief(["wind", "ice"])
        0.75
        """
        asked = _as_set(hypotheses)
        return fsum(mass for focal, mass in self.masses.items() if focal <= asked)

    def plausibility(self, hypotheses: Hypotheses) -> float:
        """Pl(A): the total mass of the sets that intersect A.

        Parameters
        ----------
        hypotheses
            The set A, as one hypothesis or several.

        Returns
        -------
        float
            The support that is not committed against A, from 0 to 1.

        Examples
        --------
        >>> import handrail as hr
        >>> cause = hr.MassFunction({"wind": 0.5, "ice": 0.25, ("wind", "ice", "haste"): 0.25})
        >>> cause.plausibility("ice")
        0.5
        """
        asked = _as_set(hypotheses)
        return fsum(mass for focal, mass in self.masses.items() if focal & asked)

    def conflict(self, other: "MassFunction") -> float:
        """The conflict k: the sum of m1(A) m2(B) over all disjoint sets A and B.

        Parameters
        ----------
        other
            The second mass function, over the same hypotheses.

        Returns
        -------
        float
            From 0, for no conflict, to 1, for total contradiction.

        Examples
        --------
        >>> import handrail as hr
        >>> first = hr.MassFunction({"safe": 0.6, ("safe", "unsafe"): 0.4})
        >>> first.conflict(hr.MassFunction({"unsafe": 0.5, ("safe", "unsafe"): 0.5}))
        0.3
        """
        return _meet(self, other).get(frozenset(), 0.0)


@dataclass(frozen=True)
class Combination:
    mass: MassFunction
    conflict: float
    """The share of the joint mass of all sources that fell on the empty set."""


def _meet(first: MassFunction, second: MassFunction) -> dict[frozenset[str], float]:
    joint: dict[frozenset[str], float] = defaultdict(float)
    for one, mass in first.masses.items():
        for other, other_mass in second.masses.items():
            joint[one & other] += mass * other_mass
    return joint


def fuse(sources: Mapping[str, MassFunction]) -> Combination:
    """Dempster's rule, with no warning about high conflict."""
    names = list(sources)
    fused, agreement = sources[names[0]], 1.0
    for position, name in enumerate(names[1:], 1):
        joint = {focal: mass for focal, mass in _meet(fused, sources[name]).items() if focal}
        # Summed, since 1 - k loses its digits when k is near 1.
        if not (agreed := fsum(joint.values())):
            raise HandrailError(
                msg(
                    "{name!r} contradicts {others} wholly: the conflict is 1.",
                    name=name,
                    others=listed(names[:position]),
                ),
                "Leave some mass undecided, on the set of all hypotheses.",
            )
        fused = MassFunction({focal: mass / agreed for focal, mass in joint.items()})
        agreement *= agreed
    return Combination(fused, max(0.0, 1 - agreement))


def combine_masses(sources: Mapping[str, MassFunction]) -> Combination:
    """Combine independent sources of evidence by Dempster's rule.

    m(C) is the sum of m1(A) m2(B) over A ∩ B = C, divided by 1 - k, where k is the conflict.
    Total conflict is an error, and a conflict above 0.5 gives a warning.

    Parameters
    ----------
    sources
        One or more mass functions, each under a name that errors and warnings use.

    Returns
    -------
    Combination
        `mass` is the combined mass function, and `conflict` is k over all the sources.

    Examples
    --------
    >>> import handrail as hr
    >>> first = hr.MassFunction({"safe": 0.6, ("safe", "unsafe"): 0.4})
    >>> second = hr.MassFunction({"unsafe": 0.5, ("safe", "unsafe"): 0.5})
    >>> combined = hr.combine_masses({"engineers": first, "foremen": second})
    >>> round(combined.mass.belief("safe"), 3), round(combined.conflict, 3)
    (0.429, 0.3)
    """
    if not sources:
        raise HandrailError("There is nothing to combine.", "Give at least one mass function.")
    combination = fuse(sources)
    if combination.conflict > HIGH_CONFLICT:
        warnings.warn(
            msg(
                "The conflict between {names} is {conflict:.4g}: the result rests on the little "
                "that they agree on.",
                names=listed(sources),
                conflict=combination.conflict,
            ),
            stacklevel=2,
        )
    return combination
