import re

import pytest
from studies import analysed

from handrail.analyses.study_file import read_study
from handrail.formats.codebooks import bundled_codebooks, read_codebook, write_codebook
from handrail.model.decisions import Decision
from handrail.model.errors import HandrailError
from handrail.study.coding.stage import code_study
from handrail.study.decisions.applying import match_decisions
from handrail.study.experts.arc_questions import ArcReader
from handrail.study.names import code_of
from handrail.study.variables import find_variable


@pytest.mark.parametrize("name", bundled_codebooks())
def test_bundled_books_are_whole_in_chinese_and_keep_it_when_written(name, tmp_path):
    book = read_codebook(name)
    shown = book.in_language("zh")
    texts = [shown.description, *(one.title for one in shown.dimensions)]
    texts += [text for one in shown.factors for text in (one.name, one.definition)]
    assert all(re.search("[一-鿿]", text) for text in texts)
    assert [code_of(f.name) for f in shown.factors] == [code_of(f.name) for f in book.factors]
    write_codebook(book, tmp_path / "book.yaml")
    assert read_codebook(tmp_path / "book.yaml") == book


@pytest.mark.parametrize(
    ("block", "message"), [("c: {name: 丙}", "not under"), ("a: {name: b}", "Two factors")]
)
def test_a_faulty_translation_is_refused(tmp_path, block, message):
    file = tmp_path / "book.yaml"
    factors = "{a: {dimension: d}, b: {dimension: d}}"
    file.write_text(
        f"dimensions: {{d: D}}\nfactors: {factors}\nzh: {{factors: {{{block}}}}}", "utf-8"
    )
    with pytest.raises(HandrailError, match=message):
        read_codebook(file)


@pytest.mark.parametrize(
    ("language", "ladder", "slip"), [("en", "ladder", "slip"), ("zh", "梯子", "打滑")]
)
def test_names_of_either_language_apply(tmp_path, language, ladder, slip):
    (tmp_path / "r.csv").write_text("text,used\nHe fell from a ladder.,no\nHe was hit.,yes\n")
    (tmp_path / "study.yaml").write_text(
        f"language: {language}\nreports: {{file: r.csv, text: text}}\ncodebook: construction\n"
        "factors: {ladder: used}\n"
    )
    coded = code_study(read_study(tmp_path), lambda *steps: None)
    assert coded.factors[ladder].found.tolist() == [True, True]
    assert find_variable("Ladder", coded.factors) == find_variable("梯子", coded.factors) == ladder
    for text in ("ladder -> slip", "梯子 -> 打滑"):
        assert ArcReader(coded.factors, coded.book.other_names).arc(text) == (ladder, slip)
    common = {"report": coded.finder.key(0), "codebook": "construction", "by": "A", "at": ""}
    made = [
        Decision(factor=name, present=present, **common)
        for name, present in [("slip", False), ("打滑", False), ("slip", True)]
    ]
    final = match_decisions(made, coded.finder, coded.names).final
    assert final[["factor", "present"]].to_numpy().tolist() == [[slip, True]]


def test_every_section_takes_the_other_languages_names(tmp_path):
    texts = ["He slipped on a ladder.", "He fell from a ladder.", "He slipped.", "He was hit."]
    (tmp_path / "seen.csv").write_text("梯子,打滑\nyes,no\nno,yes\nno,no\n", "utf-8")
    (tmp_path / "found.csv").write_text("slice,梯子\n1,yes\n", "utf-8")
    (tmp_path / "round.csv").write_text("梯子,打滑\n5,5\n4,5\n", "utf-8")
    settings = """
        codebook: construction
        delphi: {rounds: round.csv}
        structure: {require: 梯子 -> 打滑, forbid: 打滑 -> 梯子, tiers: [梯子, 打滑]}
        exposure: {file: seen.csv, mention_rate: {梯子: 1, 打滑: 1}}
        scenarios: {factors: [梯子, 打滑]}
        hierarchy: {top: {name: trouble, factors: [梯子, 打滑], fails_at: 1}}
        fault_tree: {network: none, gates: {both: {and: [梯子, 打滑]}}}
        measures: {options: {lifts: {cost: 1, removes: {梯子: 0.5}}}}
        time: {transitions: {arcs: {梯子 -> 打滑: [0.6, 0.1]}}, findings: found.csv, curves: 打滑}
    """
    results = analysed(tmp_path, {"text": texts * 5}, settings, "text: text")
    assert results.other_names["ladder"] == "梯子"
    assert set(results.delphi.latest) == set(results.fault_tree.shares) == {"ladder", "slip"}
    assert ("ladder", "slip") in results.network.arcs
    assert results.scenario_factors == results.hierarchy.levels[0].parents == ("ladder", "slip")
    assert [one.node for one in results.time.findings] == ["ladder"]
    assert list(results.time.undisturbed) == ["slip"]
