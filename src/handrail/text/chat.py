"""Requests to an OpenAI-compatible chat-completions address, with its errors and rate limits."""

import random
import re
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from threading import Event
from typing import TYPE_CHECKING, Any

import httpx

from handrail.model.errors import HandrailError, joined, system_words
from handrail.model.language import msg
from handrail.text.model_settings import LanguageModel, api_key, check_destination

if TYPE_CHECKING:
    from tenacity import RetryCallState

RESUME = "Replies so far are kept, and the next run goes on from them."
FIRST_WAIT, LONGEST_WAIT = 1.0, 300.0
_MOST_BYTES_A_TOKEN = 8
_LONGER = "\nReply with the JSON object, and with nothing else."
_UNREACHABLE = (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError)
_TOO_LONG = re.compile(
    r"context[ _](length|size|window)|too (long|large)|too many tokens|input length|reduce the len"
)
_FILTERED = re.compile(
    r"content_filter|content_policy|data_inspection_failed|content exists risk"
    r"|flagged_input|input was flagged|requires moderation"
)
_FORMAT = re.compile(r"response[_ ]format|json[_ ](schema|object|mode)|structured output|grammar")


class TooLong(Exception):
    """The request or its reply does not fit the model."""


class Refused(Exception):
    """The model or its content filter declines this text."""


class Unanswered(Exception):
    """The server gives no usable reply to this request. The message is safe to show."""


class Chat:
    """A connection that threads share. Setting `stopped` ends their waits and retries."""

    def __init__(self, settings: LanguageModel) -> None:
        check_destination(settings)
        self.settings = settings
        self.stopped = Event()
        self._key = api_key(settings)
        self._unsupported: set[str] = set()
        self._cut_at: set[int] = set()
        # Azure, whose addresses alone have a query, takes its key in another header.
        header = (
            {"api-key": self._key}
            if settings.url.query
            else {"Authorization": f"Bearer {self._key}"}
        )
        try:
            self.client = httpx.Client(
                headers=header if self._key else {},
                timeout=httpx.Timeout(settings.timeout, connect=min(settings.timeout, 15)),
                follow_redirects=False,
                trust_env=not settings.is_local,
            )
        except (ImportError, ValueError, OSError, httpx.InvalidURL):
            raise HandrailError(
                "This computer's proxy or certificate settings cannot be used.",
                "Check HTTPS_PROXY, ALL_PROXY, NO_PROXY and SSL_CERT_FILE. A SOCKS proxy needs "
                "`pip install httpx[socks]`.",
            ) from None

    def ask(self, messages: list[dict[str, str]], schema: dict[str, Any]) -> str:
        """The model's reply, which may be empty or malformed."""
        reply = self._completion(messages, schema)
        if (read := _prompt_tokens(reply)) and self._was_cut(read, messages, schema):
            self._cut_at.add(read)
            raise TooLong
        return _content(reply)

    def _was_cut(self, read: int, messages: list[dict[str, str]], schema: dict[str, Any]) -> bool:
        """Detect a truncated prompt by its token count. Ollama truncates with no error."""
        sent = sum(len(message["content"].encode(errors="replace")) for message in messages)
        if read * _MOST_BYTES_A_TOKEN < sent or read in self._cut_at:
            return True
        # Ollama keeps a full context or, in newer versions, half of one and 2 or 3 tokens more.
        if not any((read + 1) % step <= 4 for step in (1000, 1024)):
            return False
        # A whole prompt can have such a count by chance. Then a longer one counts more.
        longer = [{**messages[0], "content": messages[0]["content"] + _LONGER}, *messages[1:]]
        return _prompt_tokens(self._completion(longer, schema)) <= read

    def _completion(self, messages: list[dict[str, str]], schema: dict[str, Any]) -> dict[str, Any]:
        while True:
            body, used = self._body(messages, schema)
            response = self._post(body | dict(self.settings.request_fields))
            reply = _json(response)
            # Some local servers report errors with status 200.
            if response.is_success and not reply.get("error"):
                return reply
            complaint = response.text.lower()
            # First, since OpenRouter flags a text with status 403, and repeats words of it.
            if _FILTERED.search(complaint):
                raise Refused
            self._check_fatal(response)
            if response.status_code == 413 or _TOO_LONG.search(complaint):
                raise TooLong
            if "temperature" in complaint and "temperature" in body:
                self._unsupported.add("temperature")
            elif used and _FORMAT.search(complaint):
                self._unsupported.add(used)
            else:
                raise Unanswered(self._said(response))

    def _body(
        self, messages: list[dict[str, str]], schema: dict[str, Any]
    ) -> tuple[dict[str, Any], str | None]:
        """The request without what the server has turned down, and its kind of response_format."""
        body: dict[str, Any] = {"model": self.settings.model, "messages": messages}
        if "temperature" not in self._unsupported:
            body["temperature"] = 0
        formats = {
            "json_schema": {"json_schema": {"name": "codes", "strict": True, "schema": schema}},
            "json_object": {},
        }
        used = next((kind for kind in formats if kind not in self._unsupported), None)
        if used:
            body["response_format"] = {"type": used, **formats[used]}
        return body, used

    def _post(self, body: dict[str, Any]) -> httpx.Response:
        """Send the request, and retry it while the failure is transient."""
        import tenacity  # slow to import, and most studies use no language model

        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(httpx.HTTPError),
            wait=_backoff,
            stop=self._gives_up,
            sleep=self.stopped.wait,  # type: ignore[arg-type]  # its result is not used
            reraise=True,
        )
        try:
            return retrying(self._post_once, body)
        except _UNREACHABLE as error:
            raise self._fault(
                msg("cannot be reached ({reason}).", reason=self._shown(system_words(error))),
                "Check the address, and that the server is running.",
            ) from None
        except httpx.RequestError as error:
            raise Unanswered(
                msg("No whole reply came in time ({kind}).", kind=type(error).__name__)
            ) from None
        except httpx.HTTPStatusError as error:
            said = self._said(error.response)
            if error.response.status_code == 429 or _retry_after(error) > LONGEST_WAIT:
                remedy = "Try later, or lower `parallel`."
                raise self._fault(msg("is limiting requests. {said}", said=said), remedy) from None
            raise Unanswered(said) from None

    def _post_once(self, body: dict[str, Any]) -> httpx.Response:
        if self.stopped.is_set():
            raise Unanswered(msg("The run was stopped."))
        response = self.client.post(self.settings.url, json=body)
        return response.raise_for_status() if _is_transient(response) else response

    def _gives_up(self, state: "RetryCallState") -> bool:
        """A server that cannot be reached is retried only once."""
        unreachable = state.outcome and isinstance(state.outcome.exception(), _UNREACHABLE)
        retries = min(self.settings.retries, 1) if unreachable else self.settings.retries
        return state.attempt_number > retries or state.upcoming_sleep > LONGEST_WAIT

    def _check_fatal(self, response: httpx.Response) -> None:
        """Stop the run on an error that every other request would get too."""
        status = response.status_code
        if status in (401, 403):
            # Servers repeat part of a wrong key, so their words are left out.
            remedy = (
                "It needs a key that may use this model in {variable}."
                if self._key
                else "It needs a key that may use this model in {variable}, which is not set."
            )
            raise self._fault(
                msg("refused access (status {status}).", status=status),
                msg(remedy, variable=self.settings.variable),
            )
        if _out_of_credit(response):
            raise self._fault("says that the account's credit or quota is used up.", "Add some.")
        if status == 400 and "enable_thinking" in response.text:
            raise self._fault(
                msg("turns down the request. {said}", said=self._said(response)),
                "Under `language_model`, write `request_fields: {enable_thinking: false}`, or "
                "delete that field if it is there.",
            )
        if 300 <= status < 400:
            raise self._fault("points to another address.", "Name that one, if you trust it.")
        if status in (404, 405):
            raise self._fault(
                msg("has no such address or model. {said}", said=self._said(response)),
                "Check `model` and `address`. Most addresses end in /v1.",
            )

    def _fault(self, cause: str, remedy: str) -> HandrailError:
        cause = msg(
            "The language model's server at {host} {fault}",
            host=self.settings.url.host,
            fault=msg(cause),
        )
        return HandrailError(cause, joined(msg(remedy), msg(RESUME)))

    def _said(self, response: httpx.Response) -> str:
        error = _json(response).get("error") or response.text
        message = error.get("message", "") if isinstance(error, dict) else error
        return msg(
            "It gave status {status}: {said!r}.",
            status=response.status_code,
            said=self._shown(str(message)),
        )

    def _shown(self, words: str) -> str:
        if query := self.settings.url.query.decode():
            words = words.replace(f"?{query}", "")
        return (words.replace(self._key, "[key]") if self._key else words)[:300]


def _json(response: httpx.Response) -> dict[str, Any]:
    try:
        value = response.json()
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def _prompt_tokens(reply: dict[str, Any]) -> int:
    """How many tokens the server has read, or 0 if it does not say."""
    usage = reply.get("usage")
    read = usage.get("prompt_tokens") if isinstance(usage, dict) else None
    return max(read, 0) if isinstance(read, int) else 0


def _content(reply: dict[str, Any]) -> str:
    try:
        choice = reply["choices"][0]
        message, reason = dict(choice["message"]), choice.get("finish_reason")
    except (LookupError, TypeError, ValueError):
        raise Unanswered(msg("Its reply is not a chat completion.")) from None
    if reason == "length":
        raise TooLong
    if reason == "content_filter" or message.get("refusal"):
        raise Refused
    content = message.get("content")
    if isinstance(content, list):  # Mistral's reasoning models give thinking and text as chunks
        chunks = (one for one in content if isinstance(one, dict) and one.get("type") == "text")
        return "".join(str(chunk.get("text", "")) for chunk in chunks)
    return content if isinstance(content, str) else ""


def _out_of_credit(response: httpx.Response) -> bool:
    # DashScope gives this code for its limit of tokens a minute too. Only its link tells which.
    no_quota = "insufficient_quota" in response.text and "#token-limit" not in response.text
    return response.status_code == 402 or no_quota


def _is_transient(response: httpx.Response) -> bool:
    """Whether the same request may succeed later."""
    status, complaint = response.status_code, response.text.lower()
    if status == 429:
        return not _out_of_credit(response) and "request too large" not in complaint
    if status == 500:  # some local servers give this for a request that they can never serve
        return not (_TOO_LONG.search(complaint) or _FORMAT.search(complaint))
    return status in (408, 409) or status > 500


def _backoff(state: "RetryCallState") -> float:
    """Exponential backoff with jitter, or the server's Retry-After if that is longer."""
    wait = min(FIRST_WAIT * 2.0 ** (state.attempt_number - 1), 60) * random.uniform(1, 1.25)
    return max(wait, _retry_after(state.outcome.exception() if state.outcome else None))


def _retry_after(error: BaseException | None) -> float:
    """The seconds that the server asks to wait. It may give a number or a date."""
    if not isinstance(error, httpx.HTTPStatusError):
        return 0.0
    value = error.response.headers.get("retry-after", "")
    with suppress(ValueError):
        return max(0.0, float(value))
    with suppress(ValueError, OverflowError):
        return float(parsedate_to_datetime(value).timestamp() - time.time())
    return 0.0
