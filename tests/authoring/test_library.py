"""Dropped files, new studies, and renaming, copying and archiving them."""

from io import BytesIO

import pandas as pd
import pytest

from handrail.analyses.study_file import read_study
from handrail.authoring import dropped_files
from handrail.authoring.dropped_files import DroppedFiles
from handrail.authoring.library.folders import copy_study, rename_study
from handrail.authoring.library.listing import list_studies, set_archived
from handrail.authoring.starting.pending_study import PendingStudy
from handrail.model.errors import HandrailError
from handrail.panel.reading import read_rows
from handrail.study.coding.stage import decisions_file
from handrail.study.privacy.redaction import KEY_FILE
from handrail.study.reports.corpus import read_corpus
from handrail.study.settings import out_folder, work_folder
from handrail.study.storage.out_swap import only_run

STORY = "On day {} a roofer fell from a ladder that nobody had tied, and he was badly hurt."


def table(numbers):
    return pd.DataFrame({"id": numbers, "story": map(STORY.format, numbers)}).to_csv(index=False)


def pending_of(files, **choices):
    pending = PendingStudy()
    for name, content in files.items():
        pending.dropped.add(name, BytesIO(content.encode()))
    pending.dropped.choices |= choices
    return pending


def study(folder, reports="reports.csv", rest=""):
    folder.mkdir()
    (folder / "reports.csv").write_text(table(range(5)))
    (folder / "study.yaml").write_text(f"reports: {reports}\ncodebook: falls\n{rest}")
    return folder / "study.yaml"


def test_files_of_one_name_are_all_kept_inside_their_folder():
    dropped = DroppedFiles()
    names = ["a.pdf", "A.PDF", "../../a.pdf", "C:\\x\\nul.txt", "why?.md", "长" * 120 + ".pdf"]
    for number, name in enumerate(names):
        assert dropped.add(name, BytesIO(b"%d" % number)) is None
    assert [one.name for one in dropped.files] == [
        *("a.pdf", "A-2.PDF", "a-3.pdf", "_nul.txt", "why_.md", "长" * 50 + ".pdf")
    ]
    assert [one.path.read_text() for one in dropped.files] == list("012345")
    assert {one.path.parent for one in dropped.files} == {dropped.folder / "files"}
    assert "kept once" in dropped.add("a.pdf", BytesIO(b"2"))


def test_a_file_past_the_limit_is_refused_and_the_others_stay(monkeypatch):
    monkeypatch.setattr(dropped_files, "MAX_UNPACKED_BYTES", 5)
    (dropped := DroppedFiles()).add("a.md", BytesIO(b"abc"))
    with pytest.raises(HandrailError, match="limit"):
        dropped.add("b.md", BytesIO(b"abc"))
    assert [one.name for one in dropped.files] == ["a.md"]


@pytest.mark.parametrize("name", ["", "..", "../up", "a\\b", "TAKEN", "con", "Aux.1", "a.", "a:b"])
def test_a_new_study_stays_in_the_home_folder_and_replaces_nothing(tmp_path, name):
    (tmp_path / "taken").mkdir()
    pending = pending_of({"reports.csv": table(range(5))}, name=name)
    with pytest.raises(HandrailError):
        pending.keep(tmp_path)
    assert [one.name for one in tmp_path.rglob("*")] == ["taken"]
    assert len(pending.dropped.files) == 1


def test_a_table_for_each_year_makes_one_study(tmp_path):
    pending = pending_of({"2023.csv": table(range(5)), "2024.csv": table(range(3, 9))})
    corpus = read_corpus(read_study(pending.keep(tmp_path)), needs_text=True)
    assert corpus.ids.tolist() == list("012345678")
    assert pending.dropped.files == []


@pytest.mark.parametrize(
    ("content", "choices", "factors"),
    [
        ("a,b\nwet,day\ndry,night\nwet,dusk\n", {"factor_columns": ["a", "b"]}, ["a", "b"]),
        ("a,b,c\n1,2,1\n2,1,2\n2,2,1\n", {"values": "1=yes,2=no"}, ["a", "b", "c"]),
    ],
)
def test_a_table_whose_guess_fails_is_shown_and_mended_by_choices(content, choices, factors):
    pending = pending_of({"codes.csv": content})
    assert (proposal := pending.propose()).fault
    assert proposal.view.rows.rows
    pending.dropped.choices |= choices
    assert list(pending.propose().settings.factors) == factors


def test_a_table_of_sites_and_years_becomes_a_panel(tmp_path):
    lines = [
        f"m{site},{year},{(site + year) % 3}" for site in range(6) for year in range(2001, 2007)
    ]
    pending = pending_of({"mines.csv": "\n".join(["mine,year,hurt", *lines])})
    assert pending.propose().may_be_panel
    pending.dropped.choices["panel_outcome"] = "hurt"
    made = read_study(pending.keep(tmp_path))
    assert (read_rows(made, made.content.panel).outcome.values == "yes").sum() == 24


def test_a_renamed_study_reads_the_same_files(tmp_path):
    (tmp_path / "names.txt").write_text("nobody")
    rest = "masking: {names_file: ../names.txt}"
    file = study(tmp_path / "old", tmp_path / "old/reports.csv", rest)
    moved = read_study(rename_study(rename_study(file, "新"), "新 2"))
    assert read_corpus(moved, needs_text=True).file == tmp_path / "新 2/reports.csv"
    assert moved.content.masking.names_file == "../names.txt"
    assert rename_study(study(tmp_path / "case"), "Case").parent.name == "Case"


def test_a_study_is_not_renamed_under_a_run_or_under_another_study(tmp_path):
    file = study(tmp_path / "first")
    with only_run(out_folder(file)), pytest.raises(HandrailError, match="under way"):
        rename_study(file, "new")
    study(tmp_path / "second", "../first/reports.csv")
    with pytest.raises(HandrailError, match="“second” reads files"):
        rename_study(file, "new")
    assert file.exists()


def test_a_copy_has_the_key_and_the_history_and_decisions_of_its_own(tmp_path):
    (tmp_path / "log.jsonl").write_text("\n")
    file = study(tmp_path / "first", "../first/reports.csv", "coding: {decisions: ../log.jsonl}")
    for name in KEY_FILE, "coding.stage":
        (work_folder(file) / name).write_text(name)
    (tmp_path / "first/.history").mkdir()
    (tmp_path / "first/.history/kept").write_text("")
    before = file.read_bytes()
    copy = read_study(copy_study(file, "second"))
    assert (copy.content.reports.file, file.read_bytes()) == ("reports.csv", before)
    assert decisions_file(copy) == tmp_path / "second/log.jsonl"
    assert (tmp_path / "second/.handrail" / KEY_FILE).read_text() == KEY_FILE
    assert (tmp_path / "second/.history/kept").exists()


def test_the_list_has_broken_and_archived_studies_and_their_last_runs(tmp_path):
    study(tmp_path / "a", rest="seed: [")
    set_archived(file := study(tmp_path / "b"), True)
    out_folder(file).mkdir()
    (out_folder(file) / "results.json").write_text('{"title": "Falls", "reports": {"used": 5}}')
    broken, done = list_studies(tmp_path)
    assert (broken.faulty, broken.last_run, broken.archived) == (True, None, False)
    assert (done.title, done.reports, done.size, done.archived) == (
        *("Falls", 5, len(table(range(5))), True),
    )
