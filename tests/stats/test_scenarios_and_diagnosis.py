import pandas as pd
import pytest
from small_networks import PAIR, TABLE_C, YES_NO, binary

from handrail.model.network import Network
from handrail.stats.diagnosis import diagnose
from handrail.stats.scenarios import scenario_table


def cases_of(**counts):
    """Rows from counts such as yn=3: three rows with A yes and B no."""
    rows = [row for row, count in counts.items() for _ in range(count)]
    states = [[{"y": "yes", "n": "no", "_": None}[sign] for sign in row] for row in rows]
    return pd.DataFrame(states, columns=list("ABC"[: len(rows[0])])).astype(
        pd.CategoricalDtype(YES_NO)
    )


def test_scenarios_give_count_model_share_and_lift_and_leave_out_silence():
    net = Network(PAIR)
    table = scenario_table(cases_of(yy=8, yn=2, ny=1, nn=9, y_=5), ["A", "B"], net, [net])
    assert [(one.factors, one.count, one.total) for one in table] == [
        (("A", "B"), 8, 20),
        (("A",), 2, 20),
        (("B",), 1, 20),
    ]
    assert [one.model_share for one in table] == pytest.approx([0.18, 0.02, 0.24])
    assert table[0].lift == pytest.approx(0.4 / (0.5 * 0.45))


def test_with_an_outcome_scenarios_rank_by_outcomes_touched_not_by_their_rate():
    net = Network([*PAIR, TABLE_C])
    cases = cases_of(yny=5, ynn=45, nyy=3, yyy=1, yyn=70)
    table = scenario_table(cases, ["A", "B"], net, [net], outcome="C")
    assert [one.factors for one in table] == [("A",), ("B",), ("A", "B")]
    assert table[1].outcome.outcome_share_with.share == 1


def test_diagnosis_is_bayes_rule_beside_the_count():
    net = Network(PAIR)
    (shift,) = diagnose(cases_of(yy=8, ny=1, nn=3), ("B", "yes"), [("A", "yes")], net, [net]).shifts
    assert (shift.baseline, shift.posterior) == pytest.approx((0.2, 3 / 7))
    assert (shift.counted.count, shift.counted.total) == (8, 9)


def test_a_factor_that_only_shares_its_years_with_the_outcome_does_not_rise():
    net = Network([*PAIR, binary("C", [0.8, 0.1], "A")])
    question = (cases_of(yyy=1), ("C", "yes"), [("B", "yes")], net, [net])
    (crude,), (adjusted,) = diagnose(*question).shifts, diagnose(*question, ["A"]).shifts
    assert (crude.baseline, crude.posterior) == pytest.approx((0.42, 0.7))
    assert adjusted.baseline == adjusted.posterior == pytest.approx(0.7)
    assert adjusted.change_interval == (0, 0)
