"""Whether the text extracted from a file is a report, or only gibberish or a stamp on a scan."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from handrail.model.wording import is_wide

UnreadKind = Literal["pictures", "fonts", "embedded", "comments", "margins"]

_NO_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]|\(cid:\d+\)|锟斤拷")
_LAYOUT = re.compile(r"[\s._\-–—…·•|/=*+:~\u2500-\u27bf]+")
_LATIN_1 = re.compile("[\xa1-\xff]")
_HAN = re.compile("[\u4e00-\u9fff]")
_PLAIN = re.compile(r"[A-Za-z0-9 .,:'()-]")
_SAMPLE = 2000
# Model-written.
_STAMP = re.compile(
    r"confidential|scann(?:ed|er)|envelope id|(?:digitally|electronically) (?:signed|filed)"
    r"|downloaded|watermark|(?:trial|evaluation|demo) (?:version|copy)|all rights reserved"
    r"|(?:controlled|certified|true) copy|uncontrolled|do not (?:copy|distribute)|use only"
    r"|this (?:document|copy|page)|released under|freedom of information|page \d|https?:|www\."
    r"|扫描|[机秘保]密|水印|仅供|内部资料|不得外传|版权所有|试用版|第\s*\d+\s*页",
    re.I,
)
_SENTENCE = re.compile(
    r"[a-z]{2}[.!?](?:\s|$)|[。！？，]|[\u4e00-\u9fff][,.]"
    r"|\b(?:was|were|had|fell)\b|(?-i:(?: [a-z]+){6})",
    re.I,
)
_LONGEST_TITLES = 200


@dataclass(frozen=True)
class ExtractedText:
    text: str
    unread: dict[UnreadKind, list[int]] = field(default_factory=dict)
    """The kinds of content that were not read, each with its page numbers if known."""


def is_gibberish(text: str) -> bool:
    """Whether the text is in no language, as when a font's glyph codes are read as characters."""
    signs = _LAYOUT.sub("", _NO_CHARACTER.sub("\0", text[:_SAMPLE]))
    if len(signs) < 20:
        return False
    if signs.count("\0") > 0.3 * len(signs) or len(_LATIN_1.findall(signs)) > 0.6 * len(signs):
        return True
    counts = Counter(signs)
    scripts: Counter[str] = Counter()
    for sign, count in counts.items():
        if unicodedata.category(sign)[0] in "LMN":
            scripts[unicodedata.name(sign, "?").split()[0]] += count
    many = len(scripts) > 6 and max(scripts.values()) < 0.4 * len(signs)
    return many or scripts.total() < 0.5 * len(signs)


def reads_as_words(text: str) -> bool:
    """A stricter test, for text in a font with no Unicode mapping, which may still be correct."""
    common = "".join(_HAN.findall(text)).encode("gb2312", errors="ignore")
    if len(common) > len(text):
        return True
    letters = re.findall("[a-z]", text.lower())
    vowels = sum(letter in "aeiou" for letter in letters)
    return len(_PLAIN.findall(text)) > 0.9 * len(text) and vowels >= 0.28 * len(letters)


def has_real_text(lines: Iterable[str]) -> bool:
    """Whether the lines hold more than the stamps, titles and watermarks that scans carry."""
    own = (line for line in lines if len(line) > _LONGEST_TITLES or not _STAMP.search(line))
    text = "\n".join(dict.fromkeys(own))
    return bool(_SENTENCE.search(text)) or len(text) + sum(map(is_wide, text)) > _LONGEST_TITLES
