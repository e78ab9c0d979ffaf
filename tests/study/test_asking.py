"""A study's language model, against a mock server."""

import pytest
from chat_server import reply, serving
from studies import HARNESS, SLIP, write_study

import handrail as hr
from handrail.analyses.study_file import read_study
from handrail.cli.terminal import showing_progress
from handrail.study.coding.asking import estimate_coding, estimate_drafting, improve_draft
from handrail.study.coding.stage import code_study

BOOK, TEXTS = hr.read_codebook("construction"), [HARNESS, SLIP]


@pytest.fixture
def server(tmp_path):
    with serving(lambda body: reply('{"codes": [], "factors": []}')) as one:

        def study(more="model: m", query=""):
            model = f"{{address: '{one.address}/v1{query}', {more}}}"
            settings = f"codebook: construction\ncoding: {{language_model: {model}}}"
            return read_study(write_study(tmp_path, {"text": TEXTS}, settings, "text: text"))

        one.study = study
        yield one


def draft(study, progress):
    return improve_draft(study, BOOK, TEXTS, progress=progress)


@pytest.mark.parametrize(
    ("work", "estimate"), [(code_study, estimate_coding), (draft, estimate_drafting)]
)
def test_the_size_is_told_before_anything_is_sent(server, work, estimate):
    study, sent_by_then = server.study(query="?api-version=2024-10-21"), {}
    size = estimate(study, BOOK, TEXTS)
    work(study, lambda stage, *_: sent_by_then.setdefault(stage, len(server.seen)))
    assert sent_by_then[str(size)] == 0
    assert str(size).startswith(
        f"{len(server.seen)} requests to 127.0.0.1:{server.server_port} (m)"
    )
    assert str(estimate(study, BOOK, TEXTS)).startswith("Nothing new")


@pytest.mark.parametrize("work", [code_study, draft])
@pytest.mark.parametrize(
    ("settings", "words"),
    [(["model: 'big:cloud'"], "allow_cloud"), (["model: m", "?key=k"], "key")],
)
def test_a_cloud_model_or_a_key_in_the_address_stops_the_study(server, work, settings, words):
    stages = []
    with pytest.raises(hr.HandrailError, match=f"line 4.*{words}"):
        work(server.study(*settings), lambda stage, *_: stages.append(stage))
    assert server.seen == []
    assert "127.0.0.1" not in str(stages)


def test_request_fields_reach_the_server_with_their_types(server):
    fields = "{enable_thinking: false, seed: 7, more: {think: False, stop: [END, 0.5]}}"
    draft(server.study(f"model: m-cloud, allow_cloud: true, request_fields: {fields}"), print)
    wanted = {"enable_thinking": False, "seed": 7, "more": {"think": False, "stop": ["END", 0.5]}}
    assert {key: server.seen[0][2][key] for key in wanted} == wanted


@pytest.mark.parametrize("terminal", ["0", "1"])
def test_a_narrow_terminal_or_a_log_shows_the_whole_stage(monkeypatch, capsys, terminal):
    for name, value in {"TTY_COMPATIBLE": terminal, "COLUMNS": "50", "TERM": "xterm"}.items():
        monkeypatch.setenv(name, value)
    stage = "1,200 requests to localhost:8080 ([bold]): 3,400,000 characters, about 850,000 tokens"
    with showing_progress() as progress:
        progress(stage, 0, 1)
        shown = capsys.readouterr().err
    assert [word for word in stage.split() if word not in shown] == []
