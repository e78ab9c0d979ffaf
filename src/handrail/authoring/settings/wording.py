"""Settings and faults by the labels of their controls, for people who never see the study file."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from handrail.authoring.settings.draft import Draft
from handrail.authoring.settings.schema import (
    STUDY,
    Setting,
    every_setting,
    first_sentence,
    innermost,
)
from handrail.formats.yaml_files import KeyPath
from handrail.model.errors import HandrailError
from handrail.model.language import t
from handrail.study.names import folded
from handrail.study.settings import STUDY_ENDINGS, STUDY_FILE

TRAIL = " › "
_SPAN = re.compile(r" ?`([^`]+)` ?")


def _followed(keys: KeyPath) -> tuple[list[Setting], list[str]]:
    """The settings on a path, and the words for each step of it."""
    here, settings, words = STUDY, [], []
    for key in keys:
        while here.kind == "list" and here.item and isinstance(key, str):
            here = here.item
        if here.kind == "block" and key in here.fields:
            settings.append(here := here.fields[str(key)])
            words.append(here.label)
        elif here.item:
            words += [str(key)] if here.name and key != "" else []
            here = here.item
        else:
            break
    return settings, words


def trail(keys: KeyPath) -> str:
    return TRAIL.join(_followed(keys)[1])


def settings_with(words: str) -> list[tuple[Setting, ...]]:
    """Those that have all the words: first in their own label, then anywhere about them."""
    wanted = folded(words).split()

    def has(*texts: str) -> bool:
        return all(word in folded(" ".join(texts)) for word in wanted)

    found = [
        (*above, own)
        for *above, own in every_setting()
        if has(own.key, own.label, own.help, *own.words.values(), *(one.label for one in above))
    ]
    return sorted(found, key=lambda line: (not has(line[-1].label, line[-1].key), len(line)))


def is_in_study_file(error: HandrailError) -> bool:
    if error.file is None or Path(error.file).name == STUDY_FILE:
        return bool(error.file or error.keys)
    with suppress(HandrailError):
        return _is_yaml(error) and Draft(Path(error.file)).root["reports"].is_given
    return False


def is_in_codebook(error: HandrailError) -> bool:
    return _is_yaml(error) and not is_in_study_file(error)


def _is_yaml(error: HandrailError) -> bool:
    return Path(error.file or "").suffix.lower() in STUDY_ENDINGS


def setting_at_fault(error: HandrailError, draft: Draft | None = None) -> KeyPath:
    """For a fault in another file, that is the setting that names it."""
    if is_in_study_file(error) or (error.keys and not _is_yaml(error)):
        return error.keys
    with suppress(HandrailError):
        if error.file:
            file = Path(error.file)
            for value in (draft or Draft(file.parent / STUDY_FILE)).files():
                if Path(value.typed.replace("\\", "/")).name == file.name:
                    return value.path
    return ()


def in_plain_words(error: HandrailError, *, placed: bool = True) -> str:
    """`placed` starts it with the setting or the file that has the fault."""
    text = " ".join(filter(None, [error.cause, error.remedy])).replace("。 ", "。")
    if is_in_codebook(error):
        text, where = text.replace("`", ""), t("Codebook")
        where = TRAIL.join([where, *(key for key in error.keys[1:2] if isinstance(key, str))])
    else:
        own = is_in_study_file(error)
        near = _followed(error.keys if own else ())[0]
        if own and (unknown := _unknown_key(error.keys)):
            text = t(
                "handrail has no setting “{name}”. On the Study page, remove it or choose what it "
                "should be.",
                name=unknown,
            )
        text = by_labels(text, near)
        parts = [] if own else [Path(error.file or "").name, error.place]
        where = trail(error.keys) * placed if own else t(", ").join(filter(None, parts))
    return t("{where}: {what}", where=where, what=text) if where else text


def by_labels(text: str, near: Sequence[Setting] = ()) -> str:
    """The text with each `key` as the label of its control. A key is first sought `near`."""
    named = [_parts(span)[0] for span in _SPAN.findall(text)]
    around = [*(STUDY.fields[key] for key in named if key in STUDY.fields), *near]
    return _SPAN.sub(lambda found: _in_place(found, around, named), text)


def _unknown_key(keys: KeyPath) -> str:
    here: Setting | None = STUDY
    for key in keys[:-1]:
        here = here and (here.fields.get(str(key)) if here.kind == "block" else here.item)
    is_unknown = keys and here and here.kind == "block" and keys[-1] not in here.fields
    return str(keys[-1]) if is_unknown else ""


def _in_place(found: re.Match[str], near: list[Setting], named: list[str]) -> str:
    """Chinese needs no space beside a quotation mark."""
    before, after = found.string[: found.start()][-1:], found.string[found.end() :][:1]
    spaced = found[0].replace(f"`{found[1]}`", _reworded(found[1], near, named))
    spaced = spaced if before.isascii() else spaced.lstrip()
    return spaced if after.isascii() else spaced.rstrip()


def _parts(span: str) -> list[str]:
    return re.split(r"\.(?=[a-z])|: ?", span.rstrip(":"))


def _reworded(span: str, near: list[Setting], named: list[str]) -> str:
    """A key, a path of keys, a choice, or a key with its value."""
    first, *rest = _parts(span)
    holders = [*map(innermost, reversed(near)), STUDY]
    nearby = [field for holder in holders for field in holder.fields.values()]
    below = [line[-1] for one in reversed(near) for line in every_setting(one)]
    anywhere = [line[-1] for line in every_setting()]
    path = [STUDY.fields[first]] if span.startswith(f"{first}.") and first in STUDY.fields else []
    for candidates in (path, nearby, below, anywhere):
        for setting in candidates:
            if setting.key == first:
                while rest and rest[0] in innermost(setting).fields:
                    setting = innermost(setting).fields[rest.pop(0)]
                return _with_value(setting, ": ".join(rest))
        if candidates is below:
            beside = [one for one in (*nearby, *below, *anywhere) if one.key in named]
            for setting in [*beside, *reversed(near), *nearby, *below]:
                if span in setting.words:
                    return f"“{first_sentence(setting.words[span])[0]}”"
    return f"“{span}”"


def _with_value(setting: Setting, value: str) -> str:
    if not value or value.startswith(("{", "[")) or (value == "true" and setting.kind == "flag"):
        return f"“{setting.label}”"
    words = {"true": t("yes"), "false": t("no")} | setting.words
    chosen = first_sentence(words[value])[0] if value in words else value.strip("\"'")
    return "“{}”".format(t("{where}: {what}", where=setting.label, what=chosen))
