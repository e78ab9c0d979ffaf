"""Look at a table of reports and write a commented study file for it."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined

from handrail.formats.cells import Order
from handrail.formats.documents import is_documents
from handrail.formats.saving import save
from handrail.formats.tables import find_column
from handrail.model.errors import HandrailError, listed, located, using_file
from handrail.model.wording import counted, percent
from handrail.study.corpus import read_reports
from handrail.study.layout import Layout, joined_table
from handrail.study.settings import STUDY_FILE, STUDY_FORMAT
from handrail.study.starting import coded_tables
from handrail.study.starting.coded_tables import Answers, find_answers, panel_line, panel_setting
from handrail.study.starting.new_study import Hint, NewStudy
from handrail.study.starting.outcome import DeathColumn, find_deaths
from handrail.study.starting.templates import DEFAULT_TEMPLATE, find_template
from handrail.study.starting.yaml_text import as_yaml
from handrail.study.tables.accident_rows import repeats_for_victims, texts_of
from handrail.study.tables.blanks import Blank
from handrail.study.tables.columns import dates_in
from handrail.study.tables.guessing import (
    guess_date,
    guess_id,
    guess_text,
    holds_lists,
    is_accident_number,
    is_prose,
)
from handrail.study.tables.persons import is_personal
from handrail.text.languages import is_chinese
from handrail.text.sections import section_headings
from handrail.text.words import find_items


def start_study(
    folder: Path,
    source: Path,
    template: str | None = None,
    *,
    text: Sequence[str] = (),
    sections: Sequence[str] = (),
    values: str | None = None,
    blank: Blank | None = None,
    id_column: str | None = None,
    date: str | None = None,
    date_order: Order | None = None,
    language: str | None = None,
    only_topic: bool = False,
    severity: bool | None = None,
    **reading: Any,
) -> NewStudy:
    """Write folder/study.yaml. `reading` holds options of read_table, which the study keeps.

    `only_topic` switches on the filter that is suggested. `severity` switches the outcome on or
    off; without it, the outcome is on where a column plainly says who died.
    """
    file = folder / STUDY_FILE
    if file.exists():
        raise HandrailError("There is a study here already.", "Choose another folder.", file=file)
    with using_file(source):
        _path_from(folder, source).encode()  # the study file and the report will name it
    if source.suffix.lower() == ".qdpx":
        from handrail.study.starting.from_project import start_from_project

        return start_from_project(folder, source)
    codes = {} if values is None else coded_tables.parse_values(values)
    chosen = find_template(template or DEFAULT_TEMPLATE)
    reading = {key: value for key, value in reading.items() if value is not None}
    table = read_reports(source, **reading)
    notes = list(table.attrs["notes"])
    if documents := is_documents(source):
        text, id_column = ["text"], "file"
    with located(source):
        text = [find_column(table, name) for name in text]
        wants_text = bool(text or template or sections)
        if coded := not wants_text and coded_tables.is_coded(table, codes):
            table = coded_tables.without_dots(table, reading)
        else:
            text = text or guess_text(table)
        layout = Layout(
            "file" if documents else _named(table, id_column) or guess_id(table),
            _named(table, date) or guess_date(table),
            tuple(text),
        )
        if layout.date:
            dates_in(table[layout.date], date_order, "Add `--date-order dmy`, `mdy` or `ymd`.")
        panel = panel_setting(table) if coded else None
        join_by = () if panel else None if documents else _columns_to_join_by(table, layout)
        table = joined_table(table, layout, join_by, notes)[0]
        others = table.drop(columns=[*text, layout.id, layout.date], errors="ignore")
        deaths = find_deaths(others, codes, blank)
        if severity is None:
            severity = deaths is not None and not deaths.doubt
        severity = severity and deaths is not None and deaths.varies
        if deaths and deaths.died.count():
            others = others.drop(columns=deaths.column) if coded or codes else others
        answers = find_answers(others, codes) if coded or codes else Answers()
        if not coded:
            answers.lists.clear()
        if coded:
            coded_tables.check_coded(others, answers, table, settled=values is not None)
        if codes and not (answers.mapped or (deaths and "values" in deaths.setting)):
            raise HandrailError(
                f"No column holds only the codes {listed(codes)}, with both yes and no.",
                "List every code in --values, giving those for no answer as unknown.",
            )
        factors = {
            name: coded_tables.factor_source(
                table[name], answers, codes, blank, "missing" in reading
            )
            for name in others
            if name in answers.taken
        }
    rest = [
        name for name in others.columns if name not in factors and not is_personal(others[name])
    ]
    topic = None if coded else _topic_hint(others, chosen.topic)
    causes = () if sections or coded else _cause_sections(table[text[0]])
    language = language or ("zh" if _is_chinese(table, text) else None)
    pages = Environment(
        loader=PackageLoader("handrail.study.starting", "."),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
        finalize=as_yaml,
    )
    content = pages.get_template("new_study.yaml.jinja").render(
        format=STUDY_FORMAT,
        title=f"Accidents in {source.name}",
        language=language,
        file=_path_from(folder, source),
        reading={**reading, **({"date_order": date_order} if date_order else {})},
        values=codes,
        coded=coded,
        factors=factors,
        suggestions={name: coded_tables.suggestion(table[name], codes) for name in rest if coded},
        documents=documents,
        sections=sections,
        cause_sections=causes,
        layout=layout,
        join_by=join_by,
        template=chosen,
        topic=topic,
        outcome=deaths and _outcome_setting(deaths, language),
        only_topic=only_topic,
        severity=severity,
        example=next(iter([*rest, *text, *others])),
        lists=next((name for name in rest if holds_lists(others[name])), None),
    )
    with using_file(file):
        folder.mkdir(parents=True, exist_ok=True)
    save(file, content.encode())

    guesses = [
        f"Read {counted(len(table), 'report')} from {source.name}.",
        *notes,
        *_about_columns(layout, [name for name in rest if not coded and is_prose(others[name])]),
    ]
    if not coded:
        guesses.append(
            f"Codebook: {chosen.codebook}{'' if template else ' (no --template was given)'}."
        )
    if language == "zh":
        guesses.append("Language of the report: Chinese.")
    if "missing" in reading:
        guesses.append("A cell that holds only a full stop counts as blank.")
    guesses += coded_tables.about_answers(answers, list(factors))
    guesses += _about_deaths(deaths, severity) if deaths else ()
    steps = []
    if causes:
        steps.append(f"To code only {listed(causes)}, switch on `sections`.")
    if topic:
        steps.append(
            f"Only {topic.count:,} reports ({percent(topic.count / len(table))}) list "
            f"{listed(topic.words)} in {topic.column!r}. To study those alone, switch on `where`."
        )
    if coded:
        steps.append("To give a factor a readable name, change the words before its colon.")
        if rest:
            steps.append(f"To use {listed(rest, most=4)}, switch on their lines under `factors`.")
        if panel:
            steps.append(
                f"If rows are sites and periods, not accidents, add `{panel_line(*panel)}`."
            )
    else:
        if rest:
            steps.append(f"To take factors from {listed(rest, most=4)}, add `factors`.")
        steps.append(
            "To draft a codebook from these reports, use `handrail code` with the study's folder "
            "and `--propose draft.yaml`."
        )
    questions = [_question(deaths)] if deaths and deaths.doubt and not severity else []
    return NewStudy(file, tuple(guesses), tuple(steps), tuple(questions), topic, deaths, severity)


def _named(table: pd.DataFrame, name: str | None) -> str | None:
    """The column that the user gave as the id or the date."""
    column = name and find_column(table, name)
    if column and is_personal(table[column]):
        raise HandrailError(
            f"Column {column!r} is about a person, and cannot name or date an accident.",
            "Choose another column, or none.",
        )
    return column


def _columns_to_join_by(table: pd.DataFrame, layout: Layout) -> tuple[str, ...] | None:
    """Where no column numbers the accidents, a row for each victim shows in repeated texts."""
    if not layout.text or (
        layout.id and (is_accident_number(layout.id) or not table[layout.id].is_unique)
    ):
        return None
    columns = (*filter(None, [layout.date]), max(layout.text, key=lambda x: table[x].count()))
    return columns if repeats_for_victims(table, columns) else None


def _is_chinese(table: pd.DataFrame, text: Sequence[str]) -> bool:
    """By its texts or, if it has none, by its headings."""
    rows = table.iloc[:: len(table) // 200 + 1]
    texts = texts_of(rows.dropna(how="all", subset=list(text)), text) if text else table.columns
    return 2 * sum(map(is_chinese, texts)) > len(texts)


def _about_columns(layout: Layout, other_prose: Sequence[str]) -> Iterator[str]:
    yield (
        f"Text: {listed(layout.text)}."
        if layout.text
        else "Text: none, as the table is already coded."
    )
    if other_prose:
        yield f"Not coded: {listed(other_prose)}. To code a column, add it under `text`."
    yield f"Id: {layout.id!r}." if layout.id else "Id: none found, so reports go by their line."
    yield (
        f"Date: {layout.date!r}."
        if layout.date
        else "Date: none found, so years cannot be compared."
    )


def _outcome_setting(deaths: DeathColumn, language: str | None) -> dict[str, object]:
    return {
        "name": "死亡" if language == "zh" else "fatal",
        "column": deaths.column,
        **deaths.setting,
    }


def _about_deaths(deaths: DeathColumn, severity: bool) -> Iterator[str]:
    if severity:
        yield (
            f"Outcome: {deaths.column!r}, by which {deaths.count:,} of "
            f"{counted(int(deaths.died.count()), 'report')} are fatal."
        )
        yield from deaths.counts
    elif not (deaths.doubt or deaths.varies):
        which = "every" if deaths.count else "no"
        yield f"Outcome: none, as {which} report is fatal by {deaths.column!r}."


def _question(deaths: DeathColumn) -> str:
    return " ".join(
        [
            deaths.doubt,
            *(["The suggested line reads it so.", *deaths.counts] if deaths.counts else []),
            "To compare fatal accidents with the rest, check the line `outcome`, and switch it on "
            "with `design`.",
        ]
    )


def _cause_sections(texts: pd.Series) -> tuple[str, ...]:
    """The headings about causes that at least a third of the first texts have."""
    first = texts.dropna().head(60)
    headings = Counter(name for text in first for name in dict.fromkeys(section_headings(text)))
    common = [name for name, count in headings.items() if count >= len(first) / 3]
    return tuple(name for name in common if re.search(r"(?i)cause|finding|factor|原因", name))


def _topic_hint(table: pd.DataFrame, topic: Sequence[str]) -> Hint | None:
    hints = (_hint(table[name], find_items(table[name], topic)) for name in table if topic)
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
