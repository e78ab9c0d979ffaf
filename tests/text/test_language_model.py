"""Against a stand-in server on this computer. Nothing here measures a model's accuracy."""

import hashlib
import json
import socket

import pytest
from chat_server import error, reply, serving

from handrail.model.codebook import Codebook, Dimension, Factor
from handrail.model.errors import HandrailError
from handrail.text import chat
from handrail.text.language_model import code_with_model, coding_size
from handrail.text.model_settings import LanguageModel, api_key
from handrail.text.quoting import find_quotes

BOOK = Codebook("test", (Dimension("site"),), (Factor("Broke", "site"),))
QUOTE, KEY = "the ladder broke", "made-up-key-123"
TEXT = "🚧 Stop.\r\nThen The  LADDER\nbroke in two. He fell."
# The wording of DashScope and of OpenRouter.
THROTTLED = (
    "You exceeded your current quota. For details, see: /model-studio/error-code#token-limit"
)
FLAGGED = 'm requires moderation on OpenAI. Your input was flagged for "violence".'


def codes(*pairs):
    return json.dumps({"codes": [{"factor": factor, "quote": quote} for factor, quote in pairs]})


GOOD = reply(codes(("Broke", QUOTE)))


@pytest.fixture
def server(monkeypatch, tmp_path):
    monkeypatch.setattr(chat, "FIRST_WAIT", 0.001)
    monkeypatch.setenv("HANDRAIL_API_KEY", KEY)
    with serving(lambda body: GOOD) as one:

        def run(texts=(TEXT,), book=BOOK, work=code_with_model, path="/v1/", **options):
            options = {"model": "m", "parallel": 1, "retries": 2} | options
            return work(LanguageModel(one.address + path, **options), book, texts, tmp_path)

        one.run = run
        yield one


def test_only_true_quotes_count_and_their_offsets_are_true(server, tmp_path):
    pairs = [("broke", f"“{QUOTE}”"), ("Broke", "the roof broke"), ("Broke", "He"), ("X", QUOTE)]
    server.script = [reply(codes(*pairs))]
    coding = server.run([None, TEXT, TEXT], parallel=3)
    assert (coding.rejected, coding.failed, coding.quotes["report"].tolist()) == (6, (), [1, 2])
    _, factor, start, end, floor, ceiling = coding.quotes.iloc[1]
    assert (factor, TEXT[start:end]) == ("Broke", "The  LADDER\nbroke")
    assert TEXT[floor:ceiling] == "Then The  LADDER\nbroke in two."
    [(path, headers, body)] = server.seen
    assert (path, headers["Authorization"]) == ("/v1/chat/completions", f"Bearer {KEY}")
    assert json.loads(body["messages"][1]["content"]) == {"report": TEXT}
    assert [KEY in file.read_text() for file in tmp_path.iterdir()] == [False]


def test_quotes_are_whole_words_in_either_language():
    assert find_quotes("An unsafe ladder", ["safe ladder", ""]) == [None, None]
    assert find_quotes("工人未系 “安全带”作业", ["未系安全带。", "工人"]) == [(2, 9), None]


@pytest.mark.parametrize(
    "trouble",
    [
        error(429, "Slow down", {"Retry-After": "Wed, 01 Jan 2020 00:00:00 GMT"}),
        error(429, THROTTLED, type="insufficient_quota", code="insufficient_quota"),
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
        [error(403, FLAGGED, metadata={"reasons": ["violence"], "flagged_input": "too long"})],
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
        (error(500, f"Oops {KEY}"), "request after request", 6),
        (error(403, "This key may not use the model"), "HANDRAIL_API_KEY", 1),
        (error(400, "parameter.enable_thinking must be set to false"), "request_fields", 1),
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
    [(path, headers, _)] = server.seen
    assert (path, headers["Authorization"]) == ("/v1/chat/completions", None)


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
        {"address": f"http://127.0.0.1?api-version={KEY}"},
        {"address": f"http://127.0.0.1?api-version=2024-10-21&api-key={KEY}"},
        {"request_fields": {"model": "other"}},
        {"request_fields": {"messages": []}},
        {"parallel": 0},
    ],
)
def test_faulty_settings_are_refused_without_repeating_a_key(fault):
    with pytest.raises(HandrailError) as caught:
        LanguageModel(**{"address": "http://127.0.0.1", "model": "m"} | fault)
    assert KEY not in str(caught.value)


def counting(context, kept):
    """Like Ollama: of a prompt that exceeds the context, only the last `kept` tokens are read."""

    def answer(body):
        prompt = "".join(message["content"] for message in body["messages"])
        read = prompt if len(prompt) <= 3 * context else prompt[-3 * kept :]
        status, content = GOOD if QUOTE in read else reply(codes())
        return status, content | {"usage": {"prompt_tokens": len(read) // 3}}

    return answer


@pytest.mark.parametrize(
    ("context", "kept", "length"),
    [(450, 450, 3200), (2048, 2048, 9900), (4096, 2050, 13_000), (3000, 3000, 13_000)],
)
def test_a_prompt_that_is_cut_in_silence_is_split_and_its_reply_not_cached(
    server, context, kept, length
):
    server.usual = counting(context, kept)
    text = f"Then {QUOTE}. " + " ".join(f"Crew {n} went home." for n in range(900))[:length]
    assert len(server.run([text], longest_text=20_000).quotes) == 1
    asked = len(server.seen)
    assert len(server.run([text], longest_text=20_000).quotes) == 1
    assert len(server.seen) == asked > 2


def test_a_cut_prompt_that_cannot_be_split_stops_the_run_and_is_not_cached(server, tmp_path):
    server.usual = counting(20, 20)
    with pytest.raises(HandrailError, match="longer context"):
        server.run()
    assert list(tmp_path.iterdir()) == []


def test_a_whole_prompt_that_has_the_size_of_a_context_is_not_taken_for_cut(server):
    server.script = [(200, GOOD[1] | {"usage": {"prompt_tokens": n}}) for n in (2048, 2059)]
    assert len(server.run().quotes) == 1


def test_content_may_be_a_list_of_chunks(server):
    whole = codes(("Broke", QUOTE))
    thinking = {"type": "thinking", "thinking": [{"type": "text", "text": codes()}]}
    chunks = [{"type": "text", "text": part} for part in (whole[:9], whole[9:])]
    server.usual = lambda body: reply([thinking, *chunks])
    assert (len(server.run().quotes), len(server.seen)) == (1, 1)


def test_unusable_replies_stop_the_run_early_but_flagged_texts_do_not(server):
    texts = [f"Report {number}" for number in range(200)]
    server.usual = lambda body: reply("Certainly!")
    with pytest.raises(HandrailError, match="not the JSON"):
        server.run(texts)
    assert len(server.seen) < 200  # two for each of eight reports, and any under way
    server.script = [error(403, FLAGGED)] * 9
    server.usual = lambda body: GOOD
    assert server.run(texts[:10]).failed == tuple(range(9))


def test_azure_gets_its_version_and_its_header_and_no_message_shows_the_query(server):
    path = "/openai/deployments/d/chat/completions?api-version=2024-10-21"
    server.run(path=path)
    server.run([QUOTE], path=path.replace("/chat/completions", "/"))
    assert [(one[0], one[1]["api-key"]) for one in server.seen] == [(path, KEY)] * 2
    server.usual = lambda body: error(404, f"Nothing at {path}")
    with pytest.raises(HandrailError, match="deployments") as caught:
        server.run(["Another text"], path=path)
    assert "api-version" not in str(caught.value)


def test_request_fields_are_sent_and_change_the_cache_key_only_when_set(server, tmp_path):
    server.run()
    body = server.seen[0][2]
    schema = body["response_format"]["json_schema"]["schema"]
    # The name that this reply has in users' existing caches.
    key = json.dumps([f"{server.address}/v1/chat/completions", "m", body["messages"], schema])
    assert (tmp_path / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.json").exists()
    for fields in ({}, {"a": False, "temperature": 1}, {"temperature": 1, "a": False}):
        server.run(request_fields=fields)
    assert [one[2] for one in server.seen] == [body, body | {"a": False, "temperature": 1}]


def test_a_temperature_of_the_users_that_is_turned_down_is_not_tried_forever(server):
    server.script = [error(400, "Unsupported value: 'temperature'")] * 5
    with pytest.raises(HandrailError, match="temperature"):
        server.run(request_fields={"temperature": 0.5})


@pytest.mark.parametrize("model", ["gpt-oss:120b-cloud", "gemma4:cloud", "Big-Cloud:latest "])
def test_nothing_goes_to_a_cloud_model_unless_that_is_allowed(server, model):
    with pytest.raises(HandrailError, match="allow_cloud"):
        server.run(model=model)
    assert server.run(model=model, work=coding_size).host.startswith("ollama.com (via 127.0.0.1:")
    assert server.seen == []
    assert len(server.run(model=model, allow_cloud=True).quotes) == 1
    assert len(server.run(model="cloudy:7b").quotes) == 1


def test_the_size_of_a_job_is_what_is_then_sent(server):
    texts = [TEXT, TEXT, None, " ".join(f"Crew {n} went home." for n in range(90)), "未系安全带。"]
    server.run(texts[:1])
    size = server.run(texts, work=coding_size, longest_text=600)
    assert len(server.seen) == 1
    server.run(texts, longest_text=600)
    sent = [message["content"] for *_, body in server.seen[1:] for message in body["messages"]]
    assert (size.requests, size.characters, size.cached) == (len(sent) / 2, len("".join(sent)), 1)
    assert size.tokens == pytest.approx(size.characters / 4, rel=0.06)
    assert server.run(texts, work=coding_size, longest_text=600).requests == 0
    assert server.run(["工" * 5000], work=coding_size).tokens == 5200
