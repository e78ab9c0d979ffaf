"""Hierarchies, fault trees, timelines and measures, built edit by edit."""

from functools import partial

import numpy as np
import pytest
from studies import analysed, write_study, yes_no

from handrail.analyses.study_file import read_study
from handrail.authoring.changes.applying import apply_change
from handrail.authoring.structures import hierarchy, measures, schedules, timeline, tree_edits
from handrail.authoring.structures.choices import study_choices
from handrail.authoring.structures.hierarchy import UpperNode
from handrail.authoring.structures.measures import TypedEffect, TypedMeasure
from handrail.authoring.structures.nodes import uses_of_nodes
from handrail.authoring.structures.schedules import Step
from handrail.authoring.structures.timeline import TypedTransition
from handrail.authoring.structures.tree import Gate, roots, tree_gates
from handrail.authoring.structures.typed import amount, share, share_text
from handrail.model.errors import HandrailError

ROWS = np.arange(60)
FLAGS = {"rush": ROWS % 4 == 0, "tired": ROWS % 3 == 0, "wet": ROWS % 5 == 0, "dark": ROWS % 7 < 2}
COLUMNS = {name: yes_no(flags) for name, flags in FLAGS.items()} | {
    "crew": yes_no((ROWS % 4 == 0) | (ROWS % 9 == 0)),
    "died": yes_no(ROWS % 11 < 4),
}
FACTORS = """
factors:
  P1 Rush: {column: rush, dimension: people}
  P2 Tired: {column: tired, dimension: people}
  S1 Wet: {column: wet, dimension: site}
  S2 Dark: {column: dark, dimension: site}
structure: {method: given, tiers: [site, people]}
"""
HIERARCHY = (
    "hierarchy: {top: R All, groups: {A Crew: {dimension: people, column: crew}, site: site}}\n"
)
TIME = "time:\n  transitions: {arcs: {P1 -> P1: [0.6, 0.1]}}\n"
PSA = """<opsa-mef><define-fault-tree name="f"><define-gate name="fall"><and>
<basic-event name="P1"/><basic-event name="S1"/></and></define-gate></define-fault-tree>
<model-data><define-basic-event name="P1"><float value="0.5"/></define-basic-event>
<define-basic-event name="S1"><float value="0.5"/></define-basic-event></model-data></opsa-mef>"""


class Edited:
    def __init__(self, folder, settings=""):
        self.file = write_study(folder, COLUMNS, FACTORS + settings) / "study.yaml"

    study = property(lambda self: read_study(self.file))
    settings = property(lambda self: self.study.content)
    choices = property(lambda self: study_choices(self.study))
    text = property(lambda self: self.file.read_text("utf-8"))

    def do(self, edit, *values):
        if edit.__code__.co_varnames[1:2] == ("choices",):
            values = self.choices, *values
        return apply_change(self.file, "edit", lambda change: edit(change, *values))


@pytest.fixture
def edited(tmp_path):
    return partial(Edited, tmp_path / "edited")


def test_a_study_built_by_edits_gives_the_numbers_of_one_written_by_hand(tmp_path, edited):
    by_hand = """
hierarchy:
  top: {name: All, fails_at: 2}
  groups: {Crew: {dimension: people, column: crew}, Site: site}
time:
  slices: 8
  start: 2025-01
  transitions: {arcs: {Crew -> Crew: [0.84, 0.33], S1 -> Crew: [High, Low]}}
  findings: {2: {P1: yes, S2: no}, 4: cleared}
  plans: {Rest: {3: {P2: no}}}
measures:
  budget: 1500
  options: {Lamps: {cost: 1200.5, removes: {S2: [0.6, 0.8], P2: 0.07}}}
"""
    study = edited()
    study.do(hierarchy.propose_hierarchy)
    study.do(hierarchy.save_top, UpperNode("All", fails_at=2))
    study.do(hierarchy.save_group, "People", UpperNode("Crew", ["people"], column="crew"))
    study.do(timeline.save_transition, None, TypedTransition("Crew", "Crew", ("84", "３３％")))
    study.do(timeline.save_transition, None, TypedTransition("S1 Wet", "Crew", ("高", "low")))
    study.do(timeline.set_periods, "8", "2025-01", "month")
    for step in Step(2, "P1 Rush", "yes"), Step(2, "S2 Dark", "no"), Step(4, "all", "cleared"):
        study.do(schedules.set_finding, step)
    study.do(schedules.save_plan, None, "Rest", [Step(3, "P2 Tired", "no")])
    effects = [TypedEffect("S2 Dark", "60", "80%"), TypedEffect("P2 Tired", "7"), TypedEffect()]
    study.do(measures.save_measure, None, TypedMeasure("Lamps", "1,200.5", effects))
    study.do(measures.set_budget, "1500")

    built, written = analysed(study.file), analysed(tmp_path / "hand", COLUMNS, FACTORS + by_hand)
    assert built.time.courses == written.time.courses
    assert built.measures.plan == written.measures.plan
    assert built.hierarchy.levels == written.hierarchy.levels


@pytest.mark.parametrize("text", ["-5", "1,5", "nan", "inf", "", "ten", "1e400"])
def test_a_cost_that_is_not_plainly_0_or_more_is_refused(text):
    with pytest.raises(HandrailError, match="“Cost”"):
        amount(text, "Cost")


@pytest.mark.parametrize("text", ["150", "100.1%", "-1", "0.6"])
def test_a_share_that_is_out_of_range_or_could_be_a_fraction_is_refused(text):
    with pytest.raises(HandrailError, match="“Share”"):
        share(text, "Share")


@pytest.mark.parametrize("value", [0, 0.005, 0.07, 0.123456, 1])
def test_a_share_comes_back_from_its_box_unchanged(value):
    assert share(share_text(value), "Share") == value


def test_removing_the_last_measure_keeps_the_budget_the_currency_and_the_objective(edited):
    given = "budget: 30, currency: EUR, objective: accidents"
    study = edited(f"measures: {{{given}, options: {{2025.10: {{cost: 1, removes: {{S1: 1}}}}}}}}")
    study.do(measures.remove_measure, "2025.10")
    left = study.settings.measures
    assert (left.options, left.budget, left.currency, left.objective) == (
        {},
        30,
        "EUR",
        "accidents",
    )
    assert analysed(study.file).measures is None


def test_a_renamed_measure_keeps_its_place_and_what_was_not_changed(edited):
    study = edited(
        "measures:\n  options:\n    Mats: {cost: 3, removes: {S1: 40%, P1: 0.1}}\n"
        "    Rest: {cost: 4, removes: {P2: 0.5}}\n"
    )
    effects = [TypedEffect("S1 Wet", "40%"), TypedEffect("S2 Dark", "10", "20")]
    study.do(measures.save_measure, "Mats", TypedMeasure("Grit", "3", effects))
    assert "Grit: {cost: 3, removes: {S1: 40%, S2 Dark: [0.1, 0.2]}}\n    Rest:" in study.text
    with pytest.raises(HandrailError, match="in use"):
        study.do(measures.save_measure, "Grit", TypedMeasure(" rest ", "3", effects))


def test_a_finding_replaces_its_like_however_it_was_spelled(edited):
    findings = "{2025-03-15: {p1: Yes}, 4: cleared, 1: {S1: yes}}"
    study = edited(f"{TIME}  start: 2025-01\n  findings: {findings}\n")
    for step in Step(2, "P1 Rush", "no"), Step(4, "S1 Wet", "yes"):
        study.do(schedules.set_finding, step)
    listed = partial(schedules.listed_steps, choices=study.choices)
    study.do(
        schedules.remove_finding, listed(study.study, schedule=study.settings.time.findings)[0]
    )
    found = {(one.slice, one.node, one.state) for one in analysed(study.file).time.findings}
    assert found == {(2, "P1 Rush", "no"), (4, "S1 Wet", "yes"), (4, None, None)}


def test_a_finding_keeps_its_date_under_a_new_start_and_its_place_without_dates(edited):
    study = edited(f"{TIME}  start: 2025-03\n")
    study.do(schedules.set_finding, Step(1, "P1 Rush", "yes"))
    study.do(timeline.set_periods, "", "2025-01", "month")
    study.do(timeline.set_periods, "", "", "month")
    assert study.settings.time.findings.entries == {"3": {"P1 Rush": "yes"}}


@pytest.mark.parametrize("findings", ["  findings:\n    2: {P1: yes}  # by phone\n", ""])
def test_comments_stay_with_their_settings_when_a_finding_comes_and_goes(edited, findings):
    plans = "  # Agreed in May.\n  plans:\n    Rest: {3: {P2: no}}\n"
    study = edited(f"{TIME}{findings}{plans}\n# Fixed, for the paper.\nseed: 3\n")
    before = study.text
    study.do(schedules.set_finding, Step(5, "S1 Wet", "yes"))
    for kept in (findings, plans, "# Fixed, for the paper.\nseed: 3"):
        assert kept in study.text
    study.do(schedules.remove_finding, Step(5, "S1 Wet", "yes", ("5", "S1 Wet")))
    assert study.text == before


def test_findings_in_a_spreadsheet_are_not_overwritten(edited):
    with pytest.raises(HandrailError, match=r"come from found\.csv"):
        edited(f"{TIME}  findings: found.csv\n").do(schedules.set_finding, Step(2, "P1 Rush", "no"))


def test_a_group_takes_its_references_with_it_and_leaves_its_dimension_alone(edited):
    arcs = "{A -> A: [0.8, 0.3], site -> A: [0.7, 0.4]}"
    study = edited(f"{HIERARCHY}time:\n  transitions: {{arcs: {arcs}}}\n  curves: [site, R]\n")
    study.do(hierarchy.save_group, "site", UpperNode("Place", ["site"]))
    assert study.settings.time.curves == ("Place", "R")
    assert uses_of_nodes(study.study, ["Place"])[0] == "Transitions: Place → A"
    study.do(hierarchy.remove_group, "Place")
    assert list(study.settings.time.transitions.arcs) == ["A -> A"]
    assert "tiers: [site, people]" in study.text
    with pytest.raises(HandrailError, match="no transition left"):
        study.do(hierarchy.remove_group, None)
    study.do(timeline.remove_timeline)
    study.do(hierarchy.remove_group, "A Crew")
    assert (study.settings.hierarchy, study.settings.formerly) == (None, {})


def test_a_finding_on_a_group_that_rules_out_a_repair_still_runs(edited):
    study = edited(HIERARCHY + TIME)
    for step in Step(1, "site", "yes"), Step(1, "S2 Dark", "no"):
        study.do(schedules.set_finding, step)
    assert len(analysed(study.file).time.findings) == 2


def test_a_top_gate_that_is_named_as_the_outcome_leaves_the_outcome_alone(edited):
    outcome = "design: severity\noutcome: {name: fatal, column: died}\nsensitivity: fatal\n"
    study = edited(outcome + "fault_tree: {gates: {fatal: {or: [people, site]}}}")
    study.do(tree_edits.save_gate, "fatal", Gate("Top", "or", ["people", "site"]))
    assert outcome in study.text


def test_a_hierarchy_that_breaks_the_study_can_be_mended(edited):
    study = edited("hierarchy: {top: All, groups: {Crew: {factors: [P1, P9]}}}")
    assert hierarchy.hierarchy_nodes(study.study, study.choices)[1].factors == ["P1 Rush", "P9"]
    study.do(hierarchy.save_group, "Crew", UpperNode("Crew", [], ["P1 Rush", "P2 Tired"]))
    assert "Crew" in study.choices.nodes


def test_a_tree_built_gate_by_gate_has_the_logic_that_was_asked_for(edited):
    study = edited()
    study.do(tree_edits.add_gate, Gate("Harm", "or", ["people", "S1 Wet"]), "")
    study.do(tree_edits.add_gate, Gate("Site", "and", ["S1 Wet", "S2 Dark"]), "Harm")
    study.do(tree_edits.add_gate, Gate("Top", "atleast", ["Harm", "P1 Rush", "S2 Dark"], 2), "")
    study.do(tree_edits.save_gate, "Site", Gate("Bad site", "and", ["S1 Wet", "S2 Dark"]))
    rush, tired, wet, dark = FLAGS.values()
    top = np.sum([rush | tired | (wet & dark), rush, dark], axis=0) >= 2
    assert analysed(study.file).fault_tree.gates[0].observed.share == pytest.approx(top.mean())
    assert "tiers: [site, people]" in study.text


def test_editing_a_gate_keeps_formulas_within_formulas_and_follows_a_rename(edited):
    gates = "{Top: {or: [{and: [P1, Site]}, P2], label: The fall}, Site: site}"
    study = edited(f"fault_tree: {{gates: {gates}, columns: {{Site: crew}}}}")
    study.do(tree_edits.save_gate, "Site", Gate("Place", "or", ["site"], column="crew"))
    inner = tree_gates(study.study, study.choices)["Top"].inputs[0]
    study.do(tree_edits.save_gate, "Top", Gate("Top", "and", [inner, "S2 Dark"]))
    assert list(study.settings.fault_tree.gates["Top"].names()) == ["P1", "Place", "S2 Dark"]
    assert roots(tree_gates(study.study, study.choices)) == ["Top"]
    assert "Place: site}" in study.text
    assert study.settings.fault_tree.gates["Top"].label == "The fall"
    assert study.settings.fault_tree.columns == {"Place": "crew"}


def test_a_gate_goes_with_those_that_only_it_needs(edited):
    gates = "{T: {or: [G, K]}, G: {and: [H, K]}, H: people, K: site}"
    study = edited(f"fault_tree: {{gates: {gates}}}")
    study.do(tree_edits.remove_gate, "G")
    assert list(study.settings.fault_tree.gates) == ["T", "K"]
    with pytest.raises(HandrailError, match="only input"):
        study.do(tree_edits.remove_gate, "K")


def test_a_new_tree_does_not_take_the_place_of_how_accidents_ended(edited):
    study = edited("design: severity\noutcome: {name: fatal, column: died}\n")
    before = study.text
    study.do(tree_edits.propose_tree)
    assert study.settings.fault_tree.network == "none"
    study.do(tree_edits.remove_tree, list(tree_gates(study.study, study.choices)))
    assert study.text == before


def test_a_first_tree_or_timeline_does_not_change_what_measures_are_judged_by(edited):
    for edit in (
        (tree_edits.add_gate, Gate("Top", "or", ["people"]), ""),
        (timeline.save_transition, None, TypedTransition("P1 Rush", "P1 Rush", ("60", "10"))),
    ):
        study = edited("measures: {options: {Mats: {cost: 1, removes: {S1: 0.5}}}}")
        study.do(*edit)
        assert study.settings.measures.objective == "accidents"


def test_the_short_form_of_a_tree_can_be_edited(edited):
    study = edited("fault_tree: Any\n")
    study.do(tree_edits.save_gate, "Any", Gate("Both", "and", ["people", "site"]))
    assert tree_gates(study.study, study.choices) == {
        "Both": Gate("Both", "and", ["people", "site"])
    }


def test_a_dropped_tree_is_kept_in_the_study_and_overwrites_nothing(edited, tmp_path_factory):
    study, file = edited(), tmp_path_factory.mktemp("sent") / "tree.xml"
    file.write_text("<html/>")
    with pytest.raises(HandrailError):
        study.do(tree_edits.use_tree_files, [file])
    file.write_text(PSA, "utf-8")
    for _ in range(2):
        study.do(tree_edits.use_tree_files, [file])
    assert sorted(one.name for one in study.file.parent.glob("*.xml")) == ["tree-2.xml", "tree.xml"]
    top = analysed(study.file).fault_tree.gates[0]
    assert top.calculated.value == pytest.approx(FLAGS["rush"].mean() * FLAGS["wet"].mean())


def test_a_measure_is_offered_the_causes_before_the_settings(tmp_path):
    factors = "factors: {dark: {column: dark, kind: setting}, rush: rush}"
    study = read_study(write_study(tmp_path, COLUMNS, factors) / "study.yaml")
    assert list(study_choices(study).removable) == ["rush", "dark"]
