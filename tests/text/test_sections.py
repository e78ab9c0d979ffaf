import pytest
from hypothesis import given
from hypothesis import strategies as st

from handrail.text.sections import keep_sections, section_headings

CHINESE = """某工地事故调查报告
一、事故经过
甲坠落。
二、事故原因及性质
（一）直接原因
乙未系带。
（二）间接原因
1.培训不足
丙未培训。
2.管理混乱
丁未检查。
（三）事故性质
戊责任事故。
三、事故防范和整改措施建议
（一）加强培训
己要培训。
四、附件
庚名单。"""
ENGLISH = """Summary
alpha fell.

PROBABLE CAUSE AND FINDINGS
beta slipped.

Findings
No guardrail
gamma was tired.

Corrective actions:
1. Provide Guardrails
delta is advised.

Weather Information
epsilon rained."""


@pytest.mark.parametrize(
    ("names", "kept"),
    [
        ([], "甲乙丙丁戊庚"),
        (["直接原因"], "乙"),
        (["（二）间接原因："], "丙丁"),
        (["事故原因"], "乙丙丁戊"),
        (["整改措施"], "己"),
    ],
)
def test_numbered_chinese_sections(names, kept):
    text = keep_sections(CHINESE, names)
    assert "".join(mark for mark in "甲乙丙丁戊己庚" if mark in text) == kept


@pytest.mark.parametrize(
    ("names", "kept"),
    [([], "alpha beta gamma epsilon"), (["probable cause"], "beta gamma"), (["Summary"], "alpha")],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_english_sections(names, kept, line_end):
    text = keep_sections(ENGLISH.replace("\n", line_end), names)
    marks = ["alpha", "beta", "gamma", "delta", "epsilon"]
    assert [mark for mark in marks if mark in text] == kept.split()


@pytest.mark.parametrize(
    ("text", "name", "kept"),
    [
        ("直接原因：未系带。间接原因：1、无培训；2、无检查。", "直接原因", "未系带。"),
        ("直接原因：未系带，间接原因：无培训。", "间接原因", "无培训。"),
        ("直接原因：未系带 间接原因：无培训。", "直接原因", "未系带"),
        ("他坠落。事故的直接原因是未系带。间接原因是无培训。", "直接原因", "未系带。"),
        ("1.直接原因。未系带。\n2.间接原因。无培训。", "直接原因", "未系带。"),
        ("Direct cause: ice. Indirect cause: haste.", "direct cause", "ice."),
        ("1 Events\nx.\n2 Causes\n2.1 Site\nice.\n3 Costs\ny.", "Causes", "2.1 Site\nice."),
        ("# Report\n## Causes\n### Site\nice.\n## Costs\ny.", "Causes", "### Site\nice."),
        ("Cause\n1. No Harness\n2. Bad Light\nSummary\nx.", "Cause", "1. No Harness\n2. Bad Light"),
    ],
)
def test_heading_forms(text, name, kept):
    assert keep_sections(text, [name]).strip() == kept


@pytest.mark.parametrize(
    "text",
    [
        "He ignored the maker's recommendations. He fell.",
        "The firm took no corrective actions: the hole stayed open.",
        "未落实整改措施：洞口仍未封闭。",
        "Findings and Recommendations\nThe hole was open.",
    ],
)
def test_a_mention_is_no_heading(text):
    assert keep_sections(text) == text
    assert keep_sections(text, ["Probable Cause"]) is None


def test_headings_are_listed_without_numbers():
    assert section_headings(CHINESE)[:3] == ["事故经过", "事故原因及性质", "直接原因"]


PARTS = [*CHINESE.split(), *ENGLISH.split("\n"), "\n", "\r\n", "：", " ", "İ", "# ", "1."]


@given(st.lists(st.sampled_from(PARTS)), st.sampled_from([[], ["原因"], ["cause"]]))
def test_every_character_stays_in_place_or_is_blanked(parts, names):
    text = "".join(parts)
    kept = keep_sections(text, names)
    assert all(new in (old, "\n") for old, new in zip(text, kept or text, strict=True))
