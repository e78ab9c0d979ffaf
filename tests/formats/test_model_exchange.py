"""What every network format must do."""

import random
import re
from dataclasses import replace

import numpy as np
import pytest
from small_networks import PAIR, full_joint, random_network

from handrail.engine.queries import posterior
from handrail.formats.networks import read_network, write_network
from handrail.model.errors import HandrailError
from handrail.model.network import Network, Node, Utility

ENDINGS = ["xdsl", "dne", "net", "bif", "bifxml"]
# Each field, and a word of the note that must say so if it is lost.
FIELDS = {
    "title": "title",
    "comment": "comment",
    "position": "position",
    "bounds": "interval|bound",
    "state_values": "value",
    "state_titles": "title",
    "decision": "ecision",
    "bad_state": "bad",
}


def rich(seed):
    """A random network with every field in use."""
    rng, nodes = np.random.default_rng(seed), []
    for at, node in enumerate(random_network(seed, zeros=0.2)):
        size = len(node.states)
        extra = [
            {"bounds": (-np.inf, *np.sort(rng.random(size)))},
            {"bounds": tuple(np.sort(rng.random(size + 1)))},
            {"state_values": tuple(rng.random(size))},
            {"state_titles": tuple(f'第 "{state}"' for state in node.states)},
            {"decision": True, "table": np.full(node.table.shape, 1 / size)},
            {"bad_state": "s1"},
        ][at]
        words = {"title": f"高度 <{at}>", "comment": 'a "b";\n% c // d'}
        nodes.append(replace(node, position=(90.0 * at + 60, 40.0 * at + 60), **words, **extra))
    values = rng.normal(size=(len(nodes[4].states), len(nodes[0].states)))
    cost = Utility("Cost", [nodes[4].name, nodes[0].name], values, "In yuan", "Net", (70.0, 400.0))
    return Network(nodes, "Model", utilities=[cost], findings={nodes[5].name: "s1"}, comment="Why")


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("seed", range(5))
def test_round_trips_keep_everything_or_say_so(tmp_path, ending, seed):
    net, path = rich(seed), tmp_path / f"a.{ending}"
    notes = " ".join(write_network(net, path))
    notes = "" if ending == "xdsl" else notes  # it holds everything
    back = read_network(path)
    assert set(back.nodes) == set(net.nodes)
    for node in net:
        twin = back.node(node.name)
        assert (twin.states, twin.parents) == (node.states, node.parents)
        assert np.array_equal(twin.table, node.table)
        for field, word in FIELDS.items():
            old = getattr(node, field)
            quoted = isinstance(old, str) and repr(old) in notes
            assert getattr(twin, field) == old or quoted or re.search(word, notes), field
    assert back.findings == net.findings or "finding" in notes
    assert back.comment == net.comment or "comment" in notes
    if ending == "bif":
        assert "Utility 'Cost'" in notes
    else:
        (cost,), (twin,) = net.utilities, back.utilities
        assert (twin.name, twin.parents) == (cost.name, cost.parents)
        assert np.array_equal(twin.values, cost.values)


@pytest.mark.parametrize("ending", ENDINGS)
def test_n14_names_are_kept_or_their_substitutes_reported(tmp_path, ending):
    states, path = ("(0, 2]", "2+", 'say "no"'), tmp_path / f"a.{ending}"
    rows = {"Fall height": 0.1, "Fall-height": 0.2, "违章 & <PPE>": 0.3}
    net = Network(Node(name, states, [p, 0.5 - p, 0.5]) for name, p in rows.items())
    notes = write_network(net, path)
    back = sorted(read_network(path), key=lambda node: node.table[0])
    for node, twin in zip(net, back, strict=True):
        assert np.array_equal(node.table, twin.table)
        for old, new in zip((node.name, *states), (twin.name, *twin.states), strict=True):
            assert old == new or any(repr(node.name) in note and new in note for note in notes)


@pytest.mark.parametrize("ending", ["net", "bif", "bifxml"])
@pytest.mark.parametrize("seed", range(3))
def test_pyagrum_finds_the_same_posteriors(tmp_path, ending, seed):
    gum = pytest.importorskip("pyagrum")
    net, path = random_network(seed, nodes=8), tmp_path / f"a.{ending}"
    write_network(net, path)
    model = gum.loadBN(str(path))
    engine = gum.LazyPropagation(model)
    engine.setEvidence({"N7": "s1"})
    for name, beliefs in posterior(net, {"N7": "s1"}).items():
        assert engine.posterior(name).tolist() == pytest.approx(list(beliefs.values()), abs=1e-5)


@pytest.mark.parametrize("ending", ENDINGS)
def test_damaged_files_are_refused_with_a_line(tmp_path, ending):
    path, rng, refused = tmp_path / f"a.{ending}", random.Random(0), 0
    write_network(rich(0), path)
    whole = path.read_bytes()
    words = re.findall(rb"[\w.]+|\s+|.", whole)
    odd = [b"", b"nan", b"-1", b"1e999", b"\xff", b"\0", *(bytes([c]) for c in b'"{}();,|=<#')]
    for _ in range(300):
        at, lines = rng.randrange(len(words)), whole.splitlines(keepends=True)
        row = rng.randrange(len(lines))
        parts = rng.choice(
            [
                words[:at],
                [*words[:at], rng.choice(odd), *words[at + 1 :]],
                [*words[:at], rng.choice(words), *words[at + 1 :]],
                [*lines[:row], *lines[row + 1 :]],
                [*lines[:row], rng.choice(lines), *lines[row:]],
            ]
        )
        path.write_bytes(b"".join(parts))
        try:
            read_network(path)
        except HandrailError as error:
            refused += 1
            assert re.search(r"line \d", error.place), str(error)  # noqa: PT017
    assert refused > 100


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_bad_row_has_a_line_within_its_node(tmp_path, ending):
    path = tmp_path / f"a.{ending}"
    write_network(Network(PAIR), path)
    text = path.read_text(encoding="utf-8")
    path.write_text(text.replace("0.7", "0.6"), encoding="utf-8")
    with pytest.raises(HandrailError, match="'B'") as caught:
        read_network(path)
    above, row = (text.count("\n", 0, text.rindex(number)) + 1 for number in ("0.8", "0.7"))
    assert above < int(caught.value.place.removeprefix("line ")) <= row


@pytest.mark.parametrize("ending", ["xdsl", "bifxml"])
def test_xml_entities_are_refused(tmp_path, ending):
    (path := tmp_path / f"a.{ending}").write_text('<!DOCTYPE a [<!ENTITY e "x">]><a>&e;</a>')
    with pytest.raises(HandrailError, match="entities"):
        read_network(path)


@pytest.mark.parametrize(("ending", "remedy"), [("neta", r"a \.dne"), ("oobn", r"a \.net")])
def test_closed_formats_say_what_to_do(tmp_path, ending, remedy):
    (path := tmp_path / f"a.{ending}").write_bytes(b"\0")
    with pytest.raises(HandrailError, match=remedy):
        read_network(path)


def test_weighted_sums_of_utilities_are_folded(tmp_path):
    text = """<smile><nodes><decision id="D"><state id="a"/><state id="b"/></decision>
    <utility id="U"><parents>D</parents><utilities>1 2</utilities></utility>
    <utility id="V"><utilities>5</utilities></utility>
    <mau id="M"><parents>U V</parents><weights>2 3</weights></mau>
    <mau id="T"><parents>M U</parents><weights>10 1</weights></mau></nodes></smile>"""
    (path := tmp_path / "a.xdsl").write_text(text)
    net = read_network(path)
    assert [each.values.tolist() for each in net.utilities] == [[21, 42], 150]
    assert (len(net.notes), full_joint(net).tolist()) == (2, [0.5, 0.5])
    path.write_text(text.replace("<weights>2 3</weights>", "<expression>U*V</expression>"))
    with pytest.raises(HandrailError, match=r"line 4.*'M'"):
        read_network(path)


def test_public_xdsl_files_load_whole_and_survive_writing(shared, tmp_path):
    paths = sorted((shared / "models/xdsl").glob("*.xdsl"))
    assert len(paths) > 10
    for path in paths:
        if path.stem == "continuous_equations":
            with pytest.raises(HandrailError, match=r"equation nodes 'PropLongLived'.*discretize"):
                read_network(path)
            continue
        model = read_network(path)
        write_network(model, tmp_path / "a.xdsl")
        net, back = (getattr(m, "first", m) for m in (model, read_network(tmp_path / "a.xdsl")))
        text = path.read_text(encoding="latin-1").partition("</nodes>")[0]
        count = len(re.findall("<(cpt|deterministic|noisymax|decision|utility) ", text))
        assert len(back.nodes) + len(back.utilities) == count
        arcs = len(back.arcs) + sum(len(each.parents) for each in back.utilities)
        assert arcs == len(" ".join(re.findall("<parents>(.*)</parents>", text)).split())
        assert sum(bool(node.bounds) for node in back) == text.count("<intervals>")
        assert all(np.array_equal(net.table(name), back.table(name)) for name in net.nodes)
