"""What all jobs for a language model share: JSON replies, their cache, the size and the run."""

import hashlib
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ValidationError

from handrail.model.errors import HandrailError, using_file
from handrail.model.language import keeping_languages, msg, t
from handrail.model.progress import StepCounter
from handrail.model.wording import counted
from handrail.text.chat import RESUME, Chat, Refused, Unanswered
from handrail.text.model_settings import LanguageModel

MOST_UNANSWERED = 8  # in a row, before the server counts as out of order
_ASCII_A_TOKEN = 4  # any other character counts as a token
Item = TypeVar("Item")
Reply = TypeVar("Reply", bound=BaseModel)


@dataclass(frozen=True)
class Request:
    """Instructions, the data that they are about, and the JSON schema of the reply."""

    instructions: str
    data: Mapping[str, object]
    schema: dict[str, Any]

    def messages(self, reminder: str = "") -> list[dict[str, str]]:
        return [
            {"role": "system", "content": sendable(self.instructions + reminder)},
            {"role": "user", "content": sendable(json.dumps(self.data, ensure_ascii=False))},
        ]


@dataclass(frozen=True)
class JobSize:
    """The requests that have no cached reply, with their characters and a rough count of tokens.

    Replies, retries and the further splitting of what does not fit are not counted.
    """

    model: str
    host: str
    requests: int
    characters: int
    tokens: int
    cached: int
    """The requests that need not be sent."""

    def __str__(self) -> str:
        if not self.requests:
            return t("Nothing new to send to {model} at {host}", model=self.model, host=self.host)
        return t(
            "{requests} to {host} ({model}): {characters:,} characters, about {tokens:,} tokens",
            **vars(self) | {"requests": counted(self.requests, "request")},
        )


class ReplyCache(Generic[Reply]):
    """A file for each request, named by all that its reply depends on."""

    def __init__(self, settings: LanguageModel, folder: Path, kind: type[Reply]) -> None:
        self.settings, self.folder, self.kind = settings, Path(folder), kind

    def get(self, request: Request, ask: Callable[[], Reply]) -> Reply:
        """The cached reply, or else that of `ask`, which is then cached."""
        path = self._path(request)
        if (reply := self._read(path)) is None:
            # Before asking, so that a folder that cannot be made costs no request.
            with using_file(self.folder):
                self.folder.mkdir(parents=True, exist_ok=True)
            reply = ask()
            with using_file(path):
                path.write_text(reply.model_dump_json(), encoding="utf-8")
        return reply

    def size_of(self, requests: Iterable[Request]) -> JobSize:
        seen: set[str] = set()
        new = characters = plain = 0
        for request in requests:
            path = self._path(request)
            if path.name not in seen and self._read(path) is None:
                text = "".join(message["content"] for message in request.messages())
                new += 1
                characters += len(text)
                plain += len(text.encode("ascii", errors="ignore"))
            seen.add(path.name)
        tokens = int(float(f"{plain / _ASCII_A_TOKEN + characters - plain:.2g}"))
        model, host = self.settings.model, self.settings.destination
        return JobSize(model, host, new, characters, tokens, len(seen) - new)

    def _path(self, request: Request) -> Path:
        key = [str(self.settings.url), self.settings.model, request.messages(), request.schema]
        # Only when set, so that replies cached without this setting stay valid.
        if fields := self.settings.request_fields:
            key.append(json.dumps(dict(fields), sort_keys=True))
        return self.folder / f"{hashlib.sha256(json.dumps(key).encode()).hexdigest()[:32]}.json"

    def _read(self, path: Path) -> Reply | None:
        # A file that a killed run left half written is asked for again.
        with using_file(path), suppress(FileNotFoundError, ValidationError):
            return self.kind.model_validate_json(path.read_bytes())
        return None


def json_reply(chat: Chat, request: Request, kind: type[Reply]) -> Reply:
    """The model's reply as an object. A malformed one gets one more try, with a reminder."""
    for reminder in ("", "\nOnly JSON."):
        # Reasoning, a code fence or a courtesy may surround the object.
        answer = chat.ask(request.messages(reminder), request.schema).rpartition("</think>")[2]
        with suppress(ValidationError):
            return kind.model_validate_json(answer[answer.find("{") : answer.rfind("}") + 1])
    raise Unanswered(msg("Its replies are not the JSON that was asked for."))


def ask_each(
    settings: LanguageModel,
    ask: Callable[[Chat, Item], Reply],
    items: Sequence[Item],
    progress: StepCounter | None = None,
) -> list[Reply | None]:
    """Ask about the items in parallel. One that is refused or unanswered gives None."""
    chat = Chat(settings)
    faults: list[HandrailError] = []

    def attempt(item: Item) -> Reply | Refused | Unanswered:
        try:
            return ask(chat, item)
        except (Refused, Unanswered) as failure:
            if faults:
                raise faults[0] from None
            return failure
        except HandrailError as fault:
            # The other threads stop at once, and pass on the true cause.
            faults.append(fault)
            chat.stopped.set()
            raise

    replies: list[Reply | None] = []
    unanswered = 0
    with chat.client, ThreadPoolExecutor(settings.parallel) as pool:
        try:
            for reply in pool.map(keeping_languages(attempt), items):
                # A refusal is about one text, and says nothing of the server either way.
                if not isinstance(reply, Refused):
                    unanswered = unanswered + 1 if isinstance(reply, Unanswered) else 0
                if unanswered == min(MOST_UNANSWERED, len(items)):
                    raise HandrailError(
                        msg(
                            "The language model's server fails on request after request. {reply}",
                            reply=reply,
                        ),
                        msg(
                            "Check the server, `address`, `model` and `timeout`. {resume}",
                            resume=msg(RESUME),
                        ),
                    )
                replies.append(None if isinstance(reply, Exception) else reply)
                if progress:
                    progress(len(replies), len(items))
        finally:
            chat.stopped.set()
            pool.shutdown(cancel_futures=True)
    return replies


def closed_object(**properties: dict[str, Any]) -> dict[str, Any]:
    """A JSON schema as strict mode wants it: every key required, and no others."""
    closed = {"required": list(properties), "additionalProperties": False}
    return {"type": "object", "properties": properties, **closed}


def sendable(text: str) -> str:
    """The text without lone surrogates, which some PDFs yield. Its length stays the same."""
    return text.encode(errors="replace").decode()
