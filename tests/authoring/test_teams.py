"""Several coders: blind work, undo, quotes, disputes, and the figures that the report gives too."""

import random
import shutil

import pytest
from released.inputs import STUDIES
from studies import analysed, factor, yes_no
from teams import BOOK, OIL, TEXTS, check, opened, team_study

from handrail.analyses.coding.section import coding_section
from handrail.analyses.study_file import read_study
from handrail.authoring.checking.disputes import dispute_at, settle
from handrail.authoring.checking.manual_coding import CoderDecision
from handrail.authoring.checking.team import describe_team, factor_accuracy
from handrail.authoring.project_export import _codings
from handrail.formats.decision_log import read_decisions
from handrail.model.errors import HandrailError
from handrail.workbench.coding.drawing import progress_text, report_html

A, B = "coder A", "coder B"


def seen_by(coding, by, row):
    return (
        report_html(coding, coding.report(row, by)),
        progress_text(coding.work(by), len(coding.ids)),
        coding.random_queue(by),
        coding.checked(by),
    )


def test_a_second_coder_sees_the_same_whatever_the_first_has_decided(tmp_path):
    coding = opened(team_study(tmp_path))

    def everything():
        lists = [coding.with_any([name], B) for name in coding.factors]
        return lists, [seen_by(coding, B, row) for row in range(3)]

    before = everything()
    check(coding, 0, A, Ice=False, Fall=False, Blow=True)
    report = check(coding, 1, A)
    coding.record(report, report.unquoting(coding.asking["Mud"], report.codes["Mud"].quotes[0]))
    report = coding.report(2, A)
    coding.record(report, report.accepting("Mud", (11, 14)))
    assert everything() == before
    coding = opened(tmp_path)
    assert everything() == before


def test_a_trained_coder_does_not_give_away_what_it_learned_from_a_report_or_its_copy(tmp_path):
    odd = "He fell on ice by the zebra crossing, where quicksand had swallowed a trolley."
    texts, views, learned = [*TEXTS, odd, odd], [], []
    for says in (True, False):
        folder = team_study(tmp_path / str(says), texts, "")
        coding = opened(folder)
        for row in range(12):
            check(coding, row, A, Ice=row == 0, Mud=row % 3 == 2)
        check(coding, 30, A, Ice=says, Mud=says)
        coding = opened(folder)
        learned.append([coding.coded.undecided[name].found.iloc[31] for name in ("Ice", "Mud")])
        views.append([seen_by(coding, B, row) for row in (30, 31)])
    assert learned[0] != learned[1]
    assert views[0] == views[1]


def test_hidden_suggestions_leave_only_what_a_column_holds(tmp_path):
    settings = "factors: {Night: night}"
    coding = opened(team_study(tmp_path, settings=settings, night=yes_no([1, 0] * 15)))
    report = coding.report(0, A, unaided=True)
    assert [name for name, code in report.codes.items() if code.present] == ["Night"]
    assert "<mark" not in report_html(coding, report)
    coding.record(report, report.confirming())
    check(coding, 1, A)
    (coder,) = describe_team(coding).coders
    assert (coder.checked, coder.unaided) == (2, 1)


def test_an_added_factor_is_all_that_is_asked_of_checked_reports(tmp_path):
    coding = opened(team_study(tmp_path))
    *rows, begun = coding.random_queue(A)[:6]
    for row in rows:
        check(coding, row, A)
    coding.record(coding.report(begun, A), {"Ice": CoderDecision(False)})
    (tmp_path / "book.yaml").write_text(
        BOOK + OIL + "  Burn: {dimension: event, mentions: burn}\n", "utf-8"
    )
    coding = opened(tmp_path)
    assert progress_text(coding.work(A), 30) == "5 checked, 2 factors to add"
    assert coding.random_queue(A)[:6] == [*rows, begun]
    for row in rows:
        assert set(coding.report(row, A).confirming()) == {"Oil", "Burn"}
        check(coding, row, A)
    assert progress_text(coding.work(A), 30) == "5 of 30 checked"


def test_undo_goes_back_through_ones_own_work_after_restarts(tmp_path):
    coding, chance = opened(team_study(tmp_path)), random.Random(0)
    earlier = []
    for _ in range(8):
        by, row = chance.choice([A, B]), chance.randrange(2)
        report, question = coding.report(row, by), chance.choice(coding.questions)
        earlier.append((by, row, report))
        coding.record(report, report.choosing(question, chance.choice([*question.factors, None])))
    for by in (A, B):
        coding = opened(tmp_path)
        for _, row, report in reversed([step for step in earlier if step[0] == by]):
            assert coding.undo(by)[0] == row
            assert coding.report(row, by) == report
        with pytest.raises(HandrailError, match="no decision to undo"):
            coding.undo(by)
    assert opened(tmp_path).coded.decided.votes.empty


def test_a_released_file_shows_its_coders_progress_and_can_be_undone(tmp_path, request):
    shutil.copytree(request.config.rootpath / "tests/released/english", tmp_path / "english")
    STUDIES["english"](tmp_path / "english")
    coding = opened(tmp_path / "english")
    checked = coding.checked(A)
    assert checked == coding.checked() != []
    log = tmp_path / "english" / "decisions.jsonl"
    before = read_decisions(log)
    coding.undo(A)
    after = read_decisions(log)
    assert after == before[: len(after)]
    assert {(one.by, one.report) for one in before[len(after) :]} == {(A, before[-1].report)}


def test_a_removed_quote_leaves_the_run_and_the_code_stays(tmp_path):
    coding = opened(team_study(tmp_path))
    report = coding.report(0, A)
    report = coding.record(report, report.accepting("Ice", (3, 7)))
    report = coding.record(report, report.accepting("Ice", (26, 28)))
    for span in ((3, 7), (11, 14)):
        report = coding.record(report, report.unquoting(coding.asking["Ice"], span))
    other = coding.report(3, A)
    for span in other.codes["Ice"].quotes:
        other = coding.record(other, other.unquoting(coding.asking["Ice"], span))
    rival = coding.report(1, A)
    (lost,) = [name for name in ("Fall", "Blow") if rival.codes[name].passed_over]
    rival = coding.record(rival, rival.choosing(coding.asking[lost], lost))
    coding.record(rival, rival.unquoting(coding.asking[lost], rival.codes[lost].quotes[0]))

    results = analysed(tmp_path)
    rows = results.quote_file.table().to_dict("records")

    def quotes(report, name):
        own = (x for x in rows if (x["report"], x["factor"]) == (report, name))
        return {x["passage"][x["start"] : x["end"]] for x in own} - {""}

    assert (quotes("r0", "Ice"), quotes("r6", "Ice")) == ({"frost", "It"}, {"ice", "frost"})
    assert quotes("r3", "Ice") == quotes("r1", lost) == set()
    assert factor(results, "Ice").count == 10
    assert not [one for one in _codings(opened(tmp_path).coded)[1] if one.span][1:]


def test_a_settlement_decides_the_code_and_leaves_the_agreement(tmp_path):
    coding = opened(team_study(tmp_path))
    for row in coding.random_queue(A)[:24]:
        check(coding, row, A, Mud=row % 3 != 0, Ice=row % 6 == 0)
        check(coding, row, B, **({"Fall": False, "Blow": True} if row % 6 == 0 else {}))
    before = describe_team(coding)
    rows = coding.checked(A)
    assert len(before.disputes) == sum(row % 3 == 2 or row % 3 == 0 for row in rows)
    assert all(before.disputes.values())
    for row, question in before.disputes:
        dispute = dispute_at(coding, row, question)
        settle(coding, dispute, None if question.is_choice else dispute.answers[0].factor, A)
    with pytest.raises(HandrailError, match="coded elsewhere"):
        settle(coding, dispute, None, B)
    after, results = describe_team(coding), analysed(tmp_path)
    assert not any(after.disputes.values())
    assert after.agreement == results.coding.agreement
    assert after.agreement.factors == before.agreement.factors
    assert "settled by coder A" in repr(coding_section(results))
    assert "same answer throughout" not in repr(coding_section(results))
    assert factor(results, "Mud").count == 10 + sum(row % 3 == 2 for row in rows)
    assert set(results.table["event"].iloc[[x for x in rows if x % 6 == 0]]) == {"not stated"}

    measured = {one.name: one for one in factor_accuracy(read_study(tmp_path))}
    assert all(one.corrected == factor(results, name).corrected for name, one in measured.items())
    precision, recall = measured["Ice"].sample.precision, measured["Mud"].sample.recall
    assert precision.share == sum(x % 6 == 0 for x in rows) / sum(x % 3 == 0 for x in rows)
    assert recall.share == sum(x % 3 == 1 for x in rows) / sum(x % 3 != 0 for x in rows)

    assert coding.undo(A, settling=True) == (row, question)
    assert sum(describe_team(coding).disputes.values()) == 1


def test_a_vote_that_would_not_change_the_code_is_refused(tmp_path):
    coding = opened(team_study(tmp_path))
    for by in "abcd":
        check(coding, 0, by, Mud=by == "a")
    assert list(describe_team(coding).disputes.values()) == [False]
    with pytest.raises(HandrailError, match="would not outweigh"):
        settle(coding, dispute_at(coding, 0, coding.asking["Mud"]), "Mud", "e")


def test_a_study_that_names_an_event_runs_when_every_report_says_no(tmp_path):
    settings = (
        "forward: [{Fall: yes}]\nscenarios: {factors: [Blow, Ice]}\ncomparison: true\n"
        "structure: {require: [Ice -> event]}\n"
        "measures: {options: {M: {cost: 1, removes: {Ice: 1}}}}"
    )
    coding = opened(team_study(tmp_path, TEXTS[:12], settings))
    for row in range(12):
        check(coding, row, A, **dict.fromkeys(coding.factors, False))
    assert {row.count for row in analysed(tmp_path).factors} == {0}
