import asyncio
import inspect
import threading

import pytest
from conftest import until

from askwire import Askwire, AskwireError, AsyncAskwire

CONFIRM = {"type": "confirm", "prompt": "Archive 47 notes?"}


def test_it_has_each_method_of_the_blocking_client():
    def methods(kind):
        public = {name: each for name, each in vars(kind).items() if not name.startswith("_")}
        return {name: list(inspect.signature(each).parameters) for name, each in public.items()}

    assert methods(AsyncAskwire) == methods(Askwire)


def test_forty_questions_wait_at_once(broker, job):
    def answer_all():
        until(lambda: len(broker.questions(job)) == 20 and len(broker.questions(f"{job}b")) == 20)
        for question in broker.questions(job) + broker.questions(f"{job}b"):
            broker.answer(question, value=int(question["request"]["prompt"]))

    async def main():
        client = AsyncAskwire()
        asks = [
            client.ask({"type": "number", "prompt": f"{n}"}, job_id=job + "b" * (n % 2)) for n in range(40)
        ]
        return await asyncio.gather(asyncio.to_thread(answer_all), *asks)

    assert [each.value for each in asyncio.run(main())[1:]] == list(range(40))


def test_cancelling_a_wait_ends_its_thread_and_leaves_the_question(askwire):
    question = askwire.post(CONFIRM)
    with pytest.raises(asyncio.TimeoutError):
        asyncio.run(asyncio.wait_for(AsyncAskwire().wait(question), 0.3))
    until(lambda: not any(each.name == "askwire" for each in threading.enumerate()))
    assert askwire.get(question)["status"] == "pending"


def test_a_handler_runs_on_the_callers_loop(broker, job):
    def person():
        [question] = until(lambda: broker.questions(job))
        broker.answer(question, text="Which notes are they?")
        reply = until(lambda: broker.admin.messages(question)[1:])
        broker.answer(question, text="yes")
        return reply[0]["text"]

    async def on_message(_):
        return threading.current_thread().name

    async def main():
        asking = AsyncAskwire(job_id=job).ask(CONFIRM, on_message=on_message)
        return await asyncio.gather(asyncio.to_thread(person), asking)

    reply, result = asyncio.run(main())
    assert (reply, result.value) == ("MainThread", True)


def test_a_refusal_is_raised():
    with pytest.raises(AskwireError) as caught:
        asyncio.run(AsyncAskwire().wait("../keys"))
    assert caught.value.code == "not_found"
