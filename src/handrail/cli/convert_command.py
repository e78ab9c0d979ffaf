"""Changing a network file's format."""

from pathlib import Path

from handrail.cli.terminal import say, say_list
from handrail.model.errors import HandrailError, located, using_file


def convert(source: Path, target: Path, /) -> None:
    """Write a network in another format, and list anything that the format cannot hold.

    Args:
        source: A network file: .xdsl, .dne, .net, .bif or .bifxml.
        target: The file to write. The ending of its name gives the format.
    """
    from handrail.formats.networks import read_network, write_network

    net = read_network(source)
    with using_file(target):
        if target.exists() and target.samefile(source):
            raise HandrailError(
                "This is the file being converted.", "Give the new one another name."
            )
    with located(target):
        changes = write_network(net, target)
    if net.notes:
        say_list(f"In reading {source}:", net.notes)
    if changes:
        say_list(f"In writing {target}:", changes)
    say(f"Wrote {target}.")
