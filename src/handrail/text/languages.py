"""Which texts are in English, which in Chinese, and which in neither."""

import re
from functools import cache
from itertools import islice
from typing import Any

from handrail.model.codebook import CUE_KINDS, Codebook

ENGLISH, CHINESE = "en", "zh"

_HAN = re.compile("[\u3400-\u9fff]+")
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


def language_of(text: str) -> str:
    """A code such as en, zh or es. A text that may be English counts as English."""
    needed = 1 + len(text) // _CHARACTERS_A_WORD
    if (text.count(" the ") or text.count(" THE ")) >= needed:
        return ENGLISH
    sample = text if len(text) <= 2 * _SAMPLE else text[len(text) // 2 :][:_SAMPLE]
    if is_chinese(sample):
        return CHINESE
    plain = sample.isascii() or not _OTHER_LETTER.search(sample)
    if plain and any(islice(_PLAINLY_ENGLISH.finditer(text), 2 * needed - 2, None)):
        return ENGLISH
    chances = dict(_identifier().rank(sample))
    return ENGLISH if chances[ENGLISH] >= _LEAST_CHANCE else str(next(iter(chances)))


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
        languages.add(language_of(" ".join(words)))
    return languages, len(set(words)) >= _ENOUGH_WORDS


@cache
def _identifier() -> Any:
    """Loaded only for a text in doubt, since that takes half a second."""
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
