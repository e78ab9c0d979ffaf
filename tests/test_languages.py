"""Whatever the source says to a user has its Chinese. tests/cli/test_chinese.py runs it."""

import re
import tomllib
from collections import defaultdict
from pathlib import Path
from string import Formatter

import pytest
from wording_sites import Site, Source, has_words

from handrail.authoring.settings.schema import every_setting
from handrail.authoring.settings.wording import by_labels
from handrail.cli.commands import COMMANDS, app
from handrail.model.language import catalogue, catalogue_files

PACKAGE = Path(__file__).parents[1] / "src" / "handrail"
# Their sentences are not for the catalogue.
OWN_WORDING = (
    # Prompts for a language model
    *("text/language_model.py", "text/model_drafting/questions.py"),
    # Forms and drafts, which hold both languages and are read back in either
    *("study/experts/", "analyses/time/transitions.py", "text/open_coding/"),
    # References
    "report/techniques/sources.py",
)
# Only the command line or a call in Python leads to their messages.
NOT_IN_BROWSER = (
    *("cli/", "scoring/", "parallel/", "study/new_reports/", "learn/columns.py"),
    *("formats/check_sheet.py", "authoring/checking/sheet", "workbench/server.py"),
    *("workbench/access_control.py", "engine/utility.py", "model/chains.py"),
)
NOT_IN_BROWSER_SENTENCES = (
    *("Give a list of (parent, child)", "Give a list, such as ['low'", "To draft a codebook from"),
    *("If rows are sites and periods", "Write {5: "),
)
# They are about a file that somebody wrote by hand, and is mended as text.
ABOUT_TEXT = ("This is not valid YAML", "Write lines ", "Give one YAML file", "Give the state when")
ABOUT_TEXT += ("Add it under `lists`", "Add it under `dimensions`", "Check HTTPS_PROXY")
NO_CONTROL = re.compile(
    r"--[a-z]|`handrail |study file|study\.yaml|YAML|\{\{?\w+: |\[[^]]+, [^]]+\]|\b[a-z]+_[a-z_]+="
)
CYCLOPTS = [
    *("Commands", "Arguments", "Parameters"),
    *("Display this message and exit.", "Display application version."),
]


@pytest.fixture(scope="module")
def source():
    return Source(PACKAGE)


def help_texts():
    yield from (Site("--help", text) for text in [app.help, *CYCLOPTS])
    for command in COMMANDS:
        place = f"{command.__name__} --help"
        yield Site(place, command.__doc__.splitlines()[0])
        for argument in app[command.__name__].assemble_argument_collection(parse_docstring=True):
            yield Site(place, " ".join(argument.parameter.help.split()))


def template_texts():
    ways = r"""\{% filter t\b.*?%\}(.*?)\{% endfilter|"([^"\n]*)"\|t\b|\bt\("([^"\n]*)\""""
    for file in [*PACKAGE.rglob("*.jinja"), *PACKAGE.rglob("*.html")]:
        for found in re.findall(ways, file.read_text("utf-8")):
            yield Site(file.name, "".join(found))


def setting_texts():
    for line in every_setting():
        yield from (Site(line[-1].key, text) for text in line[-1].sentences)


def wanted(source):
    """The keys that need Chinese."""
    sentences = (one for one in source.sentences() if not one.place.startswith(OWN_WORDING))
    in_browser = (Site("browser.toml", text) for text in catalogue("browser").values())
    written = [*help_texts(), *template_texts(), *setting_texts(), *in_browser]
    return [*source.keys(), *sentences, *written]


def fields(sentence):
    return {name for _, name, _, _ in Formatter().parse(sentence) if name and name.isidentifier()}


def test_each_sentence_is_translated(source):
    assert sorted({one for one in wanted(source) if one.text not in catalogue("zh")}) == []


def test_no_sentence_is_put_together_before_it_is_looked_up(source):
    assert sorted(set(source.built_keys())) == []


def test_no_english_is_shown_without_being_looked_up(source):
    assert sorted(set(source.shown_as_written())) == []


def test_each_field_is_filled(source):
    assert sorted(set(source.unfilled())) == []


def test_translations_keep_their_fields():
    assert [key for key, other in catalogue("zh").items() if fields(key) != fields(other)] == []


def test_the_browsers_wording_asks_for_no_other_field():
    assert [key for key, other in catalogue("browser").items() if fields(other) - fields(key)] == []


def names_no_control(sentence):
    """Whether it has an option, a command, YAML, or a `key` for which no control has a label."""
    spans = re.findall("`([^`{]+)`", sentence)
    shown = by_labels(sentence)
    return NO_CONTROL.search(re.sub(r"\$.*?\$", "", shown)) or any(f"“{x}”" in shown for x in spans)


def test_a_message_in_the_browser_names_no_option_command_or_yaml(source):
    shown = {
        catalogue("browser").get(one.text, one.text)
        for one in [*source.keys(), *source.sentences()]
        if not one.place.startswith((*NOT_IN_BROWSER, *OWN_WORDING))
        and not one.text.startswith((*NOT_IN_BROWSER_SENTENCES, *ABOUT_TEXT))
    }
    assert sorted(filter(names_no_control, shown)) == []


@pytest.mark.parametrize(
    "sentence",
    ["Add --blank.", "Use `handrail tree`.", "Write {a: b}.", "Set `colour`.", "Give [0.1, 0.2]."],
)
def test_the_search_finds_what_names_no_control(sentence):
    assert names_no_control(sentence)


def test_the_browsers_chinese_names_the_same_controls():
    def keys(sentence):
        return set(re.findall("`([^`]+)`", sentence))

    assert [x for x in catalogue("browser").values() if keys(x) != keys(catalogue("zh")[x])] == []


def test_translations_are_chinese():
    untranslated = [
        key
        for key, other in catalogue("zh").items()
        if has_words(key) and " " in key and other == key
    ]
    assert untranslated == []


def unused_keys(source):
    literals = source.literals()
    held = {one.text for one in wanted(source)} | literals
    # Some words are looked up by value: nouns that are counted, months, the names of fields.
    held |= {f"{{count:,}} {noun}s" for noun in literals}
    words = {word for text in literals for word in [text.replace("_", " "), *text.split()]}
    keys = [*catalogue("zh"), *catalogue("browser")]
    return [key for key in keys if key not in held and key.lower() not in words]


def test_each_key_is_in_the_source(source):
    assert unused_keys(source) == []


def test_no_sentence_has_two_translations():
    translations = defaultdict(set)
    for file in catalogue_files("zh"):
        for key, other in tomllib.loads(file.read_text(encoding="utf-8")).items():
            translations[key].add(other)
    assert {key: both for key, both in translations.items() if len(both) > 1} == {}


@pytest.mark.parametrize(
    ("code", "finder", "found"),
    [
        ("raise HandrailError('Too wide', remedy='Cut it')", "keys", ["Too wide", "Cut it"]),
        ("class Odd(HandrailError): ...\nOdd('Too wide')", "keys", ["Too wide"]),
        ("def _no(why): raise HandrailError(why)\n_no('Too wide')", "keys", ["Too wide"]),
        ("KINDS = {1: 'wide', 2: 'tall'}\nt(KINDS[kind])", "keys", ["wide", "tall"]),
        ("step = partial(progress, 'Sorting')", "keys", ["Sorting"]),
        ("counted(3, 'ladder')", "keys", ["{count:,} ladders"]),
        ("why = f'No {x}'\nraise HandrailError(why)", "built_keys", ["No {}"]),
        ("msg('No ' + x)", "built_keys", ["No {}"]),
        ("say(f'Wrote {x}')", "shown_as_written", ["Wrote {}"]),
        ("ui.button('Save')", "shown_as_written", ["Save"]),
        ("msg('In {x}', x=name or 'nothing')", "shown_as_written", ["nothing"]),
        ("error.remedy = 'Cut it'", "shown_as_written", ["Cut it"]),
        ("notes.append(f'Row {n} was cut.')", "sentences", ["Row {} was cut."]),
        ("msg('No {name}', other=1)", "unfilled", ["No {name}"]),
    ],
)
def test_the_search_finds_each_way_of_saying_something(tmp_path, code, finder, found):
    (tmp_path / "new.py").write_text(code)
    assert [one.text for one in getattr(Source(tmp_path), finder)()] == found
