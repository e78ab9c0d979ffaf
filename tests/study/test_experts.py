import json
import shutil
from dataclasses import asdict
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from studies import analysed, write_study, yes_no

from handrail.analyses.experts.section import experts_methods, experts_section
from handrail.analyses.study_file import read_study
from handrail.authoring.forms import write_filled_questionnaire, write_questionnaire
from handrail.cli.form_command import form
from handrail.formats.tables import read_table
from handrail.model.errors import HandrailError
from handrail.study.coding.stage import code_study
from handrail.study.experts.arc_questions import RATING, ArcReader
from handrail.study.network.expert_arcs import combine_expert_ratings
from handrail.study.roles.assigning import assign_roles

A, B, C = "B1 Poor training", "D1 No harness", "E1 Haste"
AB, BC, CA = (A, B), (B, C), (C, A)


def study(folder, settings):
    columns = {
        "a": yes_no(n < 20 for n in range(40)),
        "b": yes_no(n < 16 or n > 36 for n in range(40)),
        "c": yes_no(n % 2 for n in range(40)),
        "d": yes_no(n % 3 for n in range(40)),
    }
    factors = f"codebook: none\nfactors: {{{A}: a, {B}: b, {C}: c}}\n"
    return write_study(folder, columns, factors + settings)


def consulted(folder, experts, more=""):
    read = read_study(study(folder, f"{more}\nexperts: {experts}"))
    coded = code_study(read, lambda *_: None)
    return combine_expert_ratings(read, assign_roles(read, coded))


def fill(path, ratings, **more):
    path.parent.mkdir(exist_ok=True)
    write_filled_questionnaire(path, ratings, **{"respondent": path.stem, **more})
    return path


def by_arc(found):
    return {(arc.parent, arc.child): arc for arc in found.arcs}


def test_two_folders_give_the_worked_values_and_total_conflict_rejects_one_arc(tmp_path):
    fill(tmp_path / "x/1.xlsx", {AB: "９分", BC: 10}, suggestions=[CA, CA], language="zh")
    fill(tmp_path / "x/2.xlsx", {BC: 10, AB: 7}, suggestions=[("e1", "b1"), (A, "rain")])
    fill(tmp_path / "y/1.xlsx", {AB: 7, BC: 0})
    found = consulted(tmp_path, "{groups: {x: x, y: y}}")
    arc = by_arc(found)[AB]
    assert (arc.means, arc.gap, arc.conflict) == ({"x": 8, "y": 7}, 1, 0.38)
    assert arc.belief == pytest.approx(28 / 31)
    assert found.accepted == (AB,)
    assert "total conflict" in by_arc(found)[BC].reason
    assert [(one.parent, one.child, one.count) for one in found.suggested] == [(*CA, 2)]
    assert [one.answer for one in found.invalid] == [f"{A} -> rain"]
    assert json.loads(json.dumps(asdict(found)))["files"] == ["x/1.xlsx", "x/2.xlsx", "y/1.xlsx"]


def test_an_untidy_folder_counts_each_person_once_and_says_what_it_passed_over(tmp_path):
    first = fill(tmp_path / "x/1.xlsx", {AB: 9, BC: 11, ("Gone", A): 10})
    shutil.copy(first, tmp_path / "x/copy.xlsx")
    read_table(first, header_row=0).to_csv(tmp_path / "x/resaved.csv", index=False, header=False)
    fill(tmp_path / "x/blank.xlsx", {AB: ""})
    (tmp_path / "x/~$1.xlsx").write_bytes(b"\0")
    (tmp_path / "x/list.csv").write_text("a,b\n1,2\n")
    found = consulted(tmp_path, "{groups: {x: {file: x, invited: 2}}}")
    assert (found.groups[0].responses, found.groups[0].rate) == (1, 0.5)
    assert by_arc(found)[AB].belief == 0.45
    assert "no factor 'Gone'" in by_arc(found)["Gone", A].reason
    assert ("x/1.xlsx", "B8", "11") in [(one.file, one.cell, one.answer) for one in found.invalid]
    assert len(found.notes) == 5


def test_sorting_only_the_visible_columns_does_no_harm(tmp_path):
    file = fill(tmp_path / "x/1.xlsx", {AB: 9, BC: 2})
    table = read_table(file, header_row=0)
    visible = table.columns[:2]
    table.loc[[7, 8], visible] = table.loc[[8, 7], visible].to_numpy()
    table.to_csv(file.with_suffix(".csv"), index=False, header=False)
    file.unlink()
    arcs = by_arc(consulted(tmp_path, "{groups: {x: x}}"))
    assert (arcs[AB].means, arcs[BC].means) == ({"x": 9}, {"x": 2})


def test_two_differing_forms_of_one_person_are_refused(tmp_path):
    for rating in (3, 9):
        fill(tmp_path / f"x/{rating}.xlsx", {AB: rating}, respondent="no. 1")
    with pytest.raises(HandrailError, match="answers differ"):
        consulted(tmp_path, "{groups: {x: x}}")


def test_cycles_and_arcs_out_of_the_outcome_are_not_accepted(tmp_path):
    fill(tmp_path / "x/1.xlsx", {AB: 10, BC: 9, CA: 9.5, ("fatal", A): 10, (A, C): 8})
    outcome = "design: severity\noutcome: {name: fatal, column: d, is: yes}"
    found = consulted(tmp_path, "{groups: {x: x}}", outcome)
    assert found.accepted == (AB, CA)
    assert "cycle" in by_arc(found)[BC].reason
    assert by_arc(found)["fatal", A].reason == "it leaves the outcome"
    assert "Bel is not above" in by_arc(found)[A, C].reason


def test_one_export_with_a_group_column(tmp_path):
    (tmp_path / "s.csv").write_text(
        "time,role,1. B1 -> D1,Is haste caused by no harness?,Suggestions\n"
        "9:00,Expert,8,many,E1 -> B1\n9:05,crew,7分,(空),\n9:07,visitor,0,0,\n",
        encoding="utf-8",
    )
    found = consulted(tmp_path, "{survey: s.csv, group_column: role, groups: {expert: , crew: }}")
    assert by_arc(found)[AB].belief == pytest.approx(28 / 31)
    assert [(one.cell[:5], one.answer) for one in found.invalid] == [("row 2", "many")]
    assert found.suggested[0].by_group == {"expert": 1}
    assert "'time'" in found.notes[0]
    assert "'visitor'" in found.notes[1]


@pytest.mark.parametrize(
    ("header", "arc"),
    [
        ("b1→d1", AB),
        ("D1 <- B1", AB),
        (f"3、您在多大程度上认为“{A}”会直接导致“{B}”？", AB),
        ("Poor training / no harness", AB),
        ("D1是否由B1引起", AB),
        ("Does D1 happen when B1 does?", None),
        ("B11 -> D1", None),
    ],
)
def test_headers_name_their_arc(header, arc):
    assert ArcReader([A, B, C], {}).arc(header) == arc


@pytest.mark.parametrize("text", ["7-8", "80%", "-1", "8/5", "nan", "8 or 9", "2027-07-08"])
def test_doubtful_ratings_are_invalid(text):
    with pytest.raises(HandrailError):
        RATING.read(text)


@pytest.mark.parametrize(
    ("settings", "arcs"),
    [
        ("experts: {candidates: {at_most: 2}}", [AB, (B, A)]),
        ("experts: {candidates: tiers}\nstructure: {tiers: [[B1], [D1, E1]]}", [AB, (A, C)]),
        ("experts: {candidates: [E1 -> B1]}", [CA]),
    ],
)
def test_candidates(tmp_path, settings, arcs):
    assert write_questionnaire(study(tmp_path, settings), tmp_path / "form.xlsx") == arcs


def test_the_command_never_overwrites(tmp_path):
    out = study(tmp_path, "") / "form.xlsx"
    form(tmp_path, out=out)
    written = out.read_bytes()
    with pytest.raises(HandrailError, match="exists"):
        form(tmp_path, out=out, language="zh")
    assert out.read_bytes() == written


def test_text_never_becomes_a_formula(tmp_path):
    file = fill(tmp_path / "f.xlsx", {("=1+1", "{=2}"): "=3"}, suggestions=[("=1+1", "{=2}")])
    with ZipFile(file) as book:
        assert not any(b"<f>" in book.read(n) or b"<f " in book.read(n) for n in book.namelist())
    assert read_table(file, header_row=0).iloc[:, 1].eq("=3").any()


def test_the_report_shows_each_table_and_the_methods_name_the_groups(tmp_path):
    fill(tmp_path / "x/1.xlsx", {AB: 8, BC: "?"}, suggestions=[CA])
    fill(tmp_path / "y/1.xlsx", {AB: 7})
    results = SimpleNamespace(experts=consulted(tmp_path, "{groups: {x: x, y: y}}"))
    _, _, arcs, suggested, invalid = experts_section(results).blocks
    assert [cell.text for cell in arcs.rows[0].cells[3:]] == [
        "1.0",
        "0.903",
        "0.903",
        "0.380",
        "yes",
    ]
    assert suggested.rows[0].cells[0].text == f"{C} → {A}"
    assert invalid.rows[0].cells[0].text == "x/1.xlsx, B8"
    assert "x (1 response, reliability 1)" in experts_methods(results)
    assert experts_section(SimpleNamespace(experts=None)).blocks == []


def test_a_whole_run_carries_the_findings(tmp_path):
    fill(tmp_path / "x/1.xlsx", {AB: 9})
    results = analysed(study(tmp_path, "experts: {groups: {x: x}}"))
    assert json.loads(results.to_json())["experts"]["accepted"] == [list(AB)]
