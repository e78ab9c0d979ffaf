from pathlib import Path

import pytest

from handrail.model.codebook import Codebook, Dimension, Factor
from handrail.text.coder import code

_TEXT = Path(__file__).with_name("grammar_sentences.txt").read_text(encoding="utf-8")
SENTENCES = {
    verdict: [line.replace(r"\n", "\n").replace(r"\r", "\r") for line in lines]
    for verdict, *lines in map(str.splitlines, _TEXT.split("\n\n")[1:])
}


def coded(texts, **cues):
    return code(Codebook("t", (Dimension("d"),), (Factor("f", "d", **cues),)), texts)


@pytest.mark.parametrize("verdict", ["present", "ruled out", "neither"])
def test_what_sentences_say(verdict):
    coding = coded(
        SENTENCES[verdict],
        hazards=("scaffold ... collapse", "slip", "坍塌/违章作业"),
        safeguards=(
            "harness/guardrail/training/安全带/培训/护栏",
            "tie off",
            "warning sign/line",
        ),
    )
    said = [
        "present" if present else "ruled out" if denied else "neither"
        for present, denied in zip(coding.table.f, coding.ruled_out.f, strict=True)
    ]
    assert {s: v for s, v in zip(SENTENCES[verdict], said, strict=True) if v != verdict} == {}


def test_a_topic_counts_whatever_is_said_of_it():
    texts = ["He had no ladder.", "Use ladders.", "He should use a ladder.", "A ladder truck came."]
    coding = coded(texts, mentions="ladder", ignore="ladder truck")
    assert coding.table.f.tolist() == [True, True, True, False]
    assert not coding.ruled_out.f.any()
