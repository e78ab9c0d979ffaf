"""Look at a table of reports and write a commented study file for it."""

import json
import os
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined

from handrail.formats.cells import AmbiguousDates, Order, parse_years
from handrail.formats.documents import is_documents
from handrail.formats.tables import find_column
from handrail.model.errors import HandrailError, listed, located, using_file
from handrail.model.wording import counted, percent
from handrail.study.corpus import read_reports
from handrail.study.guessing import guess_date, guess_id, guess_text, holds_lists, mean_words
from handrail.study.settings import STUDY_FILE, STUDY_FORMAT
from handrail.study.templates import DEFAULT_TEMPLATE, find_template
from handrail.text.sections import section_headings
from handrail.text.words import find_items, find_words

DEATH_WORDS = (
    *("killed", "kills", "killing", "die", "dies", "died", "dead", "death", "fatal", "fatally"),
    *("fatality", "electrocuted", "drowns", "drowned", "asphyxiated", "死亡", "身亡"),
)
# A longer cell tells a story, and may well say who was not killed.
LONGEST_OUTCOME_CELL = 15


@dataclass(frozen=True)
class Hint:
    """A column in which some reports, but not all, have certain words."""

    column: str
    words: tuple[str, ...]
    count: int


@dataclass(frozen=True)
class NewStudy:
    file: Path
    guesses: tuple[str, ...]
    next_steps: tuple[str, ...]


def start_study(
    folder: Path,
    source: Path,
    template: str | None = None,
    *,
    text: Sequence[str] = (),
    sections: Sequence[str] = (),
    id_column: str | None = None,
    date: str | None = None,
    date_order: Order | None = None,
    **reading: Any,
) -> NewStudy:
    """Write folder/study.yaml. `reading` holds options of read_table, which the study keeps."""
    file = folder / STUDY_FILE
    if file.exists():
        raise HandrailError("There is a study here already.", "Choose another folder.", file=file)
    chosen = find_template(template or DEFAULT_TEMPLATE)
    reading = {key: value for key, value in reading.items() if value is not None}
    table = read_reports(source, **reading)
    if documents := is_documents(source):
        text, id_column = ["text"], "file"
    with located(source):
        text = [find_column(table, name) for name in text] or guess_text(table)
        id_column = find_column(table, id_column) if id_column else guess_id(table)
        date = find_column(table, date) if date else guess_date(table)
        if date:
            _check_dates(table[date], date_order)
    others = table.drop(columns=[*text, id_column, date], errors="ignore")
    topic, outcome = _topic_hint(others, chosen.topic), _outcome_hint(others)
    causes = () if sections else _cause_sections(table[text[0]])
    pages = Environment(
        loader=PackageLoader("handrail.study", "."),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
        finalize=_yaml,
    )
    content = pages.get_template("new_study.yaml.jinja").render(
        format=STUDY_FORMAT,
        title=f"Accidents in {source.name}",
        file=_path_from(folder, source),
        reading={**reading, **({"date_order": date_order} if date_order else {})},
        documents=documents,
        sections=sections,
        cause_sections=causes,
        id=id_column,
        text=text,
        date=date,
        template=chosen,
        topic=topic,
        outcome=outcome,
        others=list(others.columns),
        lists=next((name for name in others if holds_lists(others[name])), None),
    )
    with using_file(file):
        folder.mkdir(parents=True, exist_ok=True)
        file.write_text(content, encoding="utf-8")

    guesses = [
        f"Read {counted(len(table), 'report')} from {source.name}.",
        *table.attrs["notes"],
        f"Text: {listed(text)}.",
        f"Id: {id_column!r}." if id_column else "Id: none found, so reports go by their line.",
        f"Date: {date!r}." if date else "Date: none found, so years cannot be compared.",
        f"Codebook: {chosen.codebook}{'' if template else ' (no --template was given)'}.",
    ]
    steps = []
    if causes:
        steps.append(f"To code only {listed(causes)}, switch on `sections`.")
    if topic:
        steps.append(
            f"Only {topic.count:,} reports ({percent(topic.count / len(table))}) list "
            f"{listed(topic.words)} in {topic.column!r}. To study those alone, switch on `where`."
        )
    if outcome:
        steps.append(
            f"{outcome.column!r} speaks of a death in {percent(outcome.count / len(table))} of "
            "reports. To compare those with the rest, switch on `design` and `outcome`."
        )
    if len(others.columns):
        steps.append(f"To take factors from {listed(others.columns, most=4)}, add `factors`.")
    steps.append("To draft a codebook from these reports, use `handrail code --propose`.")
    return NewStudy(file, tuple(guesses), tuple(steps))


def _cause_sections(texts: pd.Series) -> tuple[str, ...]:
    """The headings about causes that at least a third of the first texts have."""
    first = texts.dropna().head(60)
    headings = Counter(name for text in first for name in dict.fromkeys(section_headings(text)))
    common = [name for name, count in headings.items() if count >= len(first) / 3]
    return tuple(name for name in common if re.search(r"(?i)cause|finding|factor|原因", name))


def _check_dates(dates: pd.Series, order: Order | None) -> None:
    try:
        parse_years(dates, order)
    except AmbiguousDates as error:
        error.remedy = "Add `--date-order dmy`, `mdy` or `ymd`."
        raise


def _topic_hint(table: pd.DataFrame, topic: Sequence[str]) -> Hint | None:
    hints = (_hint(table[name], find_items(table[name], topic)) for name in table if topic)
    return max(filter(None, hints), key=lambda hint: hint.count, default=None)


def _outcome_hint(table: pd.DataFrame) -> Hint | None:
    hints = (
        _hint(table[name], find_words(table[name], DEATH_WORDS))
        for name in table
        if mean_words(table[name]) <= LONGEST_OUTCOME_CELL
    )
    return max(filter(None, hints), key=lambda hint: hint.count, default=None)


def _hint(cells: pd.Series, spans: pd.DataFrame) -> Hint | None:
    count = spans["report"].nunique()
    if not 0.02 * len(cells) < count < 0.98 * len(cells):
        return None
    texts = cells.tolist()
    found = pd.Series([texts[row][start:end].casefold() for row, start, end in spans.to_numpy()])
    return Hint(str(cells.name), tuple(found.value_counts().index), count)


def _path_from(folder: Path, source: Path) -> str:
    """The relative path, unless the two share no folder but the root, or not even the drive."""
    folder, source = folder.resolve(), source.resolve()
    near = folder.parts[:2] == source.parts[:2]
    return Path(os.path.relpath(source, folder) if near else source).as_posix()


def _yaml(value: object) -> str:
    """A value on one line of YAML, quoted unless it is plain words."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_yaml, value))}]"
    text = str(value)
    if re.fullmatch(r"[\w./]+([ -][\w./]+)*", text):
        return text
    return "".join(
        sign if sign.isprintable() else f"\\U{ord(sign):08x}"
        for sign in json.dumps(text, ensure_ascii=False)
    )
