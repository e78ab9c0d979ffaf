"""The pages of the manual, and their blocks and tables."""

import re
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

from ruamel.yaml import YAML

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
FENCE = re.compile(r"^ *```(.*)\n((?s:.*?))^ *```$", re.MULTILINE)


class Block(NamedTuple):
    page: Path
    line: int
    language: str
    text: str

    def __str__(self):
        return f"{named(self.page)}:{self.line}"


def named(file):
    return file.relative_to(ROOT).as_posix()


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def blocks(file):
    text = file.read_text(encoding="utf-8")
    return [
        Block(file, text.count("\n", 0, found.start()) + 2, found[1], dedent(found[2]))
        for found in FENCE.finditer(text)
    ]


def prose(file):
    return FENCE.sub("", file.read_text(encoding="utf-8"))


def section(text, heading):
    return text.split(f"## {heading}\n")[1].split("\n## ")[0]


def tables(text):
    """Each table as rows of cells, the header first."""
    for table in re.findall(r"(?:^\|.*\n)+", text, re.MULTILINE):
        header, _, *rows = (re.split(r"(?<!\\)\|", line)[1:-1] for line in table.splitlines())
        yield [[cell.strip() for cell in row] for row in (header, *rows)]


def spans(text):
    return [" ".join(span.split()) for span in re.findall(r"`([^`]+)`", text)]


def first_column(table):
    return {span for row in table[1:] for span in spans(row[0])}


def top_keys(yaml):
    return set(YAML(typ="safe").load(yaml))
