"""The packages that the source imports are those that pyproject.toml declares."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "src" / "handrail"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
# The part of the source that may import each extra's packages.
EXTRAS = {"workbench": "workbench/", "cluster": "parallel/cluster.py"}


def normalised(requirement):
    return re.sub(r"[-_.]+", "-", re.match(r"[\w.-]+", requirement)[0]).lower()


def imported_by(file):
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


@pytest.fixture(scope="module")
def imports():
    """Each import of a library, as the file and the distributions that supply the module."""
    distributions = packages_distributions()
    return {
        (file.relative_to(PACKAGE).as_posix(), normalised(name))
        for file in PACKAGE.rglob("*.py")
        for module in set(imported_by(file)) - sys.stdlib_module_names - {"handrail"}
        for name in distributions.get(module, [module])
    }


def declared_for(file):
    extras = [PROJECT["optional-dependencies"][x] for x in EXTRAS if file.startswith(EXTRAS[x])]
    return {normalised(one) for group in (PROJECT["dependencies"], *extras) for one in group}


def test_every_imported_package_is_declared(imports):
    assert sorted((file, name) for file, name in imports if name not in declared_for(file)) == []


@pytest.mark.parametrize("part", ["", *EXTRAS.values()])
def test_every_declared_package_is_imported(imports, part):
    declared = declared_for(part) - (declared_for("") if part else set())
    assert declared - {name for file, name in imports if file.startswith(part)} == set()
