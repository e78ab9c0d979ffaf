"""The states that a study names, as evidence or as a target."""

from collections.abc import Mapping

from handrail.model.errors import HandrailError
from handrail.model.language import msg
from handrail.study.network.constraints import network_node
from handrail.study.roles.assigning import Roles
from handrail.study.tables.columns import yes_or_no


def node_and_state(name: str, roles: Roles) -> tuple[str, str | None]:
    """The node that is meant and, for the factor of a `one_of` dimension, its state there."""
    node, state = roles.as_state(name) or (name, None)
    return network_node(node, roles), state


def named_evidence(given: Mapping[str, str], roles: Roles) -> dict[str, str]:
    """`event: Collapse` and `Collapse: yes` say the same."""
    evidence: dict[str, str] = {}
    for name, value in given.items():
        node, state = node_and_state(name, roles)
        if state and not yes_or_no(value):
            raise HandrailError(
                msg(
                    "{state!r} is one state of {node!r}, so it can only be given as yes.",
                    state=state,
                    node=node,
                ),
                msg("Give the state that {node!r} has.", node=node),
            )
        state = state or roles.state(node, value)
        if evidence.setdefault(node, state) != state:
            raise HandrailError(
                msg(
                    "{node!r} cannot be both {evidence!r} and {state!r}.",
                    node=node,
                    evidence=evidence[node],
                    state=state,
                ),
                "Keep one of them.",
            )
    return evidence
