"""The manual names every command, option, setting and result, and none that does not exist."""

import re
from configparser import ConfigParser
from dataclasses import fields
from typing import get_type_hints

import pytest
from docs.keys import keys_of, records_at, records_below
from docs.manual import PAGES, ROOT, first_column, named, page, prose, section, spans, tables
from ruamel.yaml import YAML

import handrail as hr
from handrail import __version__
from handrail.analyses.audit.section import HEADINGS
from handrail.analyses.results import Results
from handrail.analyses.study_file import Settings
from handrail.cli.commands import COMMANDS, app
from handrail.formats.codebooks import _CodebookFile
from handrail.formats.tree_yaml import TreeFile
from handrail.model.decisions import Decision
from handrail.panel.stages import PanelResults

SOURCE = ROOT / "src" / "handrail"
COMMAND_NAMES = [command.__name__ for command in COMMANDS]
# The first heading of a table of keys, and the class that holds those keys.
FILES = {"Setting": Settings, "Codebook key": _CodebookFile, "Tree key": TreeFile}
RESULTS = {"Result": Results, "Panel result": PanelResults, "Decision key": Decision}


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


def place_of(table):
    """The kind of a table of keys, and the records at the path that its first heading names."""
    kind, _, path = table[0][0].partition(" under ")
    root = (FILES | RESULTS).get(kind)
    return kind, records_at(root, path) if root else set()


def wrong_in_table(table):
    """The keys in a table that the code does not have at that place."""
    heading = table[0][0]
    if function := re.fullmatch(r"Field of `hr\.(\w+)`", heading):
        returned = get_type_hints(getattr(hr, function[1]))["return"]
        names = {*dir(returned), *get_type_hints(returned)}
        return {span for span in first_column(table) if span.partition("(")[0] not in names}

    kind, records = place_of(table)
    if not records:
        is_of_keys = re.search(r"\b(key|setting|field|result)s?\b", heading, re.IGNORECASE)
        return {heading} if is_of_keys else set()
    keys = keys_of(records)
    if kind == "Decision key":
        keys["format"] = set()  # The writer adds it to each line.
    wrong = first_column(table) - set(keys)
    if kind in RESULTS:
        for first, *others in table[1:]:
            held = set().union(*(keys.get(key, ()) for key in spans(first)))
            known = {*keys, *keys_of(records_below(held)), "true", "false", "null"}
            wrong |= set(re.findall(r"`(\w+)`", " ".join(others))) - known
    return wrong


def wrong_in_yaml(given, keys):
    """The keys in a piece of YAML that are unknown, or that stand under the wrong key."""
    for key, value in given.items():
        if key not in keys:
            yield key
        elif isinstance(value, dict) and keys[key]:
            yield from wrong_in_yaml(value, keys_of(keys[key]))


def wrong_in_text(text):
    """The wrong keys in running text, as in `coding: {train: false}` or `time: findings`."""
    anywhere = keys_of(records_below(FILES.values()))
    for span in spans(text):
        if not re.match(r"[a-z_]+: ", span):
            continue
        given = YAML(typ="base").load(span)
        yield from wrong_in_yaml(given, anywhere)
        # A path looks like a short form, such as `pruning: paper`, but ends in a key.
        ((key, value),) = given.items()
        if anywhere.get(key) and str(value) in anywhere and value not in keys_of(anywhere[key]):
            yield value


def wrong_keys(text):
    return {*wrong_in_text(text)}.union(*map(wrong_in_table, tables(text)))


@pytest.mark.parametrize("file", PAGES, ids=named)
def test_each_key_exists_at_its_place(file):
    assert wrong_keys(prose(file)) == set()


@pytest.mark.parametrize(
    ("heading", "row", "wrong"),
    [
        ("Setting under `validation`", "`fold_count` | Made up", "fold_count"),
        ("Setting under `validation`", "`budget` | Belongs under measures", "budget"),
        ("Setting under `measures`", "`cost` | Belongs one level down", "cost"),
        ("Setting under `time: transitions`", "`rule` | Belongs one level up", "rule"),
        ("Setting", "`audit` | A result", "audit"),
        ("Setting under `validaton`", "`folds` | A wrong path", "Setting under `validaton`"),
        ("Key", "`folds` | No place is named", "Key"),
        ("Codebook key under `factors`", "`column` | A key of the study file", "column"),
        ("Tree key under `events`", "`beta` | Belongs under common causes", "beta"),
        ("Result under `validation`", "`yes` | A word that the source quotes", "yes"),
        ("Result under `validation`", "`confusion` | Has `recall` and `lift`", "lift"),
        ("Result", "`network` | Is not written to the file", "network"),
        ("Panel result", "`coverage` | Is for reports only", "coverage"),
        ("Field of `hr.estimate`", "`interval` | Of another class named Estimate", "interval"),
        ("To", "Stop training | Write `coding: {learn: false}`", "learn"),
        ("To", "Stop training | Write `training: false`", "training"),
        ("To", "Require an arc | Write it under `pruning: require`", "require"),
    ],
)
def test_a_made_up_or_misplaced_key_is_found(heading, row, wrong):
    assert wrong_keys(f"| {heading} | Meaning |\n| --- | --- |\n| {row} |\n") == {wrong}


def key_tables(kinds):
    """The manual's tables of these kinds, each with the records that it describes."""
    for file in PAGES:
        for table in tables(prose(file)):
            kind, records = place_of(table)
            if kind in kinds:
                yield table, records


def test_each_setting_is_described():
    """A key has a row in a table for its section, or is named in the row of that section."""
    described = {record: set() for record in records_below(FILES.values())}
    for table, records in key_tables(FILES):
        for first, *others in table[1:]:
            held = set().union(*(keys_of(records)[key] for key in spans(first)))
            for record, names in described.items():
                if any(declares_too(record, other, spans(first)) for other in records):
                    names.update(spans(first))
                if record in held:
                    names.update(spans(" ".join(others)))
    assert "after_event" in keys_of(described)
    assert {
        record.__name__: missing
        for record, names in described.items()
        if (missing := set(keys_of([record])) - names)
    } == {}


def declares_too(record, other, keys):
    """Whether two sections have these keys from one class, as all have the tests of a cell."""
    shared = set(record.__mro__) & set(other.__mro__)
    return set(keys) <= set(keys_of(base for base in shared if hasattr(base, "model_fields")))


def test_the_study_files_page_begins_with_every_top_key():
    assert first_column(next(tables(page("study-file.md")))) == set(keys_of([Settings]))


def test_each_result_is_described():
    text = page("results.md")
    assert listed(section(text, "results.json")) == set(keys_of([Results]))
    assert [part.name for part in fields(Results) if f"`{part.name}`" not in text] == []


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


def test_the_architecture_names_real_paths():
    text = page("architecture.md")
    paths = {span for span in spans(text) if re.search(r"/|\.(py|toml)", span)} - {"src/handrail/"}
    places = (SOURCE, SOURCE / "study", SOURCE / "analyses" / "time")
    assert [path for path in paths if not any((one / path).exists() for one in places)] == []


@pytest.mark.parametrize(
    ("heading", "contract"), [("Layers", "packages"), ("Inside a study", "study")]
)
def test_the_architecture_draws_the_enforced_layers(heading, contract):
    (contracts := ConfigParser()).read(ROOT / ".importlinter")
    enforced = contracts[f"importlinter:contract:{contract}"]["layers"].strip().splitlines()
    _, *rows = next(tables(section(page("architecture.md"), heading)))
    drawn = [re.findall(r"`(\w+)", row[0]) for row in rows]
    assert drawn == [re.findall(r"\w+", layer) for layer in enforced]


def test_the_citation_and_the_changelog_have_this_version():
    assert YAML(typ="safe").load(ROOT / "CITATION.cff")["version"] == __version__
    assert f"\n## {__version__}\n" in (ROOT / "CHANGELOG.md").read_text("utf-8")
