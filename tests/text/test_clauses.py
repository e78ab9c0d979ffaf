"""Cues with ~ and &, which follow who did what to which thing."""

import random

import pytest

from handrail.formats.codebooks import read_codebook
from handrail.model.codebook import Codebook, Dimension, Factor, parse_cue
from handrail.model.errors import HandrailError
from handrail.text.coder import code


def coding(texts, **cues):
    return code(Codebook("one", (Dimension("all"),), (Factor("it", "all", **cues),)), texts)


def quoted(text, **cues):
    quotes = coding([text], **cues).quotes
    return [text[start:end] for start, end in zip(quotes["start"], quotes["end"], strict=True)]


@pytest.mark.parametrize(
    ("cue", "text"),
    [
        ("ladder ~ slip", "The ladder suddenly slipped."),
        ("ladder ~ slip", "The ladder that she had been standing on all morning slipped."),
        ("ladder ~ slip", "The ladder on which both painters were working slipped."),
        ("ladder ~ slip", "She leaned out, causing the 24-ft aluminium ladder to slip."),
        ("ladder ~ slip", "She stood on a ladder, which slipped."),
        ("ladder ~ slip", "As she climbed the ladder, it began to slip."),
        ("ladder ~ slip", "She set up a ladder. It slipped."),
        ("ladder ~ slip", "The base of the ladder slipped."),
        ("ladder ~ slip", "THE LADDER'S BASE TWISTED AND SLIPPED"),
        ("ladder ~ slip", "She heard the ladder slipping."),
        ("scaffold ~ break", "They worked on a scaffold. At noon, one of the planks broke."),
        ("scaffold ~ break", "A scaffold board broke."),
        ("scaffold ~ collapse", "He died in the collapse of a tall scaffold."),
        ("unclip ~ lanyard", "He had unclipped his new lanyard."),
        ("unclip ~ lanyard", "His lanyard had been unclipped."),
        ("unclip ~ lanyard", "He wore a lanyard, but had unclipped it."),
        ("truck ~ strike ~ someone", "The flagger was struck and killed by a reversing truck."),
        ("truck ~ strike ~ someone", "A truck rolled back, striking his left leg."),
        ("someone ~ fall ~ from ~ roof", "Employee #1, a roofer, fell 12 ft from the roof edge."),
        ("someone ~ fall ~ from ~ roof", "Slipped and fell to the lawn from the top of the roof"),
        ("someone ~ fall", "At 9:15 a.m. on May 4, 2021, the worker, of a local firm, fell."),
        ("someone ~ fall", "The foreman called Okafor. Okafor fell."),
        ("rung ~ loose", "The third rung was very loose."),
        ("rung ~ loose", "She trod on a loose wooden rung."),
        ("支护 ~ 失效", "巷道的支护在周期来压之后很快就全部失效"),
    ],
)
def test_one_cue_covers_many_wordings(cue, text):
    assert quoted(text, hazards=cue)


@pytest.mark.parametrize(
    ("cue", "text"),
    [
        ("ladder ~ slip", "She was on a ladder when she slipped."),
        ("ladder ~ slip", "She climbed the ladder and slipped."),
        ("ladder ~ slip", "The man on the ladder slipped."),
        ("ladder ~ slip", "The ladder may have slipped."),
        ("scaffold ~ break", "He fell from the scaffold, breaking his arm."),
        ("scaffold ~ break", "The plank broke."),
        ("roof ~ collapse", "A roof truss collapsed."),
        ("someone ~ strike ~ truck", "The flagger was struck by a truck."),
        ("someone ~ fall", "A rock fell."),
        ("something ~ fall", "His helper fell."),
        ("支护 ~ 失效", "支护完好，传感器失效"),
    ],
)
def test_the_words_alone_are_not_enough(cue, text):
    assert not quoted(text, hazards=cue)


def test_negation_is_read_at_the_verb():
    texts = ["The ladder, an old one, did not slip.", "No ladder slipped.", "The ladder slipped."]
    assert coding(texts, hazards="ladder ~ slip").ruled_out["it"].tolist() == [True, True, False]
    texts = ["The rig that they used was never inspected.", "She inspected the whole rig."]
    found = coding(texts, safeguards="inspect ~ rig")
    assert (found.table["it"].tolist(), found.ruled_out["it"].tolist()) == (
        [True, False],
        [False, True],
    )


def test_a_quote_holds_all_terms_and_stays_in_its_sentence():
    assert quoted("Then he fell 3 m from a wall, sadly.", hazards="someone ~ fall ~ from") == [
        "he fell 3 m from a wall"
    ]
    assert quoted("She set up a ladder. It slipped.", hazards="ladder ~ slip") == ["It slipped"]


def test_a_context_must_have_been_said_by_the_end_of_the_sentence():
    texts = [
        "He was on a roof. He fell.",
        "He fell while on a roof.",
        "He fell. A roof was nearby.",
        "A roof.",
        "He fell.",
    ]
    found = coding(texts, hazards="someone ~ fall & roof")
    assert found.table["it"].tolist() == [True, True, False, False, False]


def test_the_signs_are_ordinary_between_digits_and_in_brackets():
    assert parse_cue("3~5 m", {}).terms == ((("3~5",), ("m",)),)
    assert parse_cue("(slip & fall/trip)", {}) == (((("slip & fall", "trip"),),), ())


@pytest.mark.parametrize("cue", ["ladder ~", "~ slip", "a ~ b ~ c ~ d ~ e ~ f", "a & b & c"])
def test_a_faulty_chain_is_refused(cue):
    with pytest.raises(HandrailError, match="is faulty"):
        parse_cue(cue, {})


@pytest.mark.parametrize("name", ["events", "falls"])
def test_no_report_depends_on_its_neighbours(name):
    words = """he it the a his ladder plank scaffold roof of on from by to and which that , . was
        had not fell broke struck slipped falling left back 10 ft in ' s employee when 从 坠落"""
    draw = random.Random(0)
    texts = [" ".join(draw.choices(words.split(), k=draw.randrange(14))) for _ in range(400)]
    book = read_codebook(name)
    forward, backward = code(book, texts).quotes, code(book, texts[::-1]).quotes
    backward["report"] = len(texts) - 1 - backward["report"]
    assert len(forward) > 20
    assert sorted(forward.itertuples(index=False)) == sorted(backward.itertuples(index=False))
    assert (forward["sentence_start"] <= forward["start"]).all()
    assert (forward["end"] <= forward["sentence_end"]).all()


def test_an_endless_sentence_gives_short_quotes():
    found = quoted("He fell " + "and rolled " * 5000, hazards="someone ~ roll")
    assert 0 < sum(map(len, found)) < 500
