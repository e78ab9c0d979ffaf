"""Evidence and interventions on a dynamic network, checked and encoded as numbers."""

from collections.abc import Mapping
from numbers import Integral

import numpy as np

from handrail.engine.evidence import Evidence, impossible, state_numbers
from handrail.engine.kernel import Codes
from handrail.engine.slices import NO_INTERVENTIONS, SliceVariables
from handrail.model.arrays import Flags
from handrail.model.dynamic import DynamicNetwork
from handrail.model.errors import HandrailError, located
from handrail.model.language import msg

BySlice = Mapping[int, Evidence]


def checked_by_slice(given: BySlice | None) -> BySlice:
    if given is None:
        return {}
    for at in given if isinstance(given, Mapping) else [str(given)]:
        if not isinstance(at, int | Integral) or int(at) < 0:
            raise HandrailError(
                msg("{at!r} is not the number of a slice.", at=at),
                "Write {5: {'node': 'state'}}. Slices are numbered from 0.",
            )
    return given


def encoded_slices(
    dynamic: DynamicNetwork, variables: SliceVariables, rows: int, evidence: BySlice, do: BySlice
) -> tuple[Codes, Flags]:
    """The state seen or set for each slice and variable, and which were set."""
    net, flat = dynamic.first, variables.flat
    codes = np.full((rows, len(variables.sizes)), -1, dtype=np.int32)
    intervened = np.zeros((rows, len(net.nodes)), dtype=np.bool_) if do else NO_INTERVENTIONS
    for at, states in evidence.items():
        try:
            for node, state in state_numbers(net, flat, states).items():
                codes[at, node] = state
        except HandrailError:
            with located(place=msg("slice {at}", at=at)):
                raise
    for at, states in sorted(do.items()):
        with located(place=msg("slice {at}", at=at)):
            for node, state in state_numbers(net, flat, states).items():
                if codes[at, node] not in (-1, state):
                    raise impossible(evidence[at], states)
                if (
                    node in variables.static
                    and at
                    and not (intervened[0, node] and codes[0, node] == state)
                ):
                    raise HandrailError(
                        msg(
                            "{node!r} is static, so it cannot change from a slice on.",
                            node=net.nodes[node],
                        ),
                        "Set it in slice 0, which sets it for every slice.",
                    )
                codes[at, node], intervened[at, node] = state, True
    return codes, intervened
