import random

import pytest

from handrail.text.duplicates import find_duplicates


def story(seed, length=150):
    rng = random.Random(seed)
    return ["".join(rng.choices("abcdefgh", k=5)) for _ in range(length)]


def triples(words):
    padded = ["", "", *words]
    return {tuple(padded[i : i + 3]) for i in range(len(words))}


def test_exact_copies_ignore_case_width_and_spacing():
    found = find_duplicates(
        ["He fell 3 m", "", "other", "he  FELL ３m\n", None, " ", "He fell 3 m"]
    )
    assert found.to_numpy().tolist() == [[3, 0, 1.0, True], [6, 0, 1.0, True]]


def test_planted_edits_are_found_with_their_jaccard_index():
    originals = [story(seed) for seed in range(200)]
    edited = [[*words[:40], "changed", *words[43:]] for words in originals]
    found = find_duplicates([" ".join(words) for words in originals + edited])
    assert found.report.tolist() == [*range(200, 400)]
    assert found.original.tolist() == [*range(200)]
    pairs = zip(map(triples, originals), map(triples, edited), strict=True)
    assert found.similarity.tolist() == pytest.approx([len(a & b) / len(a | b) for a, b in pairs])
    assert not found.exact.any()


def test_boilerplate_with_other_numbers_hides_no_true_copy():
    form = " ".join(story(1))
    texts = [f"On May {day} of {year} {form}" for day in range(1, 29) for year in range(1990, 2020)]
    found = find_duplicates([*texts, texts[400] + " revised"])
    assert found[["report", "original"]].to_numpy().tolist() == [[len(texts), 400]]


def test_short_chinese_entries():
    entry = "3月5日8时，某省某市某县{}煤矿井下掘进工作面发生一起顶板事故，造成1人死亡。"
    texts = [entry.format("东山坡"), entry.format("青石沟"), entry.format("东山坡") + "（续报）"]
    assert find_duplicates(texts)[["report", "original"]].to_numpy().tolist() == [[2, 0]]


@pytest.mark.parametrize(
    "texts", [[], ["one"], ["?", "!"], ["He fell off a roof", "He fell off a"]]
)
def test_nothing_to_find(texts):
    assert find_duplicates(texts).empty
