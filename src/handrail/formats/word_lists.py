"""The numbers of Word's automatic lists, which are not in the text."""

import re
from typing import Any

from handrail.formats.word_parts import VALUE, W

_HAN_DIGITS = "零一二三四五六七八九"
_NUMBERING = f"{W}pPr/{W}numPr"


class ListNumbering:
    """Numbers a document's list items. Call `label` on each paragraph in order."""

    def __init__(self, styles: Any, numbering: Any) -> None:
        self._counts: dict[str, dict[int, int]] = {}
        self._styles = {
            style.get(f"{W}styleId"): _settings(style.find(_NUMBERING))
            for style in styles.iterfind(f"{W}style")
        }
        shapes = {
            shape.get(f"{W}abstractNumId"): {
                int(level.get(f"{W}ilvl")): _settings(level) for level in shape.findall(f"{W}lvl")
            }
            for shape in numbering.findall(f"{W}abstractNum")
        }
        self._levels = {
            entry.get(f"{W}numId"): shapes.get(_settings(entry).get("abstractNumId"), {})
            for entry in numbering.findall(f"{W}num")
        }

    def label(self, paragraph: Any, style: str) -> str:
        settings = {**self._styles.get(style, {}), **_settings(paragraph.find(_NUMBERING))}
        name, depth = settings.get("numId", ""), int(settings.get("ilvl", 0))
        levels = self._levels.get(name, {})
        if depth not in levels:
            return ""
        if levels[depth].get("numFmt") == "bullet":
            return "• "
        counts = {d: n for d, n in self._counts.get(name, {}).items() if d <= depth}
        counts[depth] = counts.get(depth, int(levels[depth].get("start", 1)) - 1) + 1
        self._counts[name] = counts

        def spell(match: re.Match[str]) -> str:
            level = int(match[1]) - 1
            return _spell(counts.get(level, 1), levels.get(level, {}).get("numFmt", ""))

        return re.sub(r"%(\d)", spell, levels[depth].get("lvlText", "")) + " "


def _settings(element: Any) -> dict[str, str]:
    children = () if element is None else element.iterchildren("{*}*")
    return {child.tag.partition("}")[2]: child.get(VALUE, "") for child in children}


def _spell(count: int, form: str) -> str:
    if form.endswith("Letter") and 0 < count <= 26:
        return chr(ord("a" if form.startswith("lower") else "A") + count - 1)
    if form.startswith(("chinese", "japanese", "taiwanese")) and 0 < count < 100:
        tens, ones = divmod(count, 10)
        return _HAN_DIGITS[tens] * (tens > 1) + "十" * (tens > 0) + _HAN_DIGITS[ones] * (ones > 0)
    return str(count)
