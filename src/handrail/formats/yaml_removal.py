"""Taking a key out of a YAML file without losing the comments that follow it."""

from collections.abc import Hashable
from typing import Any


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
