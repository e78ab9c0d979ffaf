"""A study in Chinese leaves no English of handrail's own in the sections on its data."""

import re
from dataclasses import fields, is_dataclass

import numpy as np
import pandas as pd
import pytest

from handrail.analyses.composing import compose
from handrail.cli.score_command import score
from handrail.model.language import speaking
from handrail.panel.section import compose_panel
from handrail.running import run
from handrail.study.variables import state_label

COMMON = """
language: zh
title: 研究
reports: {file: 数据.csv, id: 编号}
outcome: {name: 受伤, column: 伤者, at_least: 1}
factors: {隐患: {column: 隐患数, quantiles: 3}, 夜班: {column: 班次, is: 夜}}
"""
NAMES = re.compile(r"handrail|results\.json|\.csv|[0-9a-f]{16}|运行环境.*|\b[A-Z][\w-]*", re.ASCII)
SHOWN_IN_CHARTS = {"title", "datum", "label", "lines", "domain"}


def texts(value, in_chart=False, shown=True):
    if isinstance(value, str):
        yield from [value] if shown else []
    elif is_dataclass(value):
        for field in fields(value):
            if field.name not in ("anchor", "code", "basis", "reports"):
                yield from texts(getattr(value, field.name))
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield from texts(inner, True, key in SHOWN_IN_CHARTS)
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from texts(inner, in_chart, shown)


def english(sections):
    found = list(texts(sections))
    assert len(found) > 30
    return [text for text in found if re.search(r"[a-z]{3}|[A-Z][a-z]+ [a-z]", NAMES.sub("", text))]


def write_study(folder, more):
    rng = np.random.default_rng(0)
    index = pd.MultiIndex.from_product([range(40), range(2010, 2020)])
    frame = index.to_frame(index=False, name=["场所", "年份"])
    rate = 0.1 + frame["场所"] % 2
    frame["伤者"], frame["隐患数"] = rng.poisson(rate), rng.poisson(5 * rate)
    frame["班次"] = rng.choice(["日", "夜"], len(frame))
    frame.to_csv(folder / "数据.csv", index_label="编号")
    (folder / "study.yaml").write_text(COMMON + more, encoding="utf-8")


def test_a_panel_study(tmp_path):
    write_study(tmp_path, "panel: {site: 场所, period: 年份, hidden_states: 2, learn_until: 2016}")
    results = run(tmp_path)
    with speaking("zh"):
        assert english(compose_panel(results).sections) == []


def test_a_cohort_study_and_its_scores(tmp_path):
    write_study(tmp_path, "design: cohort\nresamples: 20")
    results = run(tmp_path)
    with speaking("zh"):
        sections = compose(results).sections
    assert (
        english([one for one in sections if one.anchor in ("coverage", "risk", "diagnosis")]) == []
    )

    pd.read_csv(tmp_path / "数据.csv").head(5).to_csv(tmp_path / "新.csv", index=False)
    for _ in range(2):  # The second run must know the page for one of its own.
        score(tmp_path, tmp_path / "新.csv", out=tmp_path / "评分.html")
    assert "<title>评分：研究" in (tmp_path / "评分.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("state", "chinese"),
    [
        ("under 2.5 (m)", "小于 2.5 米"),
        ("10 or more (ft)", "10 英尺及以上"),
        ("-1 to under 3", "-1 至不足 3"),
        ("6 or more", "6 及以上"),
        ("under repair", "under repair"),
        ("year", "year"),
    ],
)
def test_only_handrails_own_states_are_translated(state, chinese):
    assert state_label(state) == state
    with speaking("zh"):
        assert state_label(state) == chinese
