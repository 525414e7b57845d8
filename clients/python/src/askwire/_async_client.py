from __future__ import annotations

import asyncio
import inspect
import math
from collections.abc import Awaitable, Callable, Mapping
from os import PathLike
from typing import TYPE_CHECKING

from ._client import Asking, Askwire, MessageHandler
from ._interrupt import in_thread
from ._result import Json, Result

if TYPE_CHECKING:
    from typing_extensions import Unpack

AsyncMessageHandler = Callable[[Json], Awaitable[str | None] | str | None]


class AsyncAskwire:
    """`Askwire` for asyncio, with the same methods. Cancelling a wait leaves its question pending."""

    def __init__(
        self,
        url: str | None = None,
        key: str | None = None,
        *,
        retry_for: float = 15,
        **defaults: Unpack[Asking],
    ) -> None:
        self._client = Askwire(url, key, retry_for=retry_for, **defaults)

    async def ask(
        self,
        request: Mapping[str, object],
        *,
        on_message: AsyncMessageHandler | None = None,
        **asking: Unpack[Asking],
    ) -> Result:
        handler = _on_this_loop(on_message)
        return await in_thread(lambda: self._client.ask(request, on_message=handler, **asking))

    async def post(self, request: Mapping[str, object], **asking: Unpack[Asking]) -> Json:
        return await in_thread(lambda: self._client.post(request, **asking))

    async def post_message(self, text: str, **asking: Unpack[Asking]) -> Json:
        return await in_thread(lambda: self._client.post_message(text, **asking))

    async def wait(
        self,
        question: Json | str,
        *,
        on_message: AsyncMessageHandler | None = None,
        within: float = math.inf,
    ) -> Result:
        handler = _on_this_loop(on_message)
        return await in_thread(lambda: self._client.wait(question, on_message=handler, within=within))

    async def get(self, question: Json | str) -> Json:
        return await in_thread(lambda: self._client.get(question))

    async def cancel(self, question: Json | str) -> Json:
        return await in_thread(lambda: self._client.cancel(question))

    async def messages(self, question: Json | str) -> list[Json]:
        return await in_thread(lambda: self._client.messages(question))

    async def reply(self, question: Json | str, text: str, *, suggest: object = None) -> Json:
        return await in_thread(lambda: self._client.reply(question, text, suggest=suggest))

    async def upload(
        self,
        file: str | PathLike[str] | bytes,
        name: str | None = None,
        *,
        idempotency_key: str | None = None,
    ) -> Json:
        return await in_thread(lambda: self._client.upload(file, name, idempotency_key=idempotency_key))

    async def download(self, file: Json | str) -> bytes:
        return await in_thread(lambda: self._client.download(file))

    async def prompt(self, mode: str | None = None) -> str:
        return await in_thread(lambda: self._client.prompt(mode))

    async def call(self, method: str, path: str, body: object = None) -> Json:
        return await in_thread(lambda: self._client.call(method, path, body))


def _on_this_loop(handler: AsyncMessageHandler | None) -> MessageHandler | None:
    if not handler:
        return None
    loop = asyncio.get_running_loop()

    async def handle(message: Json) -> str | None:
        reply = handler(message)
        return await reply if inspect.isawaitable(reply) else reply

    return lambda message: asyncio.run_coroutine_threadsafe(handle(message), loop).result()
