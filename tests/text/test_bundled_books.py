from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from handrail.formats.codebooks import read_codebook
from handrail.text.coder import code

BOOKS = ("two-four", "roof", "prefab")
_TEXT = Path(__file__).with_name("codebook_examples.txt").read_text(encoding="utf-8")
EXAMPLES = {
    tuple(factor.split(":")): sentences
    for factors, *sentences in map(str.splitlines, _TEXT.split("\n\n")[1:])
    for factor in factors.split("; ")
}
book = cache(read_codebook)


def key_of(name, factor):
    return factor.name if name == "two-four" else factor.name.split()[0]


@pytest.mark.parametrize("name", BOOKS)
def test_every_factor_is_found_in_both_languages_and_not_when_denied(name):
    wrong = {}
    for factor in book(name).factors:
        sentences = EXAMPLES[name, key_of(name, factor)]
        found = code(book(name), sentences).table[factor.name].tolist()
        if found != [True, True, False]:
            wrong[factor.name] = found
    assert not wrong


@pytest.mark.parametrize("name", BOOKS)
def test_books_are_defined_and_name_no_outcome(name):
    assert "model-written" in book(name).description
    assert all(factor.definition for factor in book(name).factors)
    outcomes = [
        "A roof fall killed the miner. He fell, broke his arm and died in hospital.",
        "The building collapsed. She was electrocuted, burned and fatally injured.",
        "发生顶板事故，冒顶造成3人死亡。瓦斯爆炸，工人坠落受伤，抢救无效死亡。",
    ]
    assert code(book(name), outcomes).quotes.empty


def test_roof_is_five_by_five():
    codes = [key_of("roof", factor) for factor in book("roof").factors]
    assert codes == [f"{letter}{number}" for letter in "POAMC" for number in range(1, 6)]
    assert set(Counter(factor.dimension for factor in book("roof").factors).values()) == {5}


def test_prefab_has_29_indicators_that_are_no_when_failed():
    sizes = {"absorption": 11, "adaptation": 4, "recovery": 7, "optimisation": 7}
    assert [(key_of("prefab", factor), factor.dimension) for factor in book("prefab").factors] == [
        (f"{letter}{number}", dimension)
        for letter, (dimension, size) in zip("ABCD", sizes.items(), strict=True)
        for number in range(1, size + 1)
    ]
    assert {(f.states, f.bad_state) for f in book("prefab").factors} == {(("no", "yes"), "no")}
