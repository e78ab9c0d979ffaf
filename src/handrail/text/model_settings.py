"""Where a language model is, and the key that may be sent there."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from ipaddress import ip_address

import httpx

from handrail.model.errors import HandrailError
from handrail.model.language import msg

KEY_VARIABLE = "HANDRAIL_API_KEY"
SHORTEST_PIECE = 500
_PATH = "/chat/completions"
# The one query that is let through, in a shape that no key has.
_API_VERSION = re.compile(r"api-version=(\d{4}-\d\d-\d\d(-preview)?|preview|latest|v1)")
_OWN_FIELDS = ("model", "messages", "response_format", "stream")
_CLOUD_MODEL = re.compile(r"[-:]cloud(:latest)?$", re.IGNORECASE)
_CLOUD_HOST = "ollama.com"
_RANGES = {
    "timeout": (0.01, 3600),
    "parallel": (1, 64),
    "longest_text": (SHORTEST_PIECE, 1_000_000),
    "retries": (0, 10),
}


@dataclass(frozen=True)
class LanguageModel:
    """`timeout` is in seconds, and `longest_text` in characters of a report per request."""

    address: str
    model: str
    key_variable: str | None = None
    timeout: float = 300.0
    parallel: int = 4
    longest_text: int = 6000
    retries: int = 6
    request_fields: Mapping[str, object] = field(default_factory=dict, hash=False)
    allow_cloud: bool = False

    def __post_init__(self) -> None:
        _check_address(self.address.strip())
        if not self.model.strip():
            raise HandrailError("The language model has no name.", "Give it under `model`.")
        # Neither message repeats what was typed, as that may be the key itself.
        if not re.fullmatch(rf"{KEY_VARIABLE}\w*", self.variable, re.ASCII):
            raise HandrailError(
                msg(
                    "`key_variable` must be {key_variable}, or a name that begins with it.",
                    key_variable=KEY_VARIABLE,
                ),
                "Put the key in an environment variable of such a name, not in the study file.",
            )
        for name in self.request_fields:
            if name.lower() in _OWN_FIELDS:
                raise HandrailError(
                    msg(
                        "`{name}` cannot stand under `request_fields`: handrail sets it.", name=name
                    ),
                    "Delete it.",
                )
        for name, (low, high) in _RANGES.items():
            if not low <= getattr(self, name) <= high:
                raise HandrailError(
                    msg(
                        "The language model's `{name}` is {value}.",
                        name=name,
                        value=getattr(self, name),
                    ),
                    msg("Give a number from {low:,} to {high:,}.", low=low, high=high),
                )

    @property
    def variable(self) -> str:
        return self.key_variable or KEY_VARIABLE

    @property
    def url(self) -> httpx.URL:
        base, mark, query = self.address.strip().partition("?")
        return httpx.URL(base.rstrip("/").removesuffix(_PATH) + _PATH + mark + query)

    @property
    def is_forwarded(self) -> bool:
        """Whether an Ollama server at the address would pass the texts on to Ollama's service."""
        return bool(_CLOUD_MODEL.search(self.model.strip())) and self.url.host != _CLOUD_HOST

    @property
    def destination(self) -> str:
        """Where the texts end up, without the address's path or query."""
        host = self.url.netloc.decode()
        return f"{_CLOUD_HOST} (via {host})" if self.is_forwarded else host

    @property
    def is_local(self) -> bool:
        """Whether the address is this computer's own (loopback)."""
        try:
            host = ip_address(self.url.host)
        except ValueError:
            return self.url.host == "localhost"
        return (getattr(host, "ipv4_mapped", None) or host).is_loopback


def _check_address(address: str) -> None:
    try:
        url = httpx.URL(address)
    except httpx.InvalidURL:
        url = httpx.URL()
    whole = url.scheme in ("http", "https") and url.host and (url.port or 0) < 2**16
    _, mark, query = address.partition("?")
    if not whole or url.userinfo or "#" in address or (mark and not _API_VERSION.fullmatch(query)):
        raise HandrailError(
            "The language model's `address` is not a plain web address.",
            msg(
                "Write it like http://localhost:8080/v1 or https://HOST/v1, with no password. "
                "Only a version such as api-version=2024-10-21 may follow a question mark. A "
                "key belongs in the environment variable {key_variable}.",
                key_variable=KEY_VARIABLE,
            ),
        )


def check_destination(settings: LanguageModel) -> None:
    """Refuse to send texts further than the address shows, unless the study allows it."""
    if settings.is_forwarded and not settings.allow_cloud:
        raise HandrailError(
            msg(
                "{model!r} is the name of a cloud model: Ollama would pass the reports on from "
                "{host} to {cloud_host}. Nothing was sent.",
                model=settings.model,
                host=settings.url.host,
                cloud_host=_CLOUD_HOST,
            ),
            "Name a model that runs on that computer. If the reports may leave it, write "
            "`allow_cloud: true` under `language_model`.",
        )


def api_key(settings: LanguageModel) -> str:
    """The key from the environment, or "". It is refused where others could read it on the way."""
    key = os.environ.get(settings.variable, "").strip()
    if not re.fullmatch("[!-~]*", key):
        raise HandrailError(
            msg(
                "The key in {variable} holds a space or an unusual character.",
                variable=settings.variable,
            ),
            "Copy the key again.",
        )
    if key and settings.url.scheme == "http" and not settings.is_local:
        raise HandrailError(
            msg(
                "The key in {variable} would travel to {host} unencrypted.",
                variable=settings.variable,
                host=settings.url.host,
            ),
            "Use an https address. If that server needs no key, unset the variable.",
        )
    return key
