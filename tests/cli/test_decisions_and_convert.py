import json

import numpy as np
import pytest
from small_networks import PAIR, binary, full_joint, random_network

from handrail.cli import main
from handrail.engine.queries import posterior
from handrail.engine.utility import expected_utility
from handrail.formats.networks import read_network, write_network
from handrail.model.errors import HandrailError
from handrail.model.network import Network, Node, Utility

SITE = Network(
    [
        binary("Wind", 0.2),
        Node("Net", ["yes", "no"], [0.5] * 4, ["Wind"], decision=True),
        binary("Fall", [[0.1, 0.5], [0.0, 0.1]], ["Wind", "Net"]),
    ],
    utilities=[Utility("Harm", ["Fall"], [-100, 0]), Utility("Cost", ["Net"], [-5, 0])],
    findings={"Wind": "yes"},
)


@pytest.fixture
def path(tmp_path):
    write_network(SITE, tmp_path / "site.xdsl")
    return str(tmp_path / "site.xdsl")


@pytest.mark.parametrize("seed", range(4))
def test_expected_utility_matches_enumeration(seed):
    net = random_network(seed)
    chances = full_joint(net)
    grid = dict(zip(net.nodes, np.indices(chances.shape), strict=True))
    values = np.random.default_rng(seed).normal(size=[len(net.states(n)) for n in ("N4", "N1")])
    net = Network(net, utilities=[Utility("U", ["N4", "N1"], values), Utility("K", [], [3])])
    for seen in ("N5", "N1"):
        truth = np.average(values[grid["N4"], grid["N1"]], weights=chances * (grid[seen] == 1))
        assert expected_utility(net, {seen: "s1"}).total == pytest.approx(truth + 3)


def test_an_unset_decision_is_no_silent_coin_toss(path, capsys):
    with pytest.raises(HandrailError, match="No choice is made for 'Net'"):
        expected_utility(SITE)
    main(["query", path])
    out = capsys.readouterr().out
    assert "No choice is made for 'Net'" in out
    assert "findings: Wind=yes" in out
    assert "Expected utility: -32.5\n" in out


@pytest.mark.parametrize("samples", [None, 100])
def test_a_posterior_names_the_decisions_that_it_took_as_even(samples):
    tossed = posterior(SITE, targets="Fall", samples=samples)
    assert tossed.unset == ("Net",)
    assert all("No choice is made for" in shown for shown in (repr(tossed), tossed._repr_html_()))
    for way in ("do", "evidence"):
        chosen = posterior(SITE, samples=samples, **{way: {"Net": "yes"}})
        assert chosen.unset == ()
        assert "No choice" not in repr(chosen)


@pytest.mark.parametrize(
    ("options", "harm"),
    [
        (["--do", "Net=yes"], -10),
        (["--evidence", "Net=yes", "--no-findings"], -2),
        (["--do", "Net=yes", "--evidence", "Wind=no"], 0),
    ],
)
def test_stored_findings_are_the_default_evidence(path, capsys, options, harm):
    main(["query", path, "--json", *options])
    answer = json.loads(capsys.readouterr().out)
    assert answer["expected_utility"]["parts"] == pytest.approx({"Harm": harm, "Cost": -5})
    assert ("findings" in answer) == (harm == -10)
    assert "unset_decisions" not in answer


def test_convert_reports_losses(path, tmp_path, capsys):
    main(["convert", path, str(tmp_path / "site.bif")])
    out = capsys.readouterr().out
    assert all(words in out for words in ("Utility 'Harm'", "Decision 'Net'", "findings on 'Wind'"))
    assert np.array_equal(read_network(tmp_path / "site.bif").table("Fall"), SITE.table("Fall"))


def test_convert_never_overwrites_its_input(path, tmp_path):
    (twin := tmp_path / "twin.bif").hardlink_to(path)
    before = twin.read_bytes()
    for target in (path, str(twin)):
        with pytest.raises(SystemExit, match="2"):
            main(["convert", path, target])
    assert twin.read_bytes() == before


@pytest.mark.parametrize("values", [[1], [1, np.nan], [[1, 2]]])
def test_utilities_must_fit_their_parents(values):
    with pytest.raises(HandrailError, match="utility 'U'"):
        Network(PAIR, utilities=[Utility("U", ["A"], values)])
