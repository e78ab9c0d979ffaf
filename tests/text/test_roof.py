"""The roof book on model-written sentences, each with all the codes that a reader would give."""

import pytest

from handrail import code, read_codebook

ROOF = read_codebook("roof")
READINGS = {
    "班长违章指挥。": "",
    "现场安全管理不到位。": "",
    "该矿管理混乱。": "",
    "维修时未安排专人观察顶板。": "A4",
    "事发时跟班队长不在现场。": "A4",
    "交接班制度执行不严。": "C3",
    "敲帮问顶制度执行不严。": "C5",
    "岗位责任制未落到实处。": "M3",
    "未严格执行《西翼三号联络巷扩修作业规程》。": "M4",
    "班长发现顶板有裂缝后未及时处理。": "C2 O3",
    "安全员未能及时发现并消除隐患。": "C5",
    "职工风险辨识能力不足。": "",
    "矿长法律意识淡薄。": "",
    "煤层变软后未及时调整支护方式。": "A1",
    "液压支架初撑力达不到要求。": "O4",
    "集团公司对该矿的违规行为失察。": "M2",
    "遇断层时，要加强支护。": "",
    "提高作业规程的针对性，切实解决培训不到位的问题。": "",
    "He was inby the last row of bolts.": "A2",
    "A roof bolt, which held the strap, snapped.": "O2",
    "The top had not been scaled.": "C5",
    "The operator did not have effective policies or procedures.": "C3 M4",
    "He had received new miner training.": "",
    "He suffered two broken ribs.": "",
    "He was shoveling loose rock.": "",
}


def codes_of(texts):
    table = code(ROOF, texts).table
    return [
        " ".join(sorted(name[:2] for name in table if row[name])) for _, row in table.iterrows()
    ]


@pytest.mark.parametrize("text", READINGS)
def test_a_sentence_gets_its_codes_and_no_other(text):
    assert codes_of([text]) == [READINGS[text]]


def test_a_line_break_anywhere_in_chinese_changes_no_code():
    broken = {
        f"{text[:at]}\n{text[at:]}": codes
        for text, codes in READINGS.items()
        if not text.isascii()
        for at in range(1, len(text))
    }
    assert dict(zip(broken, codes_of(list(broken)), strict=True)) == broken
