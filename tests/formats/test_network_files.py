import random
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from small_networks import PAIR, binary, full_joint, random_network

from handrail.formats.networks import read_network, write_network
from handrail.model.errors import HandrailError
from handrail.model.network import Network, Node

PAIR_BIF = """network pair { }
variable A { type discrete [ 2 ] { yes, no }; }
variable B { type discrete [ 2 ] { yes, no }; }
probability ( A ) { table 0.2, 0.8; }
probability ( B | A ) {
  (no) 0.3, 0.7;
  (yes) 0.9, 0.1;
}
"""
XDSL = """<smile id="m"><nodes>
<cpt id="A"><state id="on"/><state id="off"/><probabilities>0.2 0.8</probabilities></cpt>
<deterministic id="B"><state id="on"/><state id="off"/><parents>A</parents>
<resultingstates>off on</resultingstates></deterministic>
</nodes><extensions><genie name="Model">
<node id="A"><name>Switch</name><position>0 0 80 40</position><comment>a\\nb</comment></node>
<submodel id="S"><node id="B"><name>B</name><position>0 0 80 40</position></node></submodel>
</genie></extensions></smile>"""


@pytest.fixture
def load(tmp_path):
    def load(text, name="net.bif"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return read_network(tmp_path / name)

    return load


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.xdsl"


def chance(net, target, **evidence):
    joint = full_joint(net)
    yes = dict(zip(net.nodes, np.indices(joint.shape) == 0, strict=True))
    for name in evidence:
        joint = joint * yes[name]
    return joint[yes[target]].sum() / joint.sum()


def assert_same_tables(net, theirs, tolerance):
    for name in net.nodes:
        table = theirs.cpt(name)
        axes = [table.names[::-1].index(axis) for axis in (*net.parents(name), name)]
        np.testing.assert_allclose(table.toarray().transpose(axes), net.table(name), atol=tolerance)


def test_n1_rows_go_by_label(load):
    net = load(PAIR_BIF)
    assert chance(net, "B") == pytest.approx(0.42)
    assert chance(net, "A", B="yes") == pytest.approx(3 / 7)


@pytest.mark.parametrize(
    "block",
    [
        "(C|A,B) {(yes,yes) .9,.1; (no,yes) .3,.7; (yes,no) .6,.4; (no,no) .1,.9;}",
        "(C|B,A) {(yes,yes) .9,.1; (no,yes) .6,.4; (yes,no) .3,.7; default .1,.9;}",
        "(C|A,B) {table .9 .6 .3 .1 .1 .4 .7 .9;}",
        '("C" "B" "A") {table .9 .3 .6 .1 .1 .7 .4 .9;}',
    ],
)
def test_n2_parent_order(load, out, block):
    variables = "".join(f"variable {name} {{type discrete[2] {{yes,no}};}}" for name in "ABC")
    roots = "probability (A) {table .2,.8;} probability (B) {table .7,.3;}"
    net = load(f"{variables}{roots}probability {block}")
    write_network(net, out)
    assert [chance(net, "C"), chance(read_network(out), "C")] == pytest.approx([0.354, 0.354])


def test_n3_rounded_rows_load(load):
    text = "variable A {type discrete[3] {a,b,c};} probability (A) {table .3333,.3333,.3333;}"
    assert load(text).table("A") == pytest.approx([1 / 3] * 3, abs=1e-15)


@pytest.mark.parametrize("row", ["0.5, 0.4", "-0.2, 1.2", "NaN, 1"])
def test_n3_bad_rows_name_node_and_row(load, row):
    with pytest.raises(HandrailError, match=r"net\.bif.*'B'.*A=no"):
        load(PAIR_BIF.replace("0.3, 0.7", row))


def test_n9_disconnected_parts_survive(out):
    parts = binary("C", 0.5), binary("D", [0.8, 0.4], "C"), binary("E", 0.1)
    write_network(Network([*PAIR, *parts]), out)
    found = [chance(read_network(out), name, B="yes", D="yes") for name in "ACE"]
    assert found == pytest.approx([3 / 7, 2 / 3, 0.1])


def test_d2_retyped_labels_stay_distinct(load, out):
    states = ("no", "yes", "on", "01", "1", "True")
    net = load(
        f"variable A {{type discrete[6] {{{','.join(states)}}};}}"
        "probability (A) {table .5 .1 .1 .1 .1 .1;}"
    )
    assert net.states("A") == states
    assert len(write_network(net, out)) == 2
    assert read_network(out).states("A") == ("no", "yes", "on", "s01", "s1", "True")


def test_bif_comments_quotes_and_properties(load):
    net = load("""\ufeff// a { comment
    network "My net" { property source http://example.org/a; }
    variable "高度; m" { /* ; } */ type discrete [2] { "(0, 2]", >=2 };
        property "position = (10, 20)"; }
    variable B { property note {x}; type discrete [2] { a b }; }
    probability ( "高度; m" ) { table 0.25 0.75; }
    probability ( B | "高度; m" ) { property x; (>=2) 1, 0; ("(0, 2]") 0, 1; }""")
    assert (net.name, net.states("高度; m")) == ("My net", ("(0, 2]", ">=2"))
    assert net.node("高度; m").position == (10, 20)
    assert net.table("B").tolist() == [[0, 1], [1, 0]]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("(no)", "(nope)", "line 6.*nope"),
        ("(no)", "(yes)", "line 7.*twice"),
        ("(no) 0.3, 0.7;", "", "lacks the row"),
        ("0.9, 0.1", "0.9, x", "line 7.*not a number"),
        ("B | A", "B | Z", "line 5.*'Z'"),
        ("[ 2 ]", "[ 3 ]", "line 2.*3 states"),
    ],
)
def test_bif_faults_name_their_line(load, old, new, message):
    with pytest.raises(HandrailError, match=message):
        load(PAIR_BIF.replace(old, new))


def test_xdsl_drawing_and_deterministic_nodes(load):
    net = load(XDSL, "net.xdsl")
    a, b = net
    assert (a.title, a.comment, a.position) == ("Switch", "a\nb", (40, 20))
    assert b.position[1] > 60
    assert net.table("B").tolist() == [[0, 1], [1, 0]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (XDSL.replace("deterministic", "noisyadder"), "line 3.*noisyadder nodes 'B'"),
        (XDSL.replace('cpt id="A"', 'cpt id="A" dynamic="anchor"'), "anchor nodes 'A'"),
        ('<!DOCTYPE smile [<!ENTITY e "x">]>' + XDSL, "entities"),
    ],
)
def test_xdsl_refusals(load, text, message):
    with pytest.raises(HandrailError, match=message):
        load(text, "net.xdsl")


@pytest.mark.parametrize(("text", "name"), [(PAIR_BIF, "net.bif"), (XDSL, "net.xdsl")])
def test_damaged_files_raise_only_handrail_errors(load, text, name):
    rng, refused = random.Random(0), 0
    for _ in range(400):
        at = rng.randrange(len(text))
        damaged = text[:at] + rng.choice('"{}();,|0 <') + text[at + rng.choice([0, 1, 5, 999]) :]
        try:
            load(damaged, name)
        except HandrailError:
            refused += 1
    assert refused > 200


def test_n14_substitutes_are_reported_and_pyagrum_reads_them(out):
    states = ["(0, 2]", "2+", 'say "no"']
    names = ["Fall height", "Fall-height", "违章 & <PPE>", "Fall_height"]
    nodes = [Node(name, states, [0.2, 0.3, 0.5], bad_state="2+") for name in names]
    notes = write_network(Network(nodes), out)
    back = read_network(out)
    assert back.nodes == ("Fall_height_2", "Fall_height_3", "违章_PPE", "Fall_height")
    assert [node.title or node.name for node in back] == names
    assert [node.state_index(node.bad_state) for node in back] == [1] * 4
    assert len(notes) == 3 + 4 * 3
    assert pytest.importorskip("pyagrum").loadBN(str(out)).names() == set(names)


def test_shared_titles_are_made_distinct(out):
    write_network(Network(replace(node, title="Same") for node in PAIR), out)
    assert pytest.importorskip("pyagrum").loadBN(str(out)).names() == {"Same (A)", "Same (B)"}


@pytest.mark.parametrize("seed", range(8))
def test_round_trip_keeps_every_bit(out, seed):
    net = random_network(seed, nodes=9, zeros=0.2)
    assert write_network(net, out) == ()
    back = read_network(out)
    for name in net.nodes:
        assert back.parents(name) == net.parents(name)
        assert np.array_equal(back.table(name), net.table(name))
    first = {node.name: node.position for node in back}
    write_network(back, out)
    assert {node.name: node.position for node in read_network(out)} == first
    # pyAgrum 3.3.1 takes an .xdsl table's first parent as fastest, unlike GeNIe, so only the
    # sequence of numbers is compared. Public files pin the order of the axes.
    theirs = pytest.importorskip("pyagrum").loadBN(str(out))
    for name in net.nodes:
        assert set(theirs.cpt(name).names) == {name, *net.parents(name)}
        np.testing.assert_allclose(theirs.cpt(name).toarray().ravel(), net.table(name).ravel())


@pytest.mark.parametrize("seed", range(4))
def test_written_bif_gives_pyagrum_the_same_tables(tmp_path, seed):
    net, path = random_network(seed, nodes=9, zeros=0.2), tmp_path / "out.bif"
    assert write_network(net, path) == ()
    assert all(np.array_equal(read_network(path).table(n), net.table(n)) for n in net.nodes)
    assert_same_tables(net, pytest.importorskip("pyagrum").loadBN(str(path)), 1e-6)


def test_bif_reports_what_it_cannot_hold(tmp_path):
    node = Node("D1 违章", ["table", "30 to 50"], [1e-9, 1 - 1e-9], bad_state="table")
    assert len(write_network(Network([node]), tmp_path / "a.bif")) == 4
    theirs = pytest.importorskip("pyagrum").loadBN(str(tmp_path / "a.bif"))
    assert theirs.variable("D1").labels() == ("table_2", "s30_to_50")


def test_xdsl_saved_by_pyagrum_is_refused_not_misread(out):
    gum = pytest.importorskip("pyagrum")
    gum.saveBN(gum.fastBN("A->C<-B"), str(out))
    with pytest.raises(HandrailError, match=r"pyAgrum as \.bif"):
        read_network(out)


def test_a_failed_write_leaves_nothing(out):
    out.mkdir()
    with pytest.raises(HandrailError):
        write_network(Network(PAIR), out)
    assert list(out.parent.iterdir()) == [out]


def test_reading_bif_loads_no_heavy_library(tmp_path):
    (tmp_path / "a.bif").write_text(PAIR_BIF)
    code = (
        "import sys; from handrail.formats.networks import read_network; read_network('a.bif');"
        "assert not {'pandas', 'lxml', 'chardet'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)


@pytest.mark.parametrize("name", ["alarm", "hailfinder", "munin1", "water"])
def test_public_bif_files_match_pyagrum(shared, name):
    path = shared / f"models/networks/{name}.bif"
    assert_same_tables(read_network(path), pytest.importorskip("pyagrum").loadBN(str(path)), 1e-6)


def test_public_xdsl_matches_its_bif(shared):
    xdsl = read_network(shared / "models/xdsl/hepar2.xdsl")
    bif = read_network(shared / "models/networks/hepar2.bif")
    for name in bif.nodes:
        np.testing.assert_allclose(xdsl.table(name), bif.table(name), atol=2e-7)
