"""The trained coder in dimensions whose factors exclude each other."""

import numpy as np
import pandas as pd
import pytest

import handrail as hr
from handrail.model.codebook import Codebook, Dimension, Factor
from handrail.text.language_model import _instructions
from handrail.text.training import cross_coded, reports_to_check

BOOK = Codebook(
    "how",
    (Dimension("event", one_of=True), Dimension("from", "", True, ("Fall",)), Dimension("site")),
    (
        Factor("Fall", "event", hazards=("fell",), priority=1),
        Factor("Blow", "event", hazards=("was hit",)),
        Factor("Burn", "event", hazards=("scalded",)),
        Factor("Ladder", "from", hazards=("ladder",)),
        Factor("Roof", "from", hazards=("roof",)),
        Factor("Ice", "site", hazards=("icy",)),
    ),
)
EVENTS, PLACES = ["Fall", "Blow", "Burn"], ["Ladder", "Roof"]
TRUTH = {
    "He fell off a ladder.": ("Fall", "Ladder"),
    "He fell from the icy rungs.": ("Fall", "Ladder", "Ice"),
    "He fell off a roof.": ("Fall", "Roof"),
    "A brick fell and he was hit.": ("Blow",),
    "Steam reached his arm.": ("Burn",),
    "He was scalded.": ("Burn",),
}


def checked(count):
    stories = [list(TRUTH)[n % len(TRUTH)] for n in range(count)]
    labels = [{one.name: one.name in TRUTH[story] for one in BOOK.factors} for story in stories]
    return [f"{story} Day {n}." for n, story in enumerate(stories)], pd.DataFrame(labels)


def given(table):
    return [tuple(table.columns[row]) for row in table.to_numpy()]


def test_it_learns_the_rival_and_takes_its_cue_as_the_quote():
    coding = hr.code(hr.train_coder(BOOK, *checked(120)), texts := list(TRUTH))
    assert given(coding.table) == list(TRUTH.values())
    for quotes, said in ((coding.quotes, "was hit"), (coding.outranked_quotes, "fell")):
        (quote,) = quotes[quotes["report"] == 3].itertuples()
        assert texts[3][quote.start : quote.end] == said
    assert given(coding.inferred)[3:5] == [(), ("Burn",)]


def test_no_place_is_inferred_without_the_event_that_it_needs():
    coder = hr.train_coder(BOOK, *checked(120))
    table = hr.code(coder, ["He was scalded from the icy rungs, scalded by steam.", ""]).table
    assert given(table[EVENTS + PLACES]) == [("Burn",), ()]


def test_a_few_labels_leave_the_cues_alone():
    texts = ["He fell off a roof.", "He was hit.", "He was scalded.", "It was Monday."]
    for count in (1, 3):
        table = hr.code(hr.train_coder(BOOK, *checked(count)), texts).table
        assert given(table[EVENTS])[:3] == [("Fall",), ("Blow",), ("Burn",)]
        assert not table.iloc[3].any()


@pytest.mark.parametrize("seed", range(5))
def test_whatever_the_labels_a_report_gets_one_at_most(seed):
    chance = np.random.default_rng(seed)
    texts = [" ".join(chance.choice(list(TRUTH), 2)) + f" Day {n}." for n in range(80)]
    labels = pd.DataFrame(chance.choice([0, 1, np.nan], (80, 6)), columns=[*EVENTS, *PLACES, "Ice"])
    labels = labels.drop(columns=labels.columns[seed])
    coder = hr.train_coder(BOOK, texts, labels)
    coding = hr.code(coder, texts)
    for table in (coding.table, cross_coded(BOOK, texts, labels)):
        assert table[EVENTS].sum(axis=1).max() == table[PLACES].sum(axis=1).max() == 1
    shown = {*map(tuple, pd.concat([coding.quotes, coding.hints])[["report", "factor"]].to_numpy())}
    assert shown == {(row, name) for row, own in enumerate(given(coding.table)) for name in own}
    assert len(set(reports_to_check(coder, texts, 10))) == 10


def test_a_language_model_is_told_of_the_rivals():
    lines = _instructions(BOOK).splitlines()
    assert sum('"group": "event"' in line for line in lines) == len(EVENTS)
    assert "at most one" in lines[-1]
    assert "group" not in _instructions(hr.read_codebook("falls"))
