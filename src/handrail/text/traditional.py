"""Traditional Chinese characters to simplified ones, by OpenCC."""

from collections.abc import Callable
from functools import cache

_IDEOGRAPHS = range(0x3400, 0xA000)


@cache
def _converter() -> Callable[[str], str]:
    from opencc import OpenCC  # not needed for English texts

    # Not Taiwan's tw2s, which would also change 著 and 么 in simplified texts.
    return OpenCC("t2s.json", include_tofu_risk_dictionaries=False).convert


class _SimplifiedTable(dict[int, int]):
    """Converts a character when it is first looked up.

    Characters are converted one at a time, so that offsets hold and a cue is converted in the same
    way as the text around it.
    """

    def __missing__(self, point: int) -> int:
        converted = ord(_converter()(chr(point))[0]) if point in _IDEOGRAPHS else point
        # The patterns for Chinese text do not cover the rare characters outside this range.
        self[point] = converted if converted in _IDEOGRAPHS else point
        return self[point]


# OpenCC converts 甦 only within words, such as 心肺復甦 (CPR).
SIMPLIFIED = _SimplifiedTable({ord("甦"): ord("苏")})
"""A table for `str.translate`."""
