"""Gates, noisy-OR and noisy-MAX: compact forms of a conditional probability table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from handrail.model.arrays import Floats
from handrail.model.errors import HandrailError, check_choice
from handrail.model.language import msg
from handrail.model.rows import distributions, numbers

KINDS = ("and", "or", "atleast", "not", "xor")

# Node name -> the state in which its event happens, for the node itself or any of its parents.
On = Mapping[str, object] | Sequence[tuple[str, object]]


@dataclass(frozen=True)
class Gate:
    """In place of a node's table: an event that follows from its parents' events by logic.

    Parameters
    ----------
    kind
        "and", "or", "atleast", "not" (of one parent) or "xor" (an odd number of them).
    k
        How many of the parents' events an "atleast" gate needs. Other kinds take None.
    on
        The state in which a node's event happens, as {node: state}, for this node or its parents.
        It is needed only where neither a state such as "yes" nor the node's `bad_state` tells.

    Examples
    --------
    >>> import handrail as hr
    >>> causes = [hr.Node(name, ["yes", "no"], [0.5, 0.5]) for name in ("rain", "oil")]
    >>> slip = hr.Node("slip", ["yes", "no"], hr.Gate("or"), ["rain", "oil"])
    >>> hr.posterior(hr.Network([*causes, slip]), targets="slip")
    slip: yes 0.75, no 0.25
    """

    kind: str
    k: int | None = None
    on: On = ()

    def __post_init__(self) -> None:
        vars(self).update(kind=str(self.kind).lower(), on=_pairs(self.on))
        check_choice("gate", self.kind, KINDS)
        counted = isinstance(self.k, Integral) and int(self.k) >= 1
        if not (counted if self.kind == "atleast" else self.k is None):
            raise HandrailError(
                msg("A gate {kind!r} cannot have k={k!r}.", kind=self.kind, k=self.k),
                "Give k, a whole number from 1, to 'atleast' and to no other gate.",
            )


@dataclass(frozen=True)
class NoisyOr:
    """In place of a node's table: causes that each bring about the event independently.

    P(event) = 1 - (1 - leak) * prod(1 - strength), over the parents whose event happens.

    Parameters
    ----------
    strengths
        For each parent in order, the chance that it would bring about the event if there were no
        other cause, listed or not. They exclude the leak.
    leak
        The chance of the event when no parent's event happens.
    on
        The state in which a node's event happens, as {node: state}, for this node or its parents.
        It is needed only where neither a state such as "yes" nor the node's `bad_state` tells.

    Examples
    --------
    >>> import handrail as hr
    >>> causes = [hr.Node(name, ["yes", "no"], [0.5, 0.5]) for name in ("rain", "oil")]
    >>> slip = hr.Node("slip", ["yes", "no"], hr.NoisyOr([0.3, 0.5], 0.1), ["rain", "oil"])
    >>> hr.posterior(hr.Network([*causes, slip]), {"rain": "yes", "oil": "yes"}, "slip")
    slip: yes 0.685, no 0.315
    """

    strengths: Sequence[float]
    leak: float = 0.0
    on: On = ()

    def __post_init__(self) -> None:
        remedy = "Give a list with a strength for each parent, and one leak, each from 0 to 1."
        strengths = numbers(self.strengths, msg("The list of strengths"), remedy)
        leak = numbers(self.leak, msg("The leak"), remedy)
        chances = np.append(strengths, leak)
        if strengths.ndim != 1 or leak.ndim or not ((chances >= 0) & (chances <= 1)).all():
            raise HandrailError(
                msg(
                    "A noisy-OR cannot have strengths {strengths!r} and leak {leak!r}.",
                    strengths=self.strengths,
                    leak=self.leak,
                ),
                remedy,
            )
        vars(self).update(strengths=tuple(strengths.tolist()), leak=float(leak), on=_pairs(self.on))

    @classmethod
    def including_leak(cls, strengths: Sequence[float], leak: float, on: On = ()) -> Self:
        """Make a noisy-OR from strengths that include the leak, as data show them.

        Parameters
        ----------
        strengths
            For each parent, p = P(event | only this parent's event happens). None may be below the
            leak.
        leak
            The chance of the event when no parent's event happens, below 1.
        on
            The state in which a node's event happens, as {node: state}, for this node or its
            parents. It is needed only where neither a state such as "yes" nor the node's
            `bad_state` tells.

        Returns
        -------
        NoisyOr
            Its strengths are (p - leak) / (1 - leak).

        Examples
        --------
        >>> import handrail as hr
        >>> hr.NoisyOr.including_leak([0.75], leak=0.5).strengths
        (0.5,)
        """
        given = cls(strengths, leak, on)
        if given.leak == 1 or min(given.strengths, default=1) < given.leak:
            raise HandrailError(
                msg(
                    "The strengths {strengths} cannot include a leak of {leak:g}.",
                    strengths=given.strengths,
                    leak=given.leak,
                ),
                "Give a leak below 1, and strengths that are no smaller than it.",
            )
        return cls([(p - given.leak) / (1 - given.leak) for p in given.strengths], leak, on)


@dataclass(frozen=True, eq=False, init=False)
class NoisyMax:
    """In place of a node's table: the strongest state that any parent or the leak brings about.

    They act independently. The node's first state is the strongest, and its last means that nothing
    happened.

    Parameters
    ----------
    effects
        For each parent, an array of shape (its states, the node's states): the distribution that it
        brings about alone, without the leak. One row must be (0, ..., 0, 1), for the state in which
        the parent has no effect.
    leak
        The node's distribution when no parent has an effect.

    Examples
    --------
    >>> import handrail as hr
    >>> fall = hr.Node("fall", ["yes", "no"], [0.5, 0.5])
    >>> effect = hr.NoisyMax([[[0.2, 0.6, 0.2], [0, 0, 1]]], leak=[0, 0, 1])
    >>> harm = hr.Node("harm", ["severe", "slight", "none"], effect, ["fall"])
    >>> hr.posterior(hr.Network([fall, harm]), targets="harm")
    harm: severe 0.1, slight 0.3, none 0.6
    """

    effects: tuple[Floats, ...]
    leak: Floats

    def __init__(self, effects: Sequence[ArrayLike], leak: ArrayLike) -> None:
        remedy = "Give a row for each state of each parent, and one for the leak, all as long."
        row = numbers(leak, msg("The leak"), remedy)
        blocks = [numbers(effect, msg("An effect"), remedy) for effect in effects]
        if row.ndim != 1 or not row.size or any(b.shape[1:] != row.shape for b in blocks):
            raise HandrailError("The rows of a noisy-MAX do not fit together.", remedy)
        for place, block in enumerate(blocks, 1):
            distributions(block, msg("A noisy-MAX row of parent {place}", place=place).format)
            if block[:, :-1].any(axis=1).all():
                raise HandrailError(
                    msg("Parent {place} of a noisy-MAX has an effect in every state.", place=place),
                    "Give one of its states the row (0, ..., 0, 1). The node's strongest state "
                    "comes first, and the one in which nothing happened last.",
                )
        distributions(row, lambda _: msg("The leak of a noisy-MAX"))
        vars(self).update(effects=tuple(blocks), leak=row)


Compact = Gate | NoisyOr | NoisyMax


def _pairs(on: On) -> tuple[tuple[str, str], ...]:
    try:
        return tuple((name, str(state)) for name, state in dict(on).items())
    except (TypeError, ValueError):
        raise HandrailError(
            msg("on={on!r} does not pair nodes with states.", on=on), "Write on={'node': 'state'}."
        ) from None
