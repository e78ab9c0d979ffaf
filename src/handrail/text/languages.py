"""Language identification: which texts are in English, which in Chinese, and which in neither."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import islice
from typing import Any

from handrail.model.codebook import CUE_KINDS, Codebook
from handrail.text.cleaning import HAN

ENGLISH, CHINESE = "en", "zh"

_HAN = re.compile(f"[{HAN}]+")
_KANA = re.compile("[\u3041-\u30fa]")
_LATIN_WORD = re.compile("[A-Za-z]{2,}")
_OTHER_LETTER = re.compile(r"[^\W\d_A-Za-z]")
# Common in accident reports, and hardly words of another language. Model-written.
_PLAINLY_ENGLISH = re.compile(
    r"\b(?:the|and|with|from|were|his|she|when|while|that|this|had|not|off|onto|into|fell|struck"
    r"|hit|cut|left|right|employees?|workers?|injury|\w{3,}(?:[^\Wat]ed|ated))\b",
    re.IGNORECASE,
)
_CHARACTERS_A_WORD = 150
# Terse English, such as "Laceration L index finger", still gets a chance of several per cent.
_LEAST_CHANCE = 0.002
_SAMPLE = 2_000
_ENOUGH_WORDS = 100


def languages_of(texts: Sequence[str]) -> list[str]:
    """A code such as en, zh or es for each. A text that may be English counts as English."""
    return [_plain_language(text) or _likeliest_language(text) for text in texts]


def _likeliest_language(text: str) -> str:
    chances: dict[str, float] = dict(_identifier().rank(_sample(text)))
    return ENGLISH if chances[ENGLISH] >= _LEAST_CHANCE else next(iter(chances))


@cache
def _identifier() -> Any:
    """Loaded only for a text in doubt: it takes half a second and 100 MB."""
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def _sample(text: str) -> str:
    return text if len(text) <= 2 * _SAMPLE else text[len(text) // 2 :][:_SAMPLE]


def _plain_language(text: str) -> str:
    """English or Chinese if a quick count of words shows it, and else empty."""
    needed = 1 + len(text) // _CHARACTERS_A_WORD
    if (text.count(" the ") or text.count(" THE ")) >= needed:
        return ENGLISH
    if is_chinese(sample := _sample(text)):
        return CHINESE
    plain = sample.isascii() or not _OTHER_LETTER.search(sample)
    enough = plain and any(islice(_PLAINLY_ENGLISH.finditer(text), 2 * needed - 2, None))
    return ENGLISH if enough else ""


def is_chinese(text: str) -> bool:
    if text.isascii():
        return False
    han = sum(map(len, _HAN.findall(text)))
    return han > len(_LATIN_WORD.findall(text)) and han > 5 * len(_KANA.findall(text))


def languages_of_cues(book: Codebook) -> tuple[set[str], bool]:
    """The languages that a codebook can read, and whether it has words enough to be sure."""
    factors = (one for factor in book.factors for one in factor.with_parts())
    cues = [cue for one in factors for kind in CUE_KINDS for cue in getattr(one, kind)]
    text = " ".join([*cues, *(word for words in book.lists.values() for word in words)])
    words = re.findall(r"[^\W\d_]+", _HAN.sub(" ", text))
    languages = {CHINESE} if _HAN.search(text) else set()
    if words:
        languages.update(languages_of([" ".join(words)]))
    return languages, len(set(words)) >= _ENOUGH_WORDS
