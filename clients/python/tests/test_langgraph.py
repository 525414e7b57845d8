import asyncio
import itertools
from concurrent.futures import ThreadPoolExecutor
from typing import TypedDict

import pytest
from conftest import until
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
from langchain_core.messages import AIMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from langgraph.types import interrupt

from askwire import AsyncAskwire
from askwire.langgraph import aanswer_interrupts, answer_interrupts, ask_human

CONFIG = {"configurable": {"thread_id": "1"}}
PAY = {"type": "confirm", "prompt": "Pay $5?"}


class State(TypedDict):
    seen: list


def start(node):
    graph = StateGraph(State).add_node("node", node).add_edge(START, "node").compile(InMemorySaver())
    return graph, graph.invoke({"seen": []}, CONFIG)["__interrupt__"]


@pytest.fixture
def answered(askwire, broker, job):
    def run(interrupts, *replies):
        with ThreadPoolExecutor() as pool:
            command = pool.submit(answer_interrupts, askwire, interrupts)
            until(lambda: command.done() or len(broker.questions(job)) == len(replies))
            for question, reply in zip(broker.questions(job), replies, strict=True):
                broker.answer(question, **reply)
            return command.result()

    return run


def test_the_same_request_twice_in_a_node_is_two_questions_and_a_replay_is_none(answered, broker, job):
    graph, first = start(lambda _: {"seen": [ask_human(PAY).value, ask_human(PAY).status]})
    command = answered(first, {"value": True})
    assert asyncio.run(aanswer_interrupts(AsyncAskwire(job_id=job), first)) == command
    second = graph.invoke(command, CONFIG)["__interrupt__"]
    assert graph.invoke(answered(second, {"dismiss": True}), CONFIG) == {"seen": [True, "cancelled"]}
    assert len(broker.questions(job, "settled")) == 2


def test_an_answer_is_not_taken_for_a_request_that_has_changed(answered):
    amounts = itertools.count(5)
    graph, paused = start(lambda _: {"seen": [ask_human({**PAY, "prompt": f"Pay ${next(amounts)}?"}).value]})
    with pytest.raises(RuntimeError, match="asked something else"):
        graph.invoke(answered(paused, {"value": True}), CONFIG)


def test_an_interrupt_of_another_shape_asks_nobody(askwire, broker, job):
    _, paused = start(lambda _: interrupt("Pay?"))
    with pytest.raises(TypeError, match="ask_human"):
        answer_interrupts(askwire, paused)
    assert broker.questions(job) == []


def test_only_the_tool_calls_that_a_person_approves_run(answered, broker, job):
    deleted = []

    def delete(path: str) -> str:
        """Deletes a file."""
        deleted.append(path)
        return "Deleted."

    class Model(GenericFakeChatModel):
        def bind_tools(self, *_, **__):
            return self

    odd = "é\u202e\u3164\x7f\U000e0100\n```"
    calls = [{"id": path, "name": "delete", "args": {"path": path}} for path in ("a", odd, "c")]
    agent = create_agent(
        Model(messages=iter([AIMessage("", tool_calls=calls), AIMessage("Done.")])),
        [delete],
        middleware=[HumanInTheLoopMiddleware({"delete": True})],
        checkpointer=InMemorySaver(),
    )
    paused = agent.invoke({"messages": "Tidy up."}, CONFIG)["__interrupt__"]
    command = answered(paused, {"text": "yes"}, {"value": False, "comment": "Keep it."}, {"dismiss": True})
    messages = agent.invoke(command, CONFIG)["messages"]
    assert deleted == ["a"]
    assert any("Keep it." in each.text for each in messages)
    shown = r"é\u202e\u3164\u007f\udb40\udd00\n\u0060\u0060\u0060"
    assert broker.questions(job, "settled")[1]["context"] == f'```json\n{{\n  "path": "{shown}"\n}}\n```'
