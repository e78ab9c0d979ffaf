"""Values as a person would type them in a study file."""

import json
import re


def as_yaml(value: object) -> str:
    """A value on one line of YAML, quoted unless it is plain words."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(as_yaml, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{as_yaml(key)}: {as_yaml(item)}' for key, item in value.items())}}}"
    text = str(value)
    if re.fullmatch(r"[\w./]+([ -][\w./]+)*", text):
        return text
    return "".join(
        sign if sign.isprintable() else f"\\U{ord(sign):08x}"
        for sign in json.dumps(text, ensure_ascii=False)
    )
