"""The manual names every command, option, setting and result, and none that does not exist."""

import re
import tomllib
from dataclasses import fields

import pytest
from docs.manual import PAGES, ROOT, first_column, named, page, prose, section, spans, tables
from ruamel.yaml import YAML

from handrail import __version__
from handrail.analyses.audit.section import HEADINGS
from handrail.analyses.results import Results
from handrail.cli.commands import COMMANDS, app
from handrail.formats.yaml_files import YamlSection
from handrail.study import settings

SOURCE = ROOT / "src" / "handrail"
COMMAND_NAMES = [command.__name__ for command in COMMANDS]


def reference(name):
    """A page, and the pages that it links to."""
    return "".join(map(page, {name, *re.findall(r"\]\(([\w-]+\.md)", page(name))}))


def listed(text):
    """What stands in the first columns of the tables."""
    return {span for table in tables(text) for span in first_column(table)}


def test_each_command_has_a_section():
    assert re.findall(r"## handrail (.*)", page("commands.md")) == COMMAND_NAMES


@pytest.mark.parametrize("name", COMMAND_NAMES)
def test_a_commands_section_lists_its_options(name):
    arguments = {argument.name for argument in app[name].assemble_argument_collection()}
    options = {one for one in arguments if one.startswith("--")}
    assert listed(section(page("commands.md"), f"handrail {name}")) == options


def sections(base):
    return [model for child in base.__subclasses__() for model in (child, *sections(child))]


def keys_of(*models):
    return {field.alias or name for model in models for name, field in model.model_fields.items()}


def test_each_setting_is_described():
    models = [one for one in sections(YamlSection) if one.__module__.startswith(settings.__name__)]
    keys, described = keys_of(*models), reference("study-file.md")
    assert "after_event" in keys
    assert [key for key in keys if f"`{key}`" not in described] == []


@pytest.mark.parametrize(
    ("heading", "model"),
    [("reports", settings.Reports), ("coding", settings.CodingSettings)],
)
def test_a_part_of_the_study_file_lists_its_keys(heading, model):
    assert listed(section(page("study-file.md"), heading)) == keys_of(model)


def test_the_study_file_lists_its_top_keys_and_those_of_a_factor():
    text = page("study-file.md")
    assert first_column(next(tables(text))) == keys_of(settings.Settings)
    of_factor = listed(section(text, "factors") + section(text, "Tests of a cell"))
    assert of_factor == keys_of(settings.FactorSource)


@pytest.fixture(scope="module")
def declared():
    """Every annotated field and every quoted key in the source."""
    source = "\n".join(file.read_text("utf-8") for file in SOURCE.rglob("*.py"))
    return {*re.findall(r"^    (\w+): ", source, re.M), *re.findall(r'"(\w+)"', source)}


@pytest.mark.parametrize("file", PAGES, ids=named)
def test_tables_of_keys_list_none_that_the_code_lacks(file, declared):
    for table in tables(prose(file)):
        first, *others = table[0]
        if first == "Setting" or (first == "Key" and "Default" in others):
            assert first_column(table) <= keys_of(*sections(YamlSection))
        elif first.startswith(("Key", "Field")):
            assert first_column(table) <= declared


def test_each_result_is_described():
    described = reference("results.md")
    assert [part.name for part in fields(Results) if f"`{part.name}`" not in described] == []
    written = {part.name for part in fields(Results) if part.metadata.get("json", True)}
    assert listed(section(page("results.md"), "results.json")) <= written


def test_the_audits_codes_are_listed():
    assert listed(section(page("methods.md"), "The audit")) == set(HEADINGS)


def anchors(file):
    headings = re.findall(r"^#+ (.*)", prose(file), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("file", PAGES, ids=named)
def test_links_lead_somewhere(file):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose(file)):
        target = file.parent / path if path else file
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), target


def test_the_index_has_every_page():
    linked = set(re.findall(r"\]\(([\w-]+\.md)", page("README.md")))
    assert linked == {file.name for file in ROOT.glob("docs/*.md")} - {"README.md"}


def test_the_architecture_names_real_paths_and_the_enforced_layers():
    text = page("architecture.md")
    paths = {span for span in spans(text) if re.search(r"/|\.py", span)} - {"src/handrail/"}
    assert [path for path in paths if not (SOURCE / path).exists()] == []

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    enforced = project["tool"]["importlinter"]["contracts"][0]["layers"]
    _, *rows = next(tables(section(text, "Layers")))
    drawn = [re.findall(r"`(\w+)", row[0]) for row in rows]
    assert drawn == [re.findall(r"\w+", layer) for layer in enforced]


def test_the_citation_and_the_changelog_have_this_version():
    assert YAML(typ="safe").load(ROOT / "CITATION.cff")["version"] == __version__
    assert f"\n## {__version__}\n" in (ROOT / "CHANGELOG.md").read_text("utf-8")
