"""A change is tried on the whole study, saved whole or not at all, and can be undone."""

import errno
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import Mock

import pytest
from studies import analysed, write_study, yes_no

from handrail.analyses.study_file import read_study
from handrail.authoring.changes.applying import apply_change, go_back, undo_change
from handrail.authoring.changes.history import History
from handrail.authoring.changes.trial import study_fault
from handrail.authoring.codebook.factor_edits import add_factor, rename, set_definition
from handrail.authoring.codebook.merging import merge
from handrail.formats.decision_log import add_decisions
from handrail.formats.yaml_edits import load_yaml
from handrail.model.codebook import Factor
from handrail.model.decisions import Decision
from handrail.model.errors import HandrailError
from handrail.study.run import Run
from handrail.study.settings import decisions_lock
from handrail.study.storage.file_swap import recover

COLUMNS = {
    "rush": yes_no(n % 2 for n in range(30)),
    "wet": yes_no(n % 3 for n in range(30)),
    "slip": yes_no(n % 5 < 2 for n in range(30)),
    "text": [f"Case {n}. The floor was {'wet' if n % 3 else 'dry'}." for n in range(30)],
}
STUDY = """
factors: {rush: rush, wet: wet, slip: slip}   # as  typed
structure:
  tiers: [[rush, wet], slip]
time:
  slices: 4
  transitions: {arcs: {slip -> slip: [0.6, 0.1]}}
"""
BOOK = """
dimensions: {site: Site}
factors:
  Damp: {dimension: site, hazards: wet}
  Dust: {dimension: site, hazards: dry}
"""
MEASURE = "measures: {options: {Mats: {cost: 1, removes: {wet: 0.5}}}}"


@pytest.fixture
def file(tmp_path):
    return write_study(tmp_path / "study", COLUMNS, STUDY) / "study.yaml"


@pytest.fixture
def coded(tmp_path):
    folder = write_study(tmp_path / "study", COLUMNS, "codebook: book.yaml\n", "text: text")
    (folder / "book.yaml").write_text(BOOK)
    return folder / "study.yaml"


def setting(text):
    """An edit that lays these settings over the study's."""

    def overlay(target, source):
        for key, value in source.items():
            if isinstance(value, dict) and isinstance(target.get(key), dict):
                overlay(target[key], value)
            else:
                target[key] = value

    return lambda change: overlay(change.settings, load_yaml(Path("edit"), text))


def put(file, text):
    return apply_change(file, text, setting(text))


def files_of(file):
    own = (one for one in file.parent.rglob("*") if one.is_file())
    return {one: one.read_bytes() for one in own if not {".history", ".handrail"} & set(one.parts)}


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("structure: {require: slip -> wet}", "structure.require"),
        ("structure: {require: [rush -> wet, wet -> rush]}", "structure.require"),
        ("structure: {require: wet -> slip, forbid: wet -> slip}", "structure.require"),
        ("structure: {require: wet -> slip, max_parents: 0}", "structure.require"),
        ("structure: {method: experts}", "structure.method"),
        (f"time: {{findings: {{3: {{wet: yes}}}}}}\n{MEASURE}", "time.findings"),
        ("time: {plans: {Mop: {9: {wet: no}}}}", "time.plans.Mop.9"),
        ("measures: {options: {Mats: {cost: 1, removes: {wet: 150%}}}}", "measures.options.Mats"),
        ("hierarchy: {top: {name: T, factors: [wet]}}\nforward: {T: no, wet: yes}", "forward.0"),
        ("sensitivity: {target: slip, given: {slip: yes}}", "sensitivity"),
        ("fault_tree: {gates: {T: {or: [wet, ice]}}, network: none}", "fault_tree.gates.T"),
        ("differences: {by: shift}", "differences"),
        ("patterns: {matrix_of: nobody}", "patterns.matrix_of"),
        ("profile: shift", "profile"),
        ("masking: {columns: foreman}", "masking.columns"),
        ("seed: -1", "seed"),
    ],
)
def test_what_a_run_would_refuse_is_refused_at_its_setting(file, text, keys):
    before = files_of(file)
    with pytest.raises(HandrailError) as refusal:
        put(file, text)
    assert (".".join(map(str, refusal.value.keys)), refusal.value.file) == (keys, file)
    assert (files_of(file), len(History(file))) == (before, 0)


def test_a_network_too_wide_for_the_memory_is_refused(tmp_path, monkeypatch):
    names = [f"f{n}" for n in range(18)]
    columns = {name: yes_no(n % (at + 2) for n in range(30)) for at, name in enumerate(names)}
    file = write_study(tmp_path, columns, f"factors: { {x: x for x in names} }") / "study.yaml"
    monkeypatch.setenv("HANDRAIL_MEMORY_GB", "0.001")
    with pytest.raises(HandrailError, match="memory"):
        put(file, f"structure: {{require: {[f'{name} -> f0' for name in names[1:]]}}}")


def test_a_panel_study_is_tried_too(tmp_path):
    columns = COLUMNS | {"site": list("abc") * 10, "year": [2000 + n // 3 for n in range(30)]}
    settings = "panel: {site: site, period: year}\nfactors: {wet: wet}\noutcome: slip"
    file = write_study(tmp_path, columns, settings) / "study.yaml"
    with pytest.raises(HandrailError, match="ice"):
        put(file, "structure: {require: previous ice -> wet}")
    assert put(file, "structure: {require: previous wet -> wet}")


def test_a_trial_codes_once_for_the_run_and_a_refused_one_spoils_nothing(coded, monkeypatch):
    apply_change(coded, "Rename", lambda change: rename(change, "Damp", "Wet"))
    with pytest.raises(HandrailError):
        put(coded, "factors: {Late: rush}\ndiagnosis: ice")
    monkeypatch.setattr("handrail.study.run.code_study", Mock(side_effect=AssertionError))
    put(coded, "diagnosis: Wet")
    results = analysed(coded.parent)
    assert [one.name for one in results.factors] == ["Wet", "Dust"]
    assert set(results.method.inputs) == {"reports.csv", "book.yaml"}


def test_a_trial_asks_no_language_model_and_leaves_the_run_to(coded, monkeypatch):
    asked = Mock(side_effect=HandrailError("Asked."))
    monkeypatch.setattr("handrail.study.coding.asking.code_with_model", asked)
    put(coded, "coding: {language_model: {address: 'http://model.invalid/v1', model: m}}")
    assert not asked.called
    with pytest.raises(HandrailError, match="Asked"):
        analysed(coded.parent)


def test_new_files_in_a_named_folder_are_tried_with_the_old_ones(coded):
    folder = coded.parent / "texts"

    def adding(**texts):
        def edit(change):
            change.settings["reports"] = {"file": "texts", "id": "file"}
            for name, text in texts.items():
                change.write(folder / f"{name}.txt", text and f"He said: {text}.".encode())

        return edit

    apply_change(coded, "Start", adding(a="the floor was wet", b="the floor was dry"))
    put(coded, "chain_of: [a.txt]")
    apply_change(coded, "Add", adding(c="the stairs were wet"))
    assert len(Run(read_study(coded), print).coded.corpus.ids) == 3
    with pytest.raises(HandrailError, match=r"a\.txt"):
        apply_change(coded, "Remove", adding(a=None))


def test_a_change_of_nothing_records_and_reformats_nothing(file):
    before = files_of(file)
    assert put(file, "time: {slices: 4}") is None
    assert (files_of(file), len(History(file))) == (before, 0)


def test_nothing_is_written_outside_the_study_or_through_a_link(file):
    outside = file.parent.parent / "outside"
    outside.mkdir()
    (file.parent / "link").symlink_to(outside)
    for name in ("../outside/a", "link/a", ".history/000001.json"):
        with pytest.raises(HandrailError):
            apply_change(file, "Write", lambda one, name=name: one.write(one.folder / name, b"a"))
    assert (list(outside.iterdir()), len(History(file))) == ([], 0)


def two_files(change):
    change.write(change.folder / "new" / "notes.txt", b"a")
    change.settings["seed"] = 7


@pytest.mark.parametrize("step", ["os.fsync", "pathlib.Path.replace"])
def test_a_disk_that_fills_at_any_point_leaves_all_files_or_none(file, monkeypatch, step):
    before, real = files_of(file), os.fsync if step == "os.fsync" else Path.replace
    monkeypatch.setattr("handrail.authoring.changes.applying.try_study", lambda *_: None)
    for failing in range(7):
        calls = iter(range(99))

        def full(*arguments, calls=calls, failing=failing):
            if next(calls) == failing:
                raise OSError(errno.ENOSPC, "No space left on device")
            return real(*arguments)

        with monkeypatch.context() as patch, pytest.raises(HandrailError, match="disk is full"):  # noqa: PT012
            patch.setattr(step, full)
            apply_change(file, "Two files", two_files)
        assert (files_of(file), len(History(file))) == (before, 0)


def test_a_change_that_is_killed_half_way_is_rolled_back(file):
    before = files_of(file)
    script = (
        "import os, sys, pathlib; from handrail.study.storage import file_swap as swap\n"
        "file, put = pathlib.Path(sys.argv[1]), swap._put\n"
        "swap._put = lambda *given: (put(*given), os._exit(9))\n"
        "swap.swap_files(file.parent, {file: b'codebook: b.yaml', file.with_name('b.yaml'): b''})"
    )
    assert subprocess.run([sys.executable, "-c", script, file], check=False).returncode == 9
    assert files_of(file) != before
    recover(file.parent)
    assert files_of(file) == before


def test_changes_at_the_same_time_all_count(file):
    def count(change):
        change.settings["seed"] = change.settings.get("seed", 0) + 1

    with ThreadPoolExecutor(3) as pool:
        entries = list(pool.map(lambda _: apply_change(file, "Count", count), range(3)))
    assert (sorted(one.number for one in entries), read_study(file).content.seed) == ([1, 2, 3], 3)


def test_a_large_file_is_not_kept_twice_and_its_undo_can_be_undone(file):
    content, large = os.urandom(3_000_000), file.with_name("large.bin")
    apply_change(file, "Add", lambda change: change.write(large, content))
    assert sum(one.stat().st_size for one in file.parent.glob(".history/**/*")) < 100_000
    assert undo_change(file, undo_change(file).number).redo
    assert large.read_bytes() == content


def test_an_earlier_change_is_undone_and_the_later_ones_stay(file):
    original = file.read_bytes()
    put(file, "structure: {require: [wet -> slip]}\nseed: 1")
    apply_change(
        file, "More", lambda one: one.settings["structure"]["require"].append("rush -> slip")
    )
    put(file, "title: Slips")
    undo_change(file, 1, by="coder A")
    left = read_study(file).content
    assert (left.structure.require, left.seed, left.title) == ((("rush", "slip"),), 0, "Slips")
    with pytest.raises(HandrailError, match="undone already"):
        undo_change(file, 1)
    assert [undo_change(file).undoes for _ in range(2)] == [3, 2]
    assert read_study(file).content.structure.require == ()
    for number in (6, 5, 4, 3, 2, 1):
        undo_change(file, number)
    assert file.read_bytes() == original


def test_an_undo_names_the_change_in_its_way(file):
    put(file, "seed: 1")
    put(file, "factors: {late: rush}")
    put(file, "seed: 2")
    put(file, "diagnosis: late")
    put(file, "title: Slips")
    for number, other in ((1, "seed: 2"), (2, "diagnosis: late")):
        with pytest.raises(HandrailError, match=f"in the way: “{other}”. Undo that"):
            undo_change(file, number)


def test_the_first_edit_of_a_bundled_codebook_is_undone_after_a_second(tmp_path):
    file = write_study(tmp_path, COLUMNS, "codebook: construction", "text: text") / "study.yaml"
    first, second = [one.name for one in Run(read_study(file), print).coded.book.factors][:2]
    apply_change(file, "Rename", lambda change: rename(change, first, "Renamed"))
    apply_change(file, "Define", lambda change: set_definition(change, second, "Anew."))
    undo_change(file, 1)
    factors = Run(read_study(file), print).coded.book.factors
    assert (factors[0].name, factors[0].formerly, factors[1].definition) == (first, (), "Anew.")


def decide(file, factor):
    key = Run(read_study(file), print).coded.finder.key(0)
    made = Decision(report=key, factor=factor, codebook="book", present=True, by="coder A", at="")
    add_decisions(file.with_name("decisions.jsonl"), [made], decisions_lock(file))


def test_decisions_under_a_new_name_outlast_the_undo_of_the_rename(coded):
    apply_change(coded, "Rename", lambda change: rename(change, "Damp", "Slippery"))
    decide(coded, "Slippery")
    undo_change(coded)
    found = Run(read_study(coded), print).coded
    assert (found.decided.unmatched, found.factors["Damp"].found.iloc[0]) == ([], True)


@pytest.mark.parametrize(
    "edit",
    [
        lambda change: merge(change, "Damp", "Dust", "New"),
        lambda change: add_factor(change, Factor("New", "site", hazards=("floor",))),
    ],
)
def test_an_undo_that_would_lose_decisions_is_refused(coded, edit):
    apply_change(coded, "Edit", edit)
    decide(coded, "New")
    with pytest.raises(HandrailError, match="coded for 'New' since"):
        undo_change(coded)


@pytest.mark.parametrize(
    ("faults", "mending"),
    [
        ("seed: -1\nprofile: shift", "seed: 1"),
        ("seed: -1\nprofile: shift", "profile: wet"),
        ("diagnosis: ice\nprofile: shift", "diagnosis: wet"),
        ("diagnosis: [ice, snow]", "diagnosis: [wet, snow]"),
    ],
)
def test_an_edit_may_mend_one_of_two_faults_and_add_none(file, faults, mending):
    file.write_text(f"{file.read_text()}{faults}\n")
    assert put(file, mending).fault
    with pytest.raises(HandrailError):
        put(file, "format: 9")


def test_a_finding_that_leaves_a_measure_no_slice_can_be_removed(file):
    file.write_text(f"{file.read_text()}  findings: {{3: {{wet: yes}}}}\n{MEASURE}\n")
    assert study_fault(file).keys == ("time", "findings")
    assert not apply_change(file, "Remove", lambda one: one.settings["time"].pop("findings")).fault


def test_undoing_a_mend_gives_back_the_broken_study_and_says_so(file):
    file.write_text(broken := f"{file.read_text()}diagnosis: ice\n")
    put(file, "diagnosis: wet")
    assert "ice" in undo_change(file).fault
    assert file.read_text() == broken


def test_a_tree_whose_top_can_never_happen_is_not_saved(file):
    with pytest.raises(HandrailError, match="can never happen"):
        put(file, "fault_tree: {top: T, gates: {T: {and: [wet, {not: wet}]}}}")
    put(file, "fault_tree: {top: T, gates: {T: {or: [G, rush]}, G: {and: [wet, {not: wet}]}}}")
    with pytest.raises(HandrailError, match="impossible"):
        put(file, "diagnosis: G")


def test_one_fault_cannot_be_swapped_for_another(file):
    file.write_text(f"{file.read_text()}diagnosis: ice\n")
    with pytest.raises(HandrailError, match="snow"):
        put(file, "diagnosis: snow")


def test_bad_yaml_goes_back_to_what_was_last_saved(file):
    put(file, "seed: 5")
    saved = file.read_bytes()
    file.write_text("reports: [")
    assert study_fault(file).place == "line 1"
    go_back(file)
    assert (file.read_bytes(), study_fault(file)) == (saved, None)
    assert file.with_name("study-kept.yaml").read_text() == "reports: ["
