import random

import pandas as pd
import pytest

from handrail.model.codebook import Codebook, Dimension, Factor
from handrail.model.errors import HandrailError
from handrail.text import scanning, tokens
from handrail.text.coder import code
from handrail.text.traditional import SIMPLIFIED


def book_of(lists=None, **cues):
    return Codebook("t", (Dimension("d"),), (Factor("f", "d", **cues),), lists=lists or {})


BOOK = book_of(
    hazards=("scaffold ... collapse", "slip", "坍塌", "违章作业", "hole ... not ... covered"),
    safeguards=("harness", "tie off", "guardrail", "net", "trained", "安全带", "培训", "护栏"),
    ignore=("slip form",),
)


def marked(text, quotes):
    return [text[start:end] for start, end in zip(quotes.start, quotes.end, strict=True)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("He was not wearing a harness.", ["not wearing a harness"]),
        ("He wasn’t wearing his harness.", ["wasn’t wearing his harness"]),
        ("He wore a harness but was not tied off.", ["not tied off"]),
        ("He failed to tie off.", ["failed to tie off"]),
        ("She worked without a harness.", ["without a harness"]),
        ("A guardrail was not provided.", ["guardrail was not provided"]),
        ("The guardrail on the east side had been removed.", None),
        ("Guardrails were missing.", ["Guardrails were missing"]),
        ("It rained, nor was Employee #2 using a harness.", None),
        ("He had not been tied off.", ["not been tied off"]),
        ("None of the men were tied off.", ["None of the men were tied off"]),
        ("It turned out that neither man had been trained.", None),
        ("No guardrails, nets or harnesses were there.", ["No guardrails, nets or harnesses"]),
        ("There were no signs, cones, or nets.", ["no signs, cones, or nets"]),
        ("He was not tied off and slipped.", ["not tied off", "slipped"]),
        ("Without warning, the scaffold collapsed.", ["scaffold collapsed"]),
        ("Scaffold No. 2 collapsed.", ["Scaffold No. 2 collapsed"]),
        ("He not only slipped but fell.", ["slipped"]),
        ("No one saw him slip.", ["slip"]),
        ("The hole was not covered.", ["hole was not covered"]),
        ("He should have waited, but he slipped.", ["slipped"]),
        ("Firms should train staff. He had no harness.", ["no harness"]),
        ("HE WAS NOT TIED-OFF", ["NOT TIED-OFF"]),
        ("He was not\r\ntied off.", ["not\r\ntied off"]),
        ("工人未系安全带。", ["未系安全带"]),
        ("现场没有护栏", ["没有护栏"]),
        ("临边无护栏", ["无护栏"]),
        ("未按规定对新进场的作业人员进行培训", ["未按规定对新进场的作业人员进行培训"]),
        ("安全培训不到位", ["培训不到位"]),
        ("培训教育严重不足", ["培训教育严重不足"]),
        ("护栏缺失，安全带未系。", ["护栏缺失", "安全带未系"]),
        ("未及时制止违章作业", ["违章作业"]),
    ],
)
def test_present(text, words):
    coding = code(BOOK, [text])
    assert coding.table.f[0]
    assert not coding.ruled_out.f[0]
    assert coding.ruled_out_quotes.empty
    assert words is None or marked(text, coding.quotes) == words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("He was tied off.", "tied off"),
        ("He was wearing a harness.", "wearing a harness"),
        ("A guardrail was in place.", "guardrail was in place"),
        ("The scaffold did not collapse.", "scaffold did not collapse"),
        ("He did not trip or slip.", "not trip or slip"),
        ("He was not injured because he was tied off.", "tied off"),
        ("He was not hurt and was wearing a harness.", "wearing a harness"),
        ("He had no gloves and guardrails were in place.", "guardrails were in place"),
        ("A man with no experience was wearing a harness.", "wearing a harness"),
        ("No guardrails were missing.", "No guardrails were missing"),
        ("They had not removed the guardrail.", "not removed the guardrail"),
        ("Worker No. 2 was tied off.", "tied off"),
        ("工人佩戴了安全带", "佩戴了安全带"),
        ("未发生坍塌", "未发生坍塌"),
        ("工人未受伤，系好安全带", "系好安全带"),
    ],
)
def test_ruled_out(text, words):
    coding = code(BOOK, [text])
    assert not coding.table.f[0]
    assert coding.ruled_out.f[0]
    assert coding.quotes.empty
    assert marked(text, coding.ruled_out_quotes) == [words]


@pytest.mark.parametrize(
    "text",
    [
        "He leaned on the guardrail.",
        "He did not see the guardrail.",
        "The guardrail was not damaged.",
        "The man near the guardrail was not secured.",
        "It is not known whether he was tied off.",
        "It is unclear if he slipped.",
        "Employers should provide guardrails.",
        "Workers must not work without a harness.",
        "Guardrails should not be removed.",
        "The scaffold may have collapsed.",
        "The scaffold could collapse.",
        "A slip may have been the cause.",
        "He wore boots to avoid slipping.",
        "He left the scaffold and collapsed.",
        "He said no. Guardrails are yellow.",
        "They poured the slip form.",
        "建议加强管理，杜绝违章作业。",
        "是否系安全带不详",
        "他不慎撞到护栏",
        "护栏旁未设置警示牌",
    ],
)
def test_neither(text):
    coding = code(BOOK, [text])
    assert not coding.table.f[0]
    assert not coding.ruled_out.f[0]


@pytest.mark.parametrize(
    ("cue", "found", "not_found"),
    [
        ("lose balance", "losing her balance", "lose the bank balance"),
        ("slip", "SLIPPED", "slipper"),
        ("tie", "tying", "tier"),
        ("=slip", "slip", "slipped"),
        ("wet/icy roof", "icy roofs", "dry roof"),
        ("(give way/break) suddenly", "gave way suddenly", "gave suddenly"),
        ("a1 ... b1", "a1 v w x y z b1", "a1 u v w x y z b1"),
        ("<tool> break", "nail guns broke", "nail broke"),
        ("意识（淡薄／差）", "安全意识差", "安全意识强"),
        ("梯子……滑动", "梯子突然滑动", "梯子，滑动"),
    ],
)
def test_cue_syntax(cue, found, not_found):
    book = book_of({"tool": ["saw", "nail gun"]}, hazards=(cue,))
    assert code(book, [found, not_found]).table.f.tolist() == [True, False]


def test_d7_offsets_are_code_points_of_the_untouched_text():
    quotes = code(book_of(hazards=("fell",)), ["", "🚧 Stop.\r\nHe fell."]).quotes
    assert quotes.to_numpy().tolist() == [[1, "f", 12, 16, 9, 17]]


def test_d8_cues_match_whole_words_and_inside_chinese():
    texts = ["Rainfall eased. Fall, then a fallback.", "工人高处坠落受伤"]
    quotes = code(book_of(hazards=("fall", "坠落")), texts).quotes
    assert quotes[["report", "start", "end"]].to_numpy().tolist() == [[0, 16, 20], [1, 4, 6]]


def test_p4_counts_are_of_reports_not_passages():
    factors = (Factor("a", "d", hazards=("wet roof", "roof edge")), Factor("b", "d", hazards="ice"))
    texts = ["A wet roof edge with ice.", "Ice."]
    coding = code(Codebook("t", (Dimension("d"),), factors), texts)
    assert coding.table.a.mean() == 1 / 2
    assert (coding.table.a & coding.table.b).sum() == 1
    assert marked(texts[0], coding.quotes.query("factor == 'a'")) == ["wet roof edge"]


def test_abbreviations_do_not_end_the_sentence():
    sentence = "At 9 a.m. Employee #1 and Mr. Li slipped 2.5 ft. down ramp No. 3."
    text = f"It rained. {sentence} Work stopped."
    quote = code(BOOK, [text]).quotes.iloc[0]
    assert text[quote.sentence_start : quote.sentence_end] == sentence


def test_blanks_and_the_index_of_a_series():
    texts = pd.Series([None, "He slipped", float("nan"), " ", 7], index=list("vwxyz"))
    coding = code(BOOK, texts)
    assert coding.table.f.to_dict() == {"v": False, "w": True, "x": False, "y": False, "z": False}
    assert coding.quotes.report.tolist() == [1]


@pytest.mark.parametrize("texts", [[], [""], ["."], ["a", None]])
@pytest.mark.parametrize("book", [BOOK, book_of()])
def test_nothing_found_keeps_the_columns(book, texts):
    coding = code(book, texts)
    assert coding.table.shape == (len(texts), 1)
    assert " ".join(coding.quotes) == "report factor start end sentence_start sentence_end"


def test_a_report_is_coded_alike_in_any_batch(monkeypatch):
    pieces = "no not the harness slipped . , was tied off or should 未 系 安全带 🚧 \n No missing"
    rng = random.Random(0)
    texts = [" ".join(rng.choices(pieces.split(" "), k=rng.randrange(9))) for _ in range(300)]
    together = code(BOOK, texts)
    monkeypatch.setattr(tokens, "_BATCH_CHARACTERS", 1)
    monkeypatch.setattr(scanning, "CHUNK_TEXTS", 3)
    calls = []
    alone = code(BOOK, texts, lambda *call: calls.append(call))
    assert len(together.quotes) > 50
    pd.testing.assert_frame_equal(together.quotes, alone.quotes)
    pd.testing.assert_frame_equal(together.ruled_out_quotes, alone.ruled_out_quotes)
    assert calls == [(done, 300) for done in range(3, 301, 3)]


def test_refuses_one_string_and_an_oversized_report():
    with pytest.raises(HandrailError, match="list of texts"):
        code(BOOK, "He slipped")
    with pytest.raises(HandrailError, match="Report 2 holds more than 20 MB"):
        code(BOOK, ["", "坠" * 7_000_000])


def test_traditional_characters_are_simplified_one_for_one():
    assert (
        "鋼絲繩斷裂，鉚釘鬆脫，心肺復甦。".translate(SIMPLIFIED)
        == "钢丝绳断裂，铆钉松脱，心肺复苏。"
    )
    # Simplified texts use these too. OpenCC cannot take a lone surrogate, which some PDFs yield.
    assert "显著 什么 \ud800".translate(SIMPLIFIED) == "显著 什么 \ud800"
    characters = "".join(map(chr, range(0x3400, 0xA000)))
    assert len(characters.translate(SIMPLIFIED)) == len(characters)
