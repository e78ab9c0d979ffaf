import random
from itertools import combinations

import pytest

from handrail.analyses.fault_tree.figures import tree_figure
from handrail.model.fault_tree import FaultTree, TreeGate

NAMES = [
    "Failure to carry out the roof examination",
    "支护设计不合理且未按作业规程要求进行临时支护",
]


def drawn(tree):
    spec = tree_figure(tree, dict.fromkeys(tree.probabilities, "12%"))
    data = {part["name"]: part["values"] for part in spec["data"]}
    assert spec["width"] + 2 * spec["padding"] <= 870
    for a, b in combinations(data["boxes"], 2):
        beside = abs(a["x"] - b["x"]) >= (a["width"] + b["width"]) / 2
        assert beside or abs(a["y"] - b["y"]) >= (a["height"] + b["height"]) / 2
    return data["boxes"], data["symbols"]


def test_25_long_names_fit_a_page_whole_and_repeats_are_marked():
    events = [f"{NAMES[i % 2]} {i}" for i in range(25)]
    gates = [TreeGate(f"g{i}", "or", (*events[i::5], events[0])) for i in range(5)]
    top = TreeGate("top", "and", tuple(gate.name for gate in gates))
    boxes, symbols = drawn(FaultTree("top", [*gates, top], dict.fromkeys(events, 0.1)))
    texts = {"".join(box["label"]).replace(" ", "") for box in boxes}
    assert {name.replace(" ", "") for name in events} <= texts
    assert [symbol["beside"] for symbol in symbols if symbol["beside"]] == ["×5"] * 5
    assert {symbol["kind"] for symbol in symbols} == {"and", "or", "basic"}


@pytest.mark.parametrize("seed", range(6))
def test_a_folded_tree_draws_each_gate_once(seed):
    draw, events = random.Random(seed), [f"e{i}" for i in range(20)]
    names, gates = list(events), []
    for i in range(30):
        gates.append(TreeGate(f"g{i}", "or", (names[-1], *draw.sample(names, 3))))
        names.append(f"g{i}")
    _, symbols = drawn(FaultTree("g29", gates, dict.fromkeys(events, 0.1)))
    numbers = [symbol["words"] for symbol in symbols if symbol["kind"] == "transfer"]
    assert sum(symbol["kind"] == "or" for symbol in symbols) == 30
    assert numbers
    assert all(number and numbers.count(number) >= 2 for number in numbers)


def test_what_is_too_much_to_draw_is_said():
    events = [f"e{i}" for i in range(1000)]
    gates = [TreeGate(f"g{i}", "or", (f"g{i + 1}", *events[i::40])) for i in range(40)]
    boxes, symbols = drawn(FaultTree("g0", gates, dict.fromkeys([*events, "g40"], 0.1)))
    assert len(boxes) < 400
    assert "not drawn" in [symbol["beside"] for symbol in symbols]
    boxes, _ = drawn(FaultTree("g", [TreeGate("g", "or", events)], dict.fromkeys(events, 0.1)))
    assert boxes[-1]["label"] == ["965 more inputs"]
