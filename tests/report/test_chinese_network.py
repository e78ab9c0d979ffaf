"""The sections on the network leave no English in a Chinese report."""

import json
import re
from dataclasses import fields, is_dataclass

import numpy as np
import pandas as pd
import pytest

from handrail.analyses.comparison.section import comparison_methods
from handrail.analyses.composing import compose
from handrail.analyses.fault_tree.section import fault_tree_headlines, fault_tree_methods
from handrail.analyses.hierarchy.section import hierarchy_methods
from handrail.analyses.network.methods import network_methods
from handrail.analyses.patterns.section import patterns_methods
from handrail.analyses.scenarios.section import scenario_methods
from handrail.analyses.sensitivity.section import sensitivity_methods
from handrail.analyses.stages import analyse
from handrail.analyses.study_file import read_study
from handrail.analyses.validation.section import validation_methods
from handrail.model.language import speaking
from handrail.report.content import Evidence, Figure
from handrail.report.figure_files import figure_svg

PROSE = [
    comparison_methods,
    lambda results: [(one.lead, one.text) for one in fault_tree_headlines(results)],
    fault_tree_methods,
    hierarchy_methods,
    network_methods,
    patterns_methods,
    scenario_methods,
    sensitivity_methods,
    validation_methods,
]
NAMES = re.compile(
    "results.json|scikit-learn|handrail|noisy-OR|Fussell-Vesely|Birnbaum|Benjamini–Hochberg"
    "|Fisher|Wilson|DeLong|Brier|RoV|Bonferroni|Berkson|Benjamini-Hochberg"
)
FACTORS = {"违章": "人", "疲劳": "人", "支护不足": "物", "顶板破碎": "物"}
TREE = {
    "design": "case-control",
    "outcome": {"name": "冒顶", "column": "冒顶"},
    "fault_tree": {"gates": {"顶事件": {"or": ["人因", "物因"]}, "人因": "人", "物因": "物"}},
    "sensitivity": {"change": 0.1},
    "validation": {"holdout": {"share": 0.3}},
}
FLAT = {
    "design": "severity",
    "outcome": {"name": "死亡", "column": "冒顶"},
    "structure": {"tiers": ["人", "物"]},
    "pruning": "g-test",
    "scenarios": {"index": True},
    "validation": {"folds": 2},
    "comparison": {"folds": 2},
}


def analysed(folder, settings, language):
    draws = np.random.default_rng(1).random((6, 120))
    found = draws[:4] < 0.35
    found[1] = found[0] ^ (draws[4] < 0.1)
    columns = dict(zip(FACTORS, found, strict=True))
    columns["冒顶"] = draws[5] < 0.15 + 0.2 * found.sum(axis=0)
    pd.DataFrame(columns).astype(int).to_csv(folder / "reports.csv", index_label="id")
    study = {
        "format": 1,
        "language": language,
        "resamples": 20,
        "reports": {"file": "reports.csv", "id": "id"},
        "factors": {name: {"column": name, "dimension": kind} for name, kind in FACTORS.items()},
        "patterns": {"support": 0.1},
        **settings,
    }
    (folder / "study.yaml").write_text(json.dumps(study, ensure_ascii=False), encoding="utf-8")
    return analyse(read_study(folder), lambda *_: None)


def texts(part):
    if isinstance(part, str):
        yield part
    elif isinstance(part, Figure):
        yield from (part.title, part.caption, *re.findall(">([^<]+)<", figure_svg(part.spec)))
    elif isinstance(part, Evidence):
        yield from (part.heading, *(source for _, source in part.quotes))
    elif is_dataclass(part):
        shown = (one.name for one in fields(part) if one.name not in ("anchor", "reports"))
        yield from texts([getattr(part, name) for name in shown])
    elif isinstance(part, list | tuple):
        for one in part:
            yield from texts(one)


@pytest.mark.parametrize(
    ("settings", "anchors"),
    [
        (TREE, ["fault-tree", "network", "hierarchy", "sensitivity", "validation"]),
        (FLAT, ["patterns", "network", "validation", "comparison", "scenarios"]),
    ],
)
def test_no_english_is_left(tmp_path, settings, anchors):
    with speaking("zh"):
        results = analysed(tmp_path, settings, "zh")
        sections = {section.anchor: section for section in compose(results).sections}
        parts = [*(sections[one] for one in anchors), *(write(results) for write in PROSE)]
    assert [text for text in texts(parts) if re.search("[a-z]{2}", NAMES.sub("", text))] == []


def test_an_accident_on_top_occurs_and_does_not_fail(tmp_path):
    sections = compose(analysed(tmp_path, TREE, "en")).sections
    said = " ".join(texts([one for one in sections if one.anchor in ("hierarchy", "validation")]))
    assert "If “冒顶” occurs: the cause chain" in said
    assert "“冒顶” is known to have occurred" in said
    assert "“冒顶” fails" not in said
