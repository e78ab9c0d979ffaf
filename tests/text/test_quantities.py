import random

import pytest

from handrail.model.errors import HandrailError
from handrail.text.quantities import QUANTITIES, find_quantity


def read(text, kind, unit):
    found = find_quantity([text], kind)
    return round(found.value[0] / QUANTITIES[kind][unit], 9) if len(found) else None


@pytest.mark.parametrize(
    ("text", "feet"),
    [
        ("The mason fell 9 ft 6 in. to the slab.", 9.5),
        ("The mason fell 13 ft, 9 in. through a gap.", 13.75),
        ("She fell 10'6\" to the yard.", 10.5),
        ("She fell 10 feet and 6 inches.", 10.5),
        ("He fell about 17 1/2 feet.", 17.5),
        ("HE FELL TWENTY-FIVE FEET.", 25),
        ("He fell one hundred and ten feet.", 110),
        ("He fell 15-ft-to-18-ft onto gravel.", 16.5),
        ("He fell between 30 and 35 ft.", 32.5),
        ("He climbed a 32-ft ladder and fell 12 ft.", 12),
        ("He fell through a 4 ft by 8 ft opening to the floor 14 ft below.", 14),
        ("He was working 22 ft above the ground. He slipped and fell.", 22),
        ("A 30-foot fall killed the roofer.", 30),
        ("He and the beam fell 16 ft.", 16),
        ("He fell from a 24-foot extension ladder.", None),
        ("He fell into a trench 40 ft long.", None),
        ("He fell through a 3 ft wide hole.", None),
        ("A wrench fell 40 ft and hit the worker.", None),
        ("He was bolting when the column fell 10 ft.", None),
        ("The brick slid and fell 20 ft onto him.", None),
        ("He dropped a hammer 20 ft to the ground.", None),
        ("The blast came and he was thrown 58 ft.", None),
        ("He was 20 ft above the ground, with fall protection, and cut his hand.", None),
    ],
)
def test_height_in_english(text, feet):
    assert read(text, "fall height", "ft") == feet


@pytest.mark.parametrize(
    ("text", "metres"),
    [
        ("The worker fell 3,5 m to the ground.", 3.5),
        ("张某从１２．５米高的平台坠落。", 12.5),
        ("工人不慎坠落，坠落高度约二十三米。", 23),
        ("李某在距地面6m的脚手架上作业时跌落。", 6),
        ("王某从三米半高处摔下。", 3.5),
        ("一根钢管从20米高处坠落，砸中工人。", None),
        ("工人坠入长30米的沟槽。", None),
    ],
)
def test_height_in_metres(text, metres):
    assert read(text, "fall height", "m") == metres


@pytest.mark.parametrize(
    ("text", "kind", "years"),
    [
        ("A 45-year-old roofer fell.", "age", 45),
        ("At a 60-year-old building, a painter, age 31, fell.", "age", 31),
        ("The barn was 80 years old.", "age", None),
        ("His coworker, aged 50, called for help. The victim was 23 years old.", "age", 23),
        ("死者张某，男，四十五岁，工龄３年。", "age", 45),
        ("死者张某，男，四十五岁，工龄３年。", "service", 3),
        ("王某入职仅6个月。", "service", 0.5),
        ("2019年3月发生事故。", "service", None),
        ("He had worked for the firm for 1 year and 6 months.", "service", 1.5),
        ("She had twelve years of roofing experience.", "service", 12),
        ("He died 3 days later. He was 40 years old.", "service", None),
    ],
)
def test_age_and_service(text, kind, years):
    assert read(text, kind, "years") == years


def test_whole_numbers_of_any_unit_come_back_exactly():
    found = find_quantity([f"He fell {feet} ft." for feet in range(1, 400)], "fall height")
    assert (found.value / QUANTITIES["fall height"]["ft"]).round(9).tolist() == [*range(1, 400)]


def test_offsets_point_into_the_text_as_given():
    texts = [None, "🚧 İ stop.\r\nHe fell 20 ft. The site closed.", ""]
    (row,) = find_quantity(texts, "fall height").itertuples()
    assert texts[row.report][row.start : row.end] == "20 ft"
    assert texts[row.report][row.sentence_start : row.sentence_end] == "He fell 20 ft."


def test_no_texts_and_unknown_kind():
    assert find_quantity([], "age").empty
    assert find_quantity([""], "age").empty
    with pytest.raises(HandrailError, match="fall height"):
        find_quantity(["x"], "height")


def test_jumbled_measures_give_true_offsets():
    rng = random.Random(0)
    parts = "he fell ,1,20,1/2,½,.,-, , and , to ,ft,in.,',\",m,age "
    parts += ",米,半,十,三,点,岁,工龄,年,个月,某坠落"
    texts = ["".join(rng.choices(parts.split(","), k=12)) for _ in range(3000)]
    for kind in QUANTITIES:
        found = find_quantity(texts, kind)
        assert found.report.is_unique
        assert len(found)
        for row in found.itertuples():
            assert 0 <= row.sentence_start <= row.start < row.end <= row.sentence_end
            assert row.sentence_end <= len(texts[row.report])
