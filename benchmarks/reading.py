"""Reading network files, against pyAgrum, and how the time grows with a file's size."""

import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

import pyagrum as gum
from harness import cpu_seconds, print_table, shared_folder

from handrail.formats.networks import read_network, write_network
from handrail.model.network import Network

ENDINGS = ("bif", "xdsl", "net", "bifxml", "dne")
LARGEST = (
    "link.bif",
    "water.bif",
    "munin1.bif",
    "andes_submodels.xdsl",
    "hepar2.xdsl",
    "pigs_not_utf8.net",
    "alarm.bifxml",
    "airid_netica112.dne",
)


def compared(path):
    read_network(path)  # loads the format's module
    ours = cpu_seconds(partial(read_network, path))
    row = [path.name, f"{path.stat().st_size / 1000:,.0f}", f"{ours * 1000:.1f}"]
    try:
        theirs = cpu_seconds(partial(gum.loadBN, str(path)))
    except (gum.GumException, ValueError):
        return [*row, "cannot read it", ""]
    return [*row, f"{theirs * 1000:.1f}", f"{theirs / ours:.2f}"]


def copies(net, count):
    return Network(
        replace(
            node,
            name=f"c{at}_{node.name}",
            parents=[f"c{at}_{p}" for p in node.parents],
            position=(100.0 * at, 50.0 * row),
        )
        for at in range(count)
        for row, node in enumerate(net)
    )


def growth(nets, path):
    row = [path.suffix]
    for net in nets:
        write_network(net, path)
        row.append(f"{cpu_seconds(partial(read_network, path)) * 1e9 / path.stat().st_size:.0f}")
    return row


def main():
    files = {path.name: path for path in (shared_folder() / "models").glob("*/*")}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        written = [folder / f"link.{ending}" for ending in ENDINGS[1:]]
        for path in written:
            write_network(copies(read_network(files["link.bif"]), 1), path)
        print_table(
            "Reading a network (CPU time, median of three)",
            ["File", "kB", "handrail, ms", "pyAgrum, ms", "pyAgrum / handrail"],
            map(compared, [*map(files.get, LARGEST), *written]),
        )
        nets = [copies(read_network(files["alarm.bif"]), count) for count in (4, 16, 64)]
        print_table(
            "Milliseconds per megabyte, on copies of alarm",
            ["Format", *(f"{len(net.nodes):,} nodes" for net in nets)],
            (growth(nets, folder / f"copies.{ending}") for ending in ENDINGS),
        )


if __name__ == "__main__":
    main()
