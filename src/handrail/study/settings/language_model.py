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
    """Address. An OpenAI-compatible address. The reports' texts are sent to it."""
    model: str
    """Name of the model. As it is called at that address."""
    codes: bool = True
    """Let it code every report. Otherwise it only helps to draft a codebook."""
    key_variable: str | None = None
    """Variable that holds the key. The name of an environment variable, and not the key itself."""
    parallel: int | None = Field(default=None, ge=1, le=64)
    """Requests at once. How many may be under way together."""
    timeout: FiniteFloat | None = Field(default=None, gt=0)
    """Seconds to wait. For each reply."""
    longest_text: int | None = None
    """Longest text. The most characters of a report in one request."""
    retries: int | None = None
    """Retries. How often a request is tried again."""
    request_fields: Annotated[dict[str, Any], AfterValidator(_typed)] | None = None
    """Further fields of each request. As the model's own manual names them."""
    allow_cloud: bool | None = None
    """Allow Ollama's cloud. Whether Ollama may pass the texts on to its own service.

    true: Yes
    false: No
    """
