"""The grammar that Netica and Hugin share: `heading { key = value; ... }`, nested."""

import re
from dataclasses import dataclass, field

from handrail.formats.parsed_nodes import fault
from handrail.model.language import msg

_STRING = r'"(?:[^"\\]++|\\.)*+"'
_STATEMENT = re.compile(
    rf'(\s*+)([^"{{}};=]*+)(?:=((?:[^"{{}};=]++|{_STRING}|(?<=[<>!=])=|=(?==))*+))?([{{}};])', re.S
)
_WORD = re.compile(rf'{_STRING}|[^\s,()"]+', re.S)
_ESCAPE = re.compile(r"\\(\n[ \t]*+(?:\\\|)?|.)", re.S)
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", '"': '"', "\\": "\\"}


@dataclass(slots=True)
class BracedBlock:
    heading: str
    line: int
    fields: dict[str, str] = field(default_factory=dict)
    blocks: list["BracedBlock"] = field(default_factory=list)

    def words(self, key: str) -> list[str]:
        """The items of a value, however its lists nest. Strings lose their quotes and escapes."""
        value = self.fields.get(key, "")
        if '"' not in value:
            return value.replace("(", " ").replace(")", " ").replace(",", " ").split()
        return [
            _ESCAPE.sub(_unescape, word[1:-1]) if word[0] == '"' else word
            for word in _WORD.findall(value)
        ]

    def text(self, key: str) -> str:
        return "".join(self.words(key)) if key in self.fields else ""


def _unescape(found: re.Match[str]) -> str:
    return "" if found[1][0] == "\n" else _ESCAPED.get(found[1], found[0])


def quote(text: str) -> str:
    for letter, character in reversed(_ESCAPED.items()):
        text = text.replace(character, "\\" + letter)
    return f'"{text}"'


def text_of(
    content: bytes,
    cause: str = "This is not a text file.",
    remedy: str = "Save the network in a text format.",
) -> str:
    """The text, with every kind of line end as a line feed. Binary content is refused."""
    if content.isascii():
        text = content.decode()
    else:
        from handrail.formats.plain_text import decode  # slower to load than most files

        text = decode(content)
    if "\0" in text:
        raise fault(1, cause, remedy)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_blocks(text: str, comment: str) -> list[BracedBlock]:
    """The outermost blocks. `comment` is the pattern of the format's comments."""
    text = re.sub(
        rf'"(?:[^"\\]++|\\.)*+"?|{comment}',
        lambda found: found[0] if found[0][0] == '"' else " " + "\n" * found[0].count("\n"),
        text,
        flags=re.S,
    )
    stack = [BracedBlock("", 1)]
    at, counted, line = 0, 0, 1
    while found := _STATEMENT.match(text, at):
        _, key, value, mark = found.groups()
        key, inner = key.rstrip(), stack[-1]
        if mark == "{":
            line += text.count("\n", counted, found.end(1))
            counted = found.end(1)
            stack.append(BracedBlock(key if value is None else f"{key} =", line))
            inner.blocks.append(stack[-1])
        elif value is not None and len(stack) > 1 and key.isidentifier():
            if inner.fields.setdefault(key, value) != value and len(stack) <= 3:
                break
        elif (key or value is not None) and len(stack) <= 3:  # deeper blocks are only drawing
            break
        if mark == "}":
            if len(stack) == 1:
                break
            stack.pop()
        at = found.end()
    if rest := text[at:].lstrip():
        start = rest.partition("\n")[0][:60]
        line = text.count("\n", 0, len(text) - len(rest)) + 1
        raise fault(
            line, msg("The entry {start!r} is incomplete, repeated or out of place.", start=start)
        )
    if len(stack) > 1:
        raise fault(
            stack[-1].line, msg("The file ends inside {heading!r}.", heading=stack[-1].heading[:60])
        )
    return stack[0].blocks
