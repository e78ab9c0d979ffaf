"""A full disk, and files that Excel holds open."""

import builtins
import errno
import io
import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import openpyxl
import pytest
from faults.trials import contents, handrail, room_for

import handrail as hr
from handrail.formats.check_sheet import CHECKER
from handrail.study.storage.disk_cache import DiskCache

WRITES = {
    "new/study.yaml": "new new --from reports.csv",
    "codes.csv": "code --out",
    "quotes.csv": "code --quotes",
    "check.xlsx": "code --check",
    "project.qdpx": "code --project",
    "form.xlsx": "form --out",
    "learned.xdsl": "learn cases.csv --out",
    "tree.xml": "tree tree.yaml --out",
    "scores.csv": "score . reports.csv --out",
    "checklist.xlsx": "score . --blank-checklist",
    "net.xdsl": "convert net.bif",
}
REPLACED = ["learned.xdsl", "tree.xml", "scores.csv", "net.xdsl"]


def write(name):
    words = WRITES[name].split()
    return handrail(*words, *([] if words[0] == "new" else [name]))


@pytest.mark.parametrize("name", WRITES)
def test_a_write_that_is_cut_short_leaves_nothing_in_the_way_of_the_next(study, name):
    before = contents(study)
    with room_for(100):
        write(name).refused(str(Path(name)), "File too large")
    assert contents(study) == before
    assert write(name).status == 0
    assert len((study / name).read_bytes()) > 100


def test_a_demo_that_does_not_fit_can_be_copied_again(tmp_path):
    with room_for(20_000):
        handrail("demo", "--to", tmp_path).refused("synthetic_", "File too large")
    assert not any(tmp_path.iterdir())


def test_a_run_without_room_keeps_the_former_out(study, unbroken):
    before = contents(study)
    for size in (0, 100, len(unbroken["out/report.html"]) - 1):
        with room_for(size):
            handrail("run", study).refused(study.name, "File too large")
        assert contents(study) == before
    assert handrail("run", study).status == 0
    assert contents(study) == unbroken


def test_no_room_for_the_users_own_file_in_out(study):
    (study / "out/video.mp4").write_bytes(bytes(3_000_000))
    before = contents(study)
    with room_for(2_000_000):
        handrail("run", study).refused("video.mp4: File too large.")
    assert contents(study) == before


def test_a_key_that_did_not_fit_does_not_end_caching_for_good(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    (tmp_path / "handrail").mkdir()
    (tmp_path / "handrail/key").touch()
    disk = DiskCache(tmp_path / "disk", "")
    disk.store("value", 7)
    assert disk.load("value") == 7


def import_sheet(by):
    """A call that imports a filled sheet."""
    assert handrail("code", "--check", f"{by}.xlsx", "--count", 3).status == 0
    book = openpyxl.load_workbook(f"{by}.xlsx")
    header, *rows = book["Codes"].rows
    for row in rows:
        row[[cell.value for cell in header].index(CHECKER)].value = by
    book.save(f"{by}.xlsx")
    return lambda: handrail("code", "--import", f"{by}.xlsx")


def test_decisions_are_stored_all_or_none(study):
    assert import_sheet("A")().status == 0
    (log,) = study.glob("*.jsonl")
    store = import_sheet("B")
    before = contents(study)
    with room_for(log.stat().st_size + 500):
        store().refused(log.name, "File too large")
    with open_in_excel(log):
        store().refused(log.name, "Excel")
    assert contents(study) == before
    assert store().status == 0
    assert log.read_bytes().startswith(before[log.name])
    assert log.read_bytes().count(b"\n") == 2 * before[log.name].count(b"\n")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_printing_to_a_full_disk(study):
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "handrail", "query", "net.bif", "--json"]
        ended = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert ended.returncode == 2
    assert ended.stderr.endswith("The disk is full. Make room on it, and try again.\n")


@contextmanager
def open_in_excel(file):
    """As on Windows: it can be read but not written, nothing that holds it can be moved or
    deleted, and beside it is a lock file that cannot even be read."""
    lock = file.with_name(f"~${file.name}")
    lock.write_bytes(b"\x05owner")

    def guarded(function, is_barred):
        def call(*given, **options):
            if is_barred(*given, **options):
                raise PermissionError(errno.EACCES, "Permission denied", str(given[0]))
            return function(*given, **options)

        return call

    def opens(path, mode="r", *_, **__):
        path = not isinstance(path, int) and Path(path).resolve()
        return path == lock or (path == file and mode not in ("r", "rb"))

    def moves(*paths, **_):
        return any(file.is_relative_to(Path(path).resolve()) for path in paths)

    with pytest.MonkeyPatch.context() as patch:
        for module in (io, builtins):
            patch.setattr(module, "open", guarded(module.open, opens))
        for name in ("rename", "replace", "unlink"):
            patch.setattr(os, name, guarded(getattr(os, name), moves))
        yield
    lock.unlink()


@pytest.mark.parametrize("name", ["tables.xlsx", "我的 notes/report.html"])
def test_an_open_file_in_out_is_named_before_any_work(study, name):
    before = contents(study)
    with open_in_excel(study / "out" / name):
        ended = handrail("run", study)
    ended.refused(f"{name}: This file is open in another program")
    assert "Reading" not in ended.message
    assert contents(study) == before


def test_a_file_that_is_opened_during_the_run_is_named_and_the_work_is_kept(study, unbroken):
    before = contents(study)
    opened = open_in_excel(study / "out/tables.xlsx")
    with ExitStack() as excel, pytest.raises(hr.HandrailError, match=r"tables\.xlsx: This file"):
        hr.run(study, lambda stage, *_: stage.startswith("Writing") and excel.enter_context(opened))
    assert contents(study) == before
    assert "Learning" not in handrail("run", study).message
    assert contents(study) == unbroken


@pytest.mark.parametrize("name", REPLACED)
def test_an_open_file_is_not_replaced(study, name):
    assert write(name).status == 0
    before = contents(study)
    with open_in_excel(study / name):
        write(name).refused(name, "If it is open in Excel or another program, close it")
    assert contents(study) == before


def test_reports_that_are_open_in_excel_are_read(study, unbroken):
    with open_in_excel(study / "reports.csv"):
        assert handrail("run", study).status == 0
    assert contents(study) == unbroken


def test_a_folder_of_documents_is_read_while_one_is_open(study):
    (study / "reports").mkdir()
    (study / "reports/first.txt").write_text("He slipped and fell.")
    assert handrail("new", "documents", "--from", "reports").status == 0
    with open_in_excel(study / "reports/first.txt"):
        assert handrail("run", "documents").status == 0
