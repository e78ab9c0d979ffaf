"""The look that all figures share."""

from handrail.model.wording import is_wide, visible

# Blue against orange stays distinct in every common kind of colour blindness.
INK, MUTED, FAINT = "#1d2733", "#5b6672", "#dfe3e8"
BLUE, PALE_BLUE, ORANGE = "#2166a5", "#a9c9e6", "#c4600a"
PALE_ORANGE = "#fbe3cc"
# One hue that only darkens reads the same with any colour vision, and in grey.
SHADES = ["#eef4fb", "#c3daee", "#86b5dc", "#2a6fb0", "#0b3563"]
FIRST_DARK = 3
FONT = "Arial, Liberation Sans, Helvetica, Microsoft YaHei, Noto Sans CJK SC, sans-serif"
CHINESE_FONTS = "Microsoft YaHei, PingFang SC, Noto Sans CJK SC, Source Han Sans SC, SimHei"
FONT_SIZE = 13


def shade_step(value: float, largest: float) -> int:
    """The value's place in SHADES."""
    return min(int(len(SHADES) * value / largest), len(SHADES) - 1)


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
