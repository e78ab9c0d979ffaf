"""Against a mock server with scripted suggestions. Nothing here measures a model's accuracy."""

import json
from dataclasses import replace

import pytest
from chat_server import error, reply, serving

import handrail as hr
from handrail.model.codebook import Codebook, Dimension, Factor, Translation
from handrail.text.model_drafting.drafting import draft_with_model, drafting_size
from handrail.text.model_settings import LanguageModel

TEXTS = [
    *(f"Gas leaked when a backhoe hit main {n}." for n in range(4)),
    *(f"Gas leaked from corroded pipe {n}. There was no inspection." for n in range(3)),
    *(f"Gas leaked as valve {n} stuck." for n in range(2)),
    "Gas leaked after lightning.",
    "The meter was not frozen.",
    None,
]
VALVE = Factor("Valve stuck or failed", "site", hazards=("valve ... stick",))
BOOK = Codebook("draft", (Dimension("site"),), (VALVE,))
EMPTY = Codebook("draft", (), ())


def data(body):
    return json.loads(body["messages"][1]["content"])


def new(name, *hazards, **more):
    return {"name": name, "hazards": hazards, **more}


@pytest.fixture
def server(tmp_path):
    def answer(body):
        return reply(json.dumps({"factors": one.named if "factors" in data(body) else one.found}))

    with serving(answer) as one:

        def run(book=BOOK, texts=TEXTS, work=draft_with_model, longest=6000, **options):
            settings = LanguageModel(one.address, "m", parallel=1, longest_text=longest)
            return work(settings, book, texts, tmp_path, **options)

        one.run, one.named, one.found = run, [], []
        yield one


def test_a_draft_is_renamed_and_extended_and_comes_again_from_the_cache(server):
    server.named = [new("Valve fault", factor=VALVE.name, kind="event", definition="It jammed.")]
    server.found = [
        new("Not inspected", safeguards=["inspection"], dimension="nowhere"),
        new("Excavation", "backhoe ... hit", kind="event", dimension="site"),
    ]
    draft = server.run()
    assert draft.renamed == {VALVE.name: "Valve fault"}
    assert draft.book.factors[0] == replace(
        VALVE, name="Valve fault", kind="event", definition="It jammed."
    )
    assert [(one.name, one.dimension, one.kind) for one in draft.book.factors[1:]] == [
        ("Excavation", "site", "event"),
        ("Not inspected", "other", "cause"),
    ]
    assert hr.code(draft.book, TEXTS).table.sum().tolist() == [2, 4, 3]
    assert sorted(data(server.seen[0][2])["factors"][0]["examples"]) == TEXTS[7:9]
    assert (server.run(texts=TEXTS[::-1]), len(server.seen)) == (draft, 2)


def test_each_cue_is_checked_and_each_loss_has_its_reason(server):
    server.found = [
        new("Corrosion", "corroded", "corro*", "rust", "gas", "when/corroded", "long " * 20),
        new("Digging", TEXTS[0], "hit main 1."),
        new("Frost", "frozen", mentions=["frozen"]),  # only denied
        new("Lightning", "lightning"),
        new("Pipe decay", "corroded pipe"),
        new("No check", safeguards=["inspection"]),  # the same reports, but other words
    ]
    draft = server.run()
    assert draft.cues == {"Corrosion": ("corroded",), "No check": ("inspection",)}
    reasons = ["faulty", "no report", "10 of 11", "any report", "80 char", "6 words"]
    for rejected, words in zip(draft.rejected, [*reasons, "sentence", "no report"], strict=True):
        assert words in rejected.reason
    assert draft.dropped == {
        "Digging": "None of its cues passed.",
        "Frost": "None of its cues passed.",
        "Lightning": "It is in only one report.",
        "Pipe decay": "It marks mostly the same words as 'Corrosion'.",
    }


def test_only_the_commonest_fit_and_a_full_draft_asks_for_none(server):
    server.found = [new("Corrosion", "corroded"), new("Excavation", "backhoe")]
    draft = server.run(most=2)
    assert (draft.added, list(draft.dropped)) == (("Excavation",), ["Corrosion"])
    assert len(server.run(most=2, keep=[VALVE.name]).added) == 2
    assert server.run(work=drafting_size, most=1).cached == 1


def test_kept_factors_stay_but_for_the_cues_that_a_definition_lacks(server):
    own = Factor("Decay", "site", "The pipe wall was eaten away.")
    book = replace(BOOK, factors=(VALVE, own))
    server.named = [
        new("Rust", "corroded", factor="Decay", definition="Other words.", kind="event"),
        new("Digging", "backhoe", factor=VALVE.name),
    ]
    server.found = [new(VALVE.name.upper(), "backhoe")]
    draft = server.run(book, keep=["Decay", VALVE.name])
    assert draft.book.factors == (VALVE, replace(own, hazards=("corroded",)))
    naming, finding = (body for *_, body in server.seen)
    assert [one["factor"] for one in data(naming)["factors"]] == ["Decay"]
    assert VALVE.name in finding["messages"][0]["content"]


def test_nothing_new_takes_reports_from_the_factors_of_a_one_of_dimension(server):
    factors = [Factor(name, "event", hazards=(name,), kind="event") for name in ("hit", "stuck")]
    book = Codebook("draft", (Dimension("event", one_of=True),), factors)
    server.named = [new("stuck", "backhoe", factor="stuck", kind="cause")]
    server.found = [new("Excavation", "backhoe ... hit", dimension="event")]
    book = server.run(book, keep=["hit"]).book
    assert (book.factors[:2], book.factors[2].dimension) == (tuple(factors), "other")


def test_no_text_of_the_model_breaks_the_book(server, tmp_path):
    rivals = Dimension("part", one_of=True, needs=(VALVE.name,))
    factors = (VALVE, Factor("Meter", "part", hazards=("meter",)), Factor("Gas", "site"))
    zh = Translation(names={VALVE.name: "阀门卡住"})
    book = Codebook("draft", (Dimension("site"), rivals), factors, zh=zh)
    server.named = [
        new("a: [b\n#\x1b\u202e\x00 c", factor=VALVE.name, definition="x\r\n" * 900, kind="?"),
        new("阀门卡住", factor="Meter"),
        new("site", factor="Gas"),
    ]
    server.found = [
        new("null", "backhoe\x07 hit", '"', definition="key：*value &x"),
        new("NULL", "main 1"),
        *(new(name, "corroded") for name in ("", "<<", "n" * 61, "The pipe corroded.")),
    ]
    draft = server.run(book)
    assert [one.name for one in draft.book.factors] == ["a: [b # c", "Meter", "Gas", "null"]
    assert draft.book.dimensions[1].needs == ("a: [b # c",)
    assert draft.book.factors[3].hazards == ("backhoe hit", "main 1")
    assert len(draft.book.factors[0].definition) == 300
    hr.write_codebook(draft.book, tmp_path / "draft.yaml")
    assert hr.read_codebook(tmp_path / "draft.yaml") == draft.book


def test_chinese_reports_get_a_chinese_draft_from_no_book(server):
    texts = ["掘进时发生瓦斯突出。", "工作面瓦斯突出，两人被困。", "皮带着火。"]
    server.found = [new("煤与瓦斯突出", "瓦斯突出", "的", dimension="environment")]
    book = server.run(EMPTY, texts).book
    assert (book.dimensions[0].title, book.factors[0].hazards) == ("环境因素", ("瓦斯突出",))
    assert "in Chinese" in server.seen[0][2]["messages"][0]["content"]


def test_the_sample_favours_uncoded_reports_and_is_as_large_as_was_said(server):
    texts = [f"Valve {n} stuck." for n in range(700)] + [f"Pipe {n} burst." for n in range(100)]
    options = {"texts": texts, "longest": 500, "keep": [VALVE.name]}
    size = server.run(work=drafting_size, **options)
    assert server.seen == []
    server.run(**options)
    bodies = [body for *_, body in server.seen]
    sample = [text for body in bodies for text in data(body)["reports"]]
    assert len(set(sample)) == 120
    assert 90 <= sum("burst" in text for text in sample) < 100
    assert max(len("".join(data(body)["reports"])) for body in bodies) <= 500
    sent = sum(len(message["content"]) for body in bodies for message in body["messages"])
    assert (size.requests, size.characters) == (len(bodies), sent)


def test_a_long_report_is_shown_by_its_causes_and_split_until_it_fits(server):
    text = "The firm was founded long ago. " * 120 + "It burst because the pipe corroded."
    usual, server.found = server.usual, [new("Corrosion", "corroded")]
    too_long = error(400, "the request exceeds the available context size")
    server.usual = lambda body: too_long if len(str(data(body))) > 600 else usual(body)
    assert server.run(EMPTY, [text, "A valve stuck."]).added == ("Corrosion",)
    assert "corroded" in str(data(server.seen[0][2]))
    assert len(server.seen) > 3


def test_a_failed_request_is_counted_and_sent_again(server):
    server.script = [reply("No JSON")] * 2
    assert server.run().failed == 1
    assert (server.run().failed, len(server.seen)) == (0, 4)
