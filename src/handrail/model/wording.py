"""Numbers and lists as people read them."""

import re
import unicodedata
from collections.abc import Iterable
from math import floor, log10

from handrail.model.language import Phrase, chinese_joined, language, t


def percent(share: float, digits: int = 0) -> str:
    """A share in per cent, with digits enough that only 0 reads as 0% and only 1 as 100%."""
    if share < 0:
        return f"−{percent(-share, digits)}"
    value = 100 * share
    if 0 < value < 0.001:
        return "<0.001%"
    if 0 < value < 9.95:
        # Two digits that count, or small risks would belie their ratio.
        digits = max(digits, 1 - floor(log10(float(f"{value:.1e}"))))
    while 0 < value < 100 and float(f"{value:.{digits}f}") in (0, 100):
        digits += 1
    return f"{value:.{digits}f}%"


def probability_text(probability: float, digits: int = 0) -> str:
    """As `percent`, for a risk or a query's answer, whose size matters however small it is."""
    return f"{probability:.1e}" if 0 < probability < 1e-5 else percent(probability, digits)


def counted(count: int, noun: str) -> str:
    """1 report; 1,200 reports. A catalogue holds the plural, as in "{count:,} reports"."""

    def word() -> str:
        if count == 1 and language() == "en":
            return f"1 {noun}"
        plural = f"{{count:,}} {noun}s"
        return t(plural, count=count)

    return Phrase(word)


_BIN_LABELS = (
    "under {high}",
    "{low} to under {high}",
    "{low} to {high}",
    "{low} or more",
    "level {low}",
)


def bin_label(state: str) -> str:
    for label in _BIN_LABELS:
        pattern = label.format(low=r"(?P<low>-?\d[\d.e+-]*)", high=r"(?P<high>-?\d[\d.e+-]*)")
        if found := re.fullmatch(rf"{pattern}(?: \((?P<unit>\w+)\))?", state):
            ends = found.groupdict()
            if (unit := ends.pop("unit")) and language() == "zh":  # It follows the last number.
                last = "high" if "high" in ends else "low"
                ends[last] += f" {t(unit)}"
            return state if language() == "en" else t(label, **ends)
    return state


def node_label(name: str) -> str:
    """A variable as pages show it. Those that handrail makes may be stored in English."""
    if name in ("fatal", "Height of the fall"):
        return t(name)
    if (node := name.removesuffix(" (failed)")) != name:
        return t("{node} (failed)", node=node)
    node, _, state = name.partition(": ")
    if bin_label(state) != state:
        return t("{node}: {state}", node=node_label(node), state=bin_label(state))
    return t("Year").lower() if name == "year" else name


def in_words(names: list[str], most: int = 6) -> str:
    """a, b and c; past `most`, the rest are counted."""
    names = [node_label(name) for name in names]
    if len(names) > most + 1:
        names = [*names[:most], t("{count:,} more", count=len(names) - most)]
    if language() == "zh" and names[1:]:
        return chinese_joined(["、".join(names[:-1]), "和", names[-1]])
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def quoted(names: Iterable[str], most: int = 6) -> str:
    return in_words([f"“{node_label(name)}”" for name in names], most)


def sentences(*parts: str | None) -> str:
    """Those that are not empty, one after the other. Chinese puts no space between them."""
    return ("" if language() == "zh" else " ").join(filter(None, parts))


def is_wide(sign: str) -> bool:
    """Whether it takes the room of two Latin letters, as Chinese signs do."""
    return unicodedata.east_asian_width(sign) in ("W", "F")


def width_of(text: str) -> int:
    """The columns that it takes on a terminal."""
    return len(text) + sum(map(is_wide, text))


_CONTROL_PICTURES = {
    **{code: 0x2400 + code for code in range(32) if chr(code) not in "\t\n\r"},
    **dict.fromkeys([*range(0x7F, 0xA0), 0xFFFE, 0xFFFF], 0xFFFD),
}


def visible(text: str) -> str:
    """The text with a sign for each control character, which pages and terminals would act on."""
    return text.translate(_CONTROL_PICTURES)
