import json
import os
import subprocess
import sys

import pytest
from small_networks import PAIR, TABLE_C
from studies import CARELESS, HARNESS, write_study

import handrail as hr
from handrail.authoring.starting.demos import copy_demo
from handrail.cli import main


def refusal(capsys, *arguments):
    with pytest.raises(SystemExit) as stop:
        main([str(argument) for argument in arguments])
    assert stop.value.code == 2
    (message,) = [line for line in capsys.readouterr().err.splitlines() if not line.endswith("...")]
    return message


@pytest.mark.parametrize(
    ("reports", "settings", "expected"),
    [
        ("", "desing: severity", ["study.yaml, line 3", "'desing'", "Did you mean 'design'?"]),
        ("text: narative", "", ["study.yaml, line 2", "Did you mean 'narrative'?"]),
        ("where: {kind: {has: fire}}", "", ["line 2", "matches none of the 2", "'fall'"]),
        (
            "",
            "structure:\n  require: [D1 -> E1, E1 -> D1]\ncodebook: falls",
            ["line 4", "cycle", "D1 Inad"],
        ),
        (
            "",
            "structure: {tiers: [managment]}\ncodebook: falls",
            ["line 3", "Did you mean 'management'?"],
        ),
        ("", "design: severity", ["line 3", "needs an outcome"]),
        ("", "design: cohorts", ["line 3", "'severity'"]),
        ("", "design: severity\noutcome: {column: kind, is: fall}", ["line 4", "every report"]),
        ("", "codebook: falls\nfactors: {D1 Protection: kind}", ["line 4", "Write D1 alone"]),
        ("", "codebook: fals", ["line 3", "Did you mean 'falls'?"]),
        ("", "seed: 1\nseed: 2", ["line 4", "already on line 3"]),
        ("", "format: 2", ["line 3", "Upgrade"]),
        ("", "title: [open", ["not valid YAML"]),
    ],
)
def test_a_faulty_study_gives_one_message(tmp_path, capsys, reports, settings, expected):
    write_study(tmp_path, {"narrative": [HARNESS, CARELESS], "kind": "fall"}, settings, reports)
    message = refusal(capsys, "run", tmp_path)
    assert [part for part in expected if part not in message] == [], message
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("name", ["reports.csv", "study.yaml"])
def test_an_empty_file_is_named(tmp_path, capsys, name):
    write_study(tmp_path, {"narrative": [HARNESS]})
    (tmp_path / name).write_text("")
    message = refusal(capsys, "run", tmp_path)
    assert name in message
    assert "empty" in message


def test_a_wrong_option_gives_one_message(capsys):
    assert "--jsn" in refusal(capsys, "run", "--jsn")


def test_the_demo_gives_identical_results_in_separate_processes(tmp_path):
    for seed, encoding in (("1", "utf-8"), ("2", "ascii")):
        folder = copy_demo("falls", tmp_path / encoding)
        with (folder / "study.yaml").open("a", encoding="utf-8") as study:
            study.write(
                "resamples: 20\nvalidation: {folds: 2}\n"
                "outputs: {word: false, excel: false, figures: []}\n"
            )
        done = subprocess.run(
            [sys.executable, "-m", "handrail", "run", folder],
            cwd=tmp_path,
            env={**os.environ, "PYTHONHASHSEED": seed, "PYTHONIOENCODING": encoding},
            capture_output=True,
            check=True,
        )
        assert done.stdout.strip().endswith(b"report.html")
    first, second = (file.read_bytes() for file in tmp_path.glob("*/out/results.json"))
    assert first == second
    assert json.loads(first)["reports"]["used"] == 368


def test_help_loads_no_numeric_library():
    program = (
        "import sys; from handrail.cli import main; main(['--help']);"
        "sys.exit(bool({'numpy', 'pandas', 'numba', 'scipy'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", program], check=True, capture_output=True)


@pytest.mark.parametrize("module", ["handrail.cli.interrupts", "cyclopts", "handrail.model.errors"])
def test_ctrl_c_while_the_command_loads_gives_no_traceback(module):
    program = f"""
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
def press(event, about):
    if event == "import" and about[0] == {module!r}:
        signal.raise_signal(signal.SIGINT)
sys.addaudithook(press)
import handrail.__main__
"""
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (ended.returncode, ended.stderr) == (130, "Stopped. No file is left half written.\n")


@pytest.fixture
def model(tmp_path):
    hr.write_network(hr.Network([*PAIR, TABLE_C]), tmp_path / "model.xdsl")
    return str(tmp_path / "model.xdsl")


def test_query_tells_seeing_from_doing_n11(model, capsys):
    main(["query", model, "--evidence", "B=yes", "--json"])
    seen = json.loads(capsys.readouterr().out)["posterior"]
    assert seen["B"] == {"yes": 1, "no": 0}
    assert seen["C"]["yes"] == pytest.approx(39 / 70)
    main(["query", model, "--do", "B=yes", "--target", "C"])
    assert capsys.readouterr().out.split() == ["C", "42.00%", "yes", "58.00%", "no"]


@pytest.mark.parametrize(
    ("evidence", "expected"), [("B=maybe", "'yes', 'no'"), ("B", "NODE=STATE"), ("Z=yes", "'Z'")]
)
def test_query_refuses_odd_evidence(model, capsys, evidence, expected):
    assert expected in refusal(capsys, "query", model, "--evidence", evidence)


def test_a_small_query_gives_the_compiled_answer_without_loading_numba(model):
    program = (
        "import sys; from handrail.cli import main; main(sys.argv[1:]);"
        "sys.exit(bool({'numba', 'pandas'} & set(sys.modules)))"
    )
    command = [sys.executable, "-c", program, "query", model, "--evidence", "C=no", "--json"]
    printed = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    assert printed["posterior"] == dict(hr.posterior(hr.read_network(model), {"C": "no"}))
