"""docs/api.md gives each public name with its real signature, and every import path works."""

import inspect
import pkgutil
import re

import pytest
from docs.manual import PAGES, named, page, prose, spans, tables

import handrail as hr


def written(name):
    """The signature without its types. A default that is no plain value shows as an ellipsis."""
    if not callable(value := getattr(hr, name)):
        return name
    parameters = [
        one.replace(annotation=one.empty) for one in inspect.signature(value).parameters.values()
    ]
    signature = str(inspect.Signature(parameters)).replace("'", '"')
    return name + re.sub(r"<function .*? at \w+>|<factory>|mappingproxy\({}\)", "...", signature)


def test_the_page_has_the_public_names_and_no_others():
    rows = [row for table in tables(page("api.md")) for row in table[1:]]
    assert sorted(spans(row[0])[0] for row in rows) == sorted(map(written, hr.__all__))


def paths_in(text):
    """Each dotted path in running text, in a table or in a block, and each name imported."""
    dotted = re.findall(r"(?<![\w./-])(?:hr|handrail)((?:\.[A-Za-z_]\w*)+)", text)
    imports = re.findall(r"from (handrail[\w.]*) import (\([^)]*|[\w, ]+)", text)
    return {f"handrail{path}" for path in dotted} | {
        f"{module}.{name}"
        for module, names in imports
        for name in re.findall(r"(?<!as )\b(?!as\b)\w+", names)
    }


def test_paths_are_found_wherever_they_stand():
    text = "`hr.fit(dag)`, handrail.a.b. Not .handrail/x.y\nfrom handrail.c import d as e, f"
    assert paths_in(text) == {f"handrail.{path}" for path in ("fit", "a.b", "c", "c.d", "c.f")}


@pytest.mark.parametrize("file", PAGES, ids=named)
def test_each_dotted_path_imports(file):
    for path in paths_in(file.read_text("utf-8")):
        pkgutil.resolve_name(path)


@pytest.mark.parametrize(
    "path",
    [
        "handrail.learn.bootstrap.bootstrap",
        "handrail.learn.parameters.family_counts",
        "handrail.text.duplicates.find_duplicates",
        "handrail.text.quantities.find_quantity",
        "handrail.text.sections.keep_sections",
        "handrail.text.sections.section_headings",
        "handrail.text.training.cross_coded",
        "handrail.text.training.reports_to_check",
        "handrail.text.training.train_coder",
    ],
)
def test_a_path_that_users_may_rely_on_stays_in_the_manual(path):
    assert any(path in file.read_text("utf-8") for file in PAGES)


@pytest.mark.parametrize("file", PAGES, ids=named)
def test_a_function_called_without_a_path_is_public(file):
    text = re.sub(r"(?m)^\|.*", "", prose(file))  # Tables also list the methods of results.
    called = {found[1] for span in spans(text) if (found := re.match(r"([a-z_]+)\(", span))}
    # Beside the public names: Python's help, the progress callback, and the translator.
    assert called - {*hr.__all__, "help", "progress", "t"} == set()
