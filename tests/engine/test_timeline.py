from math import log

import numpy as np
import pytest

from handrail import Gate, HandrailError, Network, Node, NoisyOr, joint, log_evidence, posterior
from handrail import sample as sample_cases
from handrail.engine.sequences import Sequences
from handrail.engine.timeline import timeline
from handrail.model.dynamic import DynamicNetwork, Transition

YES_NO = ["yes", "no"]
YES = {"Y": "yes"}
FIRST = Network([Node("X", YES_NO, [0.2, 0.8]), Node("Y", YES_NO, [0.9, 0.1, 0.3, 0.7], ["X"])])
FOLLOWS = Transition("X", [0.7, 0.3, 0.1, 0.9], previous=["X"])
CHAIN = DynamicNetwork(FIRST, [FOLLOWS])


def yes(result, node="X"):
    return pytest.approx(result.array(node)[:, 0].tolist(), abs=1e-12)


def test_t1_filtering_and_smoothing():
    assert yes(timeline(CHAIN, 2, {0: YES, 1: YES})) == [3 / 7, 0.625]
    assert yes(timeline(CHAIN, 2, {0: YES, 1: YES}, smooth=True)) == [0.6, 0.625]


def test_t2_slice_numbers():
    assert timeline(CHAIN, 3)["X"]["yes"].tolist() == pytest.approx([0.2, 0.22, 0.232])
    assert yes(timeline(CHAIN, 3, {1: YES}, smooth=True)) == [1 / 3, 11 / 24, 0.375]
    assert yes(timeline(CHAIN, 1, {1: YES}, smooth=True)) == [1 / 3]


def test_t3_two_arcs_across_slices():
    table = [0.9, 0.1, 0.6, 0.4, 0.3, 0.7, 0.1, 0.9]
    net = DynamicNetwork(FIRST, [FOLLOWS, Transition("Y", table, ["X"], ["Y"])])
    assert yes(timeline(net, 2), "Y") == [0.42, 0.309]
    assert yes(timeline(net, 2, {0: YES}), "Y") == [1, 18 / 35]


@pytest.mark.parametrize("smooth", [False, True])
def test_t4_long_runs(smooth):
    result = timeline(CHAIN, 2000, dict.fromkeys(range(2000), YES), smooth=smooth)
    assert result.array("X")[-1, 0] == pytest.approx(0.809017, abs=1e-6)
    assert result.log_likelihood == pytest.approx(-858.590, abs=1e-3)


def test_a_static_state_comes_back_from_below_the_smallest_float():
    first = Network([Node("X", YES_NO, [0.2, 0.8]), Node("Y", YES_NO, [0.9, 0.1, 0.1, 0.9], ["X"])])
    net = DynamicNetwork(first, static=["X"])
    seen = {at: {"Y": YES_NO[at >= 1000]} for at in range(2000)}
    assert timeline(net, 2000, seen).array("X")[-1, 0] == pytest.approx(0.2)
    smoothed = timeline(net, 2000, seen, smooth=True)
    np.testing.assert_allclose(smoothed.array("X")[:, 0], 0.2)
    assert smoothed.log_likelihood == pytest.approx(1000 * log(0.09))


def random_network(rng):
    names = list("STABCDE")
    sizes = {name: 2 if name in "ABE" else int(rng.integers(1, 4)) for name in names}

    def some(choices):
        return [str(name) for name in rng.permutation(choices) if rng.random() < 0.4]

    def table(*axes):
        rows = rng.random([sizes[name] for name in axes]) + 0.05
        rows[(rng.random(rows.shape) < 0.15) & (rows < rows.max(axis=-1, keepdims=True))] = 0
        return rows / rows.sum(axis=-1, keepdims=True)

    nodes, later = [], []
    for at, name in enumerate(names):
        parents = some(names[:at])
        given = table(*parents, name)
        if name == "E":
            parents, on = ["A", "B"], dict.fromkeys("ABE", "0")
            given = Gate("or", on=on) if rng.random() < 0.5 else NoisyOr([0.6, 0.3], 0.1, on)
        nodes.append(Node(name, range(sizes[name]), given, parents))
        if at > 1 and rng.random() < 0.6:
            parents, previous = some(names[:at]), some(names[2:])
            later.append(Transition(name, table(*parents, *previous, name), parents, previous))
    return DynamicNetwork(Network(nodes), later, "ST"[: rng.integers(3)].replace("", " ").split())


def named(net, name, at):
    return name if name in net.static else f"{name}@{at}"


def flat(net, given, until):
    pairs = ((at, *pair) for at, states in given.items() for pair in states.items())
    return {named(net, name, at): state for at, name, state in pairs if at <= until}


@pytest.mark.parametrize("seed", range(40))
def test_results_equal_the_unrolled_networks(seed, monkeypatch):
    monkeypatch.setattr("handrail.engine.timeline.SMALL_INTERFACE", seed % 2 * 256)
    rng = np.random.default_rng(seed)
    net = random_network(rng)
    whole = net.unrolled(4)
    do = {0: {"T": "0"}, int(rng.integers(1, 4)): {str(rng.choice(list("ABE"))): "1"}}
    do = do if seed % 3 else {}
    done, seen = flat(net, do, 3), {at: {} for at in range(4)}
    for at in range(4):
        for name in rng.choice(net.nodes, 2).tolist():
            beliefs = posterior(whole, flat(net, seen, 3), do=done)[named(net, name, at)]
            seen[at][name] = str(rng.choice([state for state, p in beliefs.items() if p > 0]))
    targets = net.nodes if seed % 4 else ["B"]
    for smooth in (False, True):
        result = timeline(net, 4, seen, do, smooth=smooth, targets=targets)
        for at in range(4):
            expected = posterior(whole, flat(net, seen, 3 if smooth else at), do=done)
            for name in targets:
                row = list(expected[named(net, name, at)].values())
                np.testing.assert_allclose(result.array(name)[at], row, atol=1e-12)
        if not do:
            assert result.log_likelihood == pytest.approx(log_evidence(whole, flat(net, seen, 3)))


@pytest.mark.parametrize("seed", range(10))
def test_sequences_equal_the_unrolled_networks(seed):
    rng = np.random.default_rng(seed)
    net = random_network(rng)
    whole, lengths = net.unrolled(3), [3, *rng.integers(1, 4, 10)]
    cases = sample_cases(whole, len(lengths), seed=seed)
    places = [(case, at) for case, length in enumerate(lengths) for at in range(length)]
    codes = np.array([[int(cases[named(net, n, at)][c]) for n in net.nodes] for c, at in places])
    codes[rng.random(codes.shape) < rng.choice([0, 0.4, 1], 7)] = -1
    starts = np.cumsum(lengths) - lengths
    sequences = Sequences(net, codes, starts)
    total, *counts = sequences.expected_counts()
    forecasts = sequences.forecasts("E")
    for start, length in zip(starts, lengths, strict=True):
        seen = {
            at: {name: code for name, code in zip(net.nodes, row, strict=True) if code >= 0}
            for at, row in enumerate(codes[start : start + length])
        }
        total -= log_evidence(whole, flat(net, seen, 2))
        for at in range(length):
            expected = joint(whole, f"E@{at}", flat(net, seen, at - 1))
            np.testing.assert_allclose(forecasts[start + at], expected, atol=1e-12)
            for name in set(net.nodes) - set(net.static if at else ()):
                node = named(net, name, at)
                family = [*whole.parents(node), node]
                counts[at > 0][name] -= joint(whole, family, flat(net, seen, 2))
    assert total == pytest.approx(0, abs=1e-9)
    assert max(abs(rest).max() for some in counts for rest in some.values()) < 1e-10


def test_sequences_take_other_tables():
    flat_tables = Network([Node("X", YES_NO, [0.5] * 2), Node("Y", YES_NO, [0.5] * 4, ["X"])])
    net = DynamicNetwork(flat_tables, [Transition("X", [0.5] * 4, previous=["X"])])
    sequences = Sequences(net, [[-1, 0], [-1, 0]], [0])
    tables = {name: FIRST.table(name) for name in "XY"}, {"X": FOLLOWS.table}
    assert sequences.expected_counts(*tables)[1]["X"] == pytest.approx([0.6, 0.4])
    assert sequences.forecasts("X", *tables)[:, 0] == pytest.approx([0.2, 0.1 + 0.6 * 3 / 7])


STUCK = DynamicNetwork(FIRST, [Transition("X", np.eye(2), previous=["X"])])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: timeline(STUCK, 9, {2: {"X": "yes"}, 5: {"X": "no"}}), "slice 5.*impossible"),
        (lambda: timeline(CHAIN, 100_001), "limit of 100,000"),
        (lambda: timeline(CHAIN), "not given"),
        (lambda: timeline(CHAIN, 3, YES), "not the number of a slice"),
        (lambda: timeline(CHAIN, 3, {1: {"Y": "maybe"}}), "slice 1.*no state"),
        (lambda: timeline(DynamicNetwork(FIRST, static="X"), 3, do={1: {"X": "no"}}), "static"),
        (lambda: posterior(CHAIN), "dynamic one"),
        (lambda: DynamicNetwork(FIRST, static=["Y"]), "depends on 'X'"),
        (lambda: DynamicNetwork(FIRST, [Transition("X", np.eye(2), ["Y"])]), "cycle"),
        (lambda: DynamicNetwork(FIRST, [Transition("X", [1, 1, 0, 1], (), ["X"])]), "previous X"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(HandrailError, match=message):
        call()


def test_a_wide_interface_is_refused_unless_the_targets_narrow_it():
    first = Network(Node(f"X{k}", YES_NO, [0.2, 0.8]) for k in range(60))
    net = DynamicNetwork(first, (Transition(n, FOLLOWS.table, (), [n]) for n in first.nodes))
    with pytest.raises(HandrailError, match="fewer targets"):
        timeline(net, 3)
    assert yes(timeline(net, 3, targets="X7"), "X7") == [0.2, 0.22, 0.232]
