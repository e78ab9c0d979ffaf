"""Codebook files, the user's and the bundled ones."""

import io
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from textwrap import indent
from typing import Any, Self

from pydantic import Field, model_validator
from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedSeq
from ruamel.yaml.scalarstring import DoubleQuotedScalarString

from handrail.formats.refi_codes import read_qdc, write_qdc
from handrail.formats.saving import save
from handrail.formats.yaml_files import OneOrMore, Source, YamlSection, read_yaml
from handrail.model.codebook import (
    CUE_KINDS,
    Barrier,
    Codebook,
    Dimension,
    Factor,
    Translation,
    WordLists,
    check_dimension,
    factors_named,
    parse_cue,
    plain_phrase,
)
from handrail.model.errors import FilePath, HandrailError, joined, listed, suggest
from handrail.model.graph import repeated
from handrail.model.language import msg

FORMAT = 2
GENERAL_CODEBOOKS = ("events", "two-four")
"""The bundled books for any industry, from which drafts and definitions start."""
_BUNDLED = Path(__file__).parents[1] / "codebooks"


class BarrierEntry(YamlSection):
    name: str
    """Name of the barrier. Such as Guardrail."""
    side: str
    """What the barrier does. This sets its side of the bow-tie.

    preventing: Prevents the event
    mitigating: Lessens the outcome
    """
    zh: str = ""
    """Chinese name. For a report in Chinese."""

    @model_validator(mode="after")
    def _valid(self) -> Self:
        self.as_barrier()
        return self

    def as_barrier(self) -> Barrier:
        return Barrier(self.name, self.side, self.zh)


class _FactorEntry(YamlSection):
    dimension: str
    kind: str = "cause"
    barrier: BarrierEntry | None = None
    definition: str = ""
    source: str = ""
    formerly: OneOrMore[str] = ()
    split_from: str = ""
    was_part_of: OneOrMore[str] = ()
    priority: int = 0
    hazards: OneOrMore[str] = ()
    safeguards: OneOrMore[str] = ()
    mentions: OneOrMore[str] = ()
    weak: OneOrMore[str] = ()
    ignore: OneOrMore[str] = ()
    states: tuple[str, ...] = ("yes", "no")
    bad_state: str = "yes"
    parts: dict[str, "_FactorEntry"] = Field(default_factory=dict)


class _FactorTranslation(YamlSection):
    name: str = ""
    definition: str = ""


class _TranslationEntry(YamlSection):
    description: str = ""
    dimensions: dict[str, str] = Field(default_factory=dict)
    factors: dict[str, _FactorTranslation] = Field(default_factory=dict)


class _CodebookFile(YamlSection):
    format: int = Field(default=FORMAT, ge=1)
    name: str = ""
    description: str = ""
    dimensions: dict[str, str | None]
    one_of: OneOrMore[str] = ()
    needs: dict[str, OneOrMore[str]] = Field(default_factory=dict)
    lists: dict[str, OneOrMore[str]] = Field(default_factory=dict)
    factors: dict[str, _FactorEntry]
    zh: _TranslationEntry = _TranslationEntry()

    @model_validator(mode="wrap")
    @classmethod
    def _check_format(cls, given: Any, build: Any) -> Any:
        # Checked first, or the new keys of a newer format would be reported as misspelt.
        version = str(given.get("format"))
        if version.isdecimal() and int(version) > FORMAT:
            raise HandrailError(
                msg(
                    "This codebook has format {version}, and this handrail reads format {format}.",
                    version=version,
                    format=FORMAT,
                ),
                "Install a newer handrail.",
            )
        return build(given)


def bundled_codebooks() -> tuple[str, ...]:
    """The names of the codebooks that come with handrail."""
    return tuple(sorted(path.stem for path in _BUNDLED.glob("*.yaml")))


def codebook_path(name_or_path: FilePath) -> Path:
    """The file of a bundled codebook's name, or the given file."""
    if isinstance(name_or_path, str) and name_or_path.lower() in bundled_codebooks():
        return _BUNDLED / f"{name_or_path.lower()}.yaml"
    if not Path(name_or_path).is_file():
        raise HandrailError(
            msg("There is no codebook {name!r}.", name=str(name_or_path)),
            joined(
                suggest(name_or_path, bundled_codebooks()), msg("Or give the path of a YAML file.")
            ),
        )
    return Path(name_or_path)


def read_codebook(name_or_path: FilePath) -> Codebook:
    """Read a bundled codebook, a YAML codebook or a REFI-QDA codebook.

    Parameters
    ----------
    name_or_path
        The name of a bundled codebook, such as "falls", or the path of a file. A file whose name
        ends in .qdc is read as REFI-QDA, and any other as YAML.

    Returns
    -------
    Codebook
        The factors in their dimensions, with their cues. A .qdc file holds no cues.

    Examples
    --------
    >>> import handrail as hr
    >>> book = hr.read_codebook("construction")
    >>> [dimension.name for dimension in book.dimensions]
    ['setting', 'protection', 'conditions', 'people']
    """
    path = codebook_path(name_or_path)
    if path.suffix.lower() == ".qdc":
        return read_qdc(path)
    document = read_yaml(path, _CodebookFile)
    content, source = document.content, document.source
    for name, phrases in content.lists.items():
        for position, phrase in enumerate(phrases):
            with source.at("lists", name, position):
                plain_phrase(phrase)
    dimensions = _dimensions(content, source)
    factors = _factors(content.factors, ("factors",), content.lists, source)
    for factor in factors:
        with source.at("factors", factor.name, "dimension"):
            check_dimension(factor, dimensions)
    zh = _translation(content, [one.name for each in factors for one in each.with_parts()], source)
    with source.at("factors"):
        if not factors:
            raise HandrailError("The codebook has no factors.", "Add at least one.")
        book = Codebook(
            content.name or path.stem, dimensions, factors, content.description, content.lists, zh
        )
    for key, names in content.needs.items():
        for name in (name for name in names if not factors_named(book, [name])):
            with source.at("needs", key):
                known = [*content.factors, *content.dimensions]
                raise HandrailError(
                    msg("{name!r} is no factor or dimension.", name=name), suggest(name, known)
                )
    return book


def _dimensions(content: _CodebookFile, source: Source) -> tuple[Dimension, ...]:
    for key, known, place in (
        ("one_of", content.dimensions, "dimensions"),
        ("needs", content.one_of, "one_of"),
    ):
        for name in getattr(content, key):
            if name not in known:
                with source.at(key):
                    raise HandrailError(
                        msg("{name!r} is not under `{place}`.", name=name, place=place),
                        suggest(name, known),
                    )
    with source.at("dimensions"):
        return tuple(
            Dimension(key, title or "", key in content.one_of, content.needs.get(key, ()))
            for key, title in content.dimensions.items()
        )


def _translation(content: _CodebookFile, factors: list[str], source: Source) -> Translation:
    zh = content.zh
    for part, known in (("dimensions", list(content.dimensions)), ("factors", factors)):
        for name in getattr(zh, part):
            if name not in known:
                with source.at("zh", part, name):
                    raise HandrailError(
                        msg("{name!r} is not under `{part}`.", name=name, part=part),
                        suggest(name, known),
                    )
    names = {key: one.name for key, one in zh.factors.items() if one.name.strip()}
    if twice := repeated([*factors, *(new for old, new in names.items() if new != old)]):
        with source.at("zh", "factors"):
            raise HandrailError(
                msg("Two factors are named {twice}.", twice=listed(twice)), "Rename one."
            )
    definitions = {key: one.definition for key, one in zh.factors.items() if one.definition}
    return Translation(zh.description, zh.dimensions, names, definitions)


def _translation_entry(book: Codebook) -> _TranslationEntry:
    zh = book.zh
    return _TranslationEntry(
        description=zh.description,
        dimensions={
            one.name: zh.titles[one.name] for one in book.dimensions if one.name in zh.titles
        },
        factors={
            name: _FactorTranslation(
                name=zh.names.get(name, ""), definition=zh.definitions.get(name, "")
            )
            for name in (one.name for factor in book.factors for one in factor.with_parts())
            if name in zh.names or name in zh.definitions
        },
    )


def _factors(
    entries: Mapping[str, _FactorEntry], place: tuple[str, ...], lists: WordLists, source: Source
) -> tuple[Factor, ...]:
    factors = []
    for name, entry in entries.items():
        parts = _factors(entry.parts, (*place, name, "parts"), lists, source)
        plain = entry.model_dump(exclude={"parts", "barrier"})
        barrier = entry.barrier.as_barrier() if entry.barrier else None
        with source.at(*place, name):
            factors.append(Factor(name, **plain, parts=parts, barrier=barrier))
        for kind in CUE_KINDS:
            for position, cue in enumerate(getattr(entry, kind)):
                with source.at(*place, name, kind, position):
                    parse_cue(cue, lists)
    return tuple(factors)


def _entry(factor: Factor) -> _FactorEntry:
    fields = {key: getattr(factor, key) for key in _FactorEntry.model_fields}
    fields["parts"] = {part.name: _entry(part) for part in factor.parts}
    fields["barrier"] = factor.barrier and BarrierEntry(**vars(factor.barrier))
    return _FactorEntry(**fields)


def write_codebook(book: Codebook, path: FilePath, comments: Mapping[str, str] = {}) -> None:
    """Write a codebook as YAML, which reads back equal, or as REFI-QDA.

    Parameters
    ----------
    book
        The codebook. It must have at least one factor.
    path
        The file, which is replaced if it exists. If its name ends in .qdc, it gets a REFI-QDA
        codebook, with names and definitions but no cues.
    comments
        A YAML comment to put above each factor named here. A .qdc file gets none.

    Returns
    -------
    None

    Examples
    --------
    >>> import handrail as hr
    >>> book = hr.read_codebook("construction")
    >>> hr.write_codebook(book, "codebook.yaml", comments={"ladder": "Add step stools?"})
    >>> hr.read_codebook("codebook.yaml") == book
    True
    """
    if not book.factors:
        raise HandrailError("The codebook has no factors.", "Add at least one.")
    if Path(path).suffix.lower() == ".qdc":
        write_qdc(book, path)
    else:
        save(path, codebook_yaml(book, comments))


def codebook_yaml(book: Codebook, comments: Mapping[str, str] = {}) -> bytes:
    head = _CodebookFile(
        name=book.name,
        description=book.description,
        dimensions={dimension.name: dimension.title for dimension in book.dimensions},
        one_of=book.one_of,
        needs={one.name: one.needs for one in book.dimensions if one.needs},
        lists={name: tuple(words) for name, words in book.lists.items()},
        factors={},
    )
    settings = head.model_dump(exclude_defaults=True, exclude={"factors"})
    if book.lists:
        settings["lists"] = {name: _on_one_line(words) for name, words in book.lists.items()}
    parts = [_as_yaml({"format": FORMAT, **settings}), "\nfactors:"]
    for factor in book.factors:
        remarks = "".join(map(_comment, comments.get(factor.name, "").splitlines()))
        block = _as_yaml({factor.name: _entry(factor).model_dump(exclude_defaults=True)})
        parts.append("\n" + indent(remarks + block, "  "))
    if zh := _translation_entry(book).model_dump(exclude_defaults=True):
        parts.append("\n" + _as_yaml({"zh": zh}))
    return "".join(parts).encode()


def _on_one_line(words: Sequence[str]) -> object:
    """Word lists are long, and would push the factors far down the file."""
    if not all(word.isascii() and word.isprintable() for word in words):
        return tuple(words)
    line = CommentedSeq(words)
    line.fa.set_flow_style()
    return line


def _comment(line: str) -> str:
    return f"# {''.join(sign if sign.isprintable() else ' ' for sign in line)}".rstrip() + "\n"


def _as_yaml(content: Mapping[str, object]) -> str:
    yaml, stream = YAML(), io.StringIO()
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.width = sys.maxsize
    yaml.dump(escaped(content), stream)
    # The reader takes a bare no-break space for a space. One can stand only in double quotes here.
    return stream.getvalue().replace("\xa0", "\\xa0")


def escaped(value: object) -> object:
    """Double-quote text that `normalise_yaml` would alter or that would span several lines."""
    if isinstance(value, dict):
        return {escaped(key): escaped(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return list(map(escaped, value))
    if isinstance(value, str) and (not value.isprintable() or "：" in value):
        return DoubleQuotedScalarString(value)
    return value
