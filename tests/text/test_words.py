import random
import re

import pytest

from handrail.model.errors import HandrailError
from handrail.text.words import find_items, find_words


def found(find, texts, terms):
    return [
        (row.report, texts[row.report][row.start : row.end])
        for row in find(texts, terms).itertuples()
    ]


def test_d8_whole_words():
    texts = ["Rainfall eased. Fall, then a fallback.", None, "工人高处坠落受伤", "falls"]
    assert found(find_words, texts, ["fall", "坠落"]) == [(0, "Fall"), (2, "坠落")]


def test_case_width_and_accents_are_folded_and_negation_is_not_read():
    texts = ["19260503 A01; 119260503", "not ＫＩＬＬＥＤ", "STRASSE cafe\u0301", "roof", "edge"]
    terms = ["19260503", "killed", "straße café", "roof edge"]
    assert found(find_words, texts, terms) == [(0, "19260503"), (1, "ＫＩＬＬＥＤ"), (2, texts[2])]


def test_words_agree_with_a_regular_expression():
    rng = random.Random(0)
    texts = ["".join(rng.choices("abAB1 ,.", k=rng.randrange(30))) for _ in range(500)]
    expected = [
        [report, *match.span()]
        for report, text in enumerate(texts)
        for match in re.finditer(r"(?i)\b(ab|b +1)\b", text)
    ]
    assert expected
    assert find_words(texts, ["ab", "b 1"]).to_numpy().tolist() == expected


def test_items_are_whole():
    texts = ["fall protection, FALL ,roof", "ladder|fall\nx", None, "坠落、高处坠落；lost  balance"]
    expected = [(0, "FALL"), (1, "fall"), (3, "坠落"), (3, "lost  balance")]
    assert found(find_items, texts, [" fall", "坠落", "Lost balance"]) == expected


@pytest.mark.parametrize("find", [find_words, find_items])
def test_nothing_to_find(find):
    assert list(find([], ["a"])) == ["report", "start", "end"]
    assert find(["a"], []).empty
    with pytest.raises(HandrailError, match="no word"):
        find(["a"], [" "])


def test_an_item_with_a_separator_is_refused():
    with pytest.raises(HandrailError, match="separates items"):
        find_items(["fall, roof"], ["fall, roof"])
