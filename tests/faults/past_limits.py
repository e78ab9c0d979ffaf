"""Inputs past each stated limit, and far past it where that is cheap."""

import gzip
import json
import os
import zipfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
import pytest
from faults.trials import handrail, resource
from studies import write_study

import handrail as hr

SPARE_BYTES = 400 * 10**6
YES_NO = ("yes", "no")
CASES = {}


def limit(row, *words):
    """A row of docs/limits.md and the words of its refusal. The function returns the call."""

    def register(prepare):
        CASES[prepare.__name__] = row, words, prepare
        return prepare

    return register


def command(line):
    def give():
        ended = handrail(*line.split())
        ended.refused()
        raise hr.HandrailError(ended.message)

    return give


def write(name, *parts):
    with Path(name).open("w") as file:
        file.writelines(parts)


def network(nodes):
    hr.write_network(hr.Network(nodes), "net.xdsl")


def coin(name, parents=()):
    return hr.Node(name, YES_NO, np.full([2] * (len(parents) + 1), 0.5), parents)


@limit("Reports in a table", "5,000,000 rows", "Split the file")
def reports():
    write("big.csv", "id,text\n", *["1,fell\n" * 10**6] * 10)
    return command("new study --from big.csv")


@limit("Text of one report", "20 MB", "line 3", "Split the report")
def text_in_a_cell():
    write("big.csv", "id,text\n1,fell\n2,", *["He fell. " * 10**5] * 170, "\n3,fell\n")
    return command("new study --from big.csv")


@limit("Text of one report", "20 MB", "line 2", "Split the report")
def text_in_a_cell_of_many_lines():
    write("big.csv", 'id,text\n1,"', *[("He fell. " * 100 + "\n") * 1000] * 170, '"\n')
    return command("new study --from big.csv")


@limit("Text of one report", "20 MB", "line 1", "Split the report")
def text_in_a_record():
    write("big.jsonl", '{"text": "', *["He fell. " * 10**5] * 170, '"}\n')
    return command("new study --from big.jsonl")


@limit("Text of one report", "20 MB", "Split it")
def text_in_a_document():
    Path("reports").mkdir()
    write("reports/big.txt", "He fell. " * 8 * 10**6)
    return command("new study --from reports")


def archive_of_3_gb(name, member):
    """By its directory, which is all that is read."""
    with zipfile.ZipFile(name, "w") as archive:
        archive.writestr(member, "")
        archive.getinfo(member).file_size = 3 * 10**9
    return command(f"new study --from {name}")


@limit("Unpacked from one archive", "2 GB", "Split it")
def workbook():
    return archive_of_3_gb("big.xlsx", "xl/worksheets/sheet1.xml")


@limit("Unpacked from one archive", "2 GB", "Split it")
def word_file():
    return archive_of_3_gb("big.docx", "word/document.xml")


@limit("Unpacked from one archive", "2,000 MB", "Export fewer")
def project():
    return archive_of_3_gb("big.qdpx", "project.qde")


@limit("Unpacked from one archive", "2 GB", "Split it")
def packed_table():
    Path("big.csv.gz").write_bytes(gzip.compress(b"a\n" * 5 * 10**6) * 201)
    return command("new study --from big.csv.gz")


@limit("Nodes in a network", "10,000", "Split the network")
def nodes():
    node = '<cpt id="n{}"><state id="a"/><state id="b"/><probabilities>1 0</probabilities></cpt>'
    write("net.xdsl", '<smile id="a"><nodes>', *map(node.format, range(10_001)), "</nodes></smile>")
    return command("query net.xdsl")


@limit("Time slices", "100,000", "Give a whole number")
def slices():
    step = hr.Transition("a", np.eye(2), previous=["a"])
    hr.write_network(hr.DynamicNetwork(hr.Network([coin("a")]), [step], slices=2), "net.xdsl")
    return command("query net.xdsl --slices 1000000000")


def study(columns, settings):
    write_study(Path("study"), columns, settings)
    return command("run study")


@limit("Time slices", "1000", "slices")
def slices_in_a_study():
    return study({"a": YES_NO}, "time: {slices: 1000000000, transitions: {arcs: {a -> a: [1, 0]}}}")


@limit("Nodes with arcs across slices", "takes 10", "log-odds")
def levelled_nodes():
    names = [f"n{at}" for at in range(40)]
    carries = [hr.Carry(name, name, 0.8, 0.1) for name in names]
    nodes = [coin("cause"), *(coin(name, ["cause"]) for name in names)]
    return partial(hr.join_tables, hr.Network(nodes), carries)


def all_present(count):
    return pd.DataFrame(True, index=range(50), columns=[f"f{at}" for at in range(count)])


@limit("Frequent sets", "1,000,000 sets", "Raise `support`")
def frequent_sets():
    return partial(hr.frequent_sets, all_present(2000))


@limit("Frequent sets", "2,000,000 tests", "Raise `support`")
def rules():
    return partial(hr.association_rules, all_present(16), max_size=None)


def tree(**content):
    write("tree.yaml", json.dumps(content, indent=0))
    return command("tree tree.yaml")


@limit("Events of one common-cause group", "100,000", "beta model")
def common_cause():
    members = [f"m{at}" for at in range(40)]
    group = {"members": members, "probability": 0.1, "alpha": [1 / 40] * 40}
    return tree(gates={"top": {"and": members}}, common_cause={"all": group})


@limit("Nesting", "1,000", "Join chains")
def gates_in_a_chain():
    gates = {f"g{at}": {"or": ["e", f"g{at + 1}"]} for at in range(1001)}
    return tree(gates=gates, events={"e": 0.1, "g1001": 0.1})


@limit("Nesting", "1,000", "Flatten")
def nested_xml():
    formula = "<not>" * 10**5 + '<basic-event name="e"/>' + "</not>" * 10**5
    write("tree.xml", f'<opsa-mef><define-gate name="top">{formula}</define-gate></opsa-mef>')
    return command("tree tree.xml")


@limit("Nesting", "too deeply", "Flatten")
def nested_yaml():
    write("tree.yaml", "gates: ", "{not: " * 2000, "e", "}" * 2000)
    return command("tree tree.yaml")


@limit("Memory of one", "GB of memory", "--samples")
def plan():
    def parents(x, y):
        return [f"n{a}_{b}" for a, b in ((x - 1, y), (x, y - 1)) if min(a, b) >= 0]

    network(coin(f"n{x}_{y}", parents(x, y)) for x in range(40) for y in range(40))
    return command("query net.xdsl --evidence n39_39=yes --target n0_0")


@limit("Memory of one", "0.02 GB", "HANDRAIL_MEMORY_GB")
def decision_diagram():
    os.environ["HANDRAIL_MEMORY_GB"] = "0.02"
    events, rng = [f"e{at}" for at in range(200)], np.random.default_rng(0)
    gates = {f"g{at}": {"and": rng.choice(events, 3, False).tolist()} for at in range(400)}
    return tree(gates={"top": {"or": list(gates)}, **gates}, events=dict.fromkeys(events, 0.1))


@limit("Entries in the full table", "4,194,304", "Split the node")
def full_table():
    names = [f"n{at}" for at in range(40)]
    network([*map(coin, names), hr.Node("any", YES_NO, hr.NoisyOr([0.5] * 40), names)])
    return command("convert net.xdsl net.bif")


@limit("States of a noisy-MAX", "200", "Merge")
def noisy_states():
    states, none = [f"s{at}" for at in range(20_000)], np.eye(1, 20_000, 19_999)[0]
    return lambda: hr.Network(
        [coin("a"), hr.Node("b", states, hr.NoisyMax([[none[::-1], none]], none), ["a"])]
    )


@limit("Samples in one estimate", "1,000,000,000", "samples")
def samples():
    network([coin("a")])
    return command("query net.xdsl --samples 1000000000000")


@limit("States of a study's variable", "1 to 100", "`cuts`")
def states_in_a_study():
    return study({"a": [f"v{at}" for at in range(50_000)]}, "factors: {a: {column: a}}")


@limit("Factors whose scenarios", "12 factors", "Combine fewer")
def listed_scenarios():
    names, rng = [f"f{at}" for at in range(40)], np.random.default_rng(0)
    settings = {
        "factors": {name: {"column": name} for name in names},
        "scenarios": {"factors": names, "index": {"node": "index"}},
    }
    lines = "\n".join(f"{key}: {json.dumps(value)}" for key, value in settings.items())
    return study({name: rng.choice(YES_NO, 60) for name in names}, lines)


@limit("Values in a study file", "1,000,000 values", "fewer")
def aliases():
    lines = [f"a{at + 1}: &a{at + 1} [{', '.join([f'*a{at}'] * 10)}]\n" for at in range(12)]
    write("study.yaml", "a0: &a0 x\n", *lines)
    return command("run")


@limit("Columns in a structure search", "2,000", "Leave out")
def columns():
    pd.DataFrame(np.tile([["yes"], ["no"]], (3, 2500))).add_prefix("c").to_csv("a.csv", index=False)
    return command("learn a.csv")


@limit("States of a column", "1,000", "group numbers")
def states_to_learn_from():
    values = [f"v{at}" for at in range(50_000)]
    return partial(hr.learn_structure, pd.DataFrame({"a": values, "b": values}))


@limit("Entries in the tables of a learned", "20,000,000", "fewer parents")
def learned_tables():
    frame = pd.DataFrame({name: [f"v{at}" for at in range(500)] for name in "abcd"})
    return partial(hr.fit, hr.Dag(list("abcd"), [(name, "d") for name in "abc"]), frame)


def refuse_under_a_cap(name, folder):
    os.chdir(folder)
    call = CASES[name][2]()
    # Of what can be written to, as threads and libraries reserve much that they never use.
    cap = psutil.Process().memory_info().data + SPARE_BYTES
    resource.setrlimit(resource.RLIMIT_DATA, (cap, cap))
    with pytest.raises(hr.HandrailError) as refusal:
        call()
    Path("refusal").write_text(str(refusal.value))
