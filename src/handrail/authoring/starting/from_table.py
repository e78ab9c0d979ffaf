"""Look at a table of reports and write a commented study file for it."""

import os
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from handrail.analyses.corpus.findings import CAUSE_HEADING
from handrail.authoring.starting import coded_tables, messages
from handrail.authoring.starting.coverage import little_coded
from handrail.authoring.starting.fall_heights import fall_heights
from handrail.authoring.starting.graded_outcome import find_graded
from handrail.authoring.starting.new_study import NewStudy, TopicHint
from handrail.authoring.starting.table_guess import guess_table, stacked
from handrail.authoring.starting.templates import find_template
from handrail.authoring.starting.yaml_text import study_text
from handrail.formats.cells import Order
from handrail.formats.documents import is_documents
from handrail.formats.saving import save
from handrail.model.errors import HandrailError, listed, located, using_file
from handrail.model.language import msg
from handrail.model.wording import percent
from handrail.study.reports.corpus import read_reports
from handrail.study.reports.report_columns import ReportColumns
from handrail.study.settings import DEFAULT_CODEBOOK, EVENTS_CODEBOOK, STUDY_FILE
from handrail.study.tables.accident_rows import texts_of
from handrail.study.tables.blanks import Blank
from handrail.study.tables.columns import yes_or_no
from handrail.study.tables.guessing import holds_lists
from handrail.text.sections import section_headings
from handrail.text.words import find_items

_MOST_CLASSES = 20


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
    added: Sequence[Path] = (),
    factor_columns: Sequence[str] = (),
    panel_outcome: str | None = None,
    read: Callable[..., pd.DataFrame] = read_reports,
    **reading: Any,
) -> NewStudy:
    """Write folder/study.yaml. `reading` holds options of read_table, which the study keeps.

    `only_topic` switches on the filter that is suggested. `severity` switches the outcome on or
    off; without it, the outcome is on where a column plainly says who died or, if too few did,
    how bad the harm was. An empty `id_column` or `date` means that there is none.

    `added` are further files of reports. A table without text takes `factor_columns` as factors,
    whatever they hold, and is a panel if it has a `panel_outcome`.
    """
    file = folder / STUDY_FILE
    if file.exists():
        raise HandrailError("There is a study here already.", "Choose another folder.", file=file)
    with using_file(source):
        _path_from(folder, source).encode()  # the study file and the report will name it
    if source.suffix.lower() == ".qdpx":
        from handrail.authoring.starting.from_project import start_from_project

        return start_from_project(folder, source)
    codes = {} if values is None else coded_tables.parse_values(values)
    chosen = find_template(template or DEFAULT_CODEBOOK)
    reading = {key: value for key, value in reading.items() if value is not None}
    documents = is_documents(source, text)
    rows, entries = read(source, columns=text, **reading), []
    if added:
        given = ReportColumns(id_column, date, tuple(text))
        entries = [{"file": _path_from(folder, path)} for path in added]
        entries = [one | {"date_order": date_order} if date_order else one for one in entries]
        rows = stacked(rows, dict(zip(added, entries, strict=True)), given, read)
    with located(source):
        guess = guess_table(
            rows,
            ReportColumns("file", date, ("text",))
            if documents
            else ReportColumns(id_column, date, tuple(text)),
            wants_text=bool(template or sections),
            codes=codes,
            codes_given=values is not None,
            blank=blank,
            date_order=date_order,
            factor_columns=factor_columns,
            panel_outcome=panel_outcome,
        )
    table, deaths, unused = guess.table, guess.deaths, list(guess.unused)
    reading |= {"missing": ["."]} if guess.dots_are_blank else {}
    reading |= {"date_order": date_order} if date_order else {}
    reading |= {"added": entries} if entries else {}
    language = language or ("zh" if guess.in_chinese else None)
    fatal = "死亡" if language == "zh" else "fatal"
    topic = None if guess.coded else _topic_hint(table[unused], chosen.topic)
    studied = topic.rows if topic and only_topic else table.index
    deaths, graded = deaths and replace(deaths, died=deaths.died[studied]), None
    if not (guess.panel or severity is False or (severity and deaths and deaths.varies)):
        others = table.loc[studied].drop(columns=list(guess.factors))
        graded = find_graded(others, deaths, language)
    severity = not graded and bool(
        deaths and deaths.varies and (not deaths.doubt if severity is None else severity)
    )
    causes = () if sections or guess.coded else _cause_sections(table[guess.layout.text[0]])
    books = [EVENTS_CODEBOOK, chosen.codebook]
    texts = pd.Series() if guess.coded else texts_of(table, guess.layout.text)
    heights = None if guess.coded else fall_heights(texts, sections)
    content = study_text(
        "new_study.yaml.jinja",
        language,
        source=source.name,
        fatal=fatal,
        file=_path_from(folder, source),
        reading=reading,
        values=codes,
        coded=guess.coded,
        panel=guess.panel_settings,
        factors=guess.factors,
        suggestions={x: coded_tables.suggestion(table[x], codes) for x in unused if guess.coded},
        documents=documents,
        sections=sections,
        cause_sections=causes,
        layout=guess.layout,
        join_by=guess.join_by,
        template=chosen,
        books=books,
        height=heights and heights.factor(language),
        topic=topic,
        filed=[] if guess.coded else _filed_causes(table),
        outcome=deaths and {"name": fatal, "column": deaths.column, **deaths.setting},
        graded=graded and graded.setting,
        only_topic=only_topic,
        severity=severity,
        example=[*unused, *guess.layout.text, *guess.factors, *table.columns][0],
        lists=next((name for name in unused if holds_lists(table[name])), None),
    )
    with using_file(file):
        folder.mkdir(parents=True, exist_ok=True)
    save(file, content.encode())

    guesses = list(messages.about_columns(guess, source.name))
    if not guess.coded:
        guesses.append(
            msg(
                "Codebook: {codebook}."
                if template
                else "Codebook: {codebook} (no --template was given).",
                codebook=chosen.codebook,
            )
        )
        guesses.append(
            msg(
                "How each accident happened is read by the codebook {codebook}.",
                codebook=EVENTS_CODEBOOK,
            )
        )
    if topic and only_topic:
        guesses.append(
            msg(
                "Kept: the {count:,} with {names} in {column!r}.",
                count=topic.count,
                names=listed(topic.words),
                column=topic.column,
            )
        )
    if heights:
        stated = percent(heights.share)
        guesses.append(
            msg(
                "Height of the fall: in {unit}, stated in {stated} of the texts.",
                unit=msg(heights.unit),
                stated=stated,
            )
        )
    if language == "zh":
        guesses.append(msg("Language of the report: Chinese."))
    if graded:
        guesses += messages.about_graded(graded, deaths)
    elif deaths:
        whole = len(studied) == len(table)
        guesses += messages.about_deaths(deaths if whole else replace(deaths, counts=()), severity)
    doubts = [messages.question_on(deaths)] if deaths and deaths.doubt and not severity else []
    questions = (*doubts, *messages.questions_on_controls(guess))
    steps = tuple(messages.next_steps(guess, causes, None if only_topic else topic))
    # Where only some reports are of the codebook's subject, `where` is the remedy.
    little = None if guess.coded or topic else little_coded(chosen.codebook, texts, sections)
    return NewStudy(file, tuple(guesses), steps, questions, topic, deaths, severity, little)


def _cause_sections(texts: pd.Series) -> tuple[str, ...]:
    """The headings about causes that at least a third of the first texts have."""
    first = texts.dropna().head(60)
    headings = Counter(name for text in first for name in dict.fromkeys(section_headings(text)))
    common = [name for name, count in headings.items() if count >= len(first) / 3]
    return tuple(name for name in common if re.search(r"(?i)cause|finding|factor|原因", name))


def _filed_causes(table: pd.DataFrame) -> list[str]:
    """The first column that puts the accidents into a few named classes of cause."""
    for name in filter(CAUSE_HEADING.search, table.columns):
        classes = table[name].dropna().unique()
        few = 2 <= len(classes) <= min(_MOST_CLASSES, table[name].count() / 5)
        if few and all(re.search(r"[^\W\d]{2}", x) and yes_or_no(x) is None for x in classes):
            return [name]
    return []


def _topic_hint(table: pd.DataFrame, topic: Sequence[str]) -> TopicHint | None:
    hints = (_hint(table[name], find_items(table[name], topic)) for name in table if topic)
    return max(filter(None, hints), key=lambda hint: hint.count, default=None)


def _hint(cells: pd.Series, spans: pd.DataFrame) -> TopicHint | None:
    rows = cells.index[spans["report"].unique()]
    if not 0.02 * len(cells) < len(rows) < 0.98 * len(cells):
        return None
    texts = cells.tolist()
    found = pd.Series([texts[row][start:end] for row, start, end in spans.to_numpy()])
    found = found.str.casefold().str.rstrip(".。")
    return TopicHint(str(cells.name), tuple(found.value_counts().index), rows)


def _path_from(folder: Path, source: Path) -> str:
    """The relative path, unless the two share no folder but the root, or not even the drive."""
    folder, source = folder.resolve(), source.resolve()
    near = folder.parts[:2] == source.parts[:2]
    return Path(os.path.relpath(source, folder) if near else source).as_posix()
