"""Renames, merges and deletions reach every setting and file that names a factor."""

import pandas as pd
import pytest
from studies import analysed, write_study

from handrail.analyses.delphi.section import delphi_section
from handrail.analyses.study_file import Settings, read_study
from handrail.authoring.changes.applying import apply_change
from handrail.authoring.changes.change import Change
from handrail.authoring.changes.references import carry_references, drop_references, uses_of
from handrail.formats.yaml_edits import dump_yaml
from handrail.model.errors import HandrailError
from handrail.study.roles.exposure import ordinary_work
from handrail.study.run import Run

BOOK = """
dimensions: {site: Site, people: People, event: Event}
one_of: [event]
factors:
  A1 Wet: {dimension: site, hazards: wet}
  A2 Dark: {dimension: site, hazards: dark}
  B1 Rush: {dimension: people, hazards: rushed}
  Slip: {dimension: event, hazards: slipped}
zh:
  factors:
    A1 Wet: {name: A1 湿滑}
"""
# Read, and never run: no one study could use all of these.
EVERYWHERE = """
codebook: book.yaml
coding: {labels: [{column: c, values: {w: A1}}]}
factors: {A1: [{column: w, dimension: site}], Own: own}
formerly: {Own: Mine}
design: severity
outcome: {name: fatal, column: fatal}
panel: {site: s, period: p, static: [a1 wet]}
adjust_for: [A1]
exposure: {shares: {A1: 0.1, B1: 0.2}, mention_rate: {A1 湿滑: 0.5, all: 0.4}}
structure: {tiers: [[site, A1]], require: [A1 -> B1], forbid: [[B1, A1 Wet]]}
experts: {candidates: {arcs: [A1 → B1]}}
pruning: {tests: [{arcs: [A1 -> B1], given: [A2]}, {arcs: [A2 -> B1], given: [A1]}]}
hierarchy:
  top: {name: Top, dimension: [site], factors: [A1]}
  groups: {G: {dimension: [site], factors: [A1]}}
fault_tree:
  network: none
  top: T
  gates:
    T: {or: [A1, B1, {and: [A1, A2]}, {not: [A1]}, {xor: [A1, A2]}, {nand: [A1, A2]}, U]}
    U: {nor: [A1, {at_least: 1, of: [A1, A2]}, {event: A1}]}
  events: {e: {label: A1}, f: 0.1}
  common_cause: {pair: {members: [g, h], probability: 0.1, beta: 0.1}}
barriers: {A1: none}
scenarios: {factors: [A1, B1]}
diagnosis: [A1]
forward: [{A1: yes, event: Slip}]
sensitivity: {target: A1, state: Slip, given: {A1: yes, event: Slip}}
validation: {target: A1, positive: Slip}
time:
  transitions: {arcs: {A1 -> A1: [0.8, 0.1], B1 -> B1: [0.7, 0.1]}, arc_weights: {A1 -> A1: 2}}
  findings: {1: {A1: yes}, 2: cleared}
  plans: {Mop: {2: {A1: no}}}
  curves: [A1]
measures: {options: {Mats: {cost: 1, removes: {A1: 0.5, B1: 0.1}}}}
"""
# Columns, files, cell values, ids and the user's own words.
NAME_NO_NODE = """
    reports codebook title note profile chain_of masking outputs delphi patterns differences rates
    coding.decisions coding.language_model coding.labels.column panel.site panel.period
    panel.learn_until factors.has factors.has_item factors.is factors.values factors.column
    factors.quantity factors.unit factors.definition outcome.has outcome.has_item outcome.is
    outcome.values outcome.column outcome.amount outcome.grades exposure.file experts.groups
    experts.survey experts.group_column hierarchy.top.column hierarchy.groups.column fault_tree.name
    fault_tree.file fault_tree.gates.label barriers.name barriers.zh scenarios.index
    validation.holdout time.start time.transitions.answers time.transitions.weights
    time.transitions.name_column time.transitions.scale time.findings.file time.plans.file
    measures.currency barriers.side
""".split()  # noqa: SIM905


def study_of(folder, settings, columns=None):
    write_study(folder, columns or {"text": ["wet"]}, settings, "text: text")
    (folder / "book.yaml").write_text(BOOK, "utf-8")
    return folder / "study.yaml"


def carried(folder, settings, renamed):
    change = Change(study_of(folder, f"codebook: book.yaml\n{settings}"))
    carry_references(change, renamed)
    return change


def settings_with_text(schema, definitions, path=(), seen=()):
    """The settings that take any text, as a value or as a key."""
    if (name := schema.get("$ref")) and name not in seen:
        inner = definitions[name.rsplit("/")[-1]]
        yield from settings_with_text(inner, definitions, path, (*seen, name))
    keyed = isinstance(schema.get("additionalProperties"), dict)
    if keyed or (schema.get("type") == "string" and not {"enum", "const"} & set(schema)):
        yield path
    for key, inner in schema.get("properties", {}).items():
        yield from settings_with_text(inner, definitions, (*path, key), seen)
    parts = [schema.get("items"), schema.get("additionalProperties")]
    for inner in [*parts, *schema.get("anyOf", ()), *schema.get("prefixItems", ())]:
        if isinstance(inner, dict):
            yield from settings_with_text(inner, definitions, path, seen)


def test_every_setting_that_takes_text_is_carried_or_known_to_name_no_node(tmp_path):
    study, schema = read_study(study_of(tmp_path, EVERYWHERE)), Settings.model_json_schema()
    names = ["A1 Wet", "site", "Slip", "fatal", "Top", "G", "T", "f", "g"]
    used = [("formerly",), *(keys for name in names for keys in uses_of(study, name))]
    coded_gate = "codebook: book.yaml\nfault_tree: {gates: {T: A1}, columns: {T: t}}"
    used += uses_of(read_study(study_of(tmp_path, coded_gate)), "T")

    def is_covered(path):
        wanted = [key for key in path if key != "entries"]
        return any(all(key in rest for key in wanted) for rest in map(iter, used))

    paths = set(settings_with_text(schema, schema["$defs"]))
    left = {".".join(path) for path in paths if not is_covered(path)}
    assert len(paths) > 100
    assert {x for x in left if not any(f"{x}.".startswith(f"{y}.") for y in NAME_NO_NODE)} == set()


def test_a_rename_leaves_the_old_name_nowhere_and_a_kept_code_as_typed(tmp_path):
    file = study_of(tmp_path, EVERYWHERE)
    carry_references(change := Change(file), {"A1 Wet": "Damp"})
    text = dump_yaml(change.settings).decode()
    assert ("a1" in text.lower(), text.count("Damp")) == (False, EVERYWHERE.lower().count("a1"))
    carry_references(change := Change(file), {"A1 Wet": "A1 Damp"})
    assert dump_yaml(change.settings).decode().count("A1 Damp") == 3


def test_a_deletion_takes_out_what_it_empties(tmp_path):
    drop_references(change := Change(study_of(tmp_path, EVERYWHERE)), "A1 Wet")
    left = change.settings
    assert "a1" not in dump_yaml(left).decode().lower()
    assert left["structure"] == {"tiers": [["site"]]}
    assert left["time"]["findings"] == {2: "cleared"}
    assert (left["adjust_for"], left["coding"]["labels"][0]["values"]) == ([], {"w": "none"})
    assert not {"diagnosis", "validation", "barriers"} & set(left)


def test_a_group_goes_with_its_dimension_and_takes_its_arcs_along(tmp_path):
    settings = """
        codebook: book.yaml
        hierarchy: {top: Top, groups: {G Site: site, H People: people}}
        time: {transitions: {arcs: [G -> G, H -> H, G -> H]}}
    """
    drop_references(change := Change(study_of(tmp_path, settings)), "site")
    assert change.settings["hierarchy"]["groups"] == {"H People": "people"}
    assert change.settings["time"]["transitions"]["arcs"] == ["H -> H"]


def test_a_new_name_that_takes_anothers_code_does_not_take_its_settings(tmp_path):
    change = carried(tmp_path, "diagnosis: [B1, A1]", {"A1 Wet": "B1 Damp"})
    assert change.settings["diagnosis"] == ["B1 Rush", "B1 Damp"]


def test_a_merge_joins_what_it_can_and_says_so(tmp_path):
    settings = (
        "structure: {require: [A1 -> B1, A2 -> B1, A1 -> A2]}\n"
        "fault_tree: {gates: {T: {or: [A1, A2, B1]}}}\n"
        "measures: {options: {Mats: {cost: 1, removes: {A1: [0.5, 0.6], A2: 20%}}}}"
    )
    change = carried(tmp_path, settings, {"A1 Wet": "A1 Bad", "A2 Dark": "A1 Bad"})
    assert change.settings["structure"]["require"] == ["A1 -> B1"]
    assert change.settings["fault_tree"]["gates"]["T"] == {"or": ["A1", "B1"]}
    assert change.settings["measures"]["options"]["Mats"]["removes"] == {"A1": ["20%", 0.6]}
    assert ["A1 → A2" in change.notes[0], "Mats" in change.notes[1]] == [True, True]


@pytest.mark.parametrize(
    "settings",
    [
        "forward: [{A1: yes, A2: no}]",
        "fault_tree: {gates: {T: {and: [A1, A2]}}}",
        "exposure: {shares: {A1: 0.1}, recorded_alike: true}",
        "exposure: {file: seen.csv, recorded_alike: true}",
        "time: {transitions: {arcs: {A1 -> A1: [0.8, 0.1], A2 -> A2: [0.7, 0.1]}}}",
    ],
)
def test_a_merge_with_no_right_answer_is_refused_at_its_setting(tmp_path, settings):
    (tmp_path / "seen.csv").write_text("A1,B1\nyes,no\nno,no\n")
    with pytest.raises(HandrailError) as refusal:
        carried(tmp_path, settings, {"A1 Wet": "Bad", "A2 Dark": "Bad"})
    assert refusal.value.keys[0] == settings.split(":")[0]


def test_merged_dimensions_leave_each_factor_in_its_tier_and_group(tmp_path):
    settings = (
        "structure: {tiers: [people, site]}\nhierarchy: {top: T, groups: {G: site, H: people}}"
    )
    left = carried(tmp_path, settings, {"site": "people"}).settings
    assert left["structure"]["tiers"] == ["people", ["A1 Wet", "A2 Dark"]]
    assert left["hierarchy"]["groups"]["H"] == {"factors": ["B1 Rush"]}


def test_files_that_people_filled_in_are_read_by_former_names(tmp_path):
    texts = ["It was wet.", "It was dark.", "He rushed.", "It was wet and he rushed."] * 5
    settings = """
        codebook: book.yaml
        factors: {Late: late}
        delphi: {rounds: round.csv}
        experts: {groups: {all: arcs.csv}}
        exposure: {file: seen.csv, recorded_alike: true}
        fault_tree: {file: tree.yaml, network: none}
    """
    file = study_of(tmp_path, settings, {"text": texts, "late": ["yes", "no"] * 10})
    files = {
        "round.csv": "A1,A2 Dark,Late\n5,1,4\n2,4,4\n",
        "arcs.csv": "A1 -> B1,Dark -> B1,A1 -> A2,Late -> B1\n2,9,10,3\n",
        "seen.csv": "A1,A2\nyes,no\nno,yes\nno,no\nno,no\n",
        "tree.yaml": "gates: {T: {or: [A2, B1, Late]}}\nevents: {A2: 0.9, B1: 0.9, Late: 0.9}",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)

    def merge(change):
        factors = change.yaml(tmp_path / "book.yaml")["factors"]
        parts = {name: factors.pop(name) for name in ("A1 Wet", "A2 Dark")}
        factors["Bad"] = {"dimension": "site", "parts": parts}
        carry_references(change, {"A1 Wet": "Bad", "A2 Dark": "Bad", "Late": "Night"})

    apply_change(file, "Merge", merge)
    results, run = analysed(tmp_path), Run(read_study(file), lambda *_: None)
    assert {x.name: x.mean for x in results.delphi.latest.values()} == {"Bad": 4.5, "Night": 4}
    assert "No round rates “B1 Rush”" in str(delphi_section(results))
    rated = {(arc.parent, arc.child): (arc.means["all"], arc.kept) for arc in results.experts.arcs}
    assert rated == {
        ("Bad", "B1 Rush"): (9, True),
        ("Bad", "Bad"): (10, False),
        ("Night", "B1 Rush"): (3, False),
    }
    seen = ordinary_work(run.study, run.roles).table
    assert pd.Series(seen["Bad"]).tolist() == ["yes", "yes", "no", "no"]
    assert set(results.fault_tree.shares) == {"Bad", "B1 Rush", "Night"}
