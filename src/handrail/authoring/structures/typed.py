"""Names and numbers as people type them in a box. What is out of range is refused, not changed."""

import re
from collections.abc import Iterable
from decimal import Decimal

from handrail.analyses.time.settings import EVERYTHING
from handrail.authoring.settings.short_forms import narrowed
from handrail.model.errors import HandrailError
from handrail.model.language import msg
from handrail.study.names import folded

MOST_INPUTS = 1000
_NUMBER = re.compile(r"[-+]?(?:[1-9]\d{0,2}(?:,\d{3})+|\d{1,18}|(?=\.\d))(?:\.\d+)?")


def new_name(text: str, taken: Iterable[str]) -> str:
    if not (name := " ".join(text.split())):
        raise HandrailError("The name is empty.", "Type a name.")
    if folded(name) in map(folded, taken):
        raise HandrailError(msg("The name “{name}” is in use.", name=name), "Type another name.")
    return name


def node_name(text: str, taken: Iterable[str]) -> str:
    if (name := new_name(text, taken)) == EVERYTHING:
        raise HandrailError(
            msg("In findings, “{name}” stands for every node.", name=name), "Type another name."
        )
    return name


def amount(text: str, box: str) -> int | float:
    """A number of 0 or more. `box` names it in a refusal."""
    if (number := _number(text, box)) < 0:
        raise HandrailError(
            msg("“{box}” cannot be {text}.", box=box, text=text.strip()), "Give 0 or more."
        )
    return _plain(number)


def whole_number(text: str, box: str, least: int, most: int) -> int:
    number = _number(text, box)
    if number % 1 or not least <= number <= most:
        raise HandrailError(
            msg("“{box}” cannot be {text}.", box=box, text=text.strip()),
            msg("Give a whole number from {least} to {most}.", least=least, most=most),
        )
    return int(number)


def share(text: str, box: str) -> int | float:
    """A percentage, as a share from 0 to 1."""
    bare = narrowed(text).removesuffix("%")
    number = _number(bare, box)
    if not 0 <= number <= 100:
        raise HandrailError(
            msg("“{box}” cannot be {text}.", box=box, text=f"{number}%"),
            "Give a percentage from 0 to 100.",
        )
    if 0 < number < 1 and bare == narrowed(text):
        raise HandrailError(
            msg(
                "{text} in “{box}” could mean {large} or {text}%.",
                text=bare,
                box=box,
                large=share_text(float(number)),
            ),
            "Type it with the % sign.",
        )
    return _plain(number / 100)


def amount_text(number: float) -> str:
    return f"{Decimal(repr(number)).normalize():f}"


def share_text(value: float) -> str:
    return f"{amount_text(round(100 * value, 10))}%"


def _number(text: str, box: str) -> Decimal:
    if not (text := narrowed(text)):
        raise HandrailError(msg("“{box}” is empty.", box=box), "Type a number.")
    if not _NUMBER.fullmatch(text):
        raise HandrailError(
            msg("“{box}” cannot be {text}.", box=box, text=text),
            "Type a number, with a point for decimals.",
        )
    return Decimal(text.replace(",", ""))


def _plain(number: Decimal) -> int | float:
    return float(number) if number % 1 else int(number)
