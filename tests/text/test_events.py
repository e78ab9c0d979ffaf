"""The events codebook, and dimensions whose factors exclude each other."""

import random
from dataclasses import replace

import pytest

from handrail.formats.codebooks import read_codebook, write_codebook
from handrail.model.codebook import Codebook, Dimension, Factor
from handrail.model.errors import HandrailError
from handrail.text.coder import code

EXAMPLES = {
    "Fall from height": ("She fell 4 m to the yard.", "工人不慎坠落"),
    "Fall on the level": ("She tripped on a mat and fell.", "工人在平巷滑倒"),
    "Struck by": ("A spanner dropped and hit her shoulder.", "被落物砸伤"),
    "Struck against": ("She bumped her head on a low duct.", "头部被棚梁碰伤"),
    "Caught in or between": ("Her thumb got pinched between two crates.", "手被卷入滚筒"),
    "Collapse": ("One side of the trench caved in.", "工作面发生冒顶"),
    "Vehicle": ("A reversing van struck the marshal.", "矿车失控将人撞倒"),
    "Electric shock": ("The pole touched a power line.", "电工触电"),
    "Fire or explosion": ("The vapour ignited.", "引起瓦斯爆炸"),
    "Harmful substance": ("She was overcome by fumes.", "三人一氧化碳中毒"),
    "Heat or cold": ("She suffered heat exhaustion.", "被蒸汽烫伤"),
    "Overexertion": ("Lifting a sack, she strained her back.", "抬料时扭伤腰部"),
    "Flood or drowning": ("The diver drowned.", "老空水突然涌入"),
    "Illness": ("She had a heart attack.", "井下突发疾病"),
    "Fell from ladder": ("She was on a stepladder. She fell.", "工人从人字梯上摔下"),
    "Fell from scaffold": ("She fell off the staging.", "工人从脚手架上坠落"),
    "Fell from roof": ("She fell over the edge of the roof.", "工人从屋面坠落"),
    "Fell through skylight or fragile surface": (
        "She fell from the roof through a skylight.",
        "工人踩破石棉瓦后不慎坠落",
    ),
    "Fell through opening": ("She fell through a hole in the roof.", "工人从预留洞口坠落"),
    "Fell from frame": ("She was walking on a joist when she fell 3 m.", "工人从钢梁上坠落"),
    "Fell from floor edge": ("She fell from a balcony.", "工人从阳台坠落"),
    "Fell from lift": ("She was thrown out of the basket.", "工人从升降平台上坠落"),
    "Fell from vehicle": ("She fell off the back of a truck.", "工人从车厢上摔下"),
}


@pytest.fixture(scope="module")
def events():
    return read_codebook("events")


def codes(book, text):
    table = code(book, [text]).table
    return set(table.columns[table.iloc[0]])


def test_the_factors_have_their_fixed_names_and_kinds(events):
    assert [factor.name for factor in events.factors][: len(EXAMPLES)] == list(EXAMPLES)
    assert events.one_of == ("event", "fell from", "involved", "activity")
    for factor in events.factors:
        assert factor.kind == ("event" if factor.dimension == "event" else "setting")


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_event_and_place_in_both_languages(events, name):
    assert [text for text in EXAMPLES[name] if name not in codes(events, text)] == []


def test_all_four_dimensions_of_one_report(events):
    text = "While painting from a ladder, she was hit by a crane's hook and fell 5 m."
    assert codes(events, text) == {
        "Fall from height",
        "Fell from ladder",
        "Crane or hoist",
        "Painting or finishing",
    }


@pytest.mark.parametrize(
    ("text", "event", "outranked"),
    [
        ("He was electrocuted and fell from the pole.", "Electric shock", {"Fall from height"}),
        ("The wall collapsed and struck him.", "Collapse", {"Struck by"}),
        ("He fell from a roof.", "Fall from height", set()),
    ],
)
def test_other_events_stay_in_the_chain(events, text, event, outranked):
    coding = code(events, [text])
    assert coding.table[event][0]
    assert set(coding.outranked_quotes["factor"]) == outranked


def test_a_place_needs_a_fall(events):
    assert codes(events, "He stood on a ladder and was electrocuted.") == {"Electric shock"}
    assert "Fell from ladder" in codes(events, "He was electrocuted and fell off the ladder.")


def test_the_place_is_where_the_person_last_stood(events):
    text = "He climbed a ladder. He was working on the roof when he fell 6 m onto a scaffold."
    assert "Fell from roof" in codes(events, text)


def test_a_long_report_is_known_by_what_it_tells_first(events):
    filler = "The inspector read the records of the site. " * 40
    assert "Struck by" in codes(events, f"A beam struck him. {filler} The van had overturned.")


def test_weak_cues_count_only_where_no_other_does():
    factors = (
        Factor("a", "d", hazards="apple", weak="core"),
        Factor("b", "d", hazards="berry", weak=("seed", "pip"), priority=1),
    )
    book = Codebook("fruit", (Dimension("d", one_of=True),), factors)
    wanted = {
        "apple berry": {"b"},
        "apple seed pip": {"a"},
        "core core seed": {"a"},
        "core seed": {"b"},
        "no apple, but a core": {"a"},
        "no core": set(),
    }
    assert {text: codes(book, text) for text in wanted} == wanted
    assert not code(book, ["no core"]).ruled_out.to_numpy().any()


def test_at_most_one_factor_and_a_quote_for_each(events):
    sentences, draw = [text for pair in EXAMPLES.values() for text in pair], random.Random(1)
    coding = code(events, [" ".join(draw.sample(sentences, 4)) for _ in range(300)])
    dimensions = [factor.dimension for factor in events.factors]
    assert coding.table.T.groupby(dimensions).sum().max(axis=None) == 1
    cells = coding.table.stack()
    assert set(cells.index[cells]) == set(
        zip(*coding.quotes[["report", "factor"]].T.values, strict=True)
    )


def test_needs_follows_a_translation_a_new_name_and_a_merge(events):
    fall, *others = events.factors
    renamed = replace(fall, name="High fall", formerly=fall.name)
    merged = Factor("Any fall", "event", parts=(fall, others[0]))
    for book, place in [
        (events.in_language("zh"), "从梯子坠落"),
        (replace(events, factors=(renamed, *others)), "Fell from ladder"),
        (replace(events, factors=(merged, *others[1:])).apart(), "Fell from ladder"),
    ]:
        assert place in codes(book, "He fell off a ladder.")
        assert place not in codes(book, "He climbed a ladder.")


def test_the_new_keys_are_written_and_checked(events, tmp_path):
    write_codebook(events, path := tmp_path / "mine.yaml")
    assert read_codebook(path) == events
    written = path.read_text(encoding="utf-8")
    for old, new, message in [
        ("one_of:\n  - event", "one_of:\n  - evnt", "Did you mean 'event'"),
        ("    - Fall from height", "    - Fall from heights", "no factor or dimension"),
        ("kind: event", "kind: result", "kind"),
    ]:
        assert old in written
        path.write_text(written.replace(old, new, 1), encoding="utf-8")
        with pytest.raises(HandrailError, match=rf"mine\.yaml, line \d+.*{message}"):
            read_codebook(path)
