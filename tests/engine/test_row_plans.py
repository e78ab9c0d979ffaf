from concurrent.futures import ThreadPoolExecutor

import loky
import numpy as np
import pytest
from small_networks import binary, full_joint, random_network

from handrail.engine import parallel_rows, passes, row_plans
from handrail.engine.planner import planner_for
from handrail.engine.pruning import Query
from handrail.engine.row_plans import ALL, RowPlanner
from handrail.model.network import Network, Node


def random_codes(flat, rows, seed):
    rng = np.random.default_rng(seed)
    codes = rng.integers(0, flat.sizes, (rows, len(flat.sizes))).astype(np.int32)
    codes[rng.random(codes.shape) < rng.random((rows, 1)) + 0.2] = -1
    return codes


def enumerated(joint, code):
    for axis, state in enumerate(code):
        if state >= 0:
            joint = joint * (np.indices(joint.shape, sparse=True)[axis] == state)
    axes = range(joint.ndim)
    return [np.einsum(joint, axes, [axis]) for axis in axes]


@pytest.mark.parametrize("seed", range(16))
def test_plans_for_each_row_match_enumeration(seed, monkeypatch):
    net = random_network(seed, nodes=9, most_parents=4, zeros=0.2 * (seed % 2))
    if seed % 4 == 0:
        net = Network([*net, Node("one", ["s"], [1.0]), binary("under", [0.3], ["one"])])
        monkeypatch.setattr(row_plans, "SHARED_BYTES", 500)
    flat, joint = planner_for(net).flat, full_joint(net)
    target = len(net.nodes) - 2
    codes = random_codes(flat, 30, seed)
    codes[:, target] = -1
    one, every = (RowPlanner(flat, asked).run(codes, 1e6) for asked in (target, ALL))
    for row, code in enumerate(codes):
        shares = enumerated(joint, code)
        total = shares[0].sum()
        assert (one[row, 0] == -np.inf) == (every[row, 0] == -np.inf) == (total == 0)
        if total:
            np.testing.assert_allclose(one[row, 1:], shares[target] / total, atol=1e-12)
            np.testing.assert_allclose(every[row, 1:], np.concatenate(shares) / total, atol=1e-12)


@pytest.mark.parametrize("most_bytes", [300, 2**26])
def test_rows_with_the_same_blanks_share_a_plan_but_not_an_answer(most_bytes, monkeypatch):
    monkeypatch.setattr(row_plans, "SHARED_BYTES", most_bytes)
    net = random_network(3, nodes=9, most_parents=3, zeros=0.2)
    flat, joint, rng = planner_for(net).flat, full_joint(net), np.random.default_rng(0)
    codes = rng.integers(0, flat.sizes, (60, 9)).astype(np.int32)
    codes[(rng.random((3, 9)) < 0.4)[rng.integers(3, size=60)]] = codes[:, 4] = -1
    out = RowPlanner(flat, 4).run(codes, 1e6)
    shares = np.array([enumerated(joint, code)[4] for code in codes])
    possible = shares.any(axis=1)
    assert 5 < possible.sum() < 55
    assert ((out[:, 0] > -np.inf) == possible).all()
    expected = shares[possible] / shares[possible].sum(axis=1, keepdims=True)
    np.testing.assert_allclose(out[possible, 1:], expected, atol=1e-12)


@pytest.mark.parametrize("seed", range(3))
def test_plans_for_each_row_match_the_shared_plan_on_large_tensors(seed):
    planner = planner_for(random_network(seed, nodes=60, most_parents=4))
    codes = random_codes(planner.flat, 12, seed)
    plan = planner.plan(Query(planner.everything, weighted=planner.everything))
    expected = passes.run_plan(planner.flat, plan, codes)
    np.testing.assert_allclose(RowPlanner(planner.flat, ALL).run(codes, 1), expected, atol=1e-11)


def test_weighted_gradient_is_the_same_to_the_bit_on_any_number_of_cores(monkeypatch):
    planner = planner_for(random_network(1, nodes=12))
    flat, plan = (
        planner.flat,
        planner.plan(Query(planner.everything, weighted=planner.everything)),
    )
    codes = random_codes(flat, 700, 0)
    times = np.random.default_rng(0).integers(0, 4, len(codes))

    def run(codes, times):
        gradient = np.zeros_like(flat.tables)
        return passes.run_plan(flat, plan, codes, gradient=gradient, row_weights=times), gradient

    repeated = run(codes.repeat(times, axis=0), None)[1]
    for module in (parallel_rows, passes):
        monkeypatch.setattr(module, "CHUNK_COST", 1)
    results = []
    for count in (1, 2, 5):
        monkeypatch.setattr(loky, "cpu_count", lambda count=count: count)
        results.append(run(codes, times))
    for out, gradient in results:
        assert np.array_equal(out, results[0][0])
        assert np.array_equal(gradient, results[0][1])
    np.testing.assert_allclose(results[0][1], repeated, rtol=1e-12)


@pytest.mark.parametrize(("in_thread", "room", "pools"), [(0, 1, 1), (1, 1, 0), (0, 1e15, 0)])
def test_no_threads_start_within_a_thread_or_past_the_budget(in_thread, room, pools, monkeypatch):
    made = []
    monkeypatch.setattr(loky, "cpu_count", lambda: 4)
    monkeypatch.setattr(
        "handrail.parallel.pools.ThreadPoolExecutor",
        lambda n: made.append(n) or ThreadPoolExecutor(n),
    )

    def run():
        return sum(
            parallel_rows.map_chunks(len, parallel_rows.chunks(50, parallel_rows.CHUNK_COST), room)
        )

    with ThreadPoolExecutor(1) as pool:
        assert (pool.submit(run).result() if in_thread else run()) == 50
    assert len(made) == pools
