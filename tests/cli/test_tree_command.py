import json

import pytest
from lxml import etree

from handrail.cli.tree_command import tree
from handrail.engine.queries import posterior
from handrail.formats.networks import read_network
from handrail.model.errors import HandrailError

F1 = "{and: [{or: [A, B]}, {or: [A, C]}]}"


@pytest.fixture
def run(tmp_path, capsys):
    def printed(formula, events="A: 0.1, B: 0.2, C: 0.3", **options):
        path = tmp_path / "tree.yaml"
        path.write_text(f"gates: {{top: {formula}}}\nevents: {{{events}}}", encoding="utf-8")
        tree(path, **options)
        return capsys.readouterr().out

    return printed


def test_f5_each_importance_measure_has_its_own_label(run):
    lines = [line.split() for line in run(F1).splitlines()]
    assert ["0.2", "0.27", "2.403", "1.54", "0.3506", "0.3896", "0.4805", "B"] in lines
    heads = "Probability Birnbaum RAW RRW Criticality Fussell-Vesely P(event | top) Event"
    assert heads.split() in lines


def test_f5_an_infinite_measure_is_valid_json(run):
    found = json.loads(run("{and: [A, {or: [B, C]}]}", json=True))
    assert found["probability"] == pytest.approx(0.044)
    assert found["cut_sets_by_order"] == [[2, 2]]
    assert (found["importance"][0]["event"], found["importance"][0]["rrw"]) == ("A", "infinity")


def test_f7_extremes_are_printed_as_neither_0_nor_1(run):
    assert "Probability: 3e-18 " in run("{or: [A, B]}", "A: 1e-18, B: 2e-18")
    assert "Probability: 0.99999999 " in run("A", "A: 0.99999999")


def test_a_tree_without_probabilities_gives_cut_sets_alone(run):
    found = json.loads(run(F1, "A: {}, B: {}, C: 0.3", json=True))
    assert (found["probability"], found["importance"]) == (None, [])
    assert [sorted(one["events"]) for one in found["cut_sets"]] == [["A"], ["B", "C"]]


@pytest.mark.parametrize(("formula", "chance"), [("{and: [A, {not: A}]}", 0), ("H", 1)])
def test_a_top_that_is_impossible_or_sure(run, formula, chance):
    assert f"Probability: {chance} " in run(formula, "A: 0.1, H: true")


def test_every_kind_of_output_is_written_and_text_stays_text(run, tmp_path):
    svg, page, xml, net = (tmp_path / f"out.{end}" for end in ("svg", "html", "xml", "xdsl"))
    run(F1, "A: {probability: 0.1, label: '<i>顶板'}, B: 0.2, C: 0.3", out=[svg, page, xml, net])
    assert "<i>顶板" in "".join(etree.parse(svg).getroot().itertext())
    assert "&lt;i&gt;顶板" in page.read_text(encoding="utf-8")
    assert posterior(read_network(net))["top"]["yes"] == pytest.approx(0.154)
    with pytest.raises(HandrailError, match="would replace"):
        tree(xml, out=[xml])
