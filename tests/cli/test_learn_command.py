import json

import pytest

from handrail.cli.learn_command import learn
from handrail.formats.networks import read_network
from handrail.model.errors import HandrailError

ROWS = ["yes,yes"] * 7 + ["Yes,yes"] + ["yes,no"] * 2 + ["no,yes"] + ["no,no"] * 9 + ["?,no"]


@pytest.fixture
def data(tmp_path):
    lines = ["id,下雨,slip,n", *(f"r{at},{row},2" for at, row in enumerate(ROWS))]
    (tmp_path / "cases.csv").write_text("\n".join(lines), encoding="utf-8")
    return tmp_path / "cases.csv"


def test_arcs_are_listed_with_marks_and_notes(data, capsys):
    learn(data, leave_out=["n"])
    text = " ".join(capsys.readouterr().out.split())
    for part in (
        "Left out 'id'",
        "read 'Yes' as 'yes'",
        "--missing",
        "1 arc among 2 columns",
        "[?]",
    ):
        assert part in text


def test_an_averaged_network_is_written(data, capsys):
    out = data.with_name("net.xdsl")
    options = {"missing": ["?"], "weights": "n", "tier": ["下雨", "slip"], "prior": 0}
    learn(data, out=out, resamples=10, averaged=True, json=True, **options)
    (arc,) = json.loads(capsys.readouterr().out)["arcs"]
    assert (arc["parent"], arc["direction"], arc["undecided"]) == ("下雨", 1, False)
    net = read_network(out)
    assert net.table(net.dag.order[0])[1] == pytest.approx((10 + 2 / 11) / 21, abs=1e-5)


def test_tan(data, capsys):
    learn(data, tan="slip", column=["下雨，slip"], json=True)
    (arc,) = json.loads(capsys.readouterr().out)["arcs"]
    assert (arc["parent"], arc["child"]) == ("slip", "下雨")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"require": ["slip-"]}, "not an arc"),
        ({"column": ["slap"]}, "Did you mean 'slip'"),
        ({"weights": "slip"}, "line 2: The weight"),
        ({"averaged": True}, "needs --resamples"),
        ({"tan": "slip", "resamples": 5}, "fixed shape"),
        ({"leave_out": ["下雨,slip,n"]}, "No column is left"),
    ],
)
def test_faults_are_named(data, options, message):
    with pytest.raises(HandrailError, match=message):
        learn(data, **options)
