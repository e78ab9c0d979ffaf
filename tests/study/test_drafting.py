"""From a table to a study that runs on its own draft."""

import json

import pandas as pd
import pytest
from chat_server import reply, serving

import handrail as hr
from handrail.cli.commands import run_command

SENTENCES = ["The flummox broke.", "That was due to glimmerance.", "There was no quiller.", ""]
TEXTS = [
    f"On day {n} the night crew went to the yard as on any other day. {SENTENCES[n % 4]} "
    f"{SENTENCES[n % 3 + 1]} Nothing more is known of it."
    for n in range(60)
]


def command(capsys, *arguments):
    capsys.readouterr()
    run_command(list(map(str, arguments)))
    return " ".join(capsys.readouterr().out.split())


def study(folder, settings=""):
    pd.DataFrame({"narrative": TEXTS}).to_csv(folder / "reports.csv", index=False)
    (folder / "study.yaml").write_text(f"reports: reports.csv\n{settings}\n")
    return folder


def test_new_offers_a_draft_and_the_study_then_runs_on_it(tmp_path, capsys):
    causes = ["Corrosion failure of a pipe", "Not engaged in digging"] * 30
    pd.DataFrame({"cause": causes, "narrative": TEXTS}).to_csv(tmp_path / "r.csv", index=False)
    folder = tmp_path / "study"
    command(capsys, "new", tmp_path / "other", "--from", tmp_path / "r.csv")
    new = ("new", folder, "--from", tmp_path / "r.csv", "--text", "narrative")
    assert "in only 0% of these reports. To draft one from them" in command(capsys, *new)
    assert "'cause' repeat fixed categories" in command(capsys, "draft", tmp_path / "other")
    assert "Causes come first" in (tmp_path / "other/study.yaml").read_text("utf-8")
    counts = {one.name: one.count for one in hr.run(tmp_path / "other").factors}
    assert counts["Flummox failure"] == 15
    assert not [name for name in counts if "orrosion" in name]


def test_a_draft_named_by_hand_fits_the_tiers_of_any_template(tmp_path, capsys):
    tiers = "structure: {tiers: [[culture], [permits], [acts, conditions]]}"
    study(tmp_path, f"codebook: draft.yaml\n{tiers}")
    command(capsys, "code", tmp_path, "--codebook", "none", "--propose", tmp_path / "draft.yaml")
    assert "Glimmerance" in {one.name for one in hr.run(tmp_path).factors}


def test_a_book_that_the_settings_need_is_extended_and_no_file_is_overwritten(tmp_path, capsys):
    study(tmp_path, "codebook: [events, two-four]\nstructure: {forbid: [Rule violation -> Event]}")
    (tmp_path / "draft.yaml").write_text("mine")
    command(capsys, "draft", tmp_path)
    assert (tmp_path / "draft.yaml").read_text() == "mine"
    assert "draft-2.yaml" in (tmp_path / "study.yaml").read_text()
    table = json.loads(command(capsys, "code", tmp_path, "--json"))["factors"]
    assert {"Rule violation", "Glimmerance", "Collapse"} <= {row["name"] for row in table}


def test_a_language_model_helps_to_draft_and_need_not_code(tmp_path, capsys):
    night = {"name": "Night work", "hazards": ["day 1/2/3/4"], "dimension": "conditions"}
    unfounded = {"name": "Sabotage", "hazards": ["saboteur"]}

    def answer(body):
        sample = "factors" not in json.loads(body["messages"][1]["content"])
        return reply(json.dumps({"factors": [night, unfounded] * sample}))

    with serving(answer) as server:
        model = f"{{address: '{server.address}', model: m, codes: false}}"
        study(tmp_path, f"coding: {{language_model: {model}}}")
        job = json.loads(command(capsys, "draft", tmp_path, "--estimate", "--json"))["job"]
        assert not server.seen
        assert not (tmp_path / "draft.yaml").exists()
        drafted = json.loads(command(capsys, "draft", tmp_path, "--json"))
        assert len(server.seen) == job["requests"]
        counts = json.loads(command(capsys, "code", tmp_path, "--json"))["factors"]
        assert len(server.seen) == job["requests"]
    assert list(drafted["dropped_factors"]) == ["Sabotage"]
    assert {row["name"]: row["count"] for row in counts}["Night work"] == 4


def test_a_study_without_text_is_left_as_it_was(tmp_path, capsys):
    (tmp_path / "reports.csv").write_text("a,b\nyes,no\nno,yes\n")
    (tmp_path / "study.yaml").write_text(settings := "reports: reports.csv\nfactors: {A: a}\n")
    with pytest.raises(SystemExit):
        command(capsys, "draft", tmp_path)
    assert "text" in capsys.readouterr().err
    assert (tmp_path / "study.yaml").read_text() == settings
