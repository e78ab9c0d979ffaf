"""Network files, by the ending of their names. Each format loads only when it is used."""

from importlib import import_module
from pathlib import Path

from handrail.formats.saving import save
from handrail.model.dynamic import DynamicNetwork
from handrail.model.errors import FilePath, HandrailError, using_file
from handrail.model.network import Network

# A reader module has parse(bytes) -> Network; a writer has render(Network) -> (bytes, notes).
_READERS = {".bif": "bif", ".xdsl": "xdsl"}
_WRITERS = {".bif": "bif_writer", ".xdsl": "xdsl_writer"}


def read_network(path: FilePath) -> Network | DynamicNetwork:
    """Read a BIF or GeNIe .xdsl file. A node that cannot be represented is refused by name."""
    with using_file(path):
        content = Path(path).read_bytes()
        reader = import_module(_module(path, _READERS, "reads"))
        net: Network | DynamicNetwork = reader.parse(content)
        if not net.nodes:
            raise HandrailError("The file holds no nodes.", "Check that it is the right file.")
        return net


def write_network(net: Network | DynamicNetwork, path: FilePath) -> tuple[str, ...]:
    """Write a BIF or .xdsl file, and return a sentence for each thing it could not hold as is."""
    content, notes = import_module(_module(path, _WRITERS, "writes")).render(net)
    save(path, content)
    return tuple(notes)


def _module(path: FilePath, modules: dict[str, str], verb: str) -> str:
    ending = Path(path).suffix.lower()
    if ending not in modules:
        raise HandrailError(
            f"handrail {verb} networks in files whose names end in {' or '.join(modules)}.",
            "Use one of these formats.",
            file=path,
        )
    return f"handrail.formats.{modules[ending]}"
