"""The look that all figures share."""

import unicodedata

from handrail.model.wording import visible

# Blue against orange stays distinct in every common kind of colour blindness.
INK, MUTED, FAINT = "#1d2733", "#5b6672", "#dfe3e8"
BLUE, PALE_BLUE, ORANGE = "#2166a5", "#a9c9e6", "#c4600a"
FONT = "Arial, Liberation Sans, Helvetica, Microsoft YaHei, Noto Sans CJK SC, sans-serif"
CHINESE_FONTS = "Microsoft YaHei, PingFang SC, Noto Sans CJK SC, Source Han Sans SC, SimHei"
FONT_SIZE = 13


def is_wide(sign: str) -> bool:
    return unicodedata.east_asian_width(sign) in ("W", "F")


def text_width(text: str) -> float:
    """About how many pixels the text takes, erring on the wide side."""
    return FONT_SIZE * sum(
        1.0 if is_wide(sign) else 0.7 if sign.isupper() else 0.51 for sign in text
    )


def wrap(text: str, pixels: float) -> list[str]:
    """Break between words, and inside a word only where it is too wide, as Chinese runs are."""
    lines = [""]
    for word in visible(text).split():
        pieces = [word] if text_width(word) <= pixels else list(word)
        for position, piece in enumerate(pieces):
            longer = lines[-1] + (" " if lines[-1] and not position else "") + piece
            if text_width(longer) <= pixels:
                lines[-1] = longer
            else:
                lines.append(piece)
    return lines
