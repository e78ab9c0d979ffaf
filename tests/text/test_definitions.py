"""Coding from definitions alone, on made-up reports of a zoo whose classes are known."""

import numpy as np
import pandas as pd
import pytest

import handrail as hr
from handrail.model.codebook import Dimension, Factor
from handrail.text.definitions.key_words import family
from handrail.text.suggested_cues import suggest_cues

DEFINITIONS = {
    "Animal attack": "A monkey or parrot attacked a keeper.",
    "Corroded bars": "Corrosion of the bars.",
    "Electrocution": "A keeper was electrocuted.",
}
TELLING = {
    "Animal attack": ["A monkey attacked her.", "He was attacked by a parrot."],
    "Corroded bars": ["The bars had corroded.", "Corrosion had eaten a bar."],
    # The first has no word of the definition: only the bundled events know it.
    "Electrocution": ["He touched a live wire.", "She was electrocuted by the lamp."],
    "none": ["A visitor lost a wallet.", "There was no corrosion of the bars."],
}
FILLER = ["It rained.", "The gate was shut at five.", "A keeper wrote this.", "Tickets sold well."]
ABSENT = {"Ship strike": "A ferry or tanker hit the bars of a harbour pier."}


def book_of(definitions, one_of=False, cued=()):
    factors = (*cued, *(Factor(name, "kind", words) for name, words in definitions.items()))
    return hr.Codebook("zoo", (Dimension("kind", one_of=one_of),), factors)


def reports(count=160, telling=TELLING, filler=FILLER):
    rng = np.random.default_rng(0)
    classes = rng.choice(list(telling), count)
    told = [str(rng.choice(telling[one])) for one in classes]
    texts = [" ".join(rng.permutation([one, *rng.choice(filler, 2)])) for one in told]
    return texts, pd.get_dummies(classes), told


def coded(book, texts, labels=None):
    labels = pd.DataFrame() if labels is None else labels
    return hr.code(hr.train_coder(book, texts, labels), texts)


@pytest.mark.parametrize("one_of", [False, True])
def test_definitions_find_their_reports_and_the_sentence_that_tells(one_of):
    texts, truth, told = reports()
    coding = coded(book_of(DEFINITIONS | ABSENT, one_of), texts)
    assert coding.table[list(DEFINITIONS)].equals(truth[list(DEFINITIONS)])
    assert not coding.table["Ship strike"].any()
    assert coding.inferred.equals(coding.table)
    spans = coding.hints[["report", "sentence_start", "sentence_end"]].to_numpy()
    assert [texts[row][start:end] for row, start, end in spans] == [told[x] for x in spans[:, 0]]


def test_a_factor_that_the_reports_lack_gets_no_codes_on_its_own():
    assert not coded(book_of(ABSENT), reports()[0]).table.any(axis=None)


def test_a_handful_of_reports_is_enough():
    texts = ["A monkey attacked her.", "The bars had corroded.", "It rained.", ""]
    assert coded(book_of(DEFINITIONS), texts).table.to_numpy().nonzero()[1].tolist() == [0, 1]


def test_chinese_definitions():
    definitions = {"动物咬伤": "猴子或鹦鹉咬伤饲养员。", "笼舍锈蚀": "笼舍的栏杆锈蚀断裂。"}
    telling = {
        "动物咬伤": ["她被猴子咬伤拇指。", "鸚鵡咬傷了他的耳朵。"],
        "笼舍锈蚀": ["栏杆早已锈蚀。", "笼舍底部锈蚀严重。"],
        "none": ["游客丢了钱包。", "未发现锈蚀。"],
    }
    texts, truth, _ = reports(120, telling, ["当天下雨。", "五点闭园。", "门票售完。"])
    assert coded(book_of(definitions), texts).table.equals(truth[list(definitions)])


def test_a_definition_of_something_lacking_does_not_find_its_presence():
    telling = {"No gauntlets": ["He wore no gauntlets."], "none": ["He wore gauntlets.", "He sat."]}
    texts, truth, _ = reports(90, telling)
    coding = coded(book := book_of({"No gauntlets": "Someone did not wear gauntlets."}), texts)
    assert coding.table["No gauntlets"].equals(truth["No gauntlets"])
    (cue,) = suggest_cues(book.factors, pd.Series(texts), coding.hints)
    assert (cue.kind, cue.quote) == ("safeguards", "gauntlets")


def test_labels_add_to_the_definition_and_do_not_replace_it():
    telling = TELLING | {"Animal attack": ["A monkey attacked her.", "The otter nipped him."]}
    texts, truth, told = reports(240, telling)
    book, otters = book_of(DEFINITIONS), np.array(["otter" in one for one in told])
    assert not coded(book, texts).table["Animal attack"][otters].any()
    rows = [row for row in range(80) if "monkey" not in told[row]]
    labels = truth[list(DEFINITIONS)].astype(float).iloc[rows].reindex(truth.index)
    assert coded(book, texts, labels).table["Animal attack"].equals(truth["Animal attack"])


@pytest.mark.parametrize("one_of", [False, True])
def test_a_cue_is_kept_beside_a_definition(one_of):
    texts = reports()[0]
    book = book_of(DEFINITIONS, one_of, [Factor("Rain", "kind", "Rain fell.", ["rained"])])
    table = coded(book, texts).table
    assert table["Rain"].tolist() == ["rained" in one for one in texts]
    assert (table["Rain"] & table["Animal attack"]).any() != one_of


def test_the_order_of_the_reports_has_no_effect():
    texts, book = reports()[0], book_of(DEFINITIONS)
    hints = [
        hr.code(hr.train_coder(book, one, pd.DataFrame()), texts).hints
        for one in (texts, texts[::-1])
    ]
    assert hints[0].equals(hints[1])


def test_suggested_cues_find_the_factor_and_are_counted_as_a_codebook_would():
    texts, truth, _ = reports()
    book = book_of(DEFINITIONS)
    suggested = suggest_cues(book.factors, pd.Series(texts), coded(book, texts).hints)
    for name in DEFINITIONS:
        own = [one for one in suggested if one.factor == name]
        cued = book_of({}, cued=[Factor(name, "kind", hazards=[one.quote for one in own])])
        assert hr.code(cued, texts).table[name].equals(truth[name])
        assert sum(one.coded for one in own) >= truth[name].sum()


@pytest.mark.parametrize(
    ("word", "kin", "other"),
    [
        ("explosion", "exploded", "explore"),
        ("digging", "dug", "digit"),
        ("control", "controlled", "contractor"),
    ],
)
def test_a_word_has_its_derivations_and_not_its_lookalikes(word, kin, other):
    assert kin in family(word)
    assert other not in family(word)
