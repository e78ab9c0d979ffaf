"""Cues from plain words, and what a trial of one says."""

import random
from dataclasses import replace

import pandas as pd
import pytest
from book_editing import HOW, TEXTS

import handrail as hr
from handrail.authoring.codebook.cue_trials import try_cue
from handrail.authoring.codebook.plain_cues import (
    Place,
    cue_from,
    places_of,
    readable,
    selected_words,
)
from handrail.authoring.codebook.reading import CuedReports
from handrail.study.coding.trial_reports import TrialReports
from handrail.text.trials import cue_book

REPORTS = TrialReports(pd.Series(list("abcde")), pd.Series(TEXTS), len(TEXTS))


def matches(cue, *texts):
    return hr.code(cue_book([("mentions", cue)]), texts).table["0"].tolist()


@pytest.fixture
def book(tmp_path):
    (tmp_path / "how.yaml").write_text(HOW)
    return hr.read_codebook(tmp_path / "how.yaml")


@pytest.mark.parametrize(
    ("words", "other"),
    [
        ("3/4 pipe", "4 pipe"),
        ("valve (new) seal", "valve new seal"),
        ("about ~ ten", "about ten"),
        ("oil & gas", "gas, oil"),
        ("wait...now", "wait till now"),
        ("p <low> q", "p low q"),
        ("x =5 bar", "x 5 bar"),
        ("a\\b [c] d*", "a b c d"),
        ("½ inch at 5℃", "1 inch at 5"),
        ("《作业规程》规定", "作业规程规定"),
        ("顶板……垮落", "顶板突然垮落"),
        ("支护（锚杆／锚索）失效", "支护锚杆失效"),
        ("断层～破碎带，顶板", "断层的破碎带，顶板"),
    ],
)
def test_words_are_taken_as_they_stand(words, other):
    cue = cue_from([Place((words,))])
    assert matches(cue, f"There: {words} then", f"There: {other} then") == [True, False]
    if places := places_of(cue):
        assert matches(cue_from(places), words, other) == [True, False]


def test_any_signs_between_words_make_a_cue_that_finds_them():
    chance, signs = random.Random(0), "/\\()<>[]{}~&*+^|=#%-_\"' （）《》／～＆＝…、，【】"
    texts = [f"x{n}{'z'.join(chance.choices(signs, k=4))}y{n}" for n in range(200)]
    cues = [("mentions", cue_from([Place((text, "other words"))])) for text in texts]
    found = hr.code(cue_book(cues), texts).table.to_numpy().diagonal()
    assert [text for text, hit in zip(texts, found, strict=True) if not hit] == []


def test_alternatives_and_gaps_come_from_places_and_go_back_to_them():
    places = [Place(("gas main", "pipe")), Place(("broke",), True), Place(("open", "up"))]
    cue = cue_from([Place(("",)), *places])
    texts = ["The gas main soon broke up.", "A pipe broke open.", "The main broke up."]
    assert matches(cue, *texts) == [True, True, False]
    assert places_of(cue) == places
    assert [places_of(one) for one in ("a ~ b", "=slip", "<list>", "a & b")] == [None] * 4
    assert selected_words(" 顶板\n 垮落。\n") == "顶板垮落"


def test_a_cue_reads_without_its_syntax():
    pieces = readable("<support> ~ gave way ... =open & roof", {"support": ["plank", "rung"]})
    assert [" or ".join(one.phrases) or one.link for one in pieces] == [
        "plank or rung",
        "in one statement with",
        "gave way",
        "and a few words later",
        "open (this form only)",
        "if the report has spoken of",
        "roof",
    ]


@pytest.mark.parametrize(
    ("name", "kind", "cue", "old", "matched", "changed"),
    [
        ("Fall", "hazards", "dropped", None, 2, 1),
        ("Fall", "weak", "dropped", None, 2, 1),
        ("Fall", "hazards", "fell", None, 2, 0),
        ("Fall", "hazards", "fell off", "fell", 1, 1),
        ("Fall", "ignore", "night fell", None, 1, 1),
        ("Fall", "hazards", "nowhere", None, 0, 0),
        ("Trip", "hazards", "off", None, 2, 2),
        ("Ladder", "hazards", "off", None, 2, 0),
        ("Ladder", "mentions", "crane", None, 1, 1),
    ],
)
def test_a_trial_counts_what_the_whole_book_would_change(
    book, name, kind, cue, old, matched, changed
):
    trial = try_cue(book, name, (kind, cue), REPORTS, old and (kind, old))
    factors = [
        replace(one, **{kind: (*{*getattr(one, kind)} - {old}, cue)}) if one.name == name else one
        for one in book.factors
    ]
    was, now = (hr.code(one, TEXTS).table[name] for one in (book, replace(book, factors=factors)))
    assert (len(trial.rows), trial.changed, (was != now).sum()) == (matched, changed, changed)


def test_reports_without_a_code_are_read_first_and_marks_keep_the_text(book):
    cued = CuedReports(replace(book, factors=book.factors[:4] + book.factors[5:6]), REPORTS)
    assert (cued.to_read(), cued.to_read("A  LADDER"), cued.to_read("d")[0]) == (
        [2, 0, 1, 3, 4],
        [2, 0, 1],
        3,
    )
    runs = list(cued.marked(0, "fell off"))
    assert "".join(text for text, _, _ in runs) == TEXTS[0]
    assert runs[1:3] == [("fell", ["Fall"], True), (" off", [], True)]
