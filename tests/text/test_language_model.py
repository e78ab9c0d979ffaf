"""Against a stand-in server on this computer. Nothing here measures a model's accuracy."""

import json
import socket
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from handrail.model.codebook import Codebook, Dimension, Factor
from handrail.model.errors import HandrailError
from handrail.text import chat
from handrail.text.language_model import code_with_model
from handrail.text.model_settings import LanguageModel, api_key
from handrail.text.quoting import find_quotes

BOOK = Codebook("test", (Dimension("site"),), (Factor("Broke", "site"),))
QUOTE, KEY = "the ladder broke", "made-up-key-123"
TEXT = "🚧 Stop.\r\nThen The  LADDER\nbroke in two. He fell."


def reply(content, finish="stop", **message):
    return 200, {"choices": [{"message": {"content": content, **message}, "finish_reason": finish}]}


def codes(*pairs):
    return json.dumps({"codes": [{"factor": factor, "quote": quote} for factor, quote in pairs]})


def error(status, message, headers=None, **details):
    return status, {"error": {"message": message, **details}}, headers or {}


GOOD = reply(codes(("Broke", QUOTE)))


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.seen.append((self.path, self.headers["Authorization"], body))
        answer = self.server.script.pop(0) if self.server.script else self.server.usual(body)
        if answer is None:
            time.sleep(0.5)
            return
        status, content, *headers = answer
        self.send_response(status)
        for header in dict(*headers).items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path):
    monkeypatch.setattr(chat, "FIRST_WAIT", 0.001)
    monkeypatch.setenv("HANDRAIL_API_KEY", KEY)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as one:
        one.seen, one.script, one.usual = [], [], lambda body: GOOD
        one.address = f"http://127.0.0.1:{one.server_port}"

        def run(texts=(TEXT,), book=BOOK, **options):
            options = {"model": "m", "parallel": 1, "retries": 2} | options
            settings = LanguageModel(f"{one.address}/v1/", **options)
            return code_with_model(settings, book, texts, tmp_path)

        one.run = run
        Thread(target=one.serve_forever, args=(0.005,), daemon=True).start()
        yield one
        one.shutdown()


def test_only_true_quotes_count_and_their_offsets_are_true(server, tmp_path):
    pairs = [("broke", f"“{QUOTE}”"), ("Broke", "the roof broke"), ("Broke", "He"), ("X", QUOTE)]
    server.script = [reply(codes(*pairs))]
    coding = server.run([None, TEXT, TEXT], parallel=3)
    assert (coding.rejected, coding.failed, coding.quotes["report"].tolist()) == (6, (), [1, 2])
    _, factor, start, end, floor, ceiling = coding.quotes.iloc[1]
    assert (factor, TEXT[start:end]) == ("Broke", "The  LADDER\nbroke")
    assert TEXT[floor:ceiling] == "Then The  LADDER\nbroke in two."
    [(path, authorization, body)] = server.seen
    assert (path, authorization) == ("/v1/chat/completions", f"Bearer {KEY}")
    assert json.loads(body["messages"][1]["content"]) == {"report": TEXT}
    assert [KEY in file.read_text() for file in tmp_path.iterdir()] == [False]


def test_quotes_are_whole_words_in_either_language():
    assert find_quotes("An unsafe ladder", ["safe ladder", ""]) == [None, None]
    assert find_quotes("工人未系 “安全带”作业", ["未系安全带。", "工人"]) == [(2, 9), None]


@pytest.mark.parametrize(
    "trouble",
    [
        error(429, "Slow down", {"Retry-After": "Wed, 01 Jan 2020 00:00:00 GMT"}),
        error(500, "Oops"),
        error(503, "Busy"),
        error(400, "Unsupported value: 'temperature'"),
        reply("Certainly!"),
        reply(None),
        reply(f"<think>{{hm}}</think>```json\n{codes(('Broke', QUOTE))}\n```"),
        None,
    ],
)
def test_passing_trouble_is_overcome(server, trouble):
    server.script = [trouble]
    assert len(server.run(timeout=0.3).quotes) == 1


def test_retry_after_is_obeyed(server, monkeypatch):
    waits = []
    monkeypatch.setattr(chat, "Event", type("E", (chat.Event,), {"wait": waits.append}))
    server.script = [error(429, "Slow down", {"Retry-After": "17"})]
    server.run()
    assert waits == [17]


def test_a_server_without_response_format_is_asked_without(server):
    refusal = error(400, "response_format is not supported")
    server.usual = lambda body: refusal if "response_format" in body else GOOD
    assert len(server.run([TEXT, QUOTE]).quotes) == 2
    assert len(server.seen) == 4


@pytest.mark.parametrize(
    "script",
    [
        [reply(None, refusal="No.")],
        [reply("", "content_filter")],
        [reply('{"codes": [')] * 2,
        [error(500, "Oops")] * 3,
        [reply(codes(), "length")],
    ],
)
def test_a_report_with_no_usable_reply_fails_and_is_asked_again(server, script):
    server.script = list(script)
    coding = server.run([TEXT, QUOTE])
    assert (coding.failed, coding.quotes["report"].tolist()) == ((0,), [1])
    assert server.run([TEXT, QUOTE]).failed == ()
    assert len(server.seen) == len(script) + 2


@pytest.mark.parametrize(
    ("answer", "words", "requests"),
    [
        (error(401, f"Wrong key {KEY}"), "HANDRAIL_API_KEY", 1),
        (error(404, f"No model for {KEY}"), "no such address or model", 1),
        (error(429, "Pay", type="insufficient_quota"), "quota", 1),
        (error(429, "Tomorrow", {"Retry-After": "86400"}), "limiting", 1),
        (error(429, "Slow down"), "limiting", 3),
        (error(307, "Moved", {"Location": "/elsewhere"}), "another address", 1),
        (error(500, f"Oops {KEY}"), "report after report", 6),
    ],
)
def test_lasting_trouble_stops_the_run_and_hides_the_key(server, answer, words, requests):
    server.usual = lambda body: answer
    with pytest.raises(HandrailError, match=words) as caught:
        server.run([TEXT, QUOTE])
    assert KEY not in str(caught.value)
    assert len(server.seen) == requests


def test_a_stopped_run_resumes_and_changes_are_asked_anew(server, tmp_path):
    server.script = [GOOD, error(402, "Pay")]
    with pytest.raises(HandrailError):
        server.run([TEXT, QUOTE])
    assert (len(server.run([TEXT, QUOTE]).quotes), len(server.seen)) == (2, 3)
    next(tmp_path.iterdir()).write_text('{"spa')
    assert (len(server.run([TEXT, QUOTE]).quotes), len(server.seen)) == (2, 4)
    server.run(model="other")
    server.run(book=Codebook("test", BOOK.dimensions, (Factor("Broke", "site", "It gave way"),)))
    assert len(server.seen) == 6


@pytest.mark.parametrize("filler", ["Work went on. ", "word ", "工"])
@pytest.mark.parametrize(
    "overflow", [error(400, "", code="context_length_exceeded"), reply("{", "length")]
)
def test_long_reports_are_split_until_they_fit_and_nothing_is_lost(server, filler, overflow):
    clauses = [f"ladder {number} broke" for number in range(40)]
    text = " ".join(f"{filler * (90 // len(filler))} {clause}" for clause in clauses)

    def answer(body):
        piece = json.loads(body["messages"][1]["content"])["report"]
        found = [("Broke", clause) for clause in clauses if clause in piece]
        return overflow if len(piece) > 700 else reply(codes(*found))

    server.usual = answer
    quotes = server.run([text], longest_text=2000).quotes
    assert [text[row.start : row.end] for row in quotes.itertuples()] == clauses
    asked = len(server.seen)
    assert server.run([text], longest_text=2000).quotes.equals(quotes)
    assert len(server.seen) == asked


def test_a_server_that_is_not_running_is_named(server):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        server.address = f"http://127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(HandrailError, match="cannot be reached"):
            server.run(timeout=0.3)


def test_a_local_server_needs_no_key_and_no_proxy(server, monkeypatch):
    monkeypatch.delenv("HANDRAIL_API_KEY")
    monkeypatch.setenv("http_proxy", server.address)
    monkeypatch.setenv("no_proxy", "")
    server.script = [reply(codes())]
    assert server.run().quotes.empty
    # A proxy would be given the whole address, not the path.
    assert server.seen[0][:2] == ("/v1/chat/completions", None)


def test_the_key_is_not_released_for_plain_http_beyond_this_computer(monkeypatch):
    monkeypatch.setenv("HANDRAIL_API_KEY_2", KEY)
    assert api_key(LanguageModel("https://model.invalid", "m", "HANDRAIL_API_KEY_2")) == KEY
    with pytest.raises(HandrailError, match="unencrypted"):
        api_key(LanguageModel("http://model.invalid", "m", "HANDRAIL_API_KEY_2"))


@pytest.mark.parametrize(
    "fault",
    [
        {"key_variable": "OTHER_SECRET"},
        {"key_variable": KEY},
        {"address": ""},
        {"address": f"http://me:{KEY}@127.0.0.1"},
        {"address": f"http://127.0.0.1?key={KEY}"},
        {"parallel": 0},
    ],
)
def test_faulty_settings_are_refused_without_repeating_a_key(fault):
    with pytest.raises(HandrailError) as caught:
        LanguageModel(**{"address": "http://127.0.0.1", "model": "m"} | fault)
    assert KEY not in str(caught.value)


@pytest.mark.parametrize("context", [300, 2048])
def test_a_prompt_that_the_server_cuts_in_silence_is_split(server, context):
    def cutting(body):
        tokens = sum(len(message["content"]) for message in body["messages"]) // 4
        seen = body["messages"][-1]["content"][-4 * context :]
        status, answer = reply(codes(("Broke", QUOTE)) if QUOTE in seen else codes())
        return status, answer | {"usage": {"prompt_tokens": min(tokens, context)}}

    server.usual = cutting
    text = f"Then {QUOTE}. " + " ".join(f"Crew {n} went home." for n in range(500))
    if context < 2048:
        text = text[:2600]
    assert len(server.run([text], longest_text=20_000).quotes) == 1
