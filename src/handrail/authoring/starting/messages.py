"""What `handrail new` tells the user about a table: its guesses, questions and next steps."""

import re
from collections.abc import Iterator, Sequence

from handrail.authoring.starting.coded_tables import about_answers, panel_line
from handrail.authoring.starting.graded_outcome import FEWEST, GradedOutcome
from handrail.authoring.starting.new_study import TopicHint
from handrail.authoring.starting.outcome import DeathColumn
from handrail.authoring.starting.table_guess import TableGuess
from handrail.model.errors import joined, listed
from handrail.model.language import msg
from handrail.model.wording import counted, percent
from handrail.study.tables.columns import as_yes_no
from handrail.study.tables.guessing import PROSE_WORDS, holds_lists, mean_words

_SAYS_ACCIDENT = re.compile(r"(?i)(?:accident|incident|事故)[?？]?$")


def about_columns(guess: TableGuess, file_name: str) -> Iterator[str]:
    table, layout = guess.table, guess.layout
    yield msg("Read {reports} from {file}.", reports=counted(len(table), "report"), file=file_name)
    yield from guess.notes
    if guess.coded:
        yield msg("Text: none, as the table is already coded.")
    else:
        yield msg("Text: {names}.", names=listed(layout.text))
        long = (name for name in guess.unused if mean_words(table[name]) >= PROSE_WORDS)
        if prose := [name for name in long if not holds_lists(table[name])]:
            yield msg(
                "Not coded: {names}. To code a column, add it under `text`.", names=listed(prose)
            )
    yield (
        msg("Id: {id!r}.", id=layout.id)
        if layout.id
        else msg("Id: none found, so reports go by their line.")
    )
    if layout.date:
        yield msg("Date: {date!r}.", date=layout.date)
    else:
        yield msg("Date: none found, so years cannot be compared.")
    if guess.dots_are_blank:
        yield msg("A cell that holds only a full stop counts as blank.")
    yield from about_answers(guess.answers, list(guess.factors), guess.ticked)


def about_deaths(deaths: DeathColumn, severity: bool) -> Iterator[str]:
    if severity:
        yield msg(
            "Outcome: {column!r}, by which {count:,} of {reports} are fatal.",
            column=deaths.column,
            count=deaths.count,
            reports=counted(int(deaths.died.count()), "report"),
        )
        yield from deaths.counts
    elif not (deaths.doubt or deaths.varies):
        yield msg(
            "Outcome: none, as every report is fatal by {column!r}."
            if deaths.count
            else "Outcome: none, as no report is fatal by {column!r}.",
            column=deaths.column,
        )


def about_graded(graded: GradedOutcome, deaths: DeathColumn | None) -> Iterator[str]:
    yield graded.guess
    if deaths and 0 < deaths.count < FEWEST:
        yield msg(
            "Deaths: {count} by {column!r}, too few to compare on their own.",
            count=deaths.count,
            column=deaths.column,
        )


def question_on(deaths: DeathColumn) -> str:
    suggested = [msg("The suggested line reads it so."), *deaths.counts] if deaths.counts else []
    remedy = msg(
        "To compare fatal accidents with the rest, check the line `outcome`, and switch it on "
        "with `design`."
    )
    return joined(deaths.doubt, *suggested, remedy)


def questions_on_controls(guess: TableGuess) -> Iterator[str]:
    """Rows of work without an accident would otherwise be counted as accidents, in silence."""
    fatal = guess.deaths.column if guess.deaths else None
    for name in filter(_SAYS_ACCIDENT.search, guess.unused):
        answers = None if name == fatal else as_yes_no(guess.table[name])
        if answers is not None and answers.any() and (noes := int((~answers).sum())):
            yield joined(
                msg(
                    "Every row is taken as an accident, but {column!r} says no in {count:,}.",
                    column=name,
                    count=noes,
                ),
                msg("If those are work without an accident, set `design` and `outcome`."),
            )


def next_steps(guess: TableGuess, causes: Sequence[str], topic: TopicHint | None) -> Iterator[str]:
    unused = listed(guess.unused, most=4)
    if causes:
        yield msg("To code only {names}, switch on `sections`.", names=listed(causes))
    if topic:
        yield msg(
            "Only {count:,} reports ({share}) list {names} in {column!r}. To study those alone, "
            "switch on `where`.",
            count=topic.count,
            share=percent(topic.count / len(guess.table)),
            names=listed(topic.words),
            column=topic.column,
        )
    if guess.coded:
        yield msg("To give a factor a readable name, change the words before its colon.")
        if unused:
            yield msg("To use {unused}, switch on their lines under `factors`.", unused=unused)
        if guess.panel:
            yield msg(
                "If rows are sites and periods, not accidents, add `{setting}`.",
                setting=panel_line(*guess.panel),
            )
    else:
        if unused:
            yield msg("To take factors from {unused}, add `factors`.", unused=unused)
        yield msg("To draft a codebook from these reports, use `handrail draft` with this folder.")
