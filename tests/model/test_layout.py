import os
import random
import subprocess
import sys
from itertools import combinations, pairwise

import numpy as np
import pytest

from handrail.model.graph import Dag
from handrail.model.layout import layout


@pytest.mark.parametrize("seed", range(24))
def test_boxes_stay_apart_and_routes_avoid_them(seed):
    rng = random.Random(seed)
    names = [f"n{i}" for i in range(rng.randint(1, 25))]
    dag = Dag(names, [arc for arc in combinations(names, 2) if rng.random() < 0.13])
    sizes = {name: (rng.randint(40, 160), rng.randint(20, 60)) for name in names}
    direction, axis = [("right", 0), ("down", 1)][seed % 2]
    drawn = layout(dag, sizes, direction, breadth=[np.inf, 400, 900][seed % 3])
    centres = np.array([drawn.positions[name] for name in names])
    halves = np.array([sizes[name] for name in names]) / 2 - 1e-6
    assert (centres - halves >= 0).all()
    assert (centres + halves <= (drawn.width, drawn.height)).all()
    for a, b in combinations(range(len(names)), 2):
        assert (abs(centres[a] - centres[b]) > halves[a] + halves[b]).any()
    assert set(drawn.routes) == set(dag.arcs)
    for (parent, child), route in drawn.routes.items():
        assert drawn.positions[parent][axis] < drawn.positions[child][axis]
        for end, name in ((route[0], parent), (route[-1], child)):
            assert (abs(np.subtract(end, drawn.positions[name])) * 2 - 1e-6 <= sizes[name]).all()
        points = np.concatenate([np.linspace(a, b, 40) for a, b in pairwise(route)])
        assert (abs(points[:, None] - centres) > halves).any(axis=-1).all()


def test_a_graph_too_large_for_the_shortest_arcs_still_points_down_without_overlap():
    rng, names = random.Random(0), [f"n{i}" for i in range(1_600)]
    arcs = [(names[max(0, at - rng.randint(1, 9))], names[at]) for at in [*range(1, 1_600)] * 2]
    at = layout(Dag(names, arcs), dict.fromkeys(names, (80, 30)), breadth=600).positions
    assert all(at[parent][1] < at[child][1] for parent, child in arcs)
    places = sorted((y, x) for x, y in at.values())
    assert all(y != next_y or next_x - x >= 80 for (y, x), (next_y, next_x) in pairwise(places))


def test_a_tree_has_no_crossings():
    arcs = [(str(child // 2), str(child)) for child in (9, 2, 14, 5, 3, 8, 12, 4, 7, 6, 11, 15)]
    dag = Dag(map(str, range(1, 16)), arcs)
    at = layout(dag, dict.fromkeys(dag.nodes, (80, 30))).positions
    for (a, b), (c, d) in combinations(arcs, 2):
        assert at[a][1] != at[c][1] or (at[a][0] - at[c][0]) * (at[b][0] - at[d][0]) >= 0


def test_lone_nodes_and_broad_layers_are_compact():
    names = [f"n{i}" for i in range(20)]
    sizes = dict.fromkeys(names, (130, 40))
    lone = layout(Dag(names), sizes)
    assert max(lone.width, lone.height) < 700
    star = Dag(names, [("n0", name) for name in names[1:]])
    assert layout(star, sizes, breadth=900).width <= 900
    assert layout(Dag([]), {}).width == 0


def test_identical_from_process_to_process():
    code = (
        "from handrail.model.layout import Dag, layout; n = 'abcdefghijklmn';"
        "d = Dag(n, [(a, b) for a in n for b in n if a < b and ord(a) * ord(b) % 7 < 2]);"
        "print(layout(d, dict.fromkeys(n, (90, 30))))"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", code], env={**os.environ, "PYTHONHASHSEED": s}
        )
        for s in "12"
    )
    assert first == second
