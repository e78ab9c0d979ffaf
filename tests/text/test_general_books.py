"""How `two-four` and `prefab` read wordings that no cue lists. All sentences are model-written."""

from functools import cache
from importlib.resources import files

import pandas as pd
import pytest

from handrail.formats.codebooks import read_codebook
from handrail.text.coder import code

book = cache(read_codebook)

RULES = "Inadequate safety rules and management"
PLAN = "Inadequate work plan"
TRAINING = "Inadequate training"
INSPECTION = "Inadequate inspection or risk assessment"
WARNING = "Poor warning or communication"
SKILL = "Lack of skill or experience"
AWARENESS = "Low safety awareness"
VIOLATION = "Rule violation"
ERROR = "Operating error"
PROTECTION = "Protective equipment not used"
POSITION = "Unsafe position"
SLIP = "Loss of footing or grip"
EQUIPMENT = "Defective equipment"
GUARD = "Missing guard or safety device"
UNSTABLE = "Unstable ground, structure or load"
SURROUNDINGS = "Poor surroundings or weather"

TWO_FOUR = {
    "The sling that held the gearbox suddenly parted.": {EQUIPMENT},
    "She was leaning on the rope when it snapped.": {EQUIPMENT},
    "Crews found a crack in the old iron main.": {EQUIPMENT},
    "The chain swung back and broke his wrist.": set(),
    "A digger damaged the valve.": set(),
    "The east side of the trench caved in.": {UNSTABLE},
    "A PIECE OF SHALE FELL AND CUT HIS EAR.": {UNSTABLE},
    "A rock fell off the conveyor.": set(),
    "The pallets had not been secured.": {UNSTABLE},
    "His knee gave way.": set(),
    "Her left boot slipped.": {SLIP},
    "The shovel slipped out of his hands.": {SLIP},
    "The fitter tripped on some ice.": {SLIP, SURROUNDINGS},
    "The fitter tripped the breaker.": set(),
    "The spanner slipped.": set(),
    "The rigger had unclipped her lanyard.": {PROTECTION},
    "Nobody in the gang was wearing a helmet.": {PROTECTION},
    "The painter fell two floors through a service opening.": {GUARD},
    "She reached with a rag into the running mixer.": {POSITION},
    "The motor had not been locked out.": {VIOLATION},
    "The farmer did not call 811 before ploughing.": {VIOLATION},
    "The buried cable was not marked.": {WARNING},
    "The lid blew off without warning.": set(),
    "He did not tell his supervisor of the injury until Monday.": set(),
    "Propane from the cellar migrated into the shop.": {"Hazardous atmosphere"},
    "The driver failed to maintain control of the van.": {ERROR},
    "He accidentally touched the hot pipe.": set(),
    "Management did not have policies or procedures to clear blocked chutes.": {RULES, PLAN},
    "Management failed to establish procedures for changing tyres.": {PLAN},
    "The mine operator did not ensure that the berms were kept up.": {RULES},
    "The contractor did not conduct thorough examinations of the face.": {INSPECTION},
    "The training given to new drivers was not adequate.": {TRAINING},
    "Personnel issues-Action/decision-Action-Delayed action-Pilot": {ERROR},
    "Incorrect action performance - Pilot": {ERROR},
    "Personnel issues Decision making/judgment - Pilot": {ERROR},
    "Personnel issues-Psychological-Attention/monitoring-Attention-Pilot": {AWARENESS},
    "Personnel issues Total experience w/ equipment - Pilot": {SKILL},
    "Personnel issues-Task performance-Inspection-Preflight inspection-Pilot": {INSPECTION},
    "Personnel issues Fuel planning - Pilot": {PLAN},
    "Aircraft Fuel pump - Failure": {EQUIPMENT},
    "Environmental issues Tailwind - Effect on operation": {SURROUNDINGS},
    "班长未对新换的吊点逐一进行安全确认。": {INSPECTION},
    "车间的培训多年来一直存在差距。": {TRAINING},
    "电工违反本厂《倒闸操作票》的规定。": {VIOLATION},
    "吊装方案对风速限值未明确。": {PLAN},
}

PREFAB = {
    "The trusses above the garage collapsed.": {"A7"},
    "They were placing precast units. One wall toppled.": {"A7"},
    "They were clearing a garden. One wall toppled.": set(),
    "The lifting insert in the stair flight pulled out.": {"A5"},
    "The choker slid off the end of the unit.": {"A6"},
    "He was prying at the joint without using gloves.": {"A11"},
    "He slipped and fell.": set(),
    "项目部未认真吸取去年塔吊事故的教训。": {"D1"},
    "应急救援能力不强。": {"C1"},
}


@pytest.mark.parametrize(("text", "factors"), TWO_FOUR.items())
def test_two_four_gives_what_is_stated_and_no_more(text, factors):
    assert set(code(book("two-four"), [text]).quotes["factor"]) == factors


@pytest.mark.parametrize(("text", "codes"), PREFAB.items())
def test_prefab_gives_what_is_stated_and_no_more(text, codes):
    assert {name.split()[0] for name in code(book("prefab"), [text]).quotes["factor"]} == codes


@pytest.mark.parametrize("name", ["two-four", "prefab"])
@pytest.mark.parametrize(
    "text",
    [
        "Certified Max Gross Wt.: 1650 lbs",
        "The hoist was certified in May.",
        "The quarry implemented corrective actions.",
        "The agency completed its last regular inspection in June.",
        "The team conducted a review of the training records.",
        "The wreck was inspected the next day.",
        "He was supervising four masons.",
        "She was a flagger.",
        "The line was de-energized by the fault.",
        "Firefighters ventilated the house.",
        "They were installing guardrails.",
        "He was installing an alarm system.",
        "The utility coordinated with the police.",
    ],
)
def test_words_about_something_else_rule_nothing_out(name, text):
    assert code(book(name), [text]).ruled_out_quotes.empty


def test_a_slip_is_the_only_event_among_the_causes():
    assert [(f.name, f.kind) for f in book("two-four").factors if f.kind != "cause"] == [
        (SLIP, "event")
    ]


def test_forms_are_still_read():
    coding = code(book("two-four"), ["Lockout: No\nInspected: No\nTrained: Yes"])
    assert set(coding.quotes["factor"]) == {VIOLATION, INSPECTION}
    assert set(coding.ruled_out_quotes["factor"]) == {TRAINING}


def test_the_prefab_demo_shows_every_indicator():
    reports = pd.read_csv(files("handrail") / "demos" / "prefab" / "synthetic_reports.csv")
    assert code(book("prefab"), reports["narrative"]).table.any().all()
