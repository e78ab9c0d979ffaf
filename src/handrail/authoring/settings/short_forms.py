"""The short ways to write a setting, spelt out by the validators that read them."""

import json
import re
import unicodedata
from contextlib import suppress
from decimal import Decimal
from typing import Any

from pydantic import BeforeValidator, WrapValidator

from handrail.authoring.settings.schema import Setting
from handrail.formats.setting_marks import Mark

ARROW = " -> "
_NUMBER = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,3})?")
_FLAGS = {
    **dict.fromkeys(("true", "yes", "on", "y", "t", "1"), "true"),
    **dict.fromkeys(("false", "no", "off", "n", "f", "0"), "false"),
}


def spelt_out(setting: Setting, written: Any) -> Any:
    """In its long form, one level deep. What the validators refuse stays as it is."""
    with suppress(ValueError, TypeError):
        return _single(setting, written) if setting.is_single else _validated(setting, written)
    return written


def _validated(setting: Setting, value: Any) -> Any:
    for mark in reversed(setting.marks):
        step: Any = getattr(mark, "func", None)
        if isinstance(mark, BeforeValidator):
            value = step(value)
        elif isinstance(mark, WrapValidator):
            value = step(value, lambda given: given)
    if setting.model and value is not None:
        for validator in setting.model.__pydantic_decorators__.model_validators.values():
            if validator.info.mode == "before":
                value = validator.func(value)
    return list(value) if isinstance(value, tuple) else value


def _single(setting: Setting, written: Any) -> Any:
    if setting.kind == "arc" and not isinstance(written, str):
        return ARROW.join(written)
    if setting.kind == "anything" and isinstance(written, dict | list):
        return json.dumps(written, ensure_ascii=False)
    if not isinstance(written, str):
        return written
    if setting.kind == "arc":
        return ARROW.join(ends_of(written))
    if "true" in setting.choices:
        return _FLAGS.get(written.lower(), written)
    if Mark.SHARE in setting.marks:
        text = written.strip().replace(",", ".")
        return from_percent(text) if text.endswith(("%", "％")) else text
    return written


def ends_of(arc: str) -> list[str]:
    return [end.strip() for end in re.split("->|→", arc)]


def number_in(text: str) -> Decimal | None:
    return Decimal(text) if _NUMBER.fullmatch(text) else None


def narrowed(typed: str) -> str:
    """A Chinese keyboard types wide digits, and 。 for the point."""
    return unicodedata.normalize("NFKC", typed).replace("。", ".").replace("−", "-").strip()


def from_percent(typed: str) -> str:
    """5 as 0.05. What is no number stays, to be refused."""
    number = number_in(narrowed(typed).removesuffix("%").strip())
    return typed if number is None else f"{(number / 100).normalize():f}"


def in_percent(share: str) -> str:
    number = number_in(share)
    return share if number is None else f"{(number * 100).normalize():f}"


def series_in(typed: str) -> list[str]:
    """The values between commas. 1,500 may be one number or two, so it stays, to be refused."""
    parts = re.split(r"[，、;；]|(?<!\d),|,(?!\d{3}\b)", typed)
    return [word for part in parts if (word := part.strip())]
