"""The result of a query for marginals."""

from collections.abc import Iterator, Mapping
from html import escape

from handrail.engine.kernel import Floats
from handrail.engine.packing import Packed
from handrail.model.errors import HandrailError, suggest


class UnknownName(HandrailError, KeyError):
    """Also a KeyError, so that `in` and `get` work as on any mapping."""


class Distribution(dict[str, float]):
    """P(state) for each state of one node."""

    def __missing__(self, state: object) -> float:
        if str(state) in self:
            return self[str(state)]
        raise UnknownName(f"There is no state {str(state)!r}.", suggest(state, self))


class Posterior(Mapping[str, Mapping[str, float]]):
    """node -> state -> probability, in the network's order. Entries are made when asked for."""

    __slots__ = ("_nodes", "_packed", "_values")

    def __init__(self, packed: Packed, nodes: Mapping[str, int], values: Floats) -> None:
        self._packed = packed
        self._nodes = nodes
        self._values: list[float] = values.tolist()

    def __getitem__(self, name: str) -> Mapping[str, float]:
        if (node := self._nodes.get(name)) is None:
            raise UnknownName(f"The result has no node {name!r}.", suggest(name, self._nodes))
        states, first = self._packed.states[node], self._packed.first_state[node]
        return Distribution(zip(states, self._values[first : first + len(states)], strict=True))

    def __contains__(self, name: object) -> bool:
        return name in self._nodes

    def __iter__(self) -> Iterator[str]:
        return iter(self._nodes)

    def __len__(self) -> int:
        return len(self._nodes)

    def __repr__(self) -> str:
        return "\n".join(
            f"{name}: " + ", ".join(f"{state} {p:.4g}" for state, p in states.items())
            for name, states in self.items()
        )

    def _repr_html_(self) -> str:
        rows = ["<tr><th>Node</th><th>State</th><th>Probability</th></tr>"]
        for name, states in self.items():
            head = f'<th rowspan="{len(states)}">{escape(name)}</th>'
            for state, p in states.items():
                rows.append(f"<tr>{head}<td>{escape(state)}</td><td>{p:.4g}</td></tr>")
                head = ""
        return f"<table>{''.join(rows)}</table>"
