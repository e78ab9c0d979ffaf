"""The manual names every command, option, setting and result, and its examples are valid."""

import re
from dataclasses import fields
from pathlib import Path

import pytest

from handrail.cli import COMMANDS, app
from handrail.formats.yaml_files import Section
from handrail.report.sections.cautions import HEADINGS
from handrail.study import settings
from handrail.study.results import Results

ROOT = Path(__file__).parents[1]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def reference(name):
    """A page, and the pages that it links to."""
    return "".join(map(page, {name, *re.findall(r"\]\(([\w-]+\.md)", page(name))}))


@pytest.mark.parametrize("name", [command.__name__ for command in COMMANDS])
def test_each_option_is_in_its_commands_section(name):
    section = page("commands.md").split(f"## handrail {name}\n")[1].split("\n## ")[0]
    options = [argument.name for argument in app[name].assemble_argument_collection()]
    assert [one for one in options if one.startswith("--") and f"`{one}`" not in section] == []


def sections(base):
    return [model for child in base.__subclasses__() for model in (child, *sections(child))]


def test_each_setting_is_described():
    keys = {
        field.alias or name
        for model in sections(Section)
        if model.__module__.startswith(settings.__name__)
        for name, field in model.model_fields.items()
    }
    assert "after_event" in keys
    assert [key for key in keys if f"`{key}`" not in reference("study-file.md")] == []


def test_each_result_and_audit_code_is_described():
    assert [
        part.name for part in fields(Results) if f"`{part.name}`" not in reference("results.md")
    ] == []
    assert [code for code in HEADINGS if f"`{code}`" not in page("methods.md")] == []


def test_the_example_study_is_valid(tmp_path):
    example = re.search(r"```yaml\n(.*?)```", page("study-file.md"), re.DOTALL)[1]
    (tmp_path / "study.yaml").write_text(example, encoding="utf-8")
    assert settings.read_study(tmp_path).content.structure.require == (("B3", "D1"),)


@pytest.mark.parametrize(
    "file", [ROOT / "README.md", *ROOT.glob("docs/*.md")], ids=lambda f: f.name
)
def test_links_lead_somewhere(file):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", file.read_text(encoding="utf-8"))
    assert [target for target in targets if not (file.parent / target).exists()] == []
