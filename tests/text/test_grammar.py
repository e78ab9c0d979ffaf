from pathlib import Path

import pytest

from handrail.model.codebook import Codebook, Dimension, Factor
from handrail.text.coder import code


def blocks(name):
    text = Path(__file__).with_name(f"{name}_sentences.txt").read_text(encoding="utf-8")
    for verdict, *lines in map(str.splitlines, text.split("\n\n")[1:]):
        texts = [
            line.replace(r"\n", "\n").replace(r"\r", "\r").replace(r"\t", "\t") for line in lines
        ]
        yield pytest.param(verdict, texts, id=f"{name}-{verdict}")


def coded(texts, **cues):
    return code(Codebook("t", (Dimension("d"),), (Factor("f", "d", **cues),)), texts)


@pytest.mark.parametrize(
    ("verdict", "texts"), [*blocks("grammar"), *blocks("form"), *blocks("non_fact")]
)
def test_what_sentences_say(verdict, texts):
    """R3 is in form_sentences.txt, and R4 in non_fact_sentences.txt."""
    coding = coded(
        texts,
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
    right = ("ruled out", "neither") if verdict == "not present" else (verdict,)
    assert {text: one for text, one in zip(texts, said, strict=True) if one not in right} == {}


def test_a_topic_counts_whatever_is_said_of_it():
    texts = ["He had no ladder.", "Use ladders.", "He should use a ladder.", "A ladder truck came."]
    coding = coded(texts, mentions="ladder", ignore="ladder truck")
    assert coding.table.f.tolist() == [True, True, True, False]
    assert not coding.ruled_out.f.any()
