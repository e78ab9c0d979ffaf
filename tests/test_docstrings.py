"""`help()` of a public name is enough to use it: its arguments, its result and an example."""

import doctest
import inspect
import re
from importlib import import_module
from pathlib import Path

import pytest

import handrail as hr

PUBLIC = {name: getattr(hr, name) for name in hr.__all__ if callable(getattr(hr, name))}
METHODS = {
    f"{name}.{member}": getattr(owner, member)
    for name, owner in PUBLIC.items()
    if inspect.isclass(owner)
    for member in vars(owner)
    if not member.startswith("_") and inspect.isroutine(getattr(owner, member))
}


def section(thing, heading):
    found = re.search(rf"^{heading}\n-+\n(.*?)(?=^\w[\w ]*\n-+\n|\Z)", doc(thing), re.M | re.S)
    return found[1] if found else ""


def doc(thing):
    return inspect.getdoc(thing) or ""


def arguments(thing):
    return set(inspect.signature(thing).parameters) - {"self"}


@pytest.mark.parametrize("name", [*PUBLIC, *METHODS])
def test_each_argument_is_explained(name):
    thing = (PUBLIC | METHODS)[name]
    entries = re.findall(r"^(\S.*)\n +\S", section(thing, "Parameters"), re.M)
    explained = {one.strip(" *") for entry in entries for one in entry.split(",")}
    assert arguments(thing) - explained == set()
    parameters = inspect.signature(thing).parameters.values()
    if not any(one.kind is one.VAR_KEYWORD for one in parameters):
        assert explained - arguments(thing) == set()


@pytest.mark.parametrize("name", [name for name in PUBLIC if inspect.isfunction(PUBLIC[name])])
def test_each_result_is_explained(name):
    returns_nothing = inspect.signature(PUBLIC[name]).return_annotation is None
    assert returns_nothing or section(PUBLIC[name], "Returns").strip()


@pytest.mark.parametrize("name", PUBLIC)
def test_each_public_name_has_an_example_with_a_result(name):
    examples = doctest.DocTestParser().get_examples(section(PUBLIC[name], "Examples"))
    assert any(example.want for example in examples)


SOURCE = Path(hr.__file__).parent
WITH_EXAMPLES = [
    ".".join(file.relative_to(SOURCE.parent).with_suffix("").parts)
    for file in sorted(SOURCE.rglob("*.py"))
    if ">>> " in file.read_text(encoding="utf-8")
]


@pytest.mark.parametrize("module", WITH_EXAMPLES)
def test_the_examples_give_what_they_show(module, tmp_path, monkeypatch):
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
    for example in doctest.DocTestFinder().find(import_module(module), globs={}):
        (folder := tmp_path / example.name).mkdir()
        monkeypatch.chdir(folder)
        runner.run(example)
    assert runner.tries > 0
    assert runner.failures == 0
