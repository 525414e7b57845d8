"""Puts a LangGraph graph's interrupts to people. It needs the `langgraph` package."""

from __future__ import annotations

import json
import re
import uuid
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from langgraph.types import Command, Interrupt, interrupt

from ._async_client import AsyncAskwire
from ._client import Asking, Askwire
from ._interrupt import in_thread
from ._result import Answered, Json, Result, result_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["aanswer_interrupts", "answer_interrupts", "ask_human"]

# What prints as nothing though Python calls it printable, and what ends a code block in a chat app.
DECEPTIVE = re.compile(
    r"[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]|`{3,}"
)


def ask_human(request: Mapping[str, object]) -> Result:
    """Pauses a node until `answer_interrupts` has the result."""
    written = json.dumps(dict(request), sort_keys=True)
    # All of a node's interrupts have one id, so each needs a key to tell it from the one before.
    match interrupt({"askwire": dict(request), "key": str(uuid.uuid4())}):
        case {"asked": str(asked), "question": dict(question)}:
            if asked == written:
                return result_of(question)
            raise RuntimeError(
                "The node asked something else when it ran again, so the answer is not to this request. "
                "Work the request out in an earlier node."
            )
    raise TypeError("Resume a graph that calls ask_human with the command that answer_interrupts returns.")


def answer_interrupts(
    askwire: Askwire, interrupts: Sequence[Interrupt], **asking: Unpack[Asking]
) -> Command[Any]:
    """Asks about all the interrupts at once, waits, and returns the command that resumes the graph."""
    if not interrupts:
        raise ValueError("There is no interrupt to answer. Check that the graph has paused first.")
    # All are read before any is asked, so that nobody answers for a graph that cannot be resumed.
    pauses = {each.id: _read(each) for each in interrupts}
    posted = {id: [_post(askwire, each, asking) for each in pause.asks] for id, pause in pauses.items()}
    results = {id: [askwire.wait(each) for each in questions] for id, questions in posted.items()}
    return Command(resume={id: pause.resume(results[id]) for id, pause in pauses.items()})


async def aanswer_interrupts(
    askwire: AsyncAskwire, interrupts: Sequence[Interrupt], **asking: Unpack[Asking]
) -> Command[Any]:
    """`answer_interrupts` for asyncio."""
    return await in_thread(lambda: answer_interrupts(askwire._client, interrupts, **asking))


@dataclass(frozen=True)
class _Ask:
    key: str
    request: Json
    context: str = ""


@dataclass(frozen=True)
class _Pause:
    asks: list[_Ask]
    resume: Callable[[list[Result]], Json]


def _read(paused: Interrupt) -> _Pause:
    match paused.value:
        case {"askwire": dict(request), "key": str(key)}:
            asked = json.dumps(request, sort_keys=True)
            return _Pause([_Ask(key, request)], lambda ends: {"asked": asked, "question": ends[0].question})
        case {"action_requests": list(calls), "review_configs": list(configs)}:
            if not all({"approve", "reject"} <= set(each["allowed_decisions"]) for each in configs):
                raise TypeError('Let each tool be approved and refused: allow "approve" and "reject".')
            asks = [_approval(f"{paused.id} {index}", call) for index, call in enumerate(calls)]
            return _Pause(asks, lambda ends: {"decisions": [_decision(each) for each in ends]})
    # A guess at what the node expects could turn a dismissal into something that it takes for a yes.
    raise TypeError(f"Interrupt {paused.id} is not a tool approval. Ask with ask_human(request).")


def _approval(key: str, call: Json) -> _Ask:
    request = {"type": "confirm", "prompt": f"Run {call['name']}?", "importance": "critical"}
    written = json.dumps(call["args"], indent=2, ensure_ascii=False)
    shown = "".join(each if each.isprintable() or each == "\n" else _escaped(each) for each in written)
    shown = DECEPTIVE.sub(lambda found: _escaped(found[0]), shown)
    return _Ask(key, request, f"```json\n{shown}\n```")


def _escaped(text: str) -> str:
    """As JSON's escapes, so that what is shown still parses to the arguments."""
    return re.sub("....", r"\\u\g<0>", text.encode("utf-16-be", "surrogatepass").hex())


def _decision(result: Result) -> Json:
    if isinstance(result, Answered) and result.reason == "person" and result.value is True:
        return {"type": "approve"}
    said = f" They said: {result.comment}" if result.comment else ""
    return {"type": "reject", "message": f"No person approved this call.{said}"}


def _post(askwire: Askwire, ask: _Ask, asking: Asking) -> Json:
    context = "\n\n".join(filter(None, [ask.context, asking.get("context")])) or None
    fields: Asking = {**asking, "context": context}
    # The key covers all that the person sees, so that a replay finds its own question and no other.
    fields["idempotency_key"] = json.dumps([ask.key, ask.request, fields], sort_keys=True)
    return askwire.post(ask.request, **fields)
