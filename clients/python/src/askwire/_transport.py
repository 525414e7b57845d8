"""HTTP calls to the broker, with retries. No redirect is followed, so the key goes nowhere else."""

import contextlib
import hashlib
import http.client
import itertools
import json
import random
import re
import time
from dataclasses import dataclass
from urllib.parse import urlsplit

from . import _interrupt
from ._endpoint import Endpoint, find_endpoint
from ._error import AskwireError

QUIET_SECONDS = 30


@dataclass(frozen=True)
class Call:
    method: str
    path: str
    body: bytes | None = None
    content_type: str = "application/json"
    idempotency_key: str | None = None
    #: Whether a call that is no GET, and has no key, is harmless when it arrives twice.
    repeatable: bool = False
    #: For how many seconds the broker may hold the call.
    held: float = 0


class Transport:
    def __init__(self, url: str | None, key: str | None, retry_for: float) -> None:
        self._settings = (url, key)
        self._retry_for = retry_for
        self._endpoint: Endpoint | None = None

    def send(self, call: Call, until: float | None = None) -> bytes:
        """Tries again, where that is safe, until that time on the monotonic clock."""
        endpoint = self._endpoint = self._endpoint or find_endpoint(*self._settings)
        until = time.monotonic() + self._retry_for if until is None else until
        repeatable = call.method == "GET" or call.repeatable or call.idempotency_key is not None
        for failures in itertools.count():
            delay = min(0.1 * 2 ** min(failures, 6), 5) * random.uniform(0.5, 1)
            try:
                response, body = _exchange(endpoint, call)
            except (OSError, http.client.HTTPException) as cause:
                error = _unreachable(endpoint.url, cause)
                # A refused connection carried nothing.
                may_retry = repeatable or isinstance(cause, ConnectionRefusedError)
            else:
                if 200 <= response.status < 300:
                    return body
                error = _refusal(endpoint.url, response.status, body)
                is_busy = response.status in (408, 429) and call.method == "GET"
                may_retry = is_busy or (repeatable and response.status >= 500)
                if (asked := response.getheader("retry-after", "")).isdecimal():
                    delay = max(delay, min(int(asked), 60))
            if not may_retry or time.monotonic() >= until:
                break
            _interrupt.sleep(min(delay, until - time.monotonic()))
            endpoint = self._endpoint = self._moved(endpoint)
        raise error

    def _moved(self, endpoint: Endpoint) -> Endpoint:
        """A local server may come back on another port. One with another key is another broker."""
        with contextlib.suppress(AskwireError):
            if (found := find_endpoint(*self._settings)).key == endpoint.key:
                return found
        return endpoint


def _exchange(endpoint: Endpoint, call: Call) -> tuple[http.client.HTTPResponse, bytes]:
    url = urlsplit(endpoint.url)
    headers = {"authorization": f"Bearer {endpoint.key}"}
    if call.body is not None:
        headers["content-type"] = call.content_type
    if call.idempotency_key is not None:
        headers["idempotency-key"] = _as_header(call.idempotency_key)
    kind = http.client.HTTPSConnection if url.scheme == "https" else http.client.HTTPConnection
    with contextlib.closing(kind(url.netloc, timeout=QUIET_SECONDS + call.held)) as connection:
        connection.connect()
        with _interrupt.using(connection.sock):
            # The broker refuses a body that is too large before it has all been sent, and its reply says why.
            with contextlib.suppress(BrokenPipeError, ConnectionResetError):
                connection.request(call.method, url.path + call.path, call.body, headers)
            response = connection.getresponse()
            return response, response.read()


def _as_header(key: str) -> str:
    """A header holds only so much, and only ASCII, so any other key is sent as its hash."""
    return key if re.fullmatch(r"[!-~]{1,200}", key) else hashlib.sha256(key.encode()).hexdigest()


def _refusal(url: str, status: int, body: bytes) -> AskwireError:
    with contextlib.suppress(ValueError):
        match json.loads(body):
            case {"error": {"code": str(code), "message": str(message), **rest}}:
                details = rest.get("details")
                return AskwireError(code, message, status, details if isinstance(details, list) else ())
    message = f"{url} answered with HTTP {status}, and not as askwire does. Check the URL and any proxy."
    return AskwireError("unavailable" if status >= 500 else "bad_response", message, status)


def _unreachable(url: str, cause: Exception) -> AskwireError:
    message = f'Could not reach askwire at {url} ({cause}). Check that "askwire serve" is running.'
    return AskwireError("unreachable", message)
