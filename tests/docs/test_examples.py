"""Every block in the manual is run, read or parsed by the code that a user would give it to."""

import ast
import re
import shlex
import tomllib
from collections.abc import Mapping

import numpy as np
import pandas as pd
import pytest
from docs.manual import PAGES, ROOT, blocks, named, prose, spans, top_keys

import handrail as hr
from handrail.analyses.study_file import read_study
from handrail.authoring.starting.demos import DEMOS
from handrail.cli.commands import app

BLOCKS = [block for file in PAGES for block in blocks(file)]
OTHER_PROGRAMS = {
    *("cd", "source", "py", "start", "notepad", r".venv\Scripts\activate"),
    *("dask", "playwright", "pytest", "ruff", "mypy", "lint-imports"),
}


def written_in(language):
    return [block for block in BLOCKS if block.language == language]


def test_no_block_goes_unchecked():
    assert [
        str(block)
        for block in BLOCKS
        if block.language not in ("python", "yaml", "console")
        # test_tutorial.py compares these with what the commands print.
        and (block.language, block.page.name) != ("text", "tutorial.md")
    ] == []
    assert all(written_in(language) for language in ("python", "yaml", "console"))
    assert [named(file) for file in PAGES if re.search("```|~~~", prose(file))] == []


@pytest.fixture
def users_files(tmp_path, monkeypatch):
    """The files that the examples take the reader to have."""
    monkeypatch.chdir(tmp_path)
    reports = pd.read_csv(DEMOS / "falls" / "synthetic_reports.csv")
    reports.to_excel("reports.xlsx", sheet_name="2023", index=False)
    (tmp_path / "investigations").mkdir()
    (tmp_path / "investigations" / "first.txt").write_text(reports["narrative"][0], "utf-8")
    (tmp_path / "sump.yaml").write_text(blocks(ROOT / "docs/fault-trees.md")[0].text, "utf-8")


def check_claim(value, comment, where):
    """A comment that begins with a value, as in `# 0.43: seen`, gives the line's result."""
    if not re.match(r"[\d\[({]", comment):
        return
    claim = comment if comment.endswith("}") else comment.partition(": ")[0]
    places = max(map(len, re.findall(r"\.(\d+)", claim)), default=9)
    claimed = ast.literal_eval(claim)
    if isinstance(claimed, Mapping):
        value = dict(value)
    else:
        value, claimed = np.asarray(value), np.asarray(claimed)
    assert value == pytest.approx(claimed, abs=0.51 * 10**-places), where


@pytest.mark.usefixtures("users_files")
@pytest.mark.parametrize("file", sorted({block.page for block in written_in("python")}), ids=named)
def test_python_runs_and_gives_the_values_in_its_comments(file):
    names = {}  # A page is one session: a block may use what an earlier one made.
    for block in blocks(file):
        if block.language != "python":
            continue
        source = "\n" * (block.line - 1) + block.text
        for statement in ast.parse(source).body:
            if isinstance(statement, ast.Expr):
                value = eval(compile(ast.Expression(statement.value), file, "eval"), names)
                comment = source.splitlines()[statement.end_lineno - 1].partition("  # ")[2]
                check_claim(value, comment, f"{named(file)}:{statement.lineno}")
            else:
                exec(compile(ast.Module([statement], []), file, "exec"), names)


@pytest.mark.parametrize("block", written_in("yaml"), ids=str)
def test_yaml_is_a_valid_study_codebook_or_tree(block, tmp_path):
    keys, text, read = top_keys(block.text), block.text, read_study
    if keys == {"zh"}:
        text, read = blocks(block.page)[0].text + text, hr.read_codebook
    elif "dimensions" in keys:
        read = hr.read_codebook
    elif "gates" in keys:
        read = hr.read_fault_tree
    elif "reports" not in keys:
        text += "reports: reports.csv\n"
    (tmp_path / "example.yaml").write_text(text, encoding="utf-8")
    read(tmp_path / "example.yaml")


@pytest.mark.parametrize("block", written_in("console"), ids=str)
def test_console_lines_are_understood(block):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    for line in block.text.replace("\\\n", " ").splitlines():
        words = shlex.split(line.replace("\\", "\\\\"), comments=True)
        match [word for word in words if not re.match(r"[A-Z_]+=", word)]:
            case ["handrail", *arguments]:
                app.parse_args(arguments, exit_on_error=False, print_error=False)
            case ["make", target]:
                assert f"\n{target}:" in (ROOT / "Makefile").read_text("utf-8")
            case ["pip", "install", *_]:
                for extras in re.findall(r"\[(.*?)\]", line):
                    assert set(extras.split(",")) <= set(project["optional-dependencies"])
            case ["python" | "python3" | ".venv/bin/python", script, *_]:
                assert script == "-m" or (ROOT / script).is_file()
            case [program, *_]:
                assert program in OTHER_PROGRAMS


@pytest.mark.parametrize("file", PAGES, ids=named)
def test_commands_in_running_text_exist_with_their_options(file):
    for span in spans(prose(file)):
        if command := re.match(r"handrail ([a-z]+)", span):
            options = {one.name for one in app[command[1]].assemble_argument_collection()}
            assert set(re.findall(r"--[\w-]+", span)) <= {*options, "--help"}, span
