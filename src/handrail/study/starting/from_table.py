"""Look at a table of reports and write a commented study file for it."""

import json
import os
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined

from handrail.formats.cells import AmbiguousDates, Order, parse_numbers, parse_years
from handrail.formats.documents import is_documents
from handrail.formats.saving import save
from handrail.formats.tables import find_column
from handrail.model.errors import HandrailError, listed, located, using_file
from handrail.model.wording import counted, percent
from handrail.study.corpus import read_reports
from handrail.study.settings import STUDY_FILE, STUDY_FORMAT
from handrail.study.starting.coded_tables import (
    Answers,
    ask_for_values,
    find_answers,
    panel_setting,
    parse_values,
)
from handrail.study.starting.new_study import Hint, NewStudy
from handrail.study.starting.templates import DEFAULT_TEMPLATE, find_template
from handrail.study.tables.columns import UNKNOWN, as_code, yes_or_no
from handrail.study.tables.guessing import (
    guess_date,
    guess_id,
    guess_text,
    holds_lists,
    is_prose,
    mean_words,
)
from handrail.text.sections import section_headings
from handrail.text.words import find_items, find_words

DEATH_WORDS = (
    *("killed", "kills", "killing", "die", "dies", "died", "dead", "death", "fatal", "fatally"),
    *("fatality", "electrocuted", "drowns", "drowned", "asphyxiated", "死亡", "身亡"),
)
# A longer cell tells a story, and may well say who was not killed.
LONGEST_OUTCOME_CELL = 15
MOST_SUGGESTED_STATES = 8


def start_study(
    folder: Path,
    source: Path,
    template: str | None = None,
    *,
    text: Sequence[str] = (),
    sections: Sequence[str] = (),
    values: str | None = None,
    id_column: str | None = None,
    date: str | None = None,
    date_order: Order | None = None,
    only_topic: bool = False,
    severity: bool = False,
    **reading: Any,
) -> NewStudy:
    """Write folder/study.yaml. `reading` holds options of read_table, which the study keeps.

    `only_topic` and `severity` switch on the lines that the two hints suggest, where there are any.
    """
    file = folder / STUDY_FILE
    if file.exists():
        raise HandrailError("There is a study here already.", "Choose another folder.", file=file)
    with using_file(source):
        _path_from(folder, source).encode()  # the study file and the report will name it
    if source.suffix.lower() == ".qdpx":
        from handrail.study.starting.from_project import start_from_project

        return start_from_project(folder, source)
    codes = {} if values is None else parse_values(values)
    chosen = find_template(template or DEFAULT_TEMPLATE)
    reading = {key: value for key, value in reading.items() if value is not None}
    table = read_reports(source, **reading)
    if documents := is_documents(source):
        text, id_column = ["text"], "file"
    with located(source):
        text = [find_column(table, name) for name in text]
        wants_text = bool(text or template or sections)
        if coded := not wants_text and _is_coded(table, codes):
            table = _without_dots(table, reading)
        else:
            text = text or guess_text(table)
        id_column = find_column(table, id_column) if id_column else guess_id(table)
        date = find_column(table, date) if date else guess_date(table)
        if date:
            _check_dates(table[date], date_order)
    others = table.drop(columns=[*text, id_column, date], errors="ignore")
    answers = find_answers(others, codes) if coded or codes else Answers()
    with located(source):
        if coded:
            _check_coded(others, answers, table, settled=values is not None)
        if codes and not answers.mapped:
            raise HandrailError(
                f"No column holds only the codes {listed(codes)}, with both yes and no.",
                "List every code in --values, giving those for no answer as unknown.",
            )
    taken = [name for name in others if name in answers.plain or name in answers.mapped]
    rest = [name for name in others if name not in taken]
    topic, outcome = _topic_hint(others, chosen.topic), _outcome_hint(others)
    causes = () if sections or coded else _cause_sections(table[text[0]])
    pages = Environment(
        loader=PackageLoader("handrail.study.starting", "."),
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
        values=codes,
        coded=coded,
        factors={name: _own_values(table[name], answers, codes) for name in taken},
        suggestions={name: _suggestion(table[name], codes) for name in rest if coded},
        documents=documents,
        sections=sections,
        cause_sections=causes,
        id=id_column,
        text=text,
        date=date,
        template=chosen,
        topic=topic,
        outcome=outcome,
        only_topic=only_topic,
        severity=severity,
        others=list(others.columns),
        lists=next((name for name in others if holds_lists(others[name])), None),
    )
    with using_file(file):
        folder.mkdir(parents=True, exist_ok=True)
    save(file, content.encode())

    guesses = [
        f"Read {counted(len(table), 'report')} from {source.name}.",
        *table.attrs["notes"],
        "Text: none, as the table is already coded." if coded else f"Text: {listed(text)}.",
        f"Id: {id_column!r}." if id_column else "Id: none found, so reports go by their line.",
        f"Date: {date!r}." if date else "Date: none found, so years cannot be compared.",
    ]
    if not coded:
        guesses.append(
            f"Codebook: {chosen.codebook}{'' if template else ' (no --template was given)'}."
        )
    if "missing" in reading:
        guesses.append("A cell that holds only a full stop counts as blank.")
    guesses += _about_answers(answers, taken)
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
    if coded:
        steps.append("To give a factor a readable name, change the words before its colon.")
        if rest:
            steps.append(f"To use {listed(rest, most=4)}, switch on their lines under `factors`.")
        if panel := panel_setting(table):
            steps.append(f"If rows are sites and periods, not accidents, add `{_panel(*panel)}`.")
    else:
        if rest:
            steps.append(f"To take factors from {listed(rest, most=4)}, add `factors`.")
        steps.append(
            "To draft a codebook from these reports, use `handrail code` with the study's folder "
            "and `--propose draft.yaml`."
        )
    return NewStudy(file, tuple(guesses), tuple(steps), None if coded else topic, outcome)


def _is_coded(table: pd.DataFrame, codes: Mapping[str, str]) -> bool:
    """Whether a table has answers, or sites and periods, in place of text."""
    text: Sequence[str] = ()
    with suppress(HandrailError):
        text = guess_text(table)
    if any(is_prose(table[name]) for name in text):
        return False
    answers = find_answers(table, codes)
    count = len(answers.plain) + len(answers.mapped) + len(answers.open)
    return count >= 3 if text else bool(count or codes or panel_setting(table))


def _without_dots(table: pd.DataFrame, reading: dict[str, Any]) -> pd.DataFrame:
    """Statistics programs write a blank as a full stop. `reading` gets the setting for that."""
    dots = table.isin([".", " ."])
    if dots.to_numpy().any():
        reading["missing"] = ["."]
    return table.mask(dots)


def _check_coded(
    others: pd.DataFrame, answers: Answers, table: pd.DataFrame, *, settled: bool
) -> None:
    found = len(answers.plain) + len(answers.mapped)
    if found + len(answers.open) < 2 and (panel := panel_setting(table)):
        raise HandrailError(
            f"This is a panel, with a row for each {panel[0]!r} and period, not for each accident.",
            f"Write a study.yaml with `reports`, `{_panel(*panel)}`, an `outcome` and `factors`. "
            "The manual's page on panels has an example.",
        )
    # Beside plain answers, a lone column of small numbers is only offered.
    if not settled and answers.open and len(answers.open) >= min(found, 3):
        raise ask_for_values(others, answers.open)
    if not found:
        raise HandrailError(
            f"None of the columns {listed(table.columns)} holds text, or both yes and no.",
            "Name the text with --text, list every code in --values, or write a study.yaml with "
            "`factors` yourself.",
        )


def _panel(site: str, period: list[str]) -> str:
    return f"panel: {_yaml({'site': site, 'period': period})}"


def _own_values(cells: pd.Series, answers: Answers, codes: Mapping[str, str]) -> object:
    """A factor's source: the bare column, unless the shared map does not fit it."""
    name, held = str(cells.name), sorted(cells.dropna().unique())
    gaps = answers.blanks.get(name, [])
    if name in answers.mapped:
        own = {**codes, **dict.fromkeys(gaps, UNKNOWN)} if gaps else None
    elif any(as_code(cell) in codes for cell in held):
        own = {cell: {True: "yes", False: "no", None: UNKNOWN}[yes_or_no(cell)] for cell in held}
    else:
        own = None
    return {"column": name, "values": own} if own else name


def _suggestion(cells: pd.Series, codes: Mapping[str, str]) -> dict[str, object]:
    source: dict[str, object] = {"column": cells.name}
    held = cells.dropna().unique()
    if len(held) == 1 and cells.isna().any():
        source["has"] = held[0]  # a tick, with blank for no
    elif len(held) <= MOST_SUGGESTED_STATES:
        if any(as_code(cell) in codes for cell in held):
            source["values"] = {}
    else:
        try:
            parse_numbers(cells)
            source["quantiles"] = 3
        except HandrailError:
            source["is"] = cells.mode().iloc[0][:60]
    return source


def _about_answers(answers: Answers, taken: Sequence[str]) -> list[str]:
    def every(names: Sequence[str]) -> str:
        return listed(names, most=len(names))

    said = []
    if taken:
        said.append(
            f"Factors, read as yes and no: {every(taken)}. A column may only look like yes and "
            "no, as a sex or a grade does, or may be an outcome: delete its line under `factors`."
        )
    for names, why in (
        (answers.personal, "they describe the person and only look like yes and no"),
        (answers.mixed, "they hold other answers beside yes and no"),
        (answers.constant, "they never give both answers"),
        (answers.open, "the meaning of their numbers is not given"),
    ):
        if names:
            said.append(f"Not taken, as {why}: {every(names)}.")
    if answers.blanks:
        gaps = list(dict.fromkeys(gap for many in answers.blanks.values() for gap in many))
        said.append(
            f"{listed(gaps)} in {listed(answers.blanks)} counts as unknown. To make it blank in "
            f"every column, add `missing: {_yaml(gaps)}` under `reports`."
        )
    return said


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
    if isinstance(value, dict):
        return f"{{{', '.join(f'{_yaml(key)}: {_yaml(item)}' for key, item in value.items())}}}"
    text = str(value)
    if re.fullmatch(r"[\w./]+([ -][\w./]+)*", text):
        return text
    return "".join(
        sign if sign.isprintable() else f"\\U{ord(sign):08x}"
        for sign in json.dumps(text, ensure_ascii=False)
    )
