"""Every sentence that goes through `t` has its Chinese, with the same fields."""

import ast
import tomllib
from collections import defaultdict
from pathlib import Path
from string import Formatter

from handrail.model.language import catalogue, catalogue_files

SOURCE = Path(__file__).parents[1] / "src"


def literals(node):
    if isinstance(node, ast.IfExp):
        return literals(node.body) + literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) else []


def keys_in(file):
    for call in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        name = getattr(getattr(call, "func", None), "id", None)
        if name == "t":
            assert not isinstance(call.args[0], ast.JoinedStr), f"{file.name}:{call.lineno}"
            yield from literals(call.args[0])


def fields(sentence):
    return {name for _, name, _, _ in Formatter().parse(sentence) if name}


def test_each_sentence_is_translated():
    missing = [
        (file.name, key)
        for file in SOURCE.rglob("*.py")
        for key in keys_in(file)
        if key not in catalogue("zh")
    ]
    assert missing == []


def test_translations_keep_their_fields():
    assert [key for key, other in catalogue("zh").items() if fields(key) != fields(other)] == []


def test_no_sentence_has_two_translations():
    translations = defaultdict(set)
    for file in catalogue_files("zh"):
        for key, other in tomllib.loads(file.read_text(encoding="utf-8")).items():
            translations[key].add(other)
    assert {key: both for key, both in translations.items() if len(both) > 1} == {}
