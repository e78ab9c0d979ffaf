"""R10 and R11: Chinese as PDFs give it reads as clean text does."""

import pytest

from handrail import code, read_codebook
from handrail.text.open_coding.reading import find_faults
from handrail.text.quantities import find_quantity
from handrail.text.sections import keep_sections, section_headings
from handrail.text.words import find_words

FALLS = read_codebook("falls")
REPORT = """一、事故经过
2021年3月15日，死者赵某（46岁，工龄12年）在屋面作业时未系安全带，不慎坠落，坠落高度10.5米。
二、事故原因
（一）直接原因
临边未设置护栏，现场未发生脚手架坍塌。
（二）间接原因
1、安全培训不到位，未制定防范措施。
2、项目经理不了解现场情况就违章指挥。
三、防范措施
未经验收的设备不得使用，严禁酒后作业。"""


def squeezed(text):
    return text and "".join(text.split())


def reading(texts):
    coding = code(FALLS, texts)
    concepts = find_faults(texts).groupby("report")["topic"].agg(frozenset)
    quantities = [
        find_quantity(texts, kind).set_index("report")["value"]
        for kind in ("fall height", "age", "service")
    ]
    return [
        (
            {name[:2] for name in coding.table.columns[coding.table.iloc[at]]},
            {name[:2] for name in coding.table.columns[coding.ruled_out.iloc[at]]},
            [values.get(at) for values in quantities],
            concepts[at],
            [squeezed(keep_sections(text, names)) for names in ([], ["直接原因"], ["间接原因"])],
        )
        for at, text in enumerate(texts)
    ]


@pytest.mark.parametrize("gap", [" ", "\u3000", "\n", "\n\n", "\r\n"])
def test_r11_a_break_or_space_anywhere_changes_nothing(gap):
    (clean,) = reading([REPORT])
    assert clean[:3] == ({"B1", "B3", "D1", "D2", "E4"}, {"C1"}, [10.5, 46, 12])
    places = [at for at in range(1, len(REPORT)) if "\n" not in REPORT[at - 1 : at + 1]]
    readings = reading([REPORT[:at] + gap + REPORT[at:] for at in places])
    pairs = zip(places, readings, strict=True)
    assert [
        REPORT[at - 3 : at] + "|" + REPORT[at : at + 3] for at, one in pairs if one != clean
    ] == []


@pytest.mark.parametrize(
    "heading",
    [
        *(f"{space * 2}（二）间接原因" for space in "\u2002\u2003\u2009\u202f\u3000\xa0\u200b"),
        *(f"2{mark}事故间接原因" for mark in ("·", "・", "•", "．", "、", ")", " ", "", "，")),
        "二 、 间 接 原 因",
        "（ 2 ）\u2003间接原因：",
        "②间接原因∶",
        "■ 间接原因",
        "【间接原因】",
        "（二）間接原因",
        "网址：事故间接原因：",
        "<h3>间接原因</h3>",
    ],
)
def test_r11_headings_of_the_indirect_causes(heading):
    text = f"直接原因：甲坠落。\n{heading}\n乙未培训。\n防范措施：\n丙要培训。"
    kept = keep_sections(text, ["间接原因"])
    assert [mark for mark in "甲乙丙" if mark in kept] == ["乙"]


@pytest.mark.parametrize(
    "heading",
    [
        "2·事故间接原因\n",
        "【间接原因】",
        "事故间接原因。\n",
        "经调查认定，事故间接原因为：",
        "间接原因主要是",
        "事故间接原因：\n管理原因\n",
        "事故间接原因\n1、现场管理方面的原因\n",
    ],
)
def test_r11_indirect_causes_end_the_direct_ones_however_they_are_numbered(heading):
    text = f"（一）直接原因\n甲坠落。\n{heading}乙未培训。\n三、防范措施\n丙要培训。"
    for name, mark in ("直接原因", "甲"), ("间接原因", "乙"):
        assert [one for one in "甲乙丙" if one in keep_sections(text, [name])] == [mark]


@pytest.mark.parametrize(
    ("name", "marks"), [("直接原因", "乙"), ("间接原因", "丙丁"), ("事故原因", "乙丙丁")]
)
def test_r11_a_sentence_may_end_by_naming_its_kind_of_cause(name, marks):
    text = "甲坠落。乙未系带，是事故的直接原因。丙未培训；丁未\n检查，"
    text += "是造成本次事故的间\n接原因之一。戊已处理。"
    kept = keep_sections(text, [name])
    assert "".join(mark for mark in "甲乙丙丁戊" if mark in kept) == marks
    assert section_headings(text) == ["直接原因", "间接原因"]


def test_r11_such_a_sentence_leaves_the_section_of_the_other_kind():
    text = "直接原因：\n1、甲未系带。\n2、乙未培训，是事故的间接原因。"
    assert squeezed(keep_sections(text, ["直接原因"])) == "1、甲未系带。"


def test_english_causes_named_at_the_end_of_a_sentence_or_after_a_run_on_heading():
    text = "He fell. Ice on the deck was the direct cause of the accident. Work stopped."
    assert keep_sections(text, ["direct cause"]).strip() == text[9:-14]
    text = "It broke. Corrective Action: Fit a guard.Root Cause: No guard. Prevention: Train. "
    kept = keep_sections(text + "CONCLUSION It was worn.")
    assert " ".join(kept.split()) == "It broke. Root Cause: No guard. CONCLUSION It was worn."


def test_r10_radicals_match_as_their_characters():
    text = "当日\u2f24\u2edb，电梯井防护\u2ed4缺失。"
    quotes = code(FALLS, [text]).quotes
    assert [(row.factor[:2], row.start, row.end) for row in quotes.itertuples()] == [
        ("C2", 2, 4),
        ("D2", 8, 13),
    ]
    assert len(find_words([text, "大风"], ["\u2f24\u2edb"])) == 2
    assert find_quantity(["\u2f2f\u2f08坠落\u2fbc度6\u2f76"], "fall height")["value"].tolist() == [
        6
    ]
