"""Edits of a study's codebooks, with several books, `one_of` dimensions, settings and decisions."""

import pytest
from book_editing import HOW, TEXTS, edit
from studies import D1, write_study

from handrail.analyses.study_file import read_study
from handrail.authoring.changes.applying import apply_change, undo_change
from handrail.authoring.checking.manual_coding import CoderDecision, ManualCoding
from handrail.authoring.codebook import book_edits, dimension_edits, drafts
from handrail.authoring.codebook.books import Books
from handrail.authoring.codebook.deleting import delete_dimension, delete_factor
from handrail.authoring.codebook.factor_edits import add_factor, regroup, rename, set_cue, set_kind
from handrail.authoring.codebook.merging import merge, split, take_apart
from handrail.authoring.codebook.uses import uses
from handrail.formats.codebooks import read_codebook, write_codebook
from handrail.formats.yaml_edits import load_yaml
from handrail.model.codebook import Factor
from handrail.model.errors import HandrailError
from handrail.model.progress import no_progress
from handrail.study.coding.stage import code_study

SETTINGS = """\
codebook: how.yaml
coding: {train: false}
structure:
  tiers: [site, [chain]]
  forbid: [Haste -> S1 Slippery]
measures:
  options:
    Grit: {cost: 1, removes: {S1 Slippery: 0.5}}
    Lamps: {cost: 1, removes: {Haste: 0.1, 2020: 0.5}}
"""


@pytest.fixture
def folder(tmp_path):
    write_study(tmp_path, {"text": TEXTS}, SETTINGS, "text: text")
    (tmp_path / "how.yaml").write_text(HOW)
    return tmp_path


def books(folder):
    return Books(read_study(folder))


def settings(folder):
    return load_yaml(folder / "study.yaml")


def coded(folder):
    return code_study(read_study(folder), no_progress)


def found(folder):
    factors = coded(folder).factors
    return {name: one.found.to_numpy().nonzero()[0].tolist() for name, one in factors.items()}


def decide(folder, name, answers):
    coding = ManualCoding(read_study(folder))
    for row, present in answers.items():
        coding.record(coding.report(row, "coder A"), {name: CoderDecision(present)})


def test_a_bundled_book_is_copied_within_the_change_and_undone_with_it(folder):
    edit(folder, book_edits.use_book, book_edits.bundled_book("construction"))
    edit(folder, lambda change: change.settings.pop("measures"))
    before = {file: file.read_bytes() for file in folder.glob("*.yaml")}
    apply_change(folder / "study.yaml", "renamed", lambda one: rename(one, "slip", "a：b, 'c'"))
    assert read_study(folder).content.codebook == ("how.yaml", "construction.yaml")
    assert "a：b, 'c'" in books(folder).shown
    undo_change(folder / "study.yaml")
    assert {file: file.read_bytes() for file in folder.glob("*.yaml")} == before


def test_what_needs_a_factor_follows_its_rename_and_its_merge(folder):
    edit(folder, rename, "Fall", "Drop")
    edit(folder, rename, "2020", "Dark")
    assert books(folder).dimension("from").needs == ("Drop",)
    edit(folder, merge, "Drop", "Trip", "Any fall")
    merged = books(folder).factor("Any fall")
    assert (merged.kind, merged.priority) == ("event", 1)
    assert [found(folder)[one] for one in ("Any fall", "Ladder", "Dark")] == [[0, 1, 4], [0], [4]]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ((merge, "Sway", "Haste", "New"), "different kinds: Event and Cause"),
        ((merge, "Sway", "Fall", "New"), "only one factor of 'Event'"),
        ((regroup, "Haste", "event"), "of one kind: Event"),
        ((regroup, "Fall", "from"), "coded only where 'Fall' is"),
        ((set_kind, "Fall", "cause"), "of one kind: Event"),
        ((rename, "Haste", "fall"), "name of a factor"),
        ((rename, "Haste", "Place"), "name of a dimension"),
        ((rename, D1, "New"), "no longer has"),
        ((set_cue, "Haste", ("hazards", "hurried")), "already"),
        ((set_cue, "Haste", ("hazards", "(a")), "no partner"),
        ((split, "Haste", ("A", "a"), []), "name of its own"),
        ((dimension_edits.set_one_of, "chain", True), "several kinds"),
        ((dimension_edits.add_dimension, " site"), "name of a dimension"),
        ((dimension_edits.split_dimension, "from", "New", ["Ladder"]), "not all"),
    ],
)
def test_a_refused_edit_says_why(folder, given, cause):
    with pytest.raises(HandrailError, match=cause):
        edit(folder, *given)


def test_a_split_shares_out_cues_settings_and_decisions(folder):
    decide(folder, "S1 Slippery", {0: False, 4: True})
    with pytest.raises(HandrailError, match="wider meaning"):
        edit(folder, split, "S1 Slippery", ("S1 Slippery", "Wet"), [])
    edit(folder, rename, "S1 Slippery", "S1 Slick")
    decide(folder, "S1 Slick", {1: False})
    edit(folder, split, "S1 Slick", ("S1 Ice", "Wet"), [("hazards", "mud"), ("hazards", "oil")])
    assert (found(folder)["S1 Ice"], found(folder)["Wet"]) == ([4], [2])
    assert books(folder).factor("Wet").ignore == ("ice cream",)
    assert settings(folder)["measures"]["options"]["Grit"]["removes"] == {"S1 Ice": 0.5, "Wet": 0.5}
    assert settings(folder)["structure"]["forbid"] == ["Haste -> S1 Ice"]
    decided = coded(folder).decided
    assert (set(decided.to_recheck["report"]), decided.unmatched) == ({4}, [])

    decide(folder, "S1 Ice", {4: False})
    decide(folder, "Wet", {4: True, 1: True})
    assert (found(folder)["S1 Ice"], found(folder)["Wet"]) == ([], [1, 2, 4])
    assert coded(folder).decided.to_recheck.empty


def test_the_share_of_a_whole_in_ordinary_work_does_not_pass_to_a_part(folder):
    edit(
        folder,
        lambda change: change.settings.update(exposure={"shares": {"S1": 0.1}, "mention_rate": 1}),
    )
    with pytest.raises(HandrailError, match="ordinary work"):
        edit(folder, split, "S1 Slippery", ("S1 Ice", "Wet"), [])


def test_after_a_second_split_the_later_decision_stands(folder):
    decide(folder, "S1 Slippery", {0: True, 1: False})
    edit(folder, split, "S1 Slippery", ("Ice or mud", "Oil"), [("hazards", "oil")])
    decide(folder, "Ice or mud", {0: False})
    edit(folder, split, "Ice or mud", ("Ice", "Mud"), [("hazards", "mud")])
    assert [found(folder)[one] for one in ("Ice", "Mud", "Oil")] == [[], [], [2]]
    assert coded(folder).decided.to_recheck["factor"].tolist() == ["Oil"]


def test_a_merged_factor_comes_apart_with_its_decisions(folder):
    decide(folder, "Haste", {2: True})
    before = found(folder)
    edit(folder, merge, "S1 Slippery", "Haste", "Both")
    decide(folder, "Both", {4: False})
    edit(folder, take_apart, "Both")
    assert found(folder) == before | {"Haste": [2]}
    assert books(folder).factor("Haste").dimension == "chain"


def test_a_later_decision_on_the_whole_outranks_an_earlier_one_on_a_part(folder):
    decide(folder, "Haste", {2: True, 3: True, 4: False})
    decide(folder, "S1 Slippery", {3: False, 4: False})
    edit(folder, merge, "S1 Slippery", "Haste", "Both")
    # As in logs that were joined from two copies, where the later does not withdraw the earlier.
    coding = ManualCoding(read_study(folder))
    for row, present in {2: False, 3: True, 4: True}.items():
        made = coding.decisions(row, "coder A", {"Both": CoderDecision(present)})
        coding.save(made, (), lambda: None)
    edit(folder, take_apart, "Both")
    parts = [{2, 3, 4}.intersection(found(folder)[one]) for one in ("S1 Slippery", "Haste")]
    assert parts[0] == {4}
    assert parts[1] - {4} == {3}


def test_a_deletion_names_its_uses_and_leaves_no_decision_to_a_successor(folder):
    decide(folder, "S1 Slippery", {3: True, 4: False})
    used = uses(books(folder), ["S1 Slippery", "Fall"])
    assert {keys[:2] for keys in used.settings} == {
        ("structure", "forbid"),
        ("measures", "options"),
    }
    assert (used.decisions, used.dimensions) == (2, ["Place"])
    edit(folder, delete_factor, "S1 Slippery")
    edit(folder, delete_factor, "Fall")
    assert "Slippery" not in (folder / "study.yaml").read_text()
    assert found(folder)["Ladder"] == [0, 1, 2]
    with pytest.raises(HandrailError, match="code S1 was that of"):
        edit(folder, add_factor, Factor("S1 Noise", "site"))


def test_dimensions_are_renamed_split_ordered_merged_and_deleted(folder):
    before = found(folder)
    edit(folder, dimension_edits.rename_dimension, "from", "Fell off")
    edit(folder, dimension_edits.split_dimension, "site", "Light", ["2020"])
    edit(folder, dimension_edits.rename_dimension, "Light", "Seeing")
    edit(folder, dimension_edits.move_dimension, "Seeing", -1)
    assert list(books(folder).titles) == ["event", "Fell off", "chain", "Seeing", "site"]
    assert settings(folder)["structure"]["tiers"] == [["site", "Seeing"], ["chain"]]
    edit(folder, dimension_edits.merge_dimensions, "Seeing", "site")
    assert (found(folder), books(folder).members("site")) == (before, ["S1 Slippery", "2020"])
    edit(folder, dimension_edits.set_one_of, "Fell off", False)
    edit(folder, delete_dimension, "chain")
    del before["Sway"], before["Haste"]
    assert found(folder) == before | {"Ladder": [0, 1, 2]}
    assert settings(folder)["structure"]["tiers"] == [["site"]]


def test_a_book_starts_with_its_first_factor_and_goes_with_its_last(folder):
    with pytest.raises(HandrailError, match="no factors left"):
        edit(folder, book_edits.use_book, None, [folder / "how.yaml"])
    edit(folder, lambda change: change.settings.pop("measures"))
    first = Factor("Crane", "Plant", mentions="crane")
    edit(folder, book_edits.start_book, first)
    assert settings(folder)["codebook"] == ["how.yaml", "codebook.yaml"]
    edit(folder, delete_factor, "Crane")
    assert settings(folder)["codebook"] == "how.yaml"
    edit(folder, book_edits.start_book, first, [folder / "how.yaml"])
    assert (found(folder), (folder / "how.yaml").read_text()) == ({"Crane": [4]}, HOW)


@pytest.mark.parametrize("name", ["how.yaml", "how.qdc"])
def test_a_dropped_file_stays_in_the_study_and_overwrites_nothing(folder, tmp_path_factory, name):
    file = tmp_path_factory.mktemp("sent") / name
    write_codebook(read_codebook(folder / "how.yaml"), file)
    new = book_edits.dropped_book(file)
    edit(folder, book_edits.use_book, new, book_edits.clashing(books(folder), new.book))
    assert [one.name for one in books(folder).by_file] == ["how-2.yaml"]
    assert settings(folder)["structure"]["forbid"] == ["Haste -> S1 Slippery"]
    (file := file.with_name("study.yaml")).write_text("reports: a.csv")
    with pytest.raises(HandrailError, match=r"^study\.yaml, line 1"):
        book_edits.dropped_book(file)


def test_a_draft_is_adopted_without_what_was_left_and_never_over_later_edits(folder):
    told = ["The flummox broke.", "There was no quiller.", "All was calm."]
    texts = [f"On day {n} the crew came to the yard. {told[n % 3]}" for n in range(30)]
    write_study(folder, {"text": texts}, "codebook: how.yaml")
    draft = drafts.draft_to_see(read_study(folder), fresh=False, ask=False, progress=no_progress)
    counts = {one.key: one.reports for one in draft.factors}
    assert counts.pop("Flummox failure") == 10
    edit(folder, drafts.adopt, draft, counts)
    assert list(found(folder))[-2:] == ["2020", "Flummox failure"]
    with pytest.raises(HandrailError, match="has changed since"):
        edit(folder, drafts.adopt, draft)
