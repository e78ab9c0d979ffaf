"""The result of a query for marginals."""

from collections.abc import Iterator, Mapping
from html import escape

from handrail.engine.evidence import EncodedEvidence
from handrail.engine.flat_network import FlatNetwork
from handrail.engine.pruning import NO_NODES, Nodes
from handrail.model.arrays import Floats
from handrail.model.errors import HandrailError, suggest
from handrail.model.language import msg

_Sampled = tuple[Floats, Floats, float]  # probabilities, standard errors, effective samples


class UnknownName(HandrailError, KeyError):
    """Also a KeyError, so that `in` and `get` work as on any mapping."""


class Distribution(dict[str, float]):
    """P(state) for each state of one node."""

    def __missing__(self, state: object) -> float:
        if str(state) in self:
            return self[str(state)]
        raise UnknownName(
            msg("There is no state {state!r}.", state=str(state)), suggest(state, self)
        )


class Posterior(Mapping[str, Mapping[str, float]]):
    """node -> state -> probability, in the network's order. Entries are made when asked for."""

    __slots__ = ("_fixed", "_given", "_nodes", "_packed", "_values")

    def __init__(
        self,
        flat: FlatNetwork,
        nodes: Mapping[str, int],
        given: EncodedEvidence,
        values: Floats,
        fixed: Nodes = NO_NODES,
    ) -> None:
        self._packed = flat
        self._nodes = nodes
        self._given = given
        self._fixed = fixed
        self._values: list[float] = values.tolist()

    @property
    def evidence(self) -> dict[str, str]:
        """The kind of evidence on each node that has any: observed, set, likelihood or fixed."""
        kinds = dict.fromkeys(self._given.weighted, "likelihood")
        kinds |= dict.fromkeys(self._fixed, "fixed") | dict.fromkeys(self._given.known, "observed")
        kinds |= dict.fromkeys(self._given.intervened, "set")
        return {name: kinds[node] for name, node in self._packed.index.items() if node in kinds}

    @property
    def unset(self) -> tuple[str, ...]:
        """The decisions for which no choice was made, so that their choices count as even."""
        kinds = self.evidence
        return tuple(n for n in self._packed.decisions if kinds.get(n) in (None, "likelihood"))

    def __getitem__(self, name: str) -> Mapping[str, float]:
        if (node := self._nodes.get(name)) is None:
            raise UnknownName(
                msg("The result has no node {name!r}.", name=name), suggest(name, self._nodes)
            )
        states, first = self._packed.states[node], self._packed.first_state[node]
        return Distribution(zip(states, self._values[first : first + len(states)], strict=True))

    def __contains__(self, name: object) -> bool:
        return name in self._nodes

    def __iter__(self) -> Iterator[str]:
        return iter(self._nodes)

    def __len__(self) -> int:
        return len(self._nodes)

    def _rows(self) -> Iterator[tuple[str, dict[str, str]]]:
        kinds = self.evidence
        for name in self:
            yield f"{name} [{kinds[name]}]" if name in kinds else name, self._cells(name)

    def _cells(self, name: str) -> dict[str, str]:
        return {state: f"{p:.4g}" for state, p in self[name].items()}

    def _cautions(self) -> list[str]:
        return [
            msg(
                "No choice is made for {name!r}, so each choice is taken as equally likely.",
                name=name,
            )
            for name in self.unset
        ]

    def __repr__(self) -> str:
        lines = [
            f"{name}: " + ", ".join(f"{state} {p}" for state, p in states.items())
            for name, states in self._rows()
        ]
        return "\n".join([*self._cautions(), *lines])

    def _repr_html_(self) -> str:
        rows = ["<tr><th>Node</th><th>State</th><th>Probability</th></tr>"]
        for name, states in self._rows():
            head = f'<th rowspan="{len(states)}">{escape(name)}</th>'
            for state, p in states.items():
                rows.append(f"<tr>{head}<td>{escape(state)}</td><td>{p}</td></tr>")
                head = ""
        cautions = "".join(f"<p>{escape(line)}</p>" for line in self._cautions())
        return f"{cautions}<table>{''.join(rows)}</table>"


class SampledPosterior(Posterior):
    """A posterior from weighted samples, with `standard_error[node][state]`.

    `effective_samples` is how many samples of equal weight would be about as good.
    """

    __slots__ = ("effective_samples", "standard_error")

    def __init__(
        self, flat: FlatNetwork, nodes: Mapping[str, int], given: EncodedEvidence, found: _Sampled
    ) -> None:
        values, errors, self.effective_samples = found
        super().__init__(flat, nodes, given, values)
        self.standard_error = Posterior(flat, nodes, given, errors)

    def _cells(self, name: str) -> dict[str, str]:
        errors = self.standard_error[name]
        return {state: f"{p:.4g} (SE {errors[state]:.2g})" for state, p in self[name].items()}
