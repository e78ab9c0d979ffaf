"""Consoles and file names that are not UTF-8, and places that cannot be written to."""

import io
import json
import os
import shutil
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from types import ModuleType

import pytest
from faults.trials import contents, handrail, room_for
from numba.core import caching

from handrail.cli import main
from handrail.compiled import kernel

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, names are always Unicode")
GBK_NAME = os.fsdecode("报告".encode("gbk"))


def printed_in(encoding, line):
    console = io.TextIOWrapper(io.BytesIO(), encoding)
    with redirect_stdout(console), redirect_stderr(io.TextIOWrapper(io.BytesIO(), encoding)):
        main(line.split())
    console.flush()
    return console.buffer.getvalue().decode(encoding)


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("run", "事故"),
        ("score . reports.csv", "事故"),
        ("query net.bif", "坠落"),
        ("tree tree.yaml", "坠落"),
        ("learn cases.csv", "甲"),
    ],
)
def test_what_a_console_lacks_is_escaped_and_json_is_unharmed(study, line, word):
    assert word.encode("unicode_escape").decode() in printed_in("cp1252", line)
    as_json = json.loads(printed_in("ascii", f"{line} --json"))
    assert word in json.dumps(as_json, ensure_ascii=False)


def test_a_gbk_console_shows_chinese(study):
    assert "Next: handrail run 研究" in printed_in("gbk", "new 研究 --from reports.csv")
    assert "Wrote 编码.csv" in printed_in("gbk", "code 研究 --out 编码.csv")
    assert "Wrote 网络.xdsl" in printed_in("gbk", "convert net.bif 网络.xdsl")


@on_linux
def test_a_name_that_the_locale_cannot_spell_is_explained(study):
    (study / "reports.csv").rename("报告.csv")
    (study / "study.yaml").write_text("reports: {file: 报告.csv}", encoding="utf-8")
    ascii_only = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "handrail", "code"]
    ended = subprocess.run(command, env=ascii_only, capture_output=True, text=True)
    assert ended.returncode == 2
    assert ended.stderr.endswith("set the environment variable PYTHONUTF8 to 1.\n")


@on_linux
def test_files_with_gbk_names_as_an_archive_from_windows_leaves_them(study):
    Path("reports").mkdir()
    Path(f"reports/{GBK_NAME}.txt").write_text("He slipped and fell.")
    assert handrail("new", "documents", "--from", "reports").status == 0
    assert handrail("code", "documents", "--out", "codes.csv").status == 0
    assert r"\xb1\xa8\xb8\xe6.txt" in Path("codes.csv").read_text(encoding="utf-8")
    table = shutil.copy("reports.csv", f"{GBK_NAME}.csv")
    handrail("new", "table", "--from", table).refused("Rename the file")


def test_a_home_that_cannot_be_written_to(study, unbroken, monkeypatch):
    # Under a file, since permissions do not hold root back.
    for name in ("HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(study / "study.yaml/home"))
    assert handrail("run").status == 0
    assert contents(study) == unbroken


def add(a, b):
    return a + b


def test_an_install_in_which_numba_can_keep_nothing(monkeypatch):
    def read_only(locator):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(caching._CacheLocator, "ensure_cache_path", read_only)
    assert kernel(add)(2, 3) == 5


def test_compiled_code_that_did_not_fit_is_not_replaced_by_an_older_versions(tmp_path, monkeypatch):
    def install(formula):
        source = tmp_path / "sums.py"
        source.write_text(f"def combine(a, b):\n    return {formula}\n")
        module = ModuleType("sums")
        monkeypatch.setitem(sys.modules, "sums", module)
        exec(compile(source.read_text(), source, "exec"), vars(module))
        return lambda: kernel(module.combine)(20, 30)

    assert install("a + b")() == 50
    (index,), (code,) = (tmp_path.rglob(f"*.{ending}") for ending in ("nbi", "nbc"))
    upgraded = install("a * b + 1")
    with room_for((index.stat().st_size + code.stat().st_size) // 2):
        assert upgraded() == 601
    assert upgraded() == 601
