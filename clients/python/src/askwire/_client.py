from __future__ import annotations

import json
import math
import re
import time
import uuid
import warnings
from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypedDict
from urllib.parse import quote, urlencode

from . import _interrupt
from ._error import AskwireError
from ._result import Answered, Json, Result, result_of, unexpected_reply
from ._transport import Call, Transport

if TYPE_CHECKING:
    from typing_extensions import Unpack

# Under the minute after which many proxies cut a quiet request.
POLL_SECONDS = 50
# A broker that is shutting down answers a long poll at once.
SHORTEST_POLL_SECONDS = 0.25
MASK = "***"

#: Gets each message that a person writes. The words that it returns are the reply.
MessageHandler = Callable[[Json], str | None]


class Asking(TypedDict, total=False):
    """The API's asking fields, in snake case. The broker checks them."""

    #: The same key and request give the first question again, even from another process.
    idempotency_key: str | None
    job_id: str | None
    agent: str | None
    to: str | Sequence[str] | None
    context: str | None
    attachments: Sequence[str] | None
    resume: Mapping[str, str] | None
    checkpoint: object
    metadata: object
    locale: str | None
    timezone: str | None
    timeout: Mapping[str, object] | None
    on_undeliverable: Literal["wait", "expire"] | None
    remind: Mapping[str, object] | None
    escalate: Sequence[Mapping[str, object]] | None
    quorum: int | None
    requested_by: str | None
    sign_in: bool | None
    conversation: bool | None
    replaces: str | None
    urgent: bool | None
    digest: str | None
    remember: Mapping[str, str] | None
    hand_over: bool | None


class Askwire:
    """A client of the broker. Making one connects to nothing, and threads may share it.

    `url` and `key` default to ASKWIRE_URL and ASKWIRE_KEY, or else to the server on this machine. A call is
    tried again for `retry_for` seconds, where that is safe. Asking fields are defaults for every question.
    """

    def __init__(
        self,
        url: str | None = None,
        key: str | None = None,
        *,
        retry_for: float = 15,
        **defaults: Unpack[Asking],
    ) -> None:
        if defaults.get("idempotency_key"):
            raise TypeError("An idempotency_key names one question. Give it to ask or post instead.")
        self._transport = Transport(url, key, retry_for)
        self._defaults = defaults

    def ask(
        self,
        request: Mapping[str, object],
        *,
        on_message: MessageHandler | None = None,
        **asking: Unpack[Asking],
    ) -> Result:
        """Asks, and waits for as long as it takes."""
        if on_message:
            asking["conversation"] = True
        return self.wait(self.post(request, **asking), on_message=on_message)

    def post(self, request: Mapping[str, object], **asking: Unpack[Asking]) -> Json:
        """Asks without waiting, and returns the question."""
        if not isinstance(request, Mapping):
            raise TypeError('A request is a dict, such as {"type": "confirm", "prompt": "Go on?"}.')
        question = self._submit("/api/questions", {"request": dict(request)}, asking)
        for warning in question.get("warnings", ()):
            warnings.warn(f"askwire: {warning['field']}: {warning['message']}", stacklevel=2)
        return question

    def post_message(self, text: str, **asking: Unpack[Asking]) -> Json:
        """Asks each tag in a model's message, and returns `{visibleText, questions, errors}`."""
        return self._submit("/api/messages", {"text": text}, asking)

    def wait(
        self,
        question: Json | str,
        *,
        on_message: MessageHandler | None = None,
        within: float = math.inf,
    ) -> Result:
        """Waits for a question that any process asked, through restarts of the broker.

        After `within` seconds it raises TimeoutError, and the question stays pending.
        """
        path, until = _path("questions", question), time.monotonic() + within
        seen = ""
        while True:
            started = time.monotonic()
            if on_message:
                seen = self._converse(path, seen, on_message, until)
            current = self._poll(path, until, hold=not on_message)
            if current.get("status") != "pending":
                return self._unmasked(result_of(current), until)
            if time.monotonic() >= until:
                raise TimeoutError(f"Question {current['id']} is still pending after {within} seconds.")
            _interrupt.sleep(started + SHORTEST_POLL_SECONDS - time.monotonic())

    def get(self, question: Json | str) -> Json:
        return self.call("GET", _path("questions", question))

    def cancel(self, question: Json | str) -> Json:
        """Withdraws a question. If it has ended in another way, this raises `already_settled`."""
        return self._json(Call("POST", f"{_path('questions', question)}/cancel", repeatable=True))

    def messages(self, question: Json | str) -> list[Json]:
        """What people and the agent have written about a question, oldest first."""
        return _items(self.call("GET", f"{_path('questions', question)}/messages"))

    def reply(self, question: Json | str, text: str, *, suggest: object = None) -> Json:
        """Writes to those who have written. `suggest` is a value for them to confirm."""
        body = _encode(_camel_case({"text": text, "suggest": suggest}))
        path = f"{_path('questions', question)}/messages"
        return self._json(Call("POST", path, body, idempotency_key=str(uuid.uuid4())))

    def upload(
        self,
        file: str | PathLike[str] | bytes,
        name: str | None = None,
        *,
        idempotency_key: str | None = None,
    ) -> Json:
        """Stores a file, from its path or its bytes. Its `id` goes in `attachments`.

        With the same key, name and content it is the same file, as a repeated question needs.
        """
        if not isinstance(file, bytes):
            name, file = name or Path(file).name, Path(file).read_bytes()
        path = f"/api/files?{urlencode({'name': name or ''})}"
        key = idempotency_key or str(uuid.uuid4())
        return self._json(Call("POST", path, file, "application/octet-stream", key))

    def download(self, file: Json | str) -> bytes:
        """The content of a file, such as the value of a `file` answer."""
        return self._transport.send(Call("GET", _path("files", file)))

    def prompt(self, mode: str | None = None) -> str:
        """The text that teaches a model the tags."""
        query = f"?{urlencode({'mode': mode})}" if mode else ""
        return self._transport.send(Call("GET", f"/api/prompt{query}")).decode()

    def call(self, method: str, path: str, body: object = None) -> Json:
        """Any other route of the API. A reply with no body is an empty dict."""
        return self._json(Call(method.upper(), path, None if body is None else _encode(body)))

    def _submit(self, path: str, content: Json, asking: Asking) -> Json:
        # A changed question goes to those who had the first, unless this call names others.
        defaults = {**self._defaults, "to": None} if asking.get("replaces") else self._defaults
        fields = {**_camel_case(defaults), **_camel_case(asking), **content}
        key = fields.pop("idempotencyKey", None)
        # A fresh key would stop the broker from seeing that a restarted agent repeats its pending request.
        if not key and not self._repeats_pending(fields):
            key = str(uuid.uuid4())
        # The job follows from the key, so that a replay sends an equal body.
        body = _encode({"jobId": key and key[:100], **fields})
        return self._json(Call("POST", path, body, idempotency_key=key or None))

    def _repeats_pending(self, fields: Json) -> bool:
        named = fields.get("text") or fields.get("request", {}).get("id")
        if not (named and fields.get("jobId")):
            return False
        query = {"jobId": fields["jobId"], "status": "pending"}
        while True:
            page = self.call("GET", f"/api/questions?{urlencode(query)}")
            ours = (each["request"]["id"] for each in _items(page) if each["agent"] == fields.get("agent"))
            if any(id in named if "text" in fields else id == named for id in ours):
                return True
            if not page.get("nextCursor"):
                return False
            query["cursor"] = page["nextCursor"]

    def _converse(self, path: str, seen: str, on_message: MessageHandler, until: float) -> str:
        """Replies to each message that has no reply yet, and returns the id of the last one read."""
        messages = _items(self._poll(f"{path}/messages", until, after=seen))
        replied = max((each.get("replyTo") or each["id"] for each in messages if _is_ours(each)), default="")
        for message in messages:
            if _is_ours(message) or message["id"] <= replied or not (text := on_message(message)):
                continue
            body = _encode({"text": text, "replyTo": message["id"]})
            call = Call("POST", f"{path}/messages", body, idempotency_key=f"reply:{path}:{message['id']}")
            try:
                self._json(call, until)
            except AskwireError as error:
                # An answer that came first stands, and so does the reply of an earlier run.
                if error.code not in ("already_settled", "idempotency_mismatch", "limit_reached"):
                    raise
        return str(messages[-1]["id"]) if messages else seen

    def _poll(self, path: str, until: float, hold: bool = True, **query: str) -> Json:
        seconds = int(max(0, min(POLL_SECONDS, until - time.monotonic()))) if hold else 0
        return self._json(Call("GET", f"{path}?{urlencode({**query, 'wait': seconds})}", held=seconds), until)

    def _unmasked(self, result: Result, until: float) -> Result:
        """Any key but the one that asked reads a mask, which the caller would take for the secret."""
        if not isinstance(result, Answered):
            return result
        request, owner = result.question["request"], result.question["owner"]
        has_secret = any(field.get("secret") for field in request.get("fields", [request]))
        if has_secret and MASK in json.dumps(result.value):
            name = self._json(Call("GET", "/api/me"), until).get("name")
            if name != owner:
                message = f'Only the key "{owner}" can read this secret, and this client has "{name}".'
                raise AskwireError("forbidden", f"{message} Set ASKWIRE_KEY.")
        return result

    def _json(self, call: Call, until: float | None = None) -> Json:
        body = self._transport.send(call, until)
        try:
            reply = json.loads(body or b"{}")
        except ValueError:
            reply = None
        if not isinstance(reply, dict):
            raise unexpected_reply()
        return reply


def _path(kind: str, item: Json | str) -> str:
    id = item.get("id") if isinstance(item, dict) else item
    if not (isinstance(id, str) and id.strip()):
        raise TypeError("Give an id, or the dict that holds one. A result's is its question_id.")
    return f"/api/{kind}/{quote(id.strip(), safe='')}"


def _items(page: Json) -> list[Json]:
    if not isinstance(items := page.get("data"), list):
        raise unexpected_reply()
    return items


def _is_ours(message: Json) -> bool:
    return bool(message["from"] == "agent")


def _camel_case(fields: Mapping[str, Any]) -> Json:
    given = ((name, value) for name, value in fields.items() if value is not None)
    return {re.sub(r"_(.)", lambda found: found[1].upper(), name): value for name, value in given}


def _encode(body: object) -> bytes:
    # A file name that is not UTF-8 holds a lone surrogate, which JSON can carry only as an escape.
    return json.dumps(body, allow_nan=False, ensure_ascii=False).encode(errors="backslashreplace")
