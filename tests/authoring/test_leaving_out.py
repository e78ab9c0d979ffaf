"""People's decisions and learned arcs, which no trial sees, do not stop a run."""

from unittest.mock import Mock

import numpy as np
import pytest
from studies import analysed, write_study, yes_no

from handrail.analyses.study_file import read_study
from handrail.authoring.changes.applying import apply_change
from handrail.authoring.changes.trial import study_fault
from handrail.authoring.checking.manual_coding import CoderDecision, ManualCoding
from handrail.authoring.checking.team import factor_accuracy
from handrail.authoring.settings.draft import Draft
from handrail.model.errors import HandrailError
from handrail.model.language import speaking

ROWS = np.arange(40)
COLUMNS = {
    "text": [f"Case {n}." for n in ROWS],
    "ice": yes_no(ROWS % 4 == 0),
    "rush": yes_no(ROWS % 3 == 0),
    "dark": yes_no(ROWS % 5 < 2),
}
FACTORS = "codebook: none\nfactors: {Ice: ice, Rush: rush, Dark: dark}\n"
CHOSEN = "patterns: {choose_factors: true, support: 0.1}\n"


def decided(folder, settings, present):
    file = write_study(folder, COLUMNS, FACTORS + settings, "text: text") / "study.yaml"
    coding, vote = ManualCoding(read_study(file)), {"Ice": CoderDecision(present)}
    made = [one for row in range(len(ROWS)) for one in coding.decisions(row, "coder A", vote)]
    coding.save(made, (), lambda: None)
    return file


def left_out(results):
    return {x.subjects[0]: x.message for x in results.audit if x.code == "setting-left-out"}


def test_only_the_settings_that_name_a_factor_no_longer_chosen_are_left_out(tmp_path):
    settings = (
        "structure: {require: [Ice -> Rush, Dark -> Rush]}\n"
        "time: {transitions: {arcs: {Ice -> Ice: [0.7, 0.2]}}}\n"
    )
    file = decided(tmp_path, CHOSEN + settings, False)
    results = analysed(file)
    assert list(left_out(results)) == ["structure: require", "time"]
    assert all("'Ice' is kept out" in one for one in left_out(results).values())
    assert list(results.network.arcs) == [("Dark", "Rush")]

    assert study_fault(file) is None
    assert not apply_change(file, "Seed", lambda one: one.settings.update(seed=3)).fault
    with pytest.raises(HandrailError, match="kept out"):
        apply_change(file, "Ask", lambda one: one.settings.update(diagnosis="Ice"))


def test_a_constant_target_and_an_exceeded_mention_rate_are_told_in_the_studys_language(tmp_path):
    exposure = "exposure: {shares: {Ice: 0.1}, mention_rate: {Ice: 0.5}}\n"
    file = decided(tmp_path, f"{exposure}validation: {{target: Ice}}\nlanguage: zh\n", True)
    with speaking("zh"):
        told = left_out(results := analysed(file))
    assert (set(told), results.validation) == ({"exposure", "validation"}, None)
    assert not any("reports" in one for one in told.values())


def test_an_emptied_group_leaves_the_team_page_open_and_a_slip_of_the_pen_refused(tmp_path):
    file = decided(
        tmp_path, f"{CHOSEN}hierarchy: {{top: T, groups: {{G: {{factors: Ice}}}}}}", False
    )
    assert factor_accuracy(read_study(file))
    file.write_text(file.read_text().replace("factors: Ice", "factors: Snow"))
    assert "Snow" in study_fault(file).cause


def test_a_question_that_fails_only_on_the_learned_network_is_left_out(tmp_path, monkeypatch):
    refusal = Mock(side_effect=HandrailError("The arcs are too many."))
    monkeypatch.setattr("handrail.analyses.sensitivity.stage.sensitivity", refusal)
    results = analysed(tmp_path, COLUMNS, f"{FACTORS}sensitivity: {{target: Ice}}")
    assert "The arcs are too many." in left_out(results)["sensitivity"]
    assert results.sensitivity is None


def test_a_rename_waits_until_the_study_file_can_be_read(tmp_path):
    file = write_study(tmp_path, COLUMNS, f"{FACTORS}seed: -1\n") / "study.yaml"
    draft = Draft(file)
    draft.root["seed"].set("1")
    draft.root["factors"]["Ice"].name.set("Frost")
    with pytest.raises(HandrailError, match="cannot be renamed"):
        apply_change(file, "Save", draft.apply)
