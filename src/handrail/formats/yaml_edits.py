"""Changing a user's YAML file. Its mapping is changed in place, as any dict or list is."""

from collections.abc import Hashable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import MappingNode

from handrail.formats.plain_text import decode
from handrail.formats.yaml_files import normalise_yaml, parsed, syntax_error
from handrail.formats.yaml_layout import Block, Line, frozen, lay_out
from handrail.formats.yaml_writer import dumped, round_trip, written
from handrail.model.errors import HandrailError, using_file


@dataclass(frozen=True)
class _Loaded:
    content: bytes
    was: Hashable
    newline: str
    layout: tuple[list[Line], Block] | None


def load_yaml(path: Path, text: str | bytes | None = None) -> Any:
    """The mapping in the file, or in the text that stands for it."""
    with using_file(path):
        content = path.read_bytes() if text is None else text
        content = content.encode() if isinstance(content, str) else content
        typed = decode(content)
        text = typed.replace("\r\n", "\n").replace("\r", "\n")
        try:
            if not isinstance(root := parsed(text), MappingNode):
                raise HandrailError("The file holds no settings.", "Write lines like `key: value`.")
            layout, text = None, normalise_yaml(text)
            if "<<" not in text:  # Constructing a merge key would change the cached nodes.
                mapping = round_trip().constructor.construct_document(root)
                layout = lay_out(text, root, mapping)
            if layout is None:
                mapping = round_trip().load(text)
        except YAMLError as error:
            raise syntax_error(error) from None
    mapping.loaded = _Loaded(content, frozen(mapping), "\r\n" if "\r\n" in typed else "\n", layout)
    return mapping


def dump_yaml(mapping: Any) -> bytes:
    """The file with its changes. Comments stay with their settings, and other lines as they are."""
    loaded: _Loaded | None = getattr(mapping, "loaded", None)
    if loaded and frozen(mapping) == loaded.was:
        return loaded.content
    if not (loaded and loaded.layout):
        return dumped(mapping, aliases=bool(loaded)).encode()
    opening, block = loaded.layout
    lines = [*opening, *written(mapping, block)]
    return "".join(line.text + loaded.newline for line in lines).encode()


def remove_key(root: Any, *keys: Hashable) -> None:
    """Delete root[keys[0]]...[keys[-1]], and then any mapping that this empties."""
    if keys[1:]:
        remove_key(root[keys[0]], *keys[1:])
    if not (keys[1:] and root[keys[0]]):
        del root[keys[0]]


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def key_in(mapping: Any, name: str) -> Any:
    """The mapping's own key for a name, or None. YAML takes a bare 2020 for a number."""
    return next((key for key in mapping or () if str(key) == name), None)


def one_line(value: Any) -> Any:
    if type(value) not in (list, dict):
        return value
    written = CommentedSeq(value) if isinstance(value, list) else CommentedMap(value)
    written.fa.set_flow_style()
    return written


def block(parent: Any, key: Hashable, short_for: str = "", *, inline: bool = True) -> Any:
    """The mapping under a key, made if need be. A bare value there moves under `short_for`."""
    if not isinstance(given := parent.get(key), dict):
        held = {short_for: given} if given and short_for else {}
        parent[key] = one_line(held) if held and inline else CommentedMap(held)
    return parent[key]
