import random

import pytest

import handrail
from handrail.text.open_coding.mentions import concept_finder, concepts_of
from handrail.text.open_coding.proposal import propose_codebook
from handrail.text.tokens import checked_texts

CAUSES = {
    "Gantry collapsed": "The gantry suddenly collapsed.",
    "Lack of spotter": "There was no spotter.",
    "Lack of harness": "He was not wearing a harness.",
    "Corroded shackle": "The shackle was corroded.",
    "Did not purge": "The crew did not purge the vessel.",
    "Loss of footing": "She lost her footing.",
    "Due to condensation": "That was due to condensation.",
    "Unlatched hatch": "He stepped on an unlatched hatch.",
}
NOISE = [
    "On 3 May 2019 a fitter was painting a tank.",
    "He had a broken wrist and lost consciousness.",
    "He did not survive, and died due to head injuries.",
    "There were no witnesses.",
    "Employers should replace a frayed sling.",
    "The winch did not collapse.",
    "The davit may have buckled.",
    "Nobody saw any mechanical defects.",
]
CHINESE_CAUSES = {
    "未佩戴护目镜": "工人未佩戴护目镜。",
    "培训不到位": "公司培训不到位。",
    "吊索断裂": "吊索突然断裂。",
    "违章动火": "焊工违章动火。",
}
CHINESE_NOISE = [
    "事故造成一人死亡。",
    "建议更换吊钩，防止吊钩脱落。",
    "围墙未发生坍塌。",
    "经抢救无效。",
]


def corpus(causes, noise, size=30):
    draw = random.Random(0)
    planted = [draw.sample(sorted(causes), 2) for _ in range(size)]
    texts = [" ".join([*draw.sample(noise, 2), *map(causes.get, own)]) for own in planted]
    return texts, {(report, name) for report, own in enumerate(planted) for name in own}


def find_concepts(texts):
    reports = checked_texts(texts)
    return concepts_of(concept_finder(reports)(reports))


def pairs(frame, column="concept"):
    return set(zip(frame["report"], frame[column], strict=True))


@pytest.mark.parametrize(("causes", "noise"), [(CAUSES, NOISE), (CHINESE_CAUSES, CHINESE_NOISE)])
def test_planted_causes_are_proposed_and_noise_is_not(causes, noise):
    texts, truth = corpus(causes, noise)
    proposal = propose_codebook(texts)
    assert pairs(proposal.quotes) == pairs(find_concepts(texts)) == truth
    concepts = proposal.concepts.set_index("concept")
    for name in causes:
        assert concepts["reports"][name] == sum(name == own for _, own in truth)
    coded = handrail.code(proposal.book, texts).quotes
    assert pairs(coded, "factor") == {(report, concepts["factor"][name]) for report, name in truth}
    assert set(proposal.comments) == {factor.name for factor in proposal.book.factors}
    assert all(factor.name.isascii() == (causes is CAUSES) for factor in proposal.book.factors)


def test_the_draft_reads_negation():
    proposal = propose_codebook(corpus(CAUSES, NOISE)[0])
    coding = handrail.code(proposal.book, ["He wore a harness.", "No gantry suddenly collapsed."])
    assert not coding.table.any(axis=None)
    assert coding.ruled_out.any(axis=1).all()


def test_a_given_book_is_kept_and_only_what_it_misses_is_added():
    falls = handrail.read_codebook("falls")
    proposal = propose_codebook(corpus(CAUSES, NOISE)[0], falls)
    assert proposal.book.factors[: len(falls.factors)] == falls.factors
    dimension = proposal.concepts.set_index("concept")["dimension"]
    assert dimension["Did not purge"] == "behaviour"
    assert not {"Lack of harness", "Loss of footing"} & set(dimension.index)


def test_a_draft_misses_nothing_of_its_own_corpus():
    texts = corpus(CAUSES, NOISE)[0]
    assert propose_codebook(texts, propose_codebook(texts).book).book is None


def test_a_cause_stated_once_is_a_mention_but_no_proposal():
    texts = [*corpus(CAUSES, NOISE)[0], "The trestle buckled."]
    assert (30, "Trestle buckled") in pairs(find_concepts(texts))
    assert "Trestle buckled" not in set(propose_codebook(texts).concepts["concept"])


def test_a_notice_in_every_report_is_no_cause():
    notice = (
        "This office gives no warranty for the present summary, which it prints for the public "
        "as a courtesy. "
    )
    assert not find_concepts([notice]).empty
    texts = [notice + cause for cause in CAUSES.values()]
    assert set(propose_codebook(texts).concepts["concept"]) == set(CAUSES)


@pytest.mark.parametrize("texts", [[], ["", None], NOISE])
def test_nothing_found_gives_no_book(texts):
    proposal = propose_codebook(texts)
    assert proposal.book is None
    assert proposal.concepts.empty
    assert find_concepts(texts).empty


def test_any_jumble_of_signs_gives_a_book_that_finds_its_quotes():
    draw = random.Random(2)
    words = " ".join(
        [*CAUSES.values(), *NOISE, "( ) / ... * # 's too café 未 的 “ ” 吊索 不足"]
    ).split()
    texts = [" ".join(draw.choices(words, k=40)) for _ in range(200)]
    proposal = propose_codebook(texts)
    wanted = proposal.quotes.merge(proposal.concepts, on="concept")
    assert pairs(wanted, "factor") <= pairs(handrail.code(proposal.book, texts).quotes, "factor")
