"""The logic under the Codebook page, with several books and `one_of` dimensions."""

from dataclasses import replace

import pandas as pd
import pytest
from studies import write_study

import handrail as hr
from handrail.analyses.study_file import read_study
from handrail.authoring.checking import codebook_edits as edits
from handrail.authoring.checking.cue_trials import try_cue
from handrail.formats.codebooks import read_codebook
from handrail.model.codebook import Factor
from handrail.model.errors import HandrailError
from handrail.model.progress import no_progress
from handrail.study.coding.stage import code_study
from handrail.workbench.codebook.editing import CodebookEditor
from handrail.workbench.workspace import Tab, Workspace

HOW = """\
name: how
dimensions: {event: Event, from: Place, chain: On the way}
one_of: [event, from]
needs: {from: Fall}
factors:
  Fall: {dimension: event, kind: event, hazards: [fell]}
  Trip: {dimension: event, kind: event, hazards: [tripped], priority: 1}
  Blow: {dimension: event, kind: event, hazards: [was hit], priority: 2}
  Ladder: {dimension: from, kind: setting, hazards: [ladder]}
  Sway: {dimension: chain, kind: event, hazards: [swayed]}
  Haste: {dimension: chain, hazards: [hurried]}
"""
TEXTS = [
    "He fell off a ladder.",
    "He tripped over a ladder.",
    "He dropped off a ladder.",
    "A brick dropped and he was hit.",
    "The crane swayed, night fell.",
]
D1 = "D1 Inadequate personal protection"


@pytest.fixture
def editor(tmp_path):
    write_study(tmp_path, {"text": TEXTS}, "codebook: [how.yaml, falls]", "text: text")
    (tmp_path / "how.yaml").write_text(HOW)
    return CodebookEditor(Tab(Workspace(tmp_path), {}))


def change(editor, edit, name, *given):
    first = () if edit in (edits.regroup, edits.set_kind) else (editor.study,)
    dimension = name.dimension if isinstance(name, Factor) else editor.shown[name].dimension
    return editor.edit(dimension, lambda content: edit(content, *first, editor.book, name, *given))


def found(editor, name):
    factors = code_study(read_study(editor.study.source.path), no_progress).factors
    return factors[name].found.to_numpy().nonzero()[0].tolist(), factors[name]


def test_each_edit_goes_to_its_own_file_and_is_undone_there(editor, tmp_path):
    before = {file: file.read_bytes() for file in tmp_path.glob("*.yaml")}
    assert change(editor, edits.rename, "Fall", "Drop").name == "how.yaml"
    assert change(editor, edits.rename, D1, "D1 No harness").name == "falls.yaml"
    assert read_study(tmp_path).content.codebook == ("how.yaml", "falls.yaml")
    assert read_codebook(tmp_path / "how.yaml").dimensions[1].needs == ("Drop",)
    assert found(editor, "Ladder")[0] == [0]
    editor.undo()
    editor.undo()
    assert {file: file.read_bytes() for file in tmp_path.glob("*.yaml")} == before


def test_a_merge_keeps_the_kind_the_priority_and_what_needs_a_part(editor):
    change(editor, edits.merge, "Fall", "Trip", "Any fall")
    assert (editor.shown["Any fall"].kind, editor.shown["Any fall"].priority) == ("event", 1)
    assert found(editor, "Any fall")[0] == [0, 1, 4]
    rows, ladder = found(editor, "Ladder")
    assert (rows, ladder.presumes) == ([0], {"Any fall"})


def test_a_moved_factor_keeps_its_kind_and_a_new_one_takes_its_dimensions(editor):
    change(editor, edits.regroup, "Blow", "chain")
    change(editor, edits.add_factor, Factor("Roof", "from"))
    change(editor, edits.set_kind, "Haste", "setting")
    assert [editor.shown[one].kind for one in ("Blow", "Roof", "Haste")] == ["event"] + [
        "setting"
    ] * 2
    assert editor.shown["Blow"].priority == 2


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ((edits.merge, "Sway", "Haste", "New"), "different kinds: event and cause"),
        ((edits.merge, "Sway", "Fall", "New"), "only one factor of 'event'"),
        ((edits.merge, D1, "Haste", "New"), "in the codebook 'how'"),
        ((edits.regroup, "Haste", "event"), "of the kind event"),
        ((edits.regroup, "Fall", "from"), "coded only where 'Fall' is"),
        ((edits.set_kind, "Fall", "cause"), "of the kind event"),
        ((edits.rename, D1, "Fall"), "name of a factor"),
        ((edits.rename, D1, "Event"), "name of a dimension"),
    ],
)
def test_a_refused_edit_says_why_and_leaves_no_trace(editor, tmp_path, given, cause):
    before = {file: file.read_bytes() for file in tmp_path.glob("*.yaml")}
    with pytest.raises(HandrailError, match=cause):
        change(editor, *given)
    assert {file: file.read_bytes() for file in tmp_path.glob("*.yaml")} == before


@pytest.mark.parametrize(
    ("name", "kind", "cue", "matched", "changed"),
    [
        ("Fall", "hazards", "dropped", 2, 1),
        ("Fall", "weak", "dropped", 2, 1),
        ("Fall", "hazards", "fell", 2, 0),
        ("Fall", "ignore", "night fell", 1, 1),
        ("Fall", "hazards", "nowhere", 0, 0),
        ("Trip", "hazards", "off", 2, 2),
        ("Ladder", "hazards", "off", 2, 0),
        ("Ladder", "mentions", "crane", 1, 1),
    ],
)
def test_a_trial_counts_what_the_whole_book_would_change(editor, name, kind, cue, matched, changed):
    book = editor.book_of("event")
    trial = try_cue(book, name, kind, cue, pd.Series(TEXTS))
    factors = [
        replace(one, **{kind: (*getattr(one, kind), cue)}) if one.name == name else one
        for one in book.factors
    ]
    was, now = (hr.code(one, TEXTS).table[name] for one in (book, replace(book, factors=factors)))
    assert (trial.reports, trial.changed, (was != now).sum()) == (matched, changed, changed)
