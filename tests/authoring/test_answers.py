"""Taking experts' answers into a study and out of it."""

from itertools import product

import pytest

from handrail.analyses.study_file import read_study
from handrail.analyses.time.transitions import read_transitions
from handrail.authoring.answers.answer_settings import set_number
from handrail.authoring.answers.edits import AnswerEdits
from handrail.authoring.answers.sorting import sort_dropped
from handrail.authoring.answers.surveys import panels_of, respondent, survey_of
from handrail.authoring.changes.applying import apply_change, undo_change
from handrail.authoring.forms import form_to_download, write_filled_questionnaire
from handrail.model.errors import HandrailError
from handrail.model.progress import no_progress
from handrail.study.network.expert_arcs import combine_expert_ratings
from handrail.study.run import Run

ARC = ("Rushed", "Unguarded")
EXPORT = "name,role,Rushed -> Unguarded\nP,crew,8\nQ,crew,6\nR,office,2\nS,office,4\n"


class Experts:
    def __init__(self, folder, kind, rest=""):
        self.inbox, self.file, self.kind = folder / "inbox", folder / "study.yaml", kind
        self.inbox.mkdir()
        rows = [*map(",".join, product(["yes", "no"], repeat=2)), "yes,yes", "no,no"] * 5
        (folder / "reports.csv").write_text("\n".join(["rushed,unguarded", *rows]))
        self.file.write_text(
            "reports: reports.csv\nresamples: 20\n"
            f"factors: {{Rushed: rushed, Unguarded: unguarded}}\n{rest}\n"
        )

    def state(self):
        survey = survey_of(study := read_study(self.file), self.kind)
        return survey, panels_of(study, survey)

    def edit(self, edit):
        survey, panels = self.state()
        apply_change(self.file, "Edit", lambda change: edit(AnswerEdits(change, survey, panels)))

    def drop(self, key, *files):
        found = sort_dropped(files, *self.state(), key)
        if found.taken:
            self.edit(lambda edits: edits.add(key, found))
        return dict(found.refused)

    def remove(self, key, who):
        (panel,) = (one for one in self.state()[1] if one.key == key)
        gone = [one for one in panel.returns.responses if respondent(one) == who]
        self.edit(lambda edits: edits.remove(key, gone))

    def table(self, name, content):
        (self.inbox / name).write_text(content)
        return self.inbox / name

    def form(self, name, rating, who=""):
        write_filled_questionnaire(self.inbox / name, {ARC: rating}, respondent=who)
        return self.inbox / name

    @property
    def run(self):
        return Run(read_study(self.file), no_progress)

    @property
    def means(self):
        run = self.run
        return dict(combine_expert_ratings(run.study, run.roles).arcs[0].means)


def test_forms_and_exports_add_up_and_nobody_counts_twice(tmp_path):
    experts = Experts(tmp_path, "arcs")
    before = experts.file.read_bytes()
    (blank := experts.inbox / "blank.xlsx").write_bytes(form_to_download(experts.file, "arcs")[0])
    first, export = experts.form("a.xlsx", 10, "expert A"), experts.table("web.csv", EXPORT)
    refused = experts.drop("all", first, export, blank, experts.form("b.xlsx", 1, "expert A"))
    assert list(refused) == ["blank.xlsx", "b.xlsx"]
    assert "answered already" in refused["b.xlsx"]
    assert experts.means == {"all": (10 + 8 + 6 + 2 + 4) / 5}
    assert "copy" in experts.drop("others", first)["a.xlsx"]
    experts.drop("all", experts.table("later.csv", EXPORT + "T,crew,0\n"))
    assert experts.means == {"all": 30 / 6}
    experts.remove("all", "Q")
    experts.remove("all", "expert A")
    assert experts.means == {"all": 14 / 4}
    for _ in range(4):
        undo_change(experts.file)
    assert experts.file.read_bytes() == before
    assert not [one for one in (tmp_path / "experts").rglob("*") if one.is_file()]


def test_an_export_is_split_into_groups_and_the_last_takes_the_method_with_it(tmp_path):
    experts = Experts(tmp_path, "arcs")
    experts.drop("all", experts.table("web.csv", EXPORT))
    assert experts.state()[1][0].group_columns == ("role",)
    experts.edit(lambda edits: edits.split("all", "role"))
    assert experts.means == {"crew": 7, "office": 3}
    apply_change(experts.file, "Set", lambda x: x.settings.update(structure={"method": "hybrid"}))
    experts.edit(lambda edits: edits.remove("crew"))
    experts.edit(lambda edits: edits.remove("office"))
    assert read_study(experts.file).content.method == "tabu"


def test_a_shared_export_keeps_its_bytes_and_its_other_groups(tmp_path):
    experts = Experts(tmp_path, "arcs", "experts: {survey: inbox/web.csv, group_column: role}")
    export, panels = experts.table("web.csv", EXPORT), experts.state()[1]
    apply_change(experts.file, "Set", lambda x: set_number(x, panels, "crew", "invited", 9.0))
    assert experts.means == {"crew": 7, "office": 3}
    experts.remove("crew", "P")
    assert (experts.means, export.read_text()) == ({"crew": 6, "office": 3}, EXPORT)
    assert experts.state()[1][0].invited == 9


def test_answers_that_another_tab_changed_are_not_edited(tmp_path):
    experts = Experts(tmp_path, "arcs")
    seen = experts.state()
    experts.drop("all", experts.form("a.xlsx", 10))
    with pytest.raises(HandrailError, match="another tab"):
        apply_change(experts.file, "Edit", lambda change: AnswerEdits(change, *seen))


def test_rounds_follow_each_other_and_take_no_other_kind_of_form(tmp_path):
    experts = Experts(tmp_path, "delphi")
    experts.drop("1", experts.table("one.csv", "Rushed,Unguarded\n5,4\n4,seven\n"))
    refused = experts.drop(
        "2", experts.table("two.csv", "Rushed,Unguarded\n5,1\n5,2\n"), experts.form("a.xlsx", 3)
    )
    assert list(refused) == ["a.xlsx"]
    assert [at.text for at, _ in experts.state()[1][0].returns.invalid] == ["seven"]
    assert experts.run.roles.delphi.dropped == ("Unguarded",)
    experts.edit(lambda edits: edits.remove("2"))
    assert experts.run.roles.delphi.dropped == ()


def test_answers_take_the_place_of_typed_transitions_and_leave_their_numbers(tmp_path):
    arcs = "{Rushed -> Rushed: [0.9, 0.8], Unguarded -> Unguarded: [0.6, 0.2]}"
    experts = Experts(tmp_path, "transitions", f"time: {{transitions: {{arcs: {arcs}}}}}")

    def carries():
        given = (study := read_study(experts.file)).content.time.transitions
        found = read_transitions(study, given, ARC, {}).carries
        return [x for one in found for x in (one.after_yes, one.answers[0])]

    header = "Rushed -> Rushed after yes,Rushed -> Rushed after no"
    assert experts.drop("", experts.table("web.csv", f"{header}\nModerate,Low\n")) == {}
    assert carries() == pytest.approx([0.6, 1, 0.6, 0])
    experts.edit(lambda edits: edits.remove(""))
    assert carries() == pytest.approx([0.6, 0, 0.6, 0])
