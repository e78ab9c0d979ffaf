"""Changing a user's YAML file and keeping its comments."""

import io
import os
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from handrail.formats.plain_text import read_text
from handrail.formats.saving import save
from handrail.formats.yaml_files import normalise_yaml, syntax_error
from handrail.model.errors import HandrailError, using_file
from handrail.model.language import msg


def _round_trip() -> YAML:
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, 4096
    yaml.indent(mapping=2, sequence=4, offset=2)
    return yaml


def load_yaml(path: Path, text: str | None = None) -> Any:
    """The mapping in the file, or in the text that stands for it, with its comments."""
    with using_file(path):
        try:
            mapping = _round_trip().load(normalise_yaml(read_text(path) if text is None else text))
        except YAMLError as error:
            raise syntax_error(error) from None
        if not isinstance(mapping, dict):
            raise HandrailError("The file holds no settings.", "Write lines like `key: value`.")
    return mapping


def dump_yaml(mapping: Any) -> bytes:
    text = io.StringIO()
    _round_trip().dump(mapping, text)
    return text.getvalue().encode()


def edit_yaml(path: Path, change: Callable[[Any], object], check: Callable[[Path], object]) -> None:
    """Apply `change` to the file's mapping, and save it only if `check` accepts a trial copy."""
    change(mapping := load_yaml(path))
    # Beside the file, as its paths are relative to it.
    temporary = path.with_name(f".{os.urandom(8).hex()}{path.suffix}")
    with using_file(path):
        try:
            temporary.write_bytes(content := dump_yaml(mapping))
            check(temporary)
        except HandrailError as error:
            raise HandrailError(
                msg("Nothing was saved. {cause}", cause=error.cause), error.remedy
            ) from None
        finally:
            temporary.unlink(missing_ok=True)
    save(path, content)


def remove_key(root: Any, *keys: Hashable) -> None:
    """Delete root[keys[0]]...[keys[-1]], a scalar, and then any mapping that this empties.

    ruamel hangs the comments below a key on that key, so they move to the next one in the file,
    or, at the file's end, above the section.
    """
    chain = [root]
    for key in keys[:-1]:
        chain.append(chain[-1][key])
    home, heir, depth = root, keys[0], 0
    for level, (mapping, key) in enumerate(zip(chain, keys, strict=True)):
        later = list(mapping)[list(mapping).index(key) + 1 :]
        if later and hasattr(mapping, "fa") and not mapping.fa.flow_style():
            home, heir, depth = mapping, later[0], level
    inner = chain[-1]
    slots = [*inner.ca.items.pop(keys[-1], ())] if hasattr(inner, "ca") else []
    if hasattr(value := inner.pop(keys[-1]), "ca"):
        slots += value.ca.comment or ()
    tokens = [one for slot in slots if slot for one in (slot if isinstance(slot, list) else [slot])]
    for token in {id(one): one for one in tokens}.values():
        for line in filter(str.strip, token.value.splitlines()):
            text = line.strip().removeprefix("#").removeprefix(" ")
            home.yaml_set_comment_before_after_key(heir, before=text, indent=2 * depth)
    if not inner and len(keys) > 1:
        remove_key(root, *keys[:-1])
