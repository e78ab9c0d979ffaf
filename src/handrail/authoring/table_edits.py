"""Changing a conditional probability table in a model file, and nothing else in it."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from handrail.formats.networks import read_network, write_network
from handrail.formats.xdsl_writer import UNUSED_BY_GENIE
from handrail.model.dynamic import DynamicNetwork
from handrail.model.errors import HandrailError, joined, listed, located, using_file
from handrail.model.language import msg, t
from handrail.model.network import Network

# Words, and the signs that open a comment. The lookbehind passes over the exponent in 1e-5.
_WORD = re.compile(rb"(?<![\w.])[A-Za-z_\x80-\xff][\w\x80-\xff]*|//|/\*|<!--|%")


def first_slice(model: Network | DynamicNetwork) -> Network:
    return model.first if isinstance(model, DynamicNetwork) else model


def has_plain_table(net: Network, name: str) -> bool:
    return net.chain(name) is None and not net.node(name).decision


def edit_table(
    path: Path, name: str, typed: Mapping[tuple[int, ...], str], copy: Path | None = None
) -> None:
    """Put typed numbers at their places in a node's table, and save the model.

    Without a `copy` to write, the file itself is replaced, unless that would lose anything.
    """
    model = read_network(path)
    net = first_slice(model)
    with located(path, msg("the table of {name!r}", name=name)):
        if not has_plain_table(net, name):
            raise HandrailError(
                "A gate, noisy node or decision has no table of its own.",
                "Change it in the program that made the file.",
            )
        table = net.table(name).copy()
        for place, text in typed.items():
            try:
                table[place] = float(text)
            except ValueError:
                raise HandrailError(
                    msg("{text!r} is not a probability.", text=text),
                    "Type a number from 0 to 1, such as 0.25.",
                ) from None
        net = net.with_nodes(replace(one, table=table) if one.name == name else one for one in net)
    edited: Network | DynamicNetwork = net
    if isinstance(model, DynamicNetwork):
        later = model.transitions.values()
        edited = DynamicNetwork(net, later, model.static, model.slices, model.name)
    if copy is None:
        _refuse_loss(path, edited)
    write_network(edited, copy or path)


def _refuse_loss(path: Path, model: Network | DynamicNetwork) -> None:
    with using_file(path), TemporaryDirectory() as folder:
        trial = Path(folder, path.name)
        notes = [*model.notes, *write_network(model, trial)]
        kept_all_the_same = t(UNUSED_BY_GENIE).partition("{")[0]
        losses = [note for note in notes if not note.startswith(kept_all_the_same)]
        # Readers pass over comments, colours and fonts without a note.
        kept = set(_WORD.findall(trial.read_bytes()))
        gone = [
            word for word in dict.fromkeys(_WORD.findall(path.read_bytes())) if word not in kept
        ]
        if gone and not losses:
            words = listed((word.decode(errors="replace") for word in gone), most=6)
            losses.append(msg("Comments or settings would go: those with {words}.", words=words))
        if losses:
            raise HandrailError(
                msg(
                    "Nothing was saved, as part of the file would be lost. {losses}",
                    losses=joined(*losses),
                ),
                "Save as a copy instead.",
            )
