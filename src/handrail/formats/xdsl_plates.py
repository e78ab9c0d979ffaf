"""A dynamic network in the form that GeNIe can hold, with every probability unchanged."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from handrail.model.dynamic import DynamicNetwork, Transition
from handrail.model.errors import HandrailError, listed
from handrail.model.graph import Dag
from handrail.model.language import msg, t
from handrail.model.network import Network

DEFAULT_SLICES = 10


def as_plate(model: DynamicNetwork, notes: list[str]) -> DynamicNetwork:
    """GeNIe gives a node the same parents in every slice, and a second table only with a lag."""
    first = model.first
    try:
        dag = Dag(model.nodes, model.arcs)
    except HandrailError as error:
        raise HandrailError(
            msg(
                "GeNIe draws the first slice and the later ones as one. {cause}", cause=error.cause
            ),
            "Give these arcs one direction in all slices, or write net.unrolled(slices).",
        ) from None
    if model.slices is None:
        notes.append(
            t(
                "The network has no number of slices, and is written with {slices}.",
                slices=DEFAULT_SLICES,
            )
        )
    nodes, transitions = {node.name: node for node in first}, []
    for name, later in model.transitions.items():
        parents = dag.parents(name)
        if idle := [p for p in parents if p not in later.parents or p not in first.parents(name)]:
            notes.append(
                t(
                    "{name!r} has {names} as parent in all slices, idle in some.",
                    name=name,
                    names=listed(idle),
                )
            )
        if parents != first.parents(name):
            table = _widened(first, first.table(name), first.parents(name), parents)
            nodes[name] = replace(nodes[name], table=table, parents=parents)
        table = _widened(first, later.table, later.parents, parents)
        if not later.previous:
            notes.append(
                t("{name!r} gets an idle arc from the slice before, to hold its table.", name=name)
            )
            table = np.stack([table] * table.shape[-1], axis=-2)
        transitions.append(Transition(name, table, parents, later.previous or [name]))
    return DynamicNetwork(
        first.with_nodes(nodes.values()), transitions, model.static, model.slices, model.name
    )


def _widened(
    net: Network, table: ArrayLike, parents: Sequence[str], wanted: Sequence[str]
) -> NDArray[np.float64]:
    """The table with `wanted` for its leading axes, repeated along those that are new."""
    new = [name for name in wanted if name not in parents]
    wide = np.broadcast_to(table, (*(len(net.states(name)) for name in new), *np.shape(table)))
    places = [[*new, *parents].index(name) for name in wanted]
    return np.moveaxis(wide, places, range(len(wanted)))
