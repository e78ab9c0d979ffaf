"""Gates, noisy-OR and noisy-MAX: compact forms of a conditional probability table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from handrail.model.arrays import Floats
from handrail.model.errors import HandrailError, suggest
from handrail.model.rows import distributions, numbers

KINDS = ("and", "or", "atleast", "not", "xor")

# Node name -> the state in which its event happens, for the node itself or any of its parents.
On = Mapping[str, object] | Sequence[tuple[str, object]]


@dataclass(frozen=True)
class Gate:
    """An event that follows from its parents' events by logic.

    "atleast" needs `k` of them, and "xor" an odd number. `on` names the state in which a node's
    event happens, where that is not plain from a state such as "yes" or from its `bad_state`.
    """

    kind: str
    k: int | None = None
    on: On = ()

    def __post_init__(self) -> None:
        vars(self).update(kind=str(self.kind).lower(), on=_pairs(self.on))
        if self.kind not in KINDS:
            raise HandrailError(f"There is no gate {self.kind!r}.", suggest(self.kind, KINDS))
        counted = isinstance(self.k, Integral) and int(self.k) >= 1
        if not (counted if self.kind == "atleast" else self.k is None):
            raise HandrailError(
                f"A gate {self.kind!r} cannot have k={self.k!r}.",
                "Give k, a whole number from 1, to 'atleast' and to no other gate.",
            )


@dataclass(frozen=True)
class NoisyOr:
    """P(event) = 1 - (1 - leak) * prod(1 - strength), over the parents whose event happens.

    `strengths`, in the order of the parents, exclude the leak: each is the chance that its cause
    would bring the event about if there were no other, listed or not. `on` is as in `Gate`.
    """

    strengths: Sequence[float]
    leak: float = 0.0
    on: On = ()

    def __post_init__(self) -> None:
        remedy = "Give a list with a strength for each parent, and one leak, each from 0 to 1."
        strengths = numbers(self.strengths, "The list of strengths", remedy)
        leak = numbers(self.leak, "The leak", remedy)
        chances = np.append(strengths, leak)
        if strengths.ndim != 1 or leak.ndim or not ((chances >= 0) & (chances <= 1)).all():
            raise HandrailError(
                f"A noisy-OR cannot have strengths {self.strengths!r} and leak {self.leak!r}.",
                remedy,
            )
        vars(self).update(strengths=tuple(strengths.tolist()), leak=float(leak), on=_pairs(self.on))

    @classmethod
    def including_leak(cls, strengths: Sequence[float], leak: float, on: On = ()) -> Self:
        """From P(event | only this listed cause), as data show it: (p - leak) / (1 - leak)."""
        given = cls(strengths, leak, on)
        if given.leak == 1 or min(given.strengths, default=1) < given.leak:
            raise HandrailError(
                f"The strengths {given.strengths} cannot include a leak of {given.leak:g}.",
                "Give a leak below 1, and strengths that are no smaller than it.",
            )
        return cls([(p - given.leak) / (1 - given.leak) for p in given.strengths], leak, on)


@dataclass(frozen=True, eq=False, init=False)
class NoisyMax:
    """The strongest of the states that each parent and the leak bring about independently.

    The node's first state is the strongest, and its last means that nothing happened. `effects`
    has for each parent an array (its states, the node's states), which excludes the leak. One
    row of each is (0, ..., 0, 1): the state in which that parent has no effect.
    """

    effects: tuple[Floats, ...]
    leak: Floats

    def __init__(self, effects: Sequence[ArrayLike], leak: ArrayLike) -> None:
        remedy = "Give a row for each state of each parent, and one for the leak, all as long."
        row = numbers(leak, "The leak", remedy)
        blocks = [numbers(effect, "An effect", remedy) for effect in effects]
        if row.ndim != 1 or not row.size or any(b.shape[1:] != row.shape for b in blocks):
            raise HandrailError("The rows of a noisy-MAX do not fit together.", remedy)
        for place, block in enumerate(blocks, 1):
            distributions(block, f"A noisy-MAX row of parent {place}".format)
            if block[:, :-1].any(axis=1).all():
                raise HandrailError(
                    f"Parent {place} of a noisy-MAX has an effect in every state.",
                    "Give one of its states the row (0, ..., 0, 1). The node's strongest state "
                    "comes first, and the one in which nothing happened last.",
                )
        distributions(row, lambda _: "The leak of a noisy-MAX")
        vars(self).update(effects=tuple(blocks), leak=row)


Compact = Gate | NoisyOr | NoisyMax


def _pairs(on: On) -> tuple[tuple[str, str], ...]:
    try:
        return tuple((name, str(state)) for name, state in dict(on).items())
    except (TypeError, ValueError):
        raise HandrailError(
            f"on={on!r} does not pair nodes with states.", "Write on={'node': 'state'}."
        ) from None
