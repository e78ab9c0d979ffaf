"""What the Network page asks of the layers below it."""

from dataclasses import replace
from itertools import combinations

import pytest

import handrail as hr
from handrail.analyses.study_file import read_study
from handrail.authoring.arc_rules import arc_rules, set_arc_rules
from handrail.authoring.file_names import free_name
from handrail.authoring.table_edits import edit_table
from handrail.formats.yaml_edits import dump_yaml, load_yaml
from handrail.stats.what_if import WhatIf
from handrail.workbench.network.drawing import drawing

STATES = ("yes", "no")


def site(rain=0.3):
    return hr.Network(
        [
            hr.Node("rain", STATES, [rain, 1 - rain]),
            hr.Node("wet", STATES, [[0.9, 0.1], [0.2, 0.8]], ["rain"]),
            hr.Node("slip", STATES, [0.5, 0.5, 0.3, 0.7, 0.2, 0.8, 0.1, 0.9], ["wet", "rain"]),
        ],
        "site",
    )


def test_a_node_is_observed_or_set_and_a_second_click_clears_it():
    seen = WhatIf().toggled("wet", "yes", intervene=False)
    assert seen.toggled("wet", "yes", intervene=True) == WhatIf({}, {"wet": "yes"})
    assert seen.toggled("wet", "no", intervene=False) == WhatIf({"wet": "no"})
    assert seen.toggled("wet", "yes", intervene=False) == WhatIf()


def test_sensitivity_under_an_intervention_matches_a_sum_by_hand():
    # P(slip | do(wet)) = 0.5 r + 0.3 (1 - r), with r = 0.3.
    found = WhatIf({}, {"wet": "yes"}).sensitivities(site(), "slip", "yes")
    assert found == pytest.approx({"rain": 0.2, "slip": 0.7})


@pytest.mark.parametrize("require", ["A1 -> B1", "[A1 → B1]", "[[A1, B1]]", "A1 雨 -> B1"])
def test_a_rule_replaces_the_one_written_by_codes_or_in_chinese(tmp_path, require):
    file, nodes = tmp_path / "study.yaml", ["A1 Rain", "B1 Wet", "on -> off"]
    file.write_text(
        f"format: 1\nreports: {{file: r.csv, text: t}}\ncodebook: falls\n"
        f"structure:\n  require: {require}\n",
        "utf-8",
    )
    wanted = {("A1 Rain", "B1 Wet"): "forbid", ("on -> off", "B1 Wet"): "require"}
    chinese = {"A1 Rain": "A1 雨"}
    for asked, left in ((wanted, wanted), (dict.fromkeys(wanted), {})):
        set_arc_rules(settings := load_yaml(file), nodes, chinese, asked)
        file.write_bytes(dump_yaml(settings))
        assert arc_rules(read_study(file), nodes, chinese) == left


@pytest.mark.parametrize("ending", ["xdsl", "bif", "net", "dne", "xmlbif"])
def test_a_table_edit_changes_that_table_alone(tmp_path, ending):
    file = tmp_path / f"site.{ending}"
    hr.write_network(site(), file)
    edit_table(file, "rain", {(0,): "0.25", (1,): "0.75"})
    for node in site(0.25):
        assert hr.read_network(file).table(node.name) == pytest.approx(node.table)


@pytest.mark.parametrize(
    ("comment", "typed", "cause"),
    [
        ("// rain\n", "0.3", "Comments or settings would go"),
        ("", "0.9", "not a distribution"),
        ("", "nan", "not a distribution"),
        ("", "often", "not a probability"),
    ],
)
def test_a_refused_table_edit_leaves_the_file(tmp_path, comment, typed, cause):
    file = tmp_path / "site.bif"
    hr.write_network(site(), file)
    file.write_bytes(before := comment.encode() + file.read_bytes())
    with pytest.raises(hr.HandrailError, match=cause):
        edit_table(file, "rain", {(0,): typed})
    assert file.read_bytes() == before


@pytest.mark.parametrize("step", [0, 100, 400])
def test_boxes_never_overlap_wherever_the_file_puts_them(step):
    net = hr.Network(replace(node, position=(at * step, 0)) for at, node in enumerate(site()))
    boxes = drawing(net, WhatIf().beliefs(net), (), (), lambda node: node.name)["nodes"]
    for a, b in combinations(boxes, 2):
        assert abs(a["x"] - b["x"]) > a["width"] or abs(a["y"] - b["y"]) > a["height"]


def test_a_copy_takes_the_edit_that_the_file_cannot(tmp_path):
    file = tmp_path / "site.bif"
    hr.write_network(site(), file)
    file.write_bytes(before := b"// Ours.\n" + file.read_bytes())
    (tmp_path / "site-2.bif").touch()
    edit_table(file, "rain", {(0,): "1", (1,): "0"}, free_name(file))
    assert file.read_bytes() == before
    assert hr.read_network(tmp_path / "site-3.bif").table("rain").tolist() == [1, 0]
