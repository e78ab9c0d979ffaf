"""The `language_model` section of `coding`."""

from pydantic import Field, FiniteFloat

from handrail.formats.yaml_files import YamlSection


class LanguageModelSettings(YamlSection):
    address: str
    """An OpenAI-compatible address. The reports' texts are sent to it."""
    model: str
    """The model's name there."""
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
