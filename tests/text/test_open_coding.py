"""Drafts of an invented industry, whose words no list of handrail's holds."""

import random

import numpy as np
import pandas as pd
import pytest

import handrail as hr
from handrail.text.open_coding.concepts import concepts_of, fault_finder
from handrail.text.open_coding.selection import _forward_selection
from handrail.text.tokens import checked_texts

# Each factor, with its kind and the wordings that are planted for it.
PLANTED = {
    "Flummox failure": ("cause", ["The flummox broke.", "A flummox that he held snapped."]),
    "Missing or inadequate quiller": ("cause", ["There was no quiller.", "He had no quiller."]),
    "Not zorbed properly": ("cause", ["The vat was not zorbed.", "It had been improperly zorbed."]),
    "Glimmerance": ("cause", ["That was due to glimmerance.", "Glimmerance caused it."]),
    "Loss of thrum": ("event", ["The rig lost thrum.", "There was a loss of thrum."]),
    "Plank failure": ("cause", ["The plank broke.", "A board snapped."]),
    "Damage during snorking": ("cause", ["While snorking, they damaged a cistern."]),
}
NOISE = [
    "On 3 May 2019 a fitter was in a shed.",
    "He had a broken wrist and lost consciousness.",
    "There were no witnesses.",
    "Employers should replace a frayed sling.",
    "The winch did not collapse.",
    "The davit may have buckled.",
    "The Brimley office notified the agency.",
]
CHINESE = {
    "未敲击听音": ("cause", ["工人未敲击听音，导致受伤。"]),
    "吊索断裂": ("cause", ["吊索突然断裂。", "吊索断裂。"]),
    "喷浆事故": ("event", ["车间发生喷浆事故。", "引发一起喷浆事故。"]),
}
CHINESE_NOISE = ["事故造成一人死亡。", "建议更换吊钩，防止吊钩脱落。", "围墙未发生坍塌。"]


def corpus(planted, noise, size=120):
    draw = random.Random(0)
    own = [[name for name in planted if draw.random() < 0.25] for _ in range(size)]
    texts = [
        " ".join([*draw.sample(noise, 2), *(draw.choice(planted[name][1]) for name in names)])
        for names in own
    ]
    return texts, {name: [name in names for names in own] for name in planted}


def concepts(texts):
    reports = checked_texts(texts)
    return concepts_of(fault_finder(reports)(reports))


@pytest.fixture(scope="module")
def english():
    texts, truth = corpus(PLANTED, NOISE)
    return texts, truth, hr.propose_codebook(texts)


def check_planted(planted, texts, truth, proposal):
    table, factors = hr.code(proposal.book, texts).table, proposal.factors.set_index("factor")
    for name, (kind, _) in planted.items():
        assert table[name].tolist() == truth[name], name
        assert (factors["kind"][name], factors["reports"][name]) == (kind, sum(truth[name]))
    assert factors["reports"].to_dict() == table.sum().to_dict()
    assert all(one.definition and one.has_cues for one in proposal.book.factors)
    assert set(proposal.comments) == set(table)
    assert proposal.uncoded == tuple(np.flatnonzero(~table.any(axis=1)))


def test_planted_factors_are_found_in_every_wording_and_noise_is_not(english):
    check_planted(PLANTED, *english)
    names = " ".join(english[2].factors["factor"]).lower()
    assert not [x for x in ("sling", "winch", "davit", "brimley", "wrist", "witness") if x in names]


def test_the_same_in_chinese():
    texts, truth = corpus(CHINESE, CHINESE_NOISE)
    proposal = hr.propose_codebook(texts)
    check_planted(CHINESE, texts, truth, proposal)
    assert not [name for name in proposal.factors["factor"] if name.isascii() or "吊钩" in name]


def test_the_draft_reads_negation_and_survives_its_file(english, tmp_path):
    proposal = english[2]
    hr.write_codebook(proposal.book, tmp_path / "draft.yaml", proposal.comments)
    assert hr.read_codebook(tmp_path / "draft.yaml") == proposal.book
    coding = hr.code(proposal.book, ["He wore a quiller.", "The flummox did not break."])
    assert not coding.table.any(axis=None)
    assert coding.ruled_out.any(axis=1).all()


def test_a_particular_cause_is_taken_out_of_the_known_one():
    texts = ["The shackle was corroded."] * 8 + ["The hoist was defective.", "He rested."] * 8
    texts += [f"The {thing} was faulty." for thing in ("valve", "pump", "brake", "winch", "hose")]
    table = hr.code(hr.propose_codebook(texts).book, texts).table
    assert table["Corrosion"].sum() == 8
    assert table["Defective equipment (other)"].tolist() == [False] * 24 + [True] * 5


def test_a_second_round_keeps_the_first_and_adds_its_uncoded_theme(english):
    texts = english[0] + [f"On day {n} the crew looked at the blorvat." for n in range(9)]
    first = hr.propose_codebook(texts, most=7)
    theme = first.themes.set_index("theme").loc["blorvat"]
    assert theme["reports"] == 9
    assert "blorvat" in texts[theme["example"]]
    second = hr.propose_codebook(texts, first.book)
    assert second.book.factors[: len(first.book.factors)] == first.book.factors
    assert second.factors.set_index("factor")["reports"]["Blorvat"] == 9
    assert not set(second.uncoded) & set(range(120, 129))


def test_what_a_given_book_finds_is_not_proposed():
    falls = hr.read_codebook("falls")
    texts = [
        "He was not wearing a harness.",
        "She lost her footing.",
        "There was no quiller.",
        "",
    ] * 5
    proposal = hr.propose_codebook(texts, falls)
    assert proposal.book.factors[: len(falls.factors)] == falls.factors
    assert list(proposal.factors["factor"]) == ["Missing or inadequate quiller"]


def test_the_limit_holds(english):
    assert len(hr.propose_codebook(english[0], most=3).book.factors) == 3
    with pytest.raises(hr.HandrailError, match="at most 0"):
        hr.propose_codebook(english[0], most=0)


def test_saturation_counts_concepts_and_not_wordings():
    found = concepts(
        [
            *("The plank broke.", "A board snapped.", "The boards that he stood on gave way."),
            *("He had no training.", "He was not trained.", "There was no instruction."),
            *("培训不到位。", "未进行安全教育。", "The trestle buckled."),
        ]
    )
    assert found.groupby("concept", sort=False)["report"].agg(list).tolist() == [
        [0, 1, 2],
        [3, 4, 5],
        [6, 7],
        [8],
    ]


def test_a_notice_in_every_report_is_no_cause():
    notice = (
        "This office gives no warranty for the present summary, which it prints for the public "
        "as a courtesy. "
    )
    assert not concepts([notice]).empty
    texts = [notice + wordings[0] for _, wordings in PLANTED.values()]
    assert "warranty" not in " ".join(hr.propose_codebook(texts).factors["factor"])


@pytest.mark.parametrize("texts", [[], ["", None], ["1 2 3", "…"]])
def test_nothing_found_gives_no_book(texts):
    proposal = hr.propose_codebook(texts)
    assert proposal.book is None
    assert proposal.concepts.empty
    assert concepts(texts).empty


def test_any_jumble_of_signs_gives_a_book_that_finds_its_quotes():
    draw = random.Random(2)
    sentences = [one for _, wordings in PLANTED.values() for one in wordings]
    words = " ".join([*sentences, *NOISE, "( ) / ... * # 's ~ & café 未 的 “ ” 吊索 不足"]).split()
    texts = [" ".join(draw.choices(words, k=40)) for _ in range(150)]
    proposal = hr.propose_codebook(texts)
    wanted = proposal.quotes.merge(proposal.concepts, on="concept")
    coded = hr.code(proposal.book, texts).quotes
    assert len(wanted)
    assert {*zip(wanted["report"], wanted["factor"], strict=True)} == {
        *zip(coded["report"], coded["factor"], strict=True)
    }


def test_selection_takes_the_column_that_least_squares_would():
    draw = np.random.default_rng(1)
    found, vectors = draw.random((200, 12)) < 0.3, draw.normal(size=(200, 5))
    given = np.ones((200, 1), bool)

    def squares(columns):
        return np.linalg.lstsq(np.column_stack([given, found[:, columns]]) * 1.0, vectors)[1].sum()

    expected = []
    for _ in range(5):
        expected.append(min({*range(12)} - {*expected}, key=lambda x: squares([*expected, x])))
    assert _forward_selection(found, np.ones(12), np.ones((12, 12)), given, vectors, 5) == expected


def test_the_commonest_drafted_cause_of_pipeline_incidents_is_the_commonest_filed(shared):
    table = pd.read_csv(shared / "data/phmsa_gas_distribution.csv")
    proposal = hr.propose_codebook(table["NARRATIVE"])
    causes = proposal.factors[proposal.factors["kind"] == "cause"].set_index("factor")
    found = hr.code(proposal.book, table["NARRATIVE"]).table[causes["reports"].idxmax()]
    assert (table["CAUSE"][found] == table["CAUSE"].mode()[0]).mean() > 0.8
