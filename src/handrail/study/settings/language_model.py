"""The `language_model` section of `coding`."""

import json
import re
from typing import Annotated, Any

from pydantic import AfterValidator, Field, FiniteFloat

from handrail.formats.yaml_files import YamlSection

_LITERAL = re.compile(
    r"true|false|null|-?(0|[1-9][0-9]{0,18})(\.[0-9]+)?", re.IGNORECASE | re.ASCII
)


def _typed(value: object) -> object:
    """YAML values arrive as text, but a server tells false from "false"."""
    if isinstance(value, dict):
        return {key: _typed(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_typed, value))
    if isinstance(value, str) and _LITERAL.fullmatch(value):
        return json.loads(value.lower())
    return value


class LanguageModelSettings(YamlSection):
    address: str
    """An OpenAI-compatible address. The reports' texts are sent to it."""
    model: str
    """The model's name there."""
    codes: bool = True
    """Whether it codes every report. Otherwise it only helps to draft a codebook."""
    key_variable: str | None = None
    """The environment variable that holds the key."""
    parallel: int | None = Field(default=None, ge=1, le=64)
    """How many requests may be under way at once."""
    timeout: FiniteFloat | None = Field(default=None, gt=0)
    """Seconds to wait for a reply."""
    longest_text: int | None = None
    """The most characters of a report in one request."""
    retries: int | None = None
    """How often a request is tried again."""
    request_fields: Annotated[dict[str, Any], AfterValidator(_typed)] | None = None
    """Further fields of each request, such as `enable_thinking: false`."""
    allow_cloud: bool | None = None
    """Whether Ollama may pass the texts on to its own service, for a model named *-cloud."""
