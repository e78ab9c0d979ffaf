"""YAML files read into pydantic models, with line numbers in every message.

Scalars reach pydantic as the text that was typed, so `no`, `01` and `1.10` stay words wherever the
model asks for words.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Generic, Self, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator
from pydantic_core import PydanticCustomError
from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode

from handrail.formats.plain_text import read_text
from handrail.model.errors import (
    FilePath,
    HandrailError,
    library_words,
    listed,
    located,
    on_line,
    suggest,
    using_file,
)
from handrail.model.language import msg

KeyPath = tuple[str | int, ...]
T = TypeVar("T")
M = TypeVar("M", bound=BaseModel, covariant=True)

# Aliases can make a small file unfold without end.
MAX_VALUES = 1_000_000
_FENCED = re.compile(r"(\s*)```[ \w]*([\r\n].*)```\s*", re.S)
_WIDE = str.maketrans(dict.fromkeys("\t\u3000", "  "))


def _as_list(value: object) -> object:
    return value if isinstance(value, list | tuple) else [value]


OneOrMore = Annotated[tuple[T, ...], BeforeValidator(_as_list)]
"""A list in which a lone item needs no brackets."""


class YamlSection(BaseModel):
    """A block of a YAML file. It refuses unknown keys; a key left empty takes its default."""

    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True)

    @model_validator(mode="wrap")
    @classmethod
    def _check_keys(cls, given: Any, build: Any) -> Self:
        if isinstance(given, dict):
            known = [one.alias or name for name, one in cls.model_fields.items()]
            for key in given:
                if key not in known:
                    raise PydanticCustomError(
                        "unknown_key", "{remedy}", {"key": key, "remedy": suggest(key, known)}
                    )
            given = {key: value for key, value in given.items() if value is not None}
        section: Self = build(given)
        return section


@dataclass(frozen=True)
class Source:
    """Where each key of a YAML file stands."""

    path: Path
    lines: Mapping[KeyPath, int]
    stand_ins: Mapping[Path, Path] = field(default_factory=dict)
    """While a change is tried: for each file that it touches, the file to read in its place."""
    on_trial: bool = False
    """Whether the study is only being checked. Nothing is sent to a language model then."""

    def real(self, file: Path) -> Path:
        """The file that a stand-in is for, or else the file itself."""
        for own, stand_in in self.stand_ins.items():
            if file.is_relative_to(stand_in):
                return own / file.relative_to(stand_in)
        return file

    def place(self, keys: Sequence[str | int]) -> str:
        """The line of the deepest of these keys that the file has."""
        found: KeyPath = ()
        for key in keys:
            if (*found, key) in self.lines:
                found = (*found, key)
        return on_line(self.lines[found]) if found else ""

    def at(self, *keys: str | int) -> AbstractContextManager[None]:
        """Give errors raised inside this file's path and the line of these keys."""
        return located(self.path, self.place(keys), keys)


@dataclass(frozen=True)
class Document(Generic[M]):
    content: M
    source: Source


def read_yaml(path: FilePath, model: type[M]) -> Document[M]:
    """Read and check a file. HandrailErrors of the model's validators get their line."""
    lines: dict[KeyPath, int] = {}
    source = Source(Path(path), lines)
    with using_file(path):
        return validated(plain_yaml(read_text(path), lines), model, source)


def plain_yaml(text: str, lines: dict[KeyPath, int] | None = None) -> Any:
    """The mapping, unchecked, with each scalar as it was typed. `lines` gets each key's line."""
    try:
        if not isinstance(root := parsed(text), MappingNode):
            raise HandrailError(
                "The file is empty." if root is None else "The file holds no settings.",
                "Write lines of the form `key: value`.",
            )
        return _plain(root, (), {} if lines is None else lines)
    except YAMLError as error:
        raise syntax_error(error) from None
    except RecursionError:
        raise HandrailError("The file nests too deeply.", "Flatten it.") from None


def validated(plain: object, model: type[M], source: Source) -> Document[M]:
    with located(source.path):
        try:
            return Document(model.model_validate(plain), source)
        except ValidationError as error:
            raise _content_error(error, source) from None


@lru_cache(maxsize=16)
def parsed(text: str) -> object:
    """Kept by its text: a run reads each codebook several times, and the parser is slow."""
    return YAML(typ="safe", pure=True).compose(normalise_yaml(text))


def normalise_yaml(text: str) -> str:
    """Repair slips that are hard to see: odd indent spaces, a wide colon, a Markdown fence."""
    text = re.sub(
        r"(?m)^[ \t\u3000]+", lambda indent: indent[0].translate(_WIDE), text.replace("\xa0", " ")
    )
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1] + fenced[2]  # the fence's line stays, so that line numbers hold
    return re.sub(r"(?m)^( *[a-z_]+)： *", r"\1: ", text)


def _plain(node: Node, keys: KeyPath, lines: dict[KeyPath, int]) -> object:
    if len(lines) > MAX_VALUES:
        raise HandrailError(
            msg("The file holds over {max_values:,} values.", max_values=MAX_VALUES),
            "Use fewer aliases.",
        )
    if isinstance(node, ScalarNode):
        return None if not node.style and node.value in ("", "~") else node.value
    values = {}
    for key, start, child in _children(node):
        if key in values:
            raise HandrailError(
                msg("The key {key!r} is already on line {line}.", key=key, line=lines[*keys, key]),
                "Keep one of the two.",
                place=on_line(start),
            )
        lines[*keys, key] = start
        values[key] = _plain(child, (*keys, key), lines)
    return values if isinstance(node, MappingNode) else list(values.values())


def _children(node: Node) -> Iterator[tuple[str | int, int, Node]]:
    for position, item in enumerate(node.value):
        if isinstance(node, MappingNode):
            yield str(item[0].value), item[0].start_mark.line + 1, item[1]
        else:
            yield position, item.start_mark.line + 1, item


def syntax_error(error: YAMLError) -> HandrailError:
    problem, place = str(error), ""
    if isinstance(error, MarkedYAMLError):
        problem, place = (error.problem, on_line(error.problem_mark.line + 1))
    if problem.startswith("expected <block end>, but found '<block"):
        return HandrailError(
            "This is not valid YAML: this line starts with too many or too few spaces.",
            "Start it in the same column as the lines that it belongs with.",
            place=place,
        )
    return HandrailError(
        msg("This is not valid YAML: {problem}.", problem=library_words(problem, _SYNTAX_FAULT)),
        "Indent with spaces, put a space after each colon, close each bracket, and put single "
        "quotes round Windows paths and round text that holds a colon.",
        place=place,
    )


_SYNTAX_FAULT = "a colon, bracket, quotation mark or indent is missing or out of place"
# By the type of pydantic's fault.
_REMEDIES = {
    "model_type": "Give a block of `key: value` lines.",
    "dict_type": "Give a block of `key: value` lines.",
    "tuple_type": "Give a list, such as [a, b].",
    "string_type": "Give one piece of text.",
    "int_parsing": "Give a whole number.",
    "float_parsing": "Give a number, with a point for decimals.",
    "bool_parsing": "Give true or false.",
}
# By the key of its context. English keeps pydantic's own sentences for these.
_LIMITS = {
    "ge": "It should be {limit} or more.",
    "gt": "It should be above {limit}.",
    "le": "It should be {limit} or less.",
    "lt": "It should be below {limit}.",
    "min_length": "Its length should be {limit} or more.",
    "max_length": "Its length should be {limit} or less.",
    "expected": "It should be one of {limit}.",
}


def _limit_of(kind: str, context: Mapping[str, object]) -> str:
    for key, sentence in _LIMITS.items():
        if key in context:
            choices = re.findall("'(.*?)'", str(context[key]))
            return msg(sentence, limit=listed(choices, most=len(choices)) or context[key])
    fallback = "Give a value of the kind that this setting takes."
    return _REMEDIES.get(kind.replace("_type", "_parsing"), fallback)


def _content_error(error: ValidationError, source: Source) -> HandrailError:
    fault = error.errors()[0]
    keys, context = fault["loc"], fault.get("ctx", {})
    name = ".".join(key for key in keys if isinstance(key, str))
    if isinstance(inner := context.get("error"), HandrailError):
        cause, remedy = inner.cause, inner.remedy
    elif fault["type"] == "unknown_key":
        keys = (*keys, context["key"])
        cause = msg(
            "There is no key {key!r} under `{name}`." if name else "There is no key {key!r}.",
            key=context["key"],
            name=name,
        )
        remedy = context["remedy"]
    elif fault["type"] == "missing":
        cause, remedy = (msg("`{name}` is missing.", name=name), "Add it.")
    else:
        cause = msg(
            "`{name}` cannot be empty."
            if fault["input"] is None
            else "`{name}` cannot be {given!r}.",
            name=name,
            given=fault["input"],
        )
        sentence = _REMEDIES.get(fault["type"])
        remedy = sentence or library_words(
            f"{fault['msg'].replace('Input', 'It')}.", _limit_of(fault["type"], context)
        )
    refusal = HandrailError(cause, remedy, place=source.place(keys))
    refusal.keys = keys
    return refusal
