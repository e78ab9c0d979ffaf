import random
import re
import shutil
import subprocess
from itertools import product
from math import exp, prod

import pytest
from lxml import etree

from handrail.engine.quantify import quantify
from handrail.engine.queries import posterior
from handrail.formats.fault_trees import read_fault_tree, write_fault_tree
from handrail.formats.tree_yaml import WrittenTree, build_tree
from handrail.model.errors import HandrailError
from handrail.model.fault_tree import FaultTree, TreeGate
from handrail.stats.tree_network import tree_to_network

needs_scram = pytest.mark.skipif(not shutil.which("scram"), reason="SCRAM is not installed")
CHANCES = {"A": 0.1, "B": 0.2, "C": 0.3}
A, B, C = (f'<event name="{name}"/>' for name in CHANCES)


def floats(*values):
    return "".join(f'<float value="{value}"/>' for value in values)


def event(name, expression, role="public"):
    return f'<define-basic-event name="{name}" role="{role}">{expression}</define-basic-event>'


def gate(name, formula):
    return f'<define-gate name="{name}">{formula}</define-gate>'


def model(folder, inside, outside="", name="tree.xml"):
    tree = f'<define-fault-tree name="T">{inside}</define-fault-tree>' if inside else ""
    (folder / name).write_text(f"<opsa-mef>\n{tree}\n{outside}</opsa-mef>", encoding="utf-8")
    return folder / name


def written(folder, text):
    (folder / "tree.yaml").write_text(text, encoding="utf-8")
    return folder / "tree.yaml"


def enumerated(happens, chances=CHANCES):
    return sum(
        prod(p if on else 1 - p for on, p in zip(states, chances.values(), strict=True))
        for states in product([False, True], repeat=len(chances))
        if happens(*states)
    )


def by_network(tree):
    return posterior(tree_to_network(tree), targets=[tree.top])[tree.top]["yes"]


def by_scram(path):
    report = path.with_suffix(".out")
    command = ["scram", "--bdd", "--probability", "true", "--ccf", "true", "-o", report, path]
    subprocess.run(command, check=True)
    return float(etree.parse(report).find(".//sum-of-products").get("probability"))


def random_tree(seed):
    draw = random.Random(seed)
    chances = {f"event {i}": draw.random() for i in range(5)}
    names, gates = [*chances, "switch"], []
    for i in range(7):
        kind = draw.choice(["and", "or", "atleast", "not", "xor"])
        size = {"not": 1, "xor": 2}.get(kind, draw.randint(1, 4))
        inputs = (names[-1], *draw.sample(names[:-1], size - 1))
        gates.append(TreeGate(f"g{i}", kind, inputs, draw.randint(1, size) * (kind == "atleast")))
        names.append(f"g{i}")
    return FaultTree("g6", gates, chances, {"switch": seed % 2 == 0})


@pytest.mark.parametrize("seed", range(25))
def test_a_tree_its_network_and_its_file_give_the_enumerated_probability(seed, tmp_path):
    tree = random_tree(seed)

    def happens(*states):
        on = {**dict(zip(tree.probabilities, states, strict=True)), **tree.house}
        for one in tree.gates.values():
            count, size = sum(on[name] for name in one.inputs), len(one.inputs)
            wanted = {"and": count == size, "or": count > 0, "not": not count, "xor": count == 1}
            on[one.name] = wanted.get(one.kind, count >= one.k)
        return on[tree.top]

    truth = pytest.approx(enumerated(happens, tree.probabilities), abs=1e-12)
    write_fault_tree(tree, tmp_path / "tree.xml")
    assert by_network(tree) == truth
    assert quantify(tree).probability == truth
    assert by_network(read_fault_tree(tmp_path / "tree.xml")) == truth


@needs_scram
@pytest.mark.parametrize("seed", range(8))
def test_scram_quantifies_a_written_tree_alike(seed, tmp_path):
    write_fault_tree(random_tree(seed), tmp_path / "tree.xml")
    assert by_scram(tmp_path / "tree.xml") == pytest.approx(by_network(random_tree(seed)), rel=1e-5)


def test_names_that_xml_cannot_hold_are_replaced_and_reported(tmp_path):
    odd = ["a b", "a.b", "1st", "<x>&\x01", "m²", "𠀀", "-a", "a--b", " "]
    names = [*odd, "a_b", "顶板-冒落"]
    tree = FaultTree("顶 事件", [TreeGate("顶 事件", "or", names)], dict.fromkeys(names, 0.1))
    notes = write_fault_tree(tree, tmp_path / "tree.xml")
    again = read_fault_tree(tmp_path / "tree.xml")
    assert len(notes) == len(odd) + 1
    assert {"a_b", "顶板-冒落"} < set(again.probabilities)
    assert again.labels[again.top] == "顶 事件"
    assert by_network(again) == pytest.approx(1 - 0.9**11)
    if shutil.which("scram"):
        assert by_scram(tmp_path / "tree.xml") == pytest.approx(1 - 0.9**11, rel=1e-5)


@pytest.mark.parametrize(
    ("formula", "happens"),
    [
        (f"<nand>{A}{B}{C}</nand>", lambda a, b, c: not (a and b and c)),
        (f"<nor>{A}{B}</nor>", lambda a, b, c: not (a or b)),
        (f"<iff>{A}{B}</iff>", lambda a, b, c: a == b),
        (f"<imply>{A}<and>{B}{C}</and></imply>", lambda a, b, c: not a or (b and c)),
        (f'<cardinality min="1" max="2">{A}{B}{C}</cardinality>', lambda *on: sum(on) in (1, 2)),
        (f'<cardinality min="0" max="1">{A}{B}{C}</cardinality>', lambda *on: sum(on) < 2),
        (f'<cardinality min="0" max="3">{A}{B}{C}</cardinality>', lambda *on: True),
        (f'<and><not>{A}</not>{B}<constant value="true"/></and>', lambda a, b, c: b and not a),
        (A, lambda a, b, c: a),
    ],
)
def test_formulas_match_enumeration(formula, happens, tmp_path):
    events = "".join(event(name, floats(p)) for name, p in CHANCES.items())
    data = model(tmp_path, "", f"<model-data>{events}</model-data>", "data.xml")
    tree = read_fault_tree([model(tmp_path, gate("top", formula)), data])
    assert by_network(tree) == pytest.approx(enumerated(happens))


@needs_scram
@pytest.mark.parametrize(
    ("tag", "values"),
    [
        ("exponential", (1e-4, 500)),
        ("Weibull", (900, 1.5, 100, 500)),
        ("GLM", (0.3, 1e-3, 2e-3, 500)),
        ("periodic-test", (1e-3, 100, 50, 450)),
        ("periodic-test", (1e-3, 0.02, 100, 50, 480)),
        ("periodic-test", (0.01, 0.01, 100, 50, 480)),
        ("periodic-test", (1e-3, 4e-3, 0.02, 100, 50, 0.1, 10, 1, 0.9, 0.2, 480)),
        ("periodic-test", (1e-3, 4e-3, 0.02, 100, 50, 0.1, 10, 1, 0.9, 0.2, 455)),
        ("periodic-test", (1e-3, 4e-3, 0.02, 100, 50, 0.1, 10, 0, 0.9, 0.2, 455)),
        ("lognormal-deviate", (-10, 2)),
        ("lognormal-deviate", (2e-3, 2, 0.95)),
        ("gamma-deviate", (0.2, 0.03)),
        ("beta-deviate", (3, 400)),
        ("uniform-deviate", (0.1, 0.4)),
        ("sub", (0.9, 0.2, 0.3)),
        ("div", (3, 2, 5)),
        ("ite", (0, 0.2, 0.3)),
        ("histogram", f"{floats(0)}<bin>{floats(0.1, 2)}</bin><bin>{floats(0.5, 4)}</bin>"),
        ("switch", f"<case><lt>{floats(2, 1)}</lt>{floats(0.1)}</case>{floats(0.7)}"),
    ],
)
def test_expressions_equal_scram(tag, values, tmp_path):
    inner = values if isinstance(values, str) else floats(*values)
    path = model(tmp_path, gate("top", A) + event("A", f"<{tag}>{inner}</{tag}>"))
    assert read_fault_tree(path).probabilities["A"] == pytest.approx(by_scram(path), rel=1e-5)


@needs_scram
@pytest.mark.parametrize(
    ("key", "name", "factors"),
    [
        ("beta", "beta-factor", [0.2]),
        ("mgl", "MGL", [0.2, 0.4]),
        ("alpha", "alpha-factor", [0.7, 0.2, 0.1]),
        ("phi", "phi-factor", [0.7, 0.2, 0.1]),
    ],
)
def test_common_cause_groups_equal_scram(key, name, factors, tmp_path):
    members = "".join(f'<basic-event name="{member}"/>' for member in CHANCES)
    levels = "".join(f"<factor>{floats(factor)}</factor>" for factor in factors)
    group = (
        f'<define-CCF-group name="G" model="{name}"><members>{members}</members><distribution>'
        f"{floats(0.1)}</distribution><factors>{levels}</factors></define-CCF-group>"
    )
    path = model(tmp_path, gate("top", f'<atleast min="2">{A}{B}{C}</atleast>'), group)
    text = (
        "gates: {top: {at_least: 2, of: [A, B, C]}}\n"
        f"common_cause: {{G: {{members: [A, B, C], probability: 0.1, {key}: {factors}}}}}"
    )
    for source in (path, written(tmp_path, text)):
        assert by_network(read_fault_tree(source)) == pytest.approx(by_scram(path), rel=1e-5)


def test_private_names_are_looked_up_in_their_own_scope_first(tmp_path):
    part = gate("g", A) + event("A", floats(0.5), "private")
    inside = (
        gate("top", f'<and>{A}<gate name="part.g"/></and>')
        + event("A", floats(0.1))
        + f'<define-component name="part" role="private">{part}</define-component>'
    )
    path = model(tmp_path, inside)
    assert dict(read_fault_tree(path).probabilities) == {"A": 0.1, "T.part.A": 0.5}
    assert dict(read_fault_tree(path, top="T.part.g").probabilities) == {"T.part.A": 0.5}


def test_long_chains_need_no_recursion_and_stop_at_the_limit(tmp_path):
    def chain(depth):
        gates = "".join(gate(f"g{i}", f'<event name="g{i + 1}"/>') for i in range(depth))
        values = "".join(
            f'<define-parameter name="p{i}"><parameter name="p{i + 1}"/></define-parameter>'
            for i in range(3000)
        )
        last = f'<define-parameter name="p3000">{floats(0.25)}</define-parameter>'
        return model(tmp_path, gates + values + last + event(f"g{depth}", '<parameter name="p0"/>'))

    assert read_fault_tree(chain(1000)).probabilities["g1000"] == 0.25
    with pytest.raises(HandrailError, match="1,001 deep"):
        read_fault_tree(chain(1001))


LOOP = '<define-parameter name="p"><parameter name="p"/></define-parameter>'


@pytest.mark.parametrize(
    ("extra", "message"),
    [
        (event("A", floats(1.5)), "line 2: The probability of 'A' is 1.5"),
        (event("A", floats("0,1")), "point for decimals"),
        (event("A", f"<div>{floats(1, 0)}</div>"), "<div> has no value for 1, 0"),
        (event("A", f"<exponential>{floats(-1, 2)}</exponential>"), "failure rate is -1"),
        (event("A", '<parameter name="p"/>') + LOOP, "depends on itself"),
        (event("A", "") * 2, "already defined"),
        (event("A", "") + gate("other", A), "could be the top: 'top', 'other'"),
        (gate("A", '<gate name="top"/>'), "form a cycle"),
        ("", "line 2: 'A' is used but not defined"),
        ('<define-event-tree name="x"/>', "event trees"),
        ('<define-alignment name="x"/>', "alignments"),
        ('<define-substitution name="x"/>', "substitutions"),
        (event("A", '<extern-function name="f"/>'), "external functions"),
    ],
)
def test_faults_in_xml_are_named(extra, message, tmp_path):
    with pytest.raises(HandrailError, match=f"tree.xml.*{re.escape(message)}"):
        read_fault_tree(model(tmp_path, gate("top", A) + extra))


@pytest.mark.parametrize(
    ("name", "probability", "tolerance"),
    [  # From SCRAM's benchmark tests, to their last digit.
        ("bscu", 0.1124087, 1e-7),
        ("hipps", 0.0016209, 1e-7),
        ("lift", 1.19999e-5, 1e-10),
        ("small_tree", 0.02678, 1e-5),
        ("theatre", 0.00207, 1e-12),
        ("xor", 0.404, 1e-12),
        ("atleast", 0.098, 1e-12),
        ("ccf_beta", 0.04308, 1e-5),
        ("ccf_mgl", 0.01630, 1e-5),
        ("ccf_phi", 0.04104, 1e-5),
        ("all_expressions", 1, 0),
    ],
)
def test_public_samples(name, probability, tolerance, shared):
    found = quantify(read_fault_tree(shared / "models/openpsa" / f"{name}.xml"))
    counts = {"bscu": 10, "hipps": 9, "lift": 12, "small_tree": 2, "theatre": 2}
    assert found.probability == pytest.approx(probability, abs=tolerance)
    if name in counts:
        assert found.cut_set_count == counts[name]


def test_f1_a_repeated_event_is_one_node(tmp_path):
    text = "gates: {top: {and: [{or: [A, B]}, {or: [A, C]}]}}\nevents: {A: 0.1, B: 0.2, C: 0.3}"
    assert by_network(read_fault_tree(written(tmp_path, text))) == pytest.approx(0.154)


@pytest.mark.parametrize(("switch", "expected"), [("true", 0.28), ("FALSE", 0.1)])
def test_f6_house_events(switch, expected, tmp_path):
    text = f"gates: {{top: {{or: [A, {{and: [H, B]}}]}}}}\nevents: {{A: 0.1, B: 0.2, H: {switch}}}"
    assert by_network(read_fault_tree(written(tmp_path, text))) == pytest.approx(expected)


def test_the_mission_time_of_the_caller_overrides_the_files(tmp_path):
    path = written(
        tmp_path,
        "mission_time: 100\ngates: {top: {or: [A, B]}}\n"
        "events: {A: {exponential: 1e-3}, B: {weibull: {scale: 1000, shape: 2}}}",
    )
    assert by_network(read_fault_tree(path)) == pytest.approx(1 - exp(-0.1 - 0.01))
    assert by_network(read_fault_tree(path, mission_time=500)) == pytest.approx(1 - exp(-0.75))


def test_two_names_of_a_known_event_are_one_event():
    tree = WrittenTree.model_validate({"gates": {"top": {"and": ["a", "A", "b"]}}})
    assert by_network(build_tree(tree, CHANCES, str.upper)) == pytest.approx(0.02)


@pytest.mark.parametrize(
    ("formula", "chance", "message"),
    [
        ("{or: [A, Z]}", "0.1", "line 2: Gate 'top' has the input 'Z'"),
        ("{or: [A], and: [A]}", "0.1", "line 2: 'or', 'and' cannot stand together"),
        ("{at_least: 2, of: [A]}", "0.1", "line 2: Gate 'top' cannot ask for at least 2"),
        ("{at_least: 2, of: [A, A]}", "0.1", "lists 'A' twice"),
        ("{of: [A]}", "0.1", "go together"),
        ("{xor: [A]}", "0.1", "takes two inputs"),
        ("{or: []}", "0.1", "no inputs"),
        ("{or: [A, top]}", "0.1", "cycle"),
        ("A", "30", "line 4: The probability of 'A' is 30"),
        ("A", "30%", "line 4"),
    ],
)
def test_faults_in_yaml_are_named(formula, chance, message, tmp_path):
    with pytest.raises(HandrailError, match=re.escape(message)):
        read_fault_tree(written(tmp_path, f"gates:\n  top: {formula}\nevents:\n  A: {chance}"))


def test_a_rate_per_year_is_not_taken_at_a_time_in_hours(tmp_path):
    law = '<exponential><parameter name="rate"/><system-mission-time/></exponential>'
    rate = f'<define-parameter name="rate" unit="years-1">{floats(0.001)}</define-parameter>'
    file = model(tmp_path, gate("Top", f"<or>{A}</or>") + event("A", law) + rate)
    with pytest.raises(HandrailError, match=r"'rate' is in years-1.*8760 hours"):
        read_fault_tree(file)
    assert quantify(read_fault_tree(file, mission_time=1)).probability == pytest.approx(
        1 - exp(-0.001)
    )
