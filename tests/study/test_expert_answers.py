"""Delphi rounds and transitions, from exports as surveys write them."""

import pytest
from studies import write_study

from handrail.analyses.study_file import read_study
from handrail.analyses.time.transitions import read_transitions, transitions_form
from handrail.authoring.forms import write_filled_questionnaire
from handrail.model.errors import HandrailError
from handrail.study.experts.delphi import screen

NAMES = ["A1 Training", "D4 Drills"]


def study(folder, settings, export=""):
    write_study(folder, {"id": [1]}, settings)
    (folder / "export.csv").write_text(export, "utf-8")
    return read_study(folder)


def transitions(folder, export, more=""):
    settings = f"time: {{transitions: {{arcs: D4 -> A1, answers: export.csv{more}}}}}"
    read = study(folder, settings, export)
    return read_transitions(read, read.content.time.transitions, NAMES, {})


@pytest.mark.parametrize(
    "header", ["3. A1", "a1 training", '"How important is ""A1 Training""?"', "1、“A1”有多重要？"]
)
def test_an_indicator_at_the_threshold_stays_under_any_header(tmp_path, header):
    export = f"{header},D4\n3,2\n4,3\n3,9\n4,4\n"
    found = screen(study(tmp_path, "delphi: {rounds: export.csv}", export), NAMES, {})
    first = found.rounds[0].indicators[0]
    assert (first.name, first.mean, first.kept) == ("A1 Training", 3.5, True)
    assert found.dropped == ("D4 Drills",)
    assert [one.answer for one in found.invalid] == ["9"]


def test_a_form_about_arcs_is_no_delphi_round(tmp_path):
    write_filled_questionnaire(tmp_path / "arcs.xlsx", {tuple(NAMES): 2})
    with pytest.raises(HandrailError, match=r"arcs\.xlsx.*does not ask about indicators"):
        screen(study(tmp_path, "delphi: {rounds: arcs.xlsx}"), NAMES, {})


def test_numbered_headers_and_a_scale_of_ones_own(tmp_path):
    export = '1. D4 -> A1 after yes,"2. If ""D4"" is no, is ""A1"" yes?"\nOften,rare\nrare,rare\n'
    scale = ", scale: {often: [0.6, 0.7, 0.9, 1], rare: [0, 0.1, 0.4]}"
    (carry,) = transitions(tmp_path, export, scale).carries
    assert (carry.parent, carry.child) == ("D4 Drills", "A1 Training")
    assert (carry.after_yes, carry.after_no) == pytest.approx((0.475, 0.15))


@pytest.mark.parametrize(
    ("more", "message"),
    [(", name_column: who", "more than once"), (", arc_weights: {A1 -> A1: 2}", "not among")],
)
def test_what_would_count_twice_or_never_is_refused(tmp_path, more, message):
    export = "who,D4 -> A1 after yes,D4 -> A1 after no\nx,High,Low\nX,High,Lower\n"
    with pytest.raises(HandrailError, match=message):
        transitions(tmp_path, export, more)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("good", [[], NAMES, NAMES[:1]])
def test_the_forms_questions_head_an_export(tmp_path, language, good):
    read = study(tmp_path, "time: {transitions: {arcs: D4 -> A1}}")
    form = transitions_form(read, dict.fromkeys(NAMES, ""), {}, good, language)
    header = ",".join(f'"{question}"' for question in form.questions.values())
    (carry,) = transitions(tmp_path, f"{header}\nHigher.,较低。\n").carries
    assert (carry.after_yes, carry.after_no) == pytest.approx((0.7, 0.4))
