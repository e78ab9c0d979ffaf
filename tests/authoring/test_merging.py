"""R12: a merged factor is present exactly where either of the two was."""

import random

import pandas as pd
import pytest
from book_editing import edit
from studies import E1, write_study

import handrail as hr
from handrail.analyses.study_file import read_study
from handrail.authoring.checking.manual_coding import CoderDecision, ManualCoding
from handrail.authoring.codebook import factor_edits as edits
from handrail.authoring.codebook.merging import merge
from handrail.formats.codebooks import codebook_path, read_codebook, write_codebook
from handrail.model.codebook import Codebook, Dimension, Factor, Translation
from handrail.model.progress import no_progress
from handrail.study.coding.stage import code_study

WORDS = ["ice", "mud", "oil", "wind", "rope", "gap", "dust", "glare"]
BOOK = """
dimensions: {site: Site}
factors:
  C1 Ice: {dimension: site, hazards: ice, ignore: ice cream}
  C2 Mud: {dimension: site, hazards: [mud, cream]}
"""


def coded(folder):
    return code_study(read_study(folder), no_progress)


def found(folder):
    return {name: factor.found.tolist() for name, factor in coded(folder).factors.items()}


def decide(folder, *decisions):
    coding = ManualCoding(read_study(folder))
    for row, by, name, present in decisions:
        coding.record(coding.report(row, by), {name: CoderDecision(present)})


def make(folder, texts, settings="coding: {train: false}", **columns):
    write_study(
        folder, {"text": texts, **columns}, f"codebook: book.yaml\n{settings}", "text: text"
    )
    (folder / "book.yaml").write_text(BOOK)
    return folder


@pytest.mark.parametrize("seed", range(4))
def test_random_merges_give_the_union_of_cues_and_decisions(tmp_path, seed):
    chance, language, train = random.Random(seed), ("en", "zh")[seed % 2], seed % 4 > 1
    texts = [f"Day {n}: there was {' '.join(chance.sample(WORDS, 3))}." for n in range(40)]
    make(tmp_path, texts, f"language: {language}\ncoding: {{train: {str(train).lower()}}}")
    factors = [
        Factor(f"F{n} Old", "site", hazards=word, ignore=chance.sample(WORDS[5:] + WORDS[:n], 2))
        for n, word in enumerate(WORDS[:5])
    ]
    chinese = Translation(names={one.name: f"{one.name[:2]} 旧" for one in factors})
    book = Codebook("site", [Dimension("site")], factors, zh=chinese)
    write_codebook(book, tmp_path / "book.yaml")
    for step in range(4):
        names = list(found(tmp_path))
        decide(
            tmp_path,
            *(
                (chance.randrange(8), chance.choice("abc"), chance.choice(names), yes)
                for yes in chance.choices([True, False, False, None], k=25)
            ),
        )
        before, book = found(tmp_path), read_codebook(tmp_path / "book.yaml")
        one, other = chance.sample(range(len(names)), 2)
        keys = [factor.name for factor in book.factors]
        by_cues = hr.code(book, texts).table[[keys[one], keys[other]]].any(axis=1)
        edit(tmp_path, merge, keys[one], keys[other], new := f"Merged {step}")
        book = read_codebook(tmp_path / "book.yaml")
        write_codebook(book, tmp_path / "book.yaml")
        assert read_codebook(tmp_path / "book.yaml") == book
        union = list(map(max, before.pop(names[one]), before.pop(names[other])))
        assert found(tmp_path) == {**before, new: union}
        assert hr.code(book, texts).table[new].equals(by_cues)
        assert not coded(tmp_path).decided.unmatched


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_later_no_to_one_part_leaves_anothers_yes_to_the_other(tmp_path, by_hand):
    make(tmp_path, ["He fell.", "He slid on ice."])
    decide(tmp_path, (0, "a", "C2 Mud", True), (0, "b", "C1 Ice", False), (1, "a", "C1 Ice", False))
    edit(tmp_path, merge, "C1 Ice", "C2 Mud", "Both")
    if by_hand:
        both = "  Both: {dimension: site, hazards: [ice, mud], formerly: [C1 Ice, C2 Mud]}"
        (tmp_path / "book.yaml").write_text(BOOK.split("  C1")[0] + both)
    assert found(tmp_path) == {"Both": [True, False]}


def test_a_merged_factor_takes_decisions_cues_and_a_new_name(tmp_path):
    make(tmp_path, ["He slid on mud.", "He ate ice cream.", "He slid on oil.", "It was dark."])
    decide(tmp_path, (0, "a", "C2 Mud", True))
    edit(tmp_path, merge, "C1 Ice", "C2 Mud", "Both")
    decide(tmp_path, (0, "a", "Both", False), (3, "a", "Both", True))
    assert found(tmp_path) == {"Both": [False, True, False, True]}
    edit(tmp_path, edits.set_cue, "Both", ("hazards", "oil"))
    edit(tmp_path, edits.set_cue, "Both", None, ("hazards", "cream"), "C2 Mud")
    edit(tmp_path, edits.rename, "Both", "Slippery")
    assert found(tmp_path) == {"Slippery": [False, False, True, True]}
    with pytest.raises(hr.HandrailError, match="is, or was"):
        edit(tmp_path, edits.rename, "Slippery", "C1 Ice")


def test_the_coder_learns_from_decisions_on_the_merged_factor(tmp_path):
    kinds = ["He slid on ice.", "He slid on mud.", "Frost covered the deck.", "He tripped."]
    make(tmp_path, [f"{kinds[n % 4]} Case {n}." for n in range(200)], "coding: {train: true}")
    edit(tmp_path, merge, "C1 Ice", "C2 Mud", "Both")
    decide(tmp_path, *((row, "a", "Both", row % 4 < 3) for row in range(60)))
    assert found(tmp_path) == {"Both": [row % 4 < 3 for row in range(200)]}


def test_a_no_to_a_part_still_overrules_that_parts_column(tmp_path):
    settings = "coding: {train: false}\nfactors: {C1: frozen}"
    make(tmp_path, ["He fell.", "He tripped.", "He slid on mud."], settings, frozen=["yes"] * 3)
    decide(
        tmp_path, (0, "a", "C1 Ice", False), (1, "a", "C2 Mud", False), (2, "a", "C1 Ice", False)
    )
    edit(tmp_path, merge, "C1 Ice", "C2 Mud", "C1 Both")
    assert found(tmp_path) == {"C1 Both": [False, True, True]}


def test_two_bundled_factors_merge_to_their_union_on_real_falls(tmp_path, shared):
    table = pd.read_csv(shared / "data/osha_construction.csv")
    falls = table[table["keywords"].str.contains("fall", case=False, na=False)].head(300)
    make(tmp_path, falls["narrative"])
    (tmp_path / "book.yaml").write_bytes(codebook_path("falls").read_bytes())
    before = found(tmp_path)
    (c4,) = [name for name in before if name.startswith("C4")]
    edit(tmp_path, merge, c4, E1, "Both")
    assert found(tmp_path)["Both"] == list(map(max, before[c4], before[E1]))
    assert any(before[c4])
