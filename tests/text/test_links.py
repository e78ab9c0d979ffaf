import random

import pandas as pd
import pytest

import handrail as hr
from handrail.text.links.finder import find_links

ENGLISH = {
    "The plank snapped, causing him to fall.": ["The plank snapped > him to fall"],
    "He was painting when the ladder slid, causing him to lose his grip and fall.": [
        "the ladder slid > him to lose his grip and fall"
    ],
    "The hose burst, allowing oil to spray, which led to a fire.": [
        "The hose burst > oil to spray",
        "oil to spray > a fire",
    ],
    "The digger hit a main while backing up, resulting in a leak.": [
        "The digger hit a main > a leak"
    ],
    "A gust lifted the sheet. This caused him to step backward.": [
        "A gust lifted the sheet > him to step backward"
    ],
    "The bolt was loose. As a result, the bracket gave way.": [
        "The bolt was loose > the bracket gave way"
    ],
    "Police stated that a worn tyre caused the crash.": ["a worn tyre > the crash"],
    "The wall fell due to heavy rain and a missing brace.": [
        "heavy rain > The wall fell",
        "a missing brace > The wall fell",
    ],
    "Because the hatch was open, he fell into the hold.": [
        "the hatch was open > he fell into the hold"
    ],
    "Due to the ice, the van skidded.": ["the ice > the van skidded"],
    "They found a crack caused by frost.": ["frost > a crack"],
    "He died two days later of injuries to his head and neck.": [
        "injuries to his head and neck > He died"
    ],
    "The beam swung round, breaking his arm and bruising his hip.": [
        "The beam swung round > breaking his arm",
        "The beam swung round > bruising his hip",
    ],
    "The load shifted, knocking him off the trailer.": [
        "The load shifted > knocking him off the trailer"
    ],
    "He fell from the cab, striking his head.": ["He fell from the cab > striking his head"],
    "She tripped, sustaining a broken wrist.": ["She tripped > a broken wrist"],
    "He died of burns on May 6, 2002.": ["burns > He died"],
    "He died as a result of striking his head.": ["striking his head > He died"],
    "The fan stopped due to a short. As a result, gas built up.": [
        "a short > The fan stopped",
        "The fan stopped > gas built up",
    ],
    "The crash occurred because he was not trained and did not brake.": [
        "he was not trained > The crash occurred",
        "did not brake > The crash occurred",
    ],
    "The board moved as it was not nailed.": ["it was not nailed > The board moved"],
    "The latch failed, resulting in the motor striking his arm.": [
        "The latch failed > the motor striking his arm"
    ],
    "While lifting the lid the hinge snapped pinching his thumb.": [
        "the hinge snapped > pinching his thumb"
    ],
    "The doctor listed heat stroke as the cause of death.": ["heat stroke > death"],
    "The shed was destroyed by fire.": ["fire > The shed was destroyed"],
    "She had burns from the explosion.": ["the explosion > burns"],
    "The cause of the collapse was determined to be overloading.": ["overloading > the collapse"],
    "A blocked vent was the root cause of the blast.": ["A blocked vent > the blast"],
    "The coroner attributed the death to heat stroke.": ["heat stroke > the death"],
    "Contributing to the accident was the driver's haste, which led to a late turn.": [
        "the driver's haste > the accident",
        "the driver's haste > a late turn",
    ],
    "The probable cause was a worn cable. Contributing was poor upkeep.": [
        "poor upkeep > a worn cable"
    ],
    "They looked into the fire. The probable cause was a worn cable.": ["a worn cable > the fire"],
    "The disc split cutting the tip of her thumb.": [
        "The disc split > cutting the tip of her thumb"
    ],
    "The jack had no pin, so the cab could not be held.": [
        "The jack had no pin > the cab could not be held"
    ],
    "The hatch was left open since the latch was bent.": [
        "the latch was bent > The hatch was left open"
    ],
    "He died the next day of head injuries.": ["head injuries > He died"],
    "He died of neck and head injuries sustained in the crash.": [
        "neck and head injuries > He died"
    ],
    "The hose melted from the heat.": ["the heat > The hose melted"],
    "The cause of death was attributed to sepsis.": ["sepsis > death"],
    "Police were notified of a blast resulting in two deaths.": ["a blast > two deaths"],
    "Poor lighting and a wet floor contributed to the fall.": [
        "Poor lighting > the fall",
        "a wet floor > the fall",
    ],
    "The rope snagged as he fell, causing the hoist to tip.": [
        "The rope snagged > the hoist to tip"
    ],
    "He tripped on a hose, falling and twisting his knee.": [
        "He tripped on a hose > twisting his knee"
    ],
    "While moving the drum the lid slipped causing a cut.": ["the lid slipped > a cut"],
}
CHINESE = {
    "钢丝绳断裂，导致吊桶坠落，造成2人死亡，1人受伤。": [
        "钢丝绳断裂 > 吊桶坠落",
        "吊桶坠落 > 2人死亡，1人受伤",
    ],
    "支柱数量不足，未及时补打锚杆，致使顶板垮落。": [
        "未及时补打锚杆 > 顶板垮落",
        "支柱数量不足 > 顶板垮落",
    ],
    "工人被矸石砸伤致死，是造成事故的直接原因。": ["工人被矸石砸伤 > 死"],
    "由于风机停转，瓦斯大量积聚。": ["风机停转 > 瓦斯大量积聚"],
    "该工人因缺氧而窒息。": ["缺氧 > 窒息"],
    "巷道坍塌系支护失效所致。": ["支护失效 > 巷道坍塌"],
    "闸瓦磨损是造成跑车的主要原因。": ["闸瓦磨损 > 跑车"],
    "支护不足导致冒顶。": ["支护不足 > 冒顶"],
    "某矿西翼发生一起透水事故，造成3人被困。": ["发生一起透水事故 > 3人被困"],
}
NO_LINK = [
    "He slipped and then fell when the rung broke.",
    "The wind did not cause the fall.",
    "The fall was not due to fatigue.",
    "No injuries resulted from the fire.",
    "The blast resulted in no injuries.",
    "There was no evidence that rust caused the leak.",
    "A loose board may have caused him to trip.",
    "The spill could have resulted in a fire.",
    "If the rope had parted, causing the load to drop, he would have died.",
    "Employers should remove debris that causes workers to trip.",
    "The cause of the fire is unknown.",
    "The truck rolled due to an unknown reason.",
    "A root cause analysis was held.",
    "He stood on the stairs leading to the roof.",
    "He was on a ladder, cutting a pipe.",
    "He moved the cone so that the truck could pass.",
    "He was allowed to work alone.",
    "He reported straining his back.",
    "He may have fainted, resulting in the fall.",
    "He suffered crushing injuries.",
    "The pipe fell, striking the floor.",
    "The pipe fell, almost hitting him.",
    "He slipped as he was climbing.",
    "The valve has leaked since the storm.",
    "He tied off, so he could lean out.",
    "No further damage resulted from the leak.",
    "No customers lost service as a result of the leak.",
    "The leak is not believed to be a result of digging.",
    "顶板垮落，未造成人员伤亡。",
    "违章作业是造成本次事故的直接原因。",
    "顶板破碎可能导致冒顶。",
    "要加强培训，使职工掌握规程。",
    "严禁空顶作业，防止因支护不足引发冒顶。",
    "矿方对隐患未引起重视，使用旧钢丝绳。",
]


def links_in(text):
    return [
        f"{text[cause:cause_end]} > {text[effect:effect_end]}"
        for _, cause, cause_end, effect, effect_end in hr.stated_links([text]).to_numpy()
    ]


@pytest.mark.parametrize(("text", "links"), (ENGLISH | CHINESE).items())
def test_a_link_is_found_with_its_spans(text, links):
    assert links_in(text) == links


@pytest.mark.parametrize("text", NO_LINK)
def test_order_denials_guesses_and_advice_are_no_links(text):
    assert links_in(text) == []


@pytest.mark.parametrize("text", ENGLISH)
def test_capitals_change_nothing(text):
    assert hr.stated_links([text.upper()]).equals(hr.stated_links([text]))


@pytest.mark.parametrize(("text", "links"), CHINESE.items())
def test_a_line_break_anywhere_in_chinese_changes_nothing(text, links):
    for at in range(1, len(text)):
        found = links_in(f"{text[:at]}\n{text[at:]}")
        assert [link.replace("\n", "") for link in found] == links, at


def test_reports_count_from_zero_whatever_the_index():
    texts = pd.Series([None, "It rained.", "Rust caused the leak."], index=[7, 8, 9])
    assert hr.stated_links(texts).to_dict("records") == [
        {"report": 2, "cause_start": 0, "cause_end": 4, "effect_start": 12, "effect_end": 20}
    ]


@pytest.mark.parametrize("texts", [[], [""], ["causing"], ["致"]])
def test_texts_without_links_give_the_same_columns(texts):
    links = hr.stated_links(texts)
    assert links.empty
    assert links.dtypes.equals(hr.stated_links(["Rust caused the leak."]).dtypes)


def test_one_string_is_refused():
    with pytest.raises(hr.HandrailError, match="list of texts"):
        hr.stated_links("Rust caused the leak.")


def test_shuffled_words_give_sound_spans_that_depend_on_no_other_report():
    rng = random.Random(0)
    words = [word for text in (*ENGLISH, *NO_LINK) for word in text.replace(",", " ,").split()]
    words += [text[at : at + 3] for text in CHINESE for at in range(0, len(text), 2)] + ["(", ")"]
    texts = [" ".join(rng.choices(words, k=rng.randint(1, 30))) for _ in range(3000)]
    texts.append("the rope parted causing a fall due to rust and " * 500)
    links = find_links(texts)
    assert len(links) > 500
    for report, cause, cause_end, effect, effect_end, start, end in links.to_numpy():
        first, second = sorted([(cause, cause_end), (effect, effect_end)])
        assert 0 <= start <= first[0] < first[1] <= second[0] < second[1] <= end
        assert end <= len(texts[report])
    backward = find_links(texts[::-1])
    backward["report"] = len(texts) - 1 - backward["report"]
    assert backward.sort_values("report", kind="stable", ignore_index=True).equals(links)
