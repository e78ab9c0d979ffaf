import random
import re
from math import inf

import numpy as np
import pytest

from handrail.formats import dne, dne_writer, hugin, hugin_writer, xmlbif, xmlbif_writer
from handrail.model.errors import HandrailError
from handrail.model.network import Network, Node, Utility

FORMATS = {"dne": (dne, dne_writer), "net": (hugin, hugin_writer)}
FORMATS["xmlbif"] = (xmlbif, xmlbif_writer)
each_format = pytest.mark.parametrize("ending", FORMATS)

NETICA = r"""// ~->[DNET-1]->~
bnet Site { /* a ; comment */
define node Switch { states = (on, off); };
node Wind { discrete = FALSE; levels = (0, 10, INFINITY); probs = (0.75, 0.25); evidence = #1;
  title = "Wind \"at\" // the \
     top"; visual V1 { center = (3, 4); font = font {size= 9;}; }; };
node Stop (Switch) { parents = (Wind); functable = (off, // calm ;
  #0); };
node Load { discrete = FALSE; levels = (0, 1, 2); parents = (Stop); functable = (0.5, 2); };
node Fall { statetitles = ("a b", "c"); parents = (Stop); probs = ((@imposs, @imposs), (.1, .9)); };
node Crew (Switch) { };
node Rate { kind = CONSTANT; value = 2; evidence = #0; };
};"""


def site(names=("Wind", "Work", "Fall"), states=("low", "mid", "high"), *, choice=True):
    rng = np.random.default_rng(1)
    wind, work, fall = names
    text = "A \\n % // 风\nc; {d}" if choice else 'A "b"'
    table = rng.dirichlet([0.1, 1], (2, 3))
    nodes = [
        Node(
            wind, states, [1e-9, 0.3, 0.7 - 1e-9], (), text, text, (1, 2), bounds=(-inf, 1, 2, inf)
        ),
        Node(work, ["go", "stop"], [0.5, 0.5], position=(5, 90), decision=choice),
        Node(fall, ["yes", "no"], table, [work, wind], state_values=(0, 1.5)),
    ]
    utilities = [Utility("Cost", [fall, work], [1, -2, 1 / 3, 4])] if choice else []
    return Network(nodes, "A site", utilities=utilities, findings={fall: "no"}, comment=text)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_netica_constructs(line_end):
    net = dne.parse(NETICA.replace("\n", line_end).encode())
    wind = net.node("Wind")
    assert (wind.title, wind.position, wind.bounds) == (
        'Wind "at" // the top',
        (3, 4),
        (0, 10, inf),
    )
    assert net.findings == {"Wind": "10 to inf"}
    assert net.table("Stop").tolist() == [[0, 1], [1, 0]]
    assert net.table("Load").tolist() == [[1, 0], [0, 1]]
    assert net.table("Fall").tolist() == [[0.5, 0.5], [0.1, 0.9]]
    assert all(name in " ".join(net.notes) for name in ("'Fall'", "'Crew'", "'Rate'"))


@pytest.mark.parametrize(
    ("reader", "text", "words"),
    [
        (dne, "bnet B {\nnode X {discrete = FALSE;};};", "continuous"),
        (dne, 'bnet B {\nnode X {states = (a); equation = "X () = a";};};', "equation"),
        (dne, "bnet B {\nnode X {states = (a); parents = (X); delays = (1);};};", "time-delay"),
        (dne, "bnet B {\nnode X {states = (a); parents = (Y);};};", "link"),
        (dne, "bnet B {\nnode X {numstates = 999999999;};};", "no states"),
        (dne, "bnet B {\nnode X {states = (a, b); probs = (.5, .6);};};", "distribution"),
        (hugin, "net {}\ncontinuous node X {}", "continuous"),
        (hugin, 'node X {states = ("a");}\npotential (X) {model_data = (1 == 1);}', "expressions"),
        (
            xmlbif,
            '<BIF><NETWORK>\n<VARIABLE TYPE="real"><NAME>X</NAME></VARIABLE></NETWORK></BIF>',
            "real",
        ),
    ],
)
def test_refusals_name_node_and_line(reader, text, words):
    with pytest.raises(HandrailError, match=f"line 2: .*'X'.*{words}"):
        reader.parse(text.encode())


@each_format
def test_round_trip_keeps_or_reports(ending):
    reader, writer = FORMATS[ending]
    net = site()
    content, notes = writer.render(net)
    back = reader.parse(content)
    assert (back.name, back.comment, back.decisions) == (net.name, net.comment, ("Work",))
    for old, new in zip(net, back, strict=True):
        for field in ("name", "states", "parents", "title", "comment", "position"):
            assert getattr(old, field) == getattr(new, field)
        assert np.array_equal(old.table, new.table)
    assert np.array_equal(back.utilities[0].values, net.utilities[0].values)
    said = " ".join(notes)
    assert (back.findings == net.findings) != ("findings" in said)
    assert (back.node("Wind").bounds == (-inf, 1, 2, inf)) != ("intervals" in said)
    assert (back.node("Fall").state_values == (0, 1.5)) != ("values" in said)


@each_format
def test_n14_substitute_names_are_reported(ending):
    reader, writer = FORMATS[ending]
    net = site(("风 速", "node", "x" * 40), ("<5", " 5", "高"))
    content, notes = writer.render(net)
    for old, new in zip(net, reader.parse(content), strict=True):
        assert np.array_equal(old.table, new.table)
        for before, after in zip((old.name, *old.states), (new.name, *new.states), strict=True):
            assert before == after or after in " ".join(notes)
            assert ending != "dne" or len(after) <= 30


@pytest.mark.parametrize(("ending", "suffix"), [("net", "net"), ("xmlbif", "bifxml")])
def test_pyagrum_gives_the_same_posterior(ending, suffix, tmp_path):
    gum = pytest.importorskip("pyagrum")
    net, path = site(choice=False), tmp_path / f"site.{suffix}"
    path.write_bytes(FORMATS[ending][1].render(net)[0])
    theirs = gum.getPosterior(gum.loadBN(str(path)), evs={"Fall": "no"}, target="Wind")
    assert theirs.tolist() == pytest.approx(posterior(net, "Wind"), abs=1e-6)


@each_format
def test_damaged_files_give_a_line(ending):
    reader, writer = FORMATS[ending]
    sources = [writer.render(site())[0], *[NETICA.encode()] * (ending == "dne")]
    rng, places = random.Random(3), []
    for _ in range(500):
        content = rng.choice(sources)
        at = rng.randrange(len(content))
        piece = rng.choice([b"", b"9" * 12, b"nan", *(bytes([c]) for c in b'(){};="<#-\\ x')])
        rest = content[at + rng.randrange(8) :] if rng.random() < 0.8 else b""
        try:
            reader.parse(content[:at] + piece + rest)
        except HandrailError as error:
            places.append(error.place)
    assert len(places) > 100
    assert all(re.fullmatch(r"line \d+", place) for place in places)


def posterior(net, target):
    axis, terms = {name: index for index, name in enumerate(net.nodes)}, []
    for node in net:
        terms += [node.table, [axis[name] for name in (*node.parents, node.name)]]
    for name, state in net.findings.items():
        terms += [np.array([each == state for each in net.states(name)], float), [axis[name]]]
    weights = np.einsum(*terms, [axis[target]], optimize="greedy")
    return weights / weights.sum()


@pytest.mark.parametrize(
    "name",
    ["cancer", "asia_netica106", "irt5p_equations", "langass3", "airid_netica112", "damaged_grid"],
)
def test_beliefs_stored_by_netica(shared, name):
    content = (shared / "models" / "dne" / f"{name}.dne").read_bytes()
    net = dne.parse(content)
    for node in net.nodes:
        found = re.search(rf"node {node} {{.*?belief =\s*\((.*?)\)", content.decode("latin1"), re.S)
        stored = [float(word) for word in found[1].split(",")]
        assert posterior(net, node) == pytest.approx(stored, abs=1e-5)


@each_format
def test_public_samples_load_and_convert(shared, ending):
    refused = {"emtask1a_disconnected": "link", "cg_continuous": "contin", "hugin_dbn": "class"}
    for path in (shared / "models" / ending).iterdir():
        if path.stem in refused:
            with pytest.raises(HandrailError, match=refused[path.stem]):
                FORMATS[ending][0].parse(path.read_bytes())
            continue
        net = FORMATS[ending][0].parse(path.read_bytes())
        for reader, writer in FORMATS.values():
            back = reader.parse(writer.render(net)[0])
            assert len(back.utilities) == len(net.utilities)
            assert all(np.array_equal(a.table, b.table) for a, b in zip(net, back, strict=True))
