"""Changing a network file's format."""

from pathlib import Path

from handrail.cli.output_files import backing_up, check_not_an_input
from handrail.cli.terminal import say, say_list
from handrail.model.errors import located
from handrail.model.language import msg


def convert(source: Path, target: Path, /) -> None:
    """Write a network in another format, and list anything that the format cannot hold.

    Args:
        source: A network file: .xdsl, .dne, .net, .bif or .bifxml.
        target: The file to write. The ending of its name gives the format.
    """
    from handrail.formats.networks import read_network, write_network

    net = read_network(source)
    check_not_an_input(target, [source])
    with located(target), backing_up(target):
        changes = write_network(net, target)
    if net.notes:
        say_list(msg("In reading {source}:", source=source), net.notes)
    if changes:
        say_list(msg("In writing {target}:", target=target), changes)
    say(msg("Wrote {file}.", file=target))
