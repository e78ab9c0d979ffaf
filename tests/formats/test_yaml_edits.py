"""A changed YAML file keeps each comment with its setting, and every other line as it was."""

import random
import re
from pathlib import Path

import pytest
from ruamel.yaml import YAML

import handrail
from handrail.formats.yaml_edits import dump_yaml, load_yaml

FILE = Path("study.yaml")
TEXT = """\
# About the study.
title: "No. #1"   # quoted

structure:
    # Agreed in May.
    require:
    - a -> b  # seen twice
    # From the experts.
    - b -> c
    # forbid: [c -> a]

# What was found.
findings:
  5: {A1: no,
      A2: yes}  # by phone
note: >-
  # is no comment
  here.
tests:
  - arcs: [a -> b]
    # Held fixed.
    given: c
  - - x
    - y
empty:
# The end.
"""


def edited(change, text=TEXT):
    change(mapping := load_yaml(FILE, text))
    return dump_yaml(mapping).decode()


@pytest.mark.parametrize(
    ("change", "old", "new"),
    [
        (lambda s: s["structure"]["require"].append("c -> d"), "- b -> c\n", "- b -> c\n    - c -> d\n"),
        (lambda s: s["structure"]["require"].insert(1, "x"), "twice\n", "twice\n    - x\n"),
        (lambda s: s["structure"].update(score="k2"), "- b -> c\n", "- b -> c\n    score: k2\n"),
        (lambda s: s["findings"].update({6: "cleared"}), "phone\n", "phone\n  6: cleared\n"),
        (lambda s: s["findings"][5].pop("A1"), "{A1: no,\n      A2", "{A2"),
        (lambda s: s["findings"].update({5: {"B": "no"}}), "{A1: no,\n      A2: yes}", "{B: no}"),
        (lambda s: s["findings"].update({7: s["findings"].pop(5)}), "5: {A1: no,\n      ", "7: {A1: no, "),
        (lambda s: s.update(title="Falls"), '"No. #1"', '"Falls"'),
        (lambda s: s["tests"][0].pop("arcs"), "  - arcs: [a -> b]\n    # Held fixed.\n    given", "    # Held fixed.\n  - given"),
        (lambda s: s["tests"][1].pop(0), "- x\n    - y", "- y"),
        (lambda s: s.update(empty={"a": [1]}), "empty:\n", "empty:\n  a:\n    - 1\n"),
        (lambda s: s["structure"]["require"].pop(0), "- a -> b  # seen twice\n", "# seen twice\n\n"),
    ],
)  # fmt: skip
def test_an_edit_changes_only_its_own_lines(change, old, new):
    assert edited(change) == TEXT.replace(old, new)


def test_a_setting_that_moves_takes_its_comments_along():
    text = edited(lambda s: s.update(time={"found": s.pop("findings")}))
    assert (
        "time:\n  # What was found.\n  found:\n    5: {A1: no,\n        A2: yes}  # by phone"
        in text
    )
    assert text.count("# What was found.") == 1


def test_a_file_that_is_not_changed_keeps_its_bytes_and_one_that_is_its_line_ends():
    content = "title： 顶板事故的原因分析与对策研究\r\nseed:    1".encode("gb18030")
    assert dump_yaml(mapping := load_yaml(FILE, content)) == content
    mapping["seed"] = 2
    assert dump_yaml(mapping).decode() == "title: 顶板事故的原因分析与对策研究\r\nseed: 2\r\n"


@pytest.mark.parametrize(
    "text", ["a: &x [1]\nb: *x\n", "{a: 1}\n", "a:\n  -\n    b: 1\n", "a: 1\n...\n"]
)
def test_unusual_yaml_is_still_changed_rightly(text):
    safe = YAML(typ="safe")
    assert safe.load(edited(lambda s: s.update(c=2), text)) == safe.load(text) | {"c": 2}


def containers(value):
    if isinstance(value, dict | list):
        yield value
        for item in value.values() if isinstance(value, dict) else value:
            yield from containers(item)


@pytest.mark.parametrize("source", [None, "demos/prefab/study.yaml", "demos/falls/study.yaml"])
def test_random_edits_read_back_as_made_and_lose_no_comment(source):
    text = (Path(handrail.__file__).parent / source).read_text("utf-8") if source else TEXT
    comments = re.findall(r"(?<!No\. )# (?!is no).*", text)
    for seed in range(40):
        rng, mapping = random.Random(seed), load_yaml(FILE, text)
        for step in range(rng.randint(1, 5)):
            place = rng.choice(list(containers(mapping)))
            keys = list(place) if isinstance(place, dict) else range(len(place))
            new = rng.choice(["a: b #c", "1\n2", 0.5, None, [], {"k": ["v", {"w": 1}]}, [[1, 2]]])
            if keys and rng.random() < 0.6:
                key = rng.choice(keys)
                if rng.random() < 0.4:
                    place[key] = new
                    continue
                new = place.pop(key)
                if rng.random() < 0.5:
                    continue
                place = rng.choice(list(containers(mapping)))
            place.update({f"new {step}": new}) if isinstance(place, dict) else place.append(new)
        written = dump_yaml(mapping).decode()
        assert YAML(typ="safe").load(written) == mapping, seed
        assert [one for one in comments if written.count(one) != 1] == [], seed
