"""Tick boxes, as forms print them and as symbol fonts store them."""

TICKED, EMPTY = "☒", "☐"
EMPTY_BOXES = "☐□◻❏❐❑❒○◯"
TICKED_BOXES = "☒☑⊠⌧■◼●◉🗹🗷"
CHECKS = "✓✔√🗸"
CROSSES = "✗✘✕✖×xX"

_WINGDINGS = {
    **dict.fromkeys(b"\x6f\x70\x71\x72\xa8", EMPTY),
    **dict.fromkeys(b"\x78\xfd\xfe", TICKED),
    0xFB: "✗",
    0xFC: "✓",
}
_WINGDINGS_2 = {
    **dict.fromkeys(b"\x2a\xa3", EMPTY),
    **dict.fromkeys(b"\x51\x52\x53\x54", TICKED),
    0x4F: "✗",
    0x50: "✓",
}
_PRIVATE_USE = 0xF000


def box_of(sign: str, font: str) -> str | None:
    """The box or mark that this character draws in this font, if it draws one.

    Symbol fonts keep their signs at the codes of letters, or at those plus U+F000.
    """
    code = ord(sign) - _PRIVATE_USE if ord(sign) >= _PRIVATE_USE else ord(sign)
    name = "".join(filter(str.isalnum, font.lower()))
    if "wingdings2" in name:
        return _WINGDINGS_2.get(code)
    if "wingdings" in name:
        return None if "wingdings3" in name else _WINGDINGS.get(code)
    # Some PDF writers rename their fonts. These codes are seldom anything but boxes.
    if sign in "\uf0a8\uf0fd\uf0fe\uf0a3\uf052" and "symbol" not in name.replace("opensymbol", ""):
        return _WINGDINGS.get(code) or _WINGDINGS_2[code]
    return None
