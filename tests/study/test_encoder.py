import pandas as pd
from studies import write_study

from handrail.analyses.study_file import read_study
from handrail.model.progress import no_progress
from handrail.study.coding.stage import code_study
from handrail.study.run import Run
from handrail.study.tables import columns

COLUMNS = {
    "tick": ["x", "", "", "x"] * 5,
    "age": range(20, 40),
    "trade": ["roofer", "Mason", "mason", ""] * 5,
    "kit": ["rope; net", "net", "none", "rope; pole"] * 5,
    "region": ["north", "", "south", "north", "north"] * 4,
    "hurt": ["yes", "no"] * 10,
}
SETTINGS = """
    factors: {tick: tick, age: {column: age, quantiles: 2}, trade: trade, kit: kit}
    design: cohort
    outcome: hurt
    adjust_for: region
"""


def test_the_cached_encoder_gives_the_studys_reports_their_own_values(tmp_path):
    study = read_study(write_study(tmp_path, COLUMNS, SETTINGS))
    fitted, cached = Run(study, no_progress).roles, Run(study, no_progress).coded
    encoded = cached.encoder.transform(cached.corpus, {}, fitted.adjusters)
    values = {one.name: one.values for one in [*encoded.factors.values(), encoded.outcome]}
    pd.testing.assert_frame_equal(pd.DataFrame(encoded.strata | values), fitted.cases)
    assert not encoded.missing
    assert not any(cells for _, cells in encoded.unseen)


def test_a_binned_column_is_parsed_once(tmp_path, monkeypatch):
    parsed, parse = [], columns.numbers_in
    monkeypatch.setattr(columns, "numbers_in", lambda *x: parsed.append(x[0].name) or parse(*x))
    code_study(read_study(write_study(tmp_path, COLUMNS, SETTINGS)), no_progress)
    assert parsed == ["age"]
