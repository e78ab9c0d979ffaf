"""Values as a person would type them in a study file."""

import json
import re

from jinja2 import Environment, PackageLoader, StrictUndefined

from handrail.model.language import speaking, t, users_language
from handrail.study.settings import STUDY_FORMAT


def study_text(template: str, language: str | None = None, /, **values: object) -> str:
    """A new study file. Its comments are in the report's language if it has one, or the user's."""
    pages = Environment(
        loader=PackageLoader("handrail.authoring.starting", "."),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
        finalize=as_yaml,
    )
    pages.filters["t"] = t
    with speaking(language or users_language()):
        return pages.get_template(template).render(format=STUDY_FORMAT, language=language, **values)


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
