"""Network files, by the ending of their names. Each format loads only when it is used."""

from importlib import import_module
from pathlib import Path

from handrail.formats.saving import save
from handrail.model.dynamic import DynamicNetwork
from handrail.model.errors import FilePath, HandrailError, on_line, using_file
from handrail.model.language import msg
from handrail.model.network import Network

# Module X has parse(bytes) -> Network, and X_writer has render(Network) -> (bytes, notes).
_FORMATS = {
    ".xdsl": "xdsl",
    ".dne": "dne",
    ".dnet": "dne",
    ".net": "hugin",
    ".hugin": "hugin",
    ".bif": "bif",
    ".bifxml": "xmlbif",
    ".xmlbif": "xmlbif",
    ".xml": "xmlbif",
}
_REFUSED = {
    ".neta": ("Netica's binary .neta files", "Use a .dne file, which Netica opens and saves."),
    ".oobn": (
        "Hugin's object-oriented .oobn files",
        "Use a .net file: in Hugin, save the network as a plain one, without instances.",
    ),
}


def is_network_file(path: Path) -> bool:
    return path.suffix.lower() in _FORMATS


def read_network(path: FilePath) -> Network | DynamicNetwork:
    """Read a Bayesian network from a GeNIe, Netica, Hugin, BIF or XMLBIF file.

    A node that handrail cannot represent is refused by name.

    Parameters
    ----------
    path
        The file. Its ending gives the format: .xdsl (GeNIe), .dne or .dnet (Netica), .net or
        .hugin (Hugin), .bif, or .bifxml, .xmlbif or .xml (XMLBIF).

    Returns
    -------
    Network or DynamicNetwork
        The nodes with their conditional probability tables. Only an .xdsl file with a temporal
        plate gives a DynamicNetwork. `notes` says what was assumed or not kept.

    Examples
    --------
    >>> import handrail as hr
    >>> rain = hr.Node("rain", ["yes", "no"], [0.2, 0.8])
    >>> _ = hr.write_network(hr.Network([rain]), "weather.xdsl")
    >>> hr.read_network("weather.xdsl").table("rain").tolist()
    [0.2, 0.8]
    """
    with using_file(path):
        content = Path(path).read_bytes()
        reader = import_module(_module(path))
        net: Network | DynamicNetwork = reader.parse(content)
        if not net.nodes:
            raise HandrailError(
                "The file holds no nodes.", "Check that it is the right file.", place=on_line(1)
            )
        return net


def write_network(net: Network | DynamicNetwork, path: FilePath) -> tuple[str, ...]:
    """Write a Bayesian network as a GeNIe, Netica, Hugin, BIF or XMLBIF file.

    Parameters
    ----------
    net
        The network. A DynamicNetwork can be written only as .xdsl.
    path
        The file, which is replaced if it exists. Its ending gives the format, as in
        `read_network`.

    Returns
    -------
    tuple of str
        A sentence for each thing that was changed or left out because the format cannot hold it.

    Examples
    --------
    >>> import handrail as hr
    >>> floor = hr.Node("wet floor", ["yes", "no"], [0.2, 0.8])
    >>> hr.write_network(hr.Network([floor]), "site.bif")
    ("Node 'wet floor' has the id 'wet_floor'.",)
    """
    content, notes = import_module(f"{_module(path)}_writer").render(net)
    save(path, content)
    return tuple(notes)


def _module(path: FilePath) -> str:
    ending = Path(path).suffix.lower()
    if ending in _REFUSED:
        kind, remedy = _REFUSED[ending]
        raise HandrailError(
            msg("handrail cannot read or write {kind}.", kind=msg(kind)), remedy, file=path
        )
    if ending not in _FORMATS:
        raise HandrailError(
            msg("The names of network files end in {formats}.", formats=", ".join(_FORMATS)),
            "Use one of these formats.",
            file=path,
        )
    return f"handrail.formats.{_FORMATS[ending]}"
