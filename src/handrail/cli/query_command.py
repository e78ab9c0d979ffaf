"""handrail query: the posteriors of a network file."""

from __future__ import annotations

import atexit
import gc
import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from handrail.cli.terminal import say, say_json
from handrail.compiled import short_job
from handrail.model.errors import HandrailError, listed, located
from handrail.model.language import msg
from handrail.model.wording import probability_text

if TYPE_CHECKING:
    from handrail.model.dynamic import DynamicNetwork
    from handrail.model.network import Network

FEW_SAMPLES = 100
_MEANINGS = {
    "likelihood": "a likelihood, weighed against what the network expects",
    "fixed": "a fixed distribution (Jeffrey's rule)",
}


def query(
    model: Path,
    /,
    *,
    evidence: list[str] | None = None,
    do: list[str] | None = None,
    likelihood: list[str] | None = None,
    fixed: list[str] | None = None,
    target: list[str] | None = None,
    no_findings: bool = False,
    samples: int | None = None,
    seed: int = 0,
    slices: int | None = None,
    smooth: bool = False,
    json: bool = False,
) -> None:
    """Print each node's probabilities, given what was observed or done.

    Args:
        model: A network file.
        evidence: NODE=STATE that was observed. Repeat it for several. In a dynamic network,
            NODE@5=STATE for one slice, NODE@5-8=STATE for several, NODE@5-=STATE from 5 on.
        do: NODE=STATE set by an intervention or chosen in a decision. Repeat it for several.
        likelihood: NODE=yes:0.8,no:0.2, the chance of an unsure report in each state.
        fixed: NODE=yes:0.8,no:0.2, the distribution that the node must end up with.
        target: A node to print. By default all.
        no_findings: Leave out the findings stored in the file, which otherwise count as evidence.
        samples: Estimate from this many samples, where an exact answer needs too much memory.
        seed: The seed of those samples.
        slices: How many slices of a dynamic network to print. By default the file's number.
        smooth: Let later evidence bear on earlier slices too.
        json: Print the probabilities as JSON.
    """
    from handrail.engine.answers import SampledPosterior
    from handrail.engine.queries import posterior
    from handrail.engine.utility import expected_utility
    from handrail.formats.networks import read_network
    from handrail.model.dynamic import DynamicNetwork

    # Skip garbage collection on exit: it takes longer than a small query, and no file is open.
    atexit.register(gc.freeze)
    net = read_network(model)
    for note in net.notes:
        say(msg("Note: {note}", note=note), error=True)
    with located(model), short_job():
        if isinstance(net, DynamicNetwork):
            if likelihood or fixed or samples is not None:
                raise HandrailError(
                    "--likelihood, --fixed and --samples do not work on a dynamic network.",
                    "Use --evidence or --do.",
                )
            _query_slices(net, evidence or [], do or [], target, slices, smooth=smooth, json=json)
            return
        if slices is not None or smooth:
            raise HandrailError("This network has no slices.", "Leave out --slices and --smooth.")
        seen, done = _assignments(net, evidence or ()), _assignments(net, do or ())
        targets = [_node(net, name) for name in target] if target else None
        unsure, held = _vectors(net, likelihood or ()), _vectors(net, fixed or ())
        typed = {*seen, *done, *unsure, *held}
        stored = {} if no_findings else {n: s for n, s in net.findings.items() if n not in typed}
        if stored:
            used = ", ".join(f"{name}={state}" for name, state in stored.items())
            say(
                msg("Using the file's findings: {used}. --no-findings leaves them out.", used=used),
                error=json,
            )
        seen |= stored
        done |= {n: seen.pop(n) for n in net.decisions if n in seen and n not in done}
        if unset := [name for name in net.decisions if name not in done and name not in held]:
            say(
                msg(
                    "No choice is made for {names}, so each choice is taken as equally likely. "
                    "Make one with --do NODE=STATE.",
                    names=listed(unset, len(unset)),
                ),
                error=json,
            )
        beliefs = posterior(net, seen, targets, done, unsure, held, samples=samples, seed=seed)
        utility = None
        if net.utilities and samples is None:
            utility = expected_utility(net, seen, done, unsure, held, even=True)
        elif net.utilities:
            say(msg("Expected utility needs an exact answer: leave out --samples."), error=json)
    estimate = beliefs if isinstance(beliefs, SampledPosterior) else None
    kinds = beliefs.evidence
    if json:
        answer: dict[str, object] = {"posterior": dict(beliefs), "evidence": kinds}
        if estimate is not None:
            answer["standard_error"] = dict(estimate.standard_error)
            answer["effective_samples"] = estimate.effective_samples
        if utility is not None:
            answer["expected_utility"] = {"total": utility.total, "parts": utility.parts}
        extras = {"findings": stored, "unset_decisions": unset, "notes": net.notes}
        say_json(answer | {key: value for key, value in extras.items() if value})
        return
    if estimate is not None:
        worth = estimate.effective_samples
        say(
            msg(
                "Estimated from {samples:,} samples, worth {worth:,.0f} of equal weight.",
                samples=samples,
                worth=worth,
            )
        )
        if worth < FEW_SAMPLES:
            say(
                msg(
                    "That is too few to trust, even for the standard errors (SE). Take more "
                    "samples."
                )
            )
    for node, kind in kinds.items():
        if kind in _MEANINGS:
            say(msg("Evidence on {node}: {meaning}.", node=node, meaning=msg(_MEANINGS[kind])))
    for node, states in beliefs.items():
        kind = kinds.get(node, "no choice made" if node in unset else "")
        say(_marked(_heading(net, node), kind))
        for state, probability in states.items():
            error = 0.0 if estimate is None else estimate.standard_error[node][state]
            spread = msg("  (SE {error})", error=probability_text(error, digits=2)) if error else ""
            say(f"  {probability_text(probability, digits=2):>9}  {state}{spread}")
    if utility is not None:
        say(msg("Expected utility: {total:,.10g}", total=utility.total))
        for name, part in utility.parts.items():
            say(f"  {part:>14,.10g}  {name}")


def _query_slices(
    net: DynamicNetwork,
    evidence: list[str],
    do: list[str],
    target: list[str] | None,
    slices: int | None,
    *,
    smooth: bool,
    json: bool,
) -> None:
    from handrail.engine.timeline import timeline
    from handrail.model.dynamic import checked_slices

    if net.first.findings:
        say(msg("Note: The file's findings name no slice, and are left out."), error=True)
    slices = checked_slices(net.slices if slices is None else slices)
    seen, done = _by_slice(net, evidence, slices), _by_slice(net, do, slices)
    targets = [_node(net.first, name) for name in target] if target else None
    result = timeline(net, slices, seen, done, smooth=smooth, targets=targets)
    if json:
        curves = {
            node: dict(zip(net.states(node), result.array(node).T.tolist(), strict=True))
            for node in result
        }
        about = {"slices": slices, "smoothed": smooth, "log_likelihood": result.log_likelihood}
        say_json({"timeline": curves, **about})
        return
    say(
        msg(
            "Each slice is given all the evidence."
            if smooth
            else "Each slice is given the evidence up to it."
        )
    )
    for node in result:
        say(_heading(net.first, node))
        for at, row in enumerate(result.array(node).tolist()):
            cells = zip(row, net.states(node), strict=True)
            line = "".join(f"  {probability_text(p, digits=2):>9} {state}" for p, state in cells)
            mark = "set" if node in done.get(at, ()) else "seen" if node in seen.get(at, ()) else ""
            say(
                _marked(
                    "  " + msg("slice {at}", at=str(at).ljust(len(str(slices - 1)))) + line,
                    mark,
                    gap="  ",
                )
            )


def _by_slice(net: DynamicNetwork, pairs: list[str], slices: int) -> dict[int, dict[str, str]]:
    """NODE@5=STATE, NODE@5-8=STATE or NODE@5-=STATE. A static node needs no slice."""
    found: dict[int, list[str]] = {}
    for pair in pairs:
        name, equals, state = pair.partition("=")
        if when := re.fullmatch(r"(.+)[@\uff20]\s*(\d{1,9})\s*(-\s*(\d{0,9}))?\s*", name):
            name, start = when[1], int(when[2])
            end = int(when[4] or slices - 1) if when[3] else start
        elif "@" not in name and _node(net.first, name.strip()) in net.static:
            start = end = 0
        else:
            raise HandrailError(
                msg("{pair!r} names no slice.", pair=pair),
                "Write NODE@5=STATE for one slice, NODE@5-8=STATE for several, or NODE@5-=STATE "
                "from slice 5 on.",
            )
        if not start <= end < slices:
            raise HandrailError(
                msg(
                    "{pair!r} does not lie within slices 0 to {slices}.",
                    pair=pair,
                    slices=slices - 1,
                ),
                "Put the earlier slice first, or ask for more with --slices.",
            )
        for at in range(start, end + 1):
            found.setdefault(at, []).append(f"{name}{equals}{state}")
    states = {}
    for at, some in found.items():
        with located(place=msg("slice {at}", at=at)):
            states[at] = _assignments(net.first, some)
    return states


def _marked(line: str, mark: str, gap: str = " ") -> str:
    return f"{line}{gap}[{msg(mark)}]" if mark else line


def _heading(net: Network, node: str) -> str:
    title = net.node(node).title
    return f"{node} ({title})" if title and title != node else node


def _node(net: Network, name: str) -> str:
    """The node with this id or, failing that, the only one with this title or code."""
    if name in net.nodes:
        return name
    titled = [node.name for node in net if f"{node.title} ".startswith(f"{name} ")]
    return titled[0] if len(titled) == 1 else net.node(name).name


def _assignments(net: Network, pairs: Iterable[str]) -> dict[str, str]:
    states: dict[str, str] = {}
    for pair in pairs:
        name, equals, state = (part.strip() for part in pair.partition("="))
        if not equals:
            raise HandrailError(
                msg("{pair!r} names no state.", pair=pair), "Write it as NODE=STATE."
            )
        node = _node(net, name)
        if states.setdefault(node, state) != state:
            raise HandrailError(
                msg("{node!r} is given two states.", node=node), "Keep one of them."
            )
    return states


def _vectors(net: Network, pairs: Iterable[str]) -> dict[str, list[float] | dict[str, float]]:
    """NODE=yes:0.8,no:0.2, or NODE=0.8,0.2 in the order of the states."""
    vectors: dict[str, list[float] | dict[str, float]] = {}
    for node, text in _assignments(net, pairs).items():
        named = re.findall(r"\s*(.+?)\s*[:\uff1a]([^:\uff1a,\uff0c]+)(?:[,\uff0c]|$)|(.+)", text)
        try:
            if named and named[0][0]:
                vectors[node] = {state: float(number) for state, number, _ in named}
                if len(vectors[node]) < len(named):
                    raise ValueError(text)
            else:
                vectors[node] = [float(number) for number in re.split("[,\uff0c]", text)]
        except ValueError:
            example = ",".join(f"{state}:NUMBER" for state in net.states(node))
            raise HandrailError(
                msg(
                    "{text!r} does not give one number for each state of {node!r}.",
                    text=text,
                    node=node,
                ),
                msg("Write {node}={example}, with decimal points.", node=node, example=example),
            ) from None
    return vectors
