from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from handrail.text.actors import ACTORS, Setting, actor_named, find_subjects
from handrail.text.levels import level_named, parts_of
from handrail.text.sections import keep_sections


def part_at(marked):
    """The text, the bounds of the words in [brackets], and their part."""
    start, end = marked.index("["), marked.index("]") - 1
    text = marked.replace("[", "").replace("]", "")
    return text, start, end, ([None] + [one for one in parts_of(text) if one.start <= start])[-1]


def actor_of(marked):
    text, start, end, part = part_at(marked)
    first, last, above = (part.opening, part.end, part.actor) if part else (0, len(text), None)
    setting = Setting(text[first:start], text[start:end], text[end:last], above or "")
    for subject in find_subjects([setting.packed()])["subject"]:
        return subject if subject in ACTORS else actor_named(subject, text)
    return None


@pytest.mark.parametrize(
    ("name", "level"),
    [
        ("直接原因", "direct"),
        ("事故間接原因", "indirect"),
        ("Indirect Causes", "indirect"),
        ("root_cause", "root"),
        ("RootCause", "root"),
        ("Contributing factors", "contributing"),
        ("直接原因和间接原因", "stated"),
        ("Direct and indirect causes", "stated"),
        ("事故原因", "stated"),
        ("Cause of death", None),
        ("Human Factor", None),
        ("narrative", None),
    ],
)
def test_a_name_gives_a_level(name, level):
    assert level_named(name) == level


@pytest.mark.parametrize(
    ("marked", "section", "level"),
    [
        ("甲坠落。\n直接原因：[未系带]。\n间接原因：\n1.无培训。", "直接原因", "direct"),
        ("直接原因：未系带。\n间接 原因：\n1.管理差。\n(1)[无培训]。", "间接原因", "indirect"),
        ("间接原因：\n1.[无培训]，是事故的重要原因。", "间接原因", "indirect"),
        ("事故原因：\n1.[未系带]，是事故的直接原因。\n2.无培训。", "事故原因", "direct"),
        ("事故原因：\n1.未系带，是事故的直接原因。\n2.[无培训]。", "事故原因", "stated"),
        ("事故原因：\n1.[无培训]，是事故的次要原因。", "事故原因", "contributing"),
        ("直接原因：踩空。\n事故间接原因有：1、[无培训]。", "事故间接原因", "indirect"),
        ("直接原因：踩空致死\n事故间接原因。\n1.[无培训]。", "事故间接原因", "indirect"),
        ("直接原因：踩空。\n事故间接原因;\n1.[无培训]。", "事故间接原因", "indirect"),
        ("事故经过\n甲[未系带]。\n直接原因：踩空。", "事故经过", None),
        ("Root Cause: [No guard].Corrective Action: Fitted.", "Root Cause", "root"),
        ("Root Cause: No guard.\nCONCLUSION\nHe was [tired].", "CONCLUSION", None),
        ("Causes\nIce. [Poor light] contributed to the accident.", "Causes", "contributing"),
        ("He fell. The root cause was [a loose rail]. He died.", None, "root"),
        ("He fell. The root cause was a loose rail. He was [tired].", None, None),
        ("The accident occurred because he slid. Also, he was [tired].", None, "stated"),
        ("Probable Cause and Findings\n[Poor] flare.", "Probable Cause and Findings", "direct"),
        (
            "Probable Cause and Findings\nIce.\nFindings\nAircraft: [Lift] - Low",
            "Findings",
            "stated",
        ),
    ],
)
def test_a_level_is_from_the_heading_or_the_sentences_own_verdict(marked, section, level):
    part = part_at(marked)[-1]
    assert (part.section, part.level) == (section, level)


@pytest.mark.parametrize(
    "text",
    [
        "At 9:30 a.m. he slipped, which caused him to fall.",
        "The weather did not contribute to the accident.",
        "The cause of the accident was not found.",
    ],
)
def test_a_narrative_without_a_verdict_has_no_parts(text):
    assert parts_of(text) == []


@pytest.mark.parametrize(
    ("marked", "actor"),
    [
        ("Employee #2 was [not wearing a harness].", "crew"),
        ("Employee #2 stepped on an [unguarded] skylight.", None),
        ("He was on the ladder when the [rung broke].", None),
        ("The welder had [not received training].", None),
        ("The employer did [not train] the welder.", "firm"),
        ("The mine operator did not ensure that the driver [wore no belt].", "firm"),
        ("The truck operator [failed to keep control].", "crew"),
        ("Management left a gap where the belt ran, and [failed to inspect] it.", "firm"),
        ("The foreman said that the roofer was [not tied off].", "crew"),
        ("The roofer fell because the foreman did [not inspect] the deck.", "supervisor"),
        ("The deck was [not inspected] by the general contractor.", "parent or contractor"),
        ("It was due to the regulator's [failure to inspect].", "regulator"),
        ("He was in a trench that [lacked shoring].", None),
        ("Employee #1, who was [not tied off], fell.", "crew"),
        ("The mine operator met us. The operator ran the belt [without a guard].", "firm"),
        ("The crane stood idle. The operator ran it [without a guard].", "crew"),
        ("Quill was in the No. 3 entry clearing [loose rock].", None),
        ("The driver could not stop due to the [slick] rails.", None),
        ("The foreman had [not been trained].", None),
        ("The foreman had [not trained] him.", "supervisor"),
        ("The victim's [lanyard broke].", None),
        ("Pat Quill, Shift Foreman, came at six. Quill did [not check] the rib.", "supervisor"),
        ("Quill was [not wearing a hat].", "crew"),
        ("Findings\nPersonnel issues: [Aircraft control] - Pilot\nAircraft: Lift - Low", "crew"),
        ("Findings\nPersonnel issues: Control - Pilot\nAircraft: Lift - [Not attained]", None),
        ("工人进入空顶区，[未敲帮问顶]。", "crew"),
        ("工人进入空顶区，[顶板破碎]冒落。", None),
        ("班长对工人[违章作业]未加制止。", "supervisor"),
        ("职工安全[培训不到位]。", None),
        ("该矿对职工[培训不到位]。", "firm"),
        ("煤矿机电队作业人员[违章]操作。", "crew"),
        ("工人冒险作业，现场[管理混乱]。", None),
        ("县应急管理局对煤矿[监管不力]。", "regulator"),
        ("宏远公司对所属煤矿[检查不到位]。", "parent or contractor"),
        ("1.[安全监管不到位]。驻矿安监员未下井。", "regulator"),
        ("1.东山煤矿管理混乱。一是班长脱岗。二是[未制定措施]。", "firm"),
        ("1.监管部门方面\n(1)执法不严。\n(2)[检查走过场]。\n2.其他。", "regulator"),
        ("1.县政府督促不力。\n2.[培训不到位]。", None),
        ("班长李某带队下井。李某[违章]指挥。", "supervisor"),
        ("该 矿未\n按规定[開展培訓]。", "firm"),
    ],
)
def test_the_actor_is_whom_the_words_blame(marked, actor):
    assert actor_of(marked) == actor


PIECES = [
    *(
        "直接原因：",
        "间接原因",
        "1.",
        "(2)",
        "二是",
        "该矿",
        "工人",
        "未",
        "，",
        "。",
        "是事故的间接原因。",
    ),
    *(
        "\n",
        " ",
        "&amp;",
        "<p>",
        "Root Cause:",
        "The root cause was ",
        "he ",
        "did not ",
        ". ",
        "\x1f",
    ),
]
TEXTS = st.lists(st.sampled_from(PIECES)).map("".join)


@given(TEXTS)
def test_parts_come_in_order_and_lie_in_the_text(text):
    parts = parts_of(text)
    assert all(first.start < second.start for first, second in pairwise(parts))
    assert all(0 <= place <= len(text) for part in parts for place in part[:3])


@given(TEXTS, TEXTS, TEXTS)
def test_any_words_have_one_of_the_actors_or_none(before, words, after):
    assert actor_of(f"{before}[{words}]{after}") in (*ACTORS, None)


MINE_REPORT = """OVERVIEW
A driller fell. kept1

GENERAL INFORMATION
The firm blasts slate. gone1 MSHA last came in May.

DESCRIPTION OF THE ACCIDENT
Kept2 he climbed. A noncontributory citation was issued for gone2 at No. 3 belt. Kept3 it rained.

ROOT CAUSE ANALYSIS
The team made an analysis to identify the gone3 causes.Root Cause: kept4 on the CMM.Corrective \
Action: gone4 (see Appendix F).Root Cause: kept5.
Best Practice: gone5.

ENFORCEMENT ACTIONSA citation was issued. Title 30 CFR 56.1 states: “Gone6. Gone7.” Kept6 was \
absent. The plan states, “Gone8 at all times.” Kept7."""


def test_only_what_a_mine_report_says_of_the_accident_is_coded():
    kept = keep_sections(MINE_REPORT).lower()
    assert len(kept) == len(MINE_REPORT)
    assert "gone" not in kept
    assert all(f"kept{number}" in kept for number in range(1, 8))


def test_the_background_is_coded_if_it_is_asked_for():
    assert "gone1" in keep_sections(MINE_REPORT, ["General information"])


def test_the_ntsbs_form_on_the_aircraft_is_not_coded_but_its_prose_is():
    text = (
        "Aircraft and Owner/Operator Information\n\nGear Type: gone\nOperator: gone\n\n"
        "The strut was kept bent.\n\nAirport Information\nRunway: gone\n"
        "Wreckage and Impact Information\nFire: kept\nThe NTSB does not assign fault. Gone."
    )
    kept = keep_sections(text).lower()
    assert (kept.count("kept"), kept.count("gone")) == (2, 0)
