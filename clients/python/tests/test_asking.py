import base64
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from conftest import ROOT, forward, until

from askwire import Askwire, AskwireError

CONFIRM = {"id": "archive", "type": "confirm", "prompt": "Archive 47 notes? 日本語 🎉"}
PIXEL = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)


def test_ask_returns_the_answer_and_leaves_the_callers_own_names_alone(askwire, broker, job):
    with ThreadPoolExecutor() as pool:
        asking = pool.submit(askwire.ask, CONFIRM, on_undeliverable="wait", metadata={"order_id": 5})
        [question] = until(lambda: broker.questions(job))
        broker.answer(question, value=False, comment="Not yet.")
        result = asking.result()
    assert (result.status, result.value, result.settled_by) == ("answered", False, "ann")
    assert (result.comment, result.metadata) == ("Not yet.", {"order_id": 5})
    assert result.question["request"]["prompt"] == CONFIRM["prompt"]
    with pytest.raises(TypeError, match="neither true nor false"):
        bool(result)


def test_a_dismissal_a_withdrawal_and_a_timeout_have_no_value(askwire, broker):
    dismissed = broker.answer(askwire.post(CONFIRM), dismiss=True, comment="Ask Bob.")
    withdrawn = askwire.cancel(askwire.post(CONFIRM))
    results = [
        askwire.wait(dismissed),
        askwire.wait(withdrawn),
        askwire.ask(CONFIRM, timeout={"after": "1s"}),
    ]
    assert [(each.status, each.reason, each.comment) for each in results] == [
        ("cancelled", "dismissed", "Ask Bob."),
        ("cancelled", "withdrawn", None),
        ("expired", "timeout", None),
    ]
    for result in results:
        assert not hasattr(result, "value")
        with pytest.raises(TypeError):
            bool(result)


def test_a_wait_that_runs_out_leaves_the_question_pending(askwire):
    question = askwire.post(CONFIRM)
    with pytest.raises(TimeoutError):
        askwire.wait(question["id"], within=0.3)
    assert askwire.get(question)["status"] == "pending"


def test_a_retry_after_lost_replies_asks_once(broker, serve, job):
    statuses = []

    def lose_two_replies(request, body):
        status, reply = forward(broker, request, body)
        statuses.append(status)
        return [None, (502, b"Bad gateway"), (status, reply)][len(statuses) - 1]

    client = Askwire(serve(lose_two_replies), broker.keys["agentKey"])
    question = client.post({"type": "text", "prompt": "Name?"}, job_id=job)
    assert statuses == [201, 200, 200]
    assert [each["id"] for each in broker.questions(job)] == [question["id"]]


def test_a_restarted_agent_finds_its_pending_question(askwire, job):
    assert askwire.post(CONFIRM)["id"] == Askwire().post(CONFIRM, job_id=job)["id"]


@pytest.mark.parametrize("key", ["plain", "café\r\nx: y", "long" * 100, "🎉" * 300])
def test_any_idempotency_key_gives_the_first_question_again(key):
    assert (
        Askwire().post(CONFIRM, idempotency_key=key)["id"]
        == Askwire().post(CONFIRM, idempotency_key=key)["id"]
    )


def test_a_wait_outlasts_a_restart_on_another_port(broker):
    client = Askwire(retry_for=0)
    question = client.post(CONFIRM)
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(client.wait, question)
        broker.stop()
        broker.start()
        broker.answer(question, text="yes")
        assert waiting.result().value is True


def test_a_refusal_names_its_cause_and_can_be_pickled(askwire):
    with pytest.raises(AskwireError, match='"after"') as caught:
        askwire.post(CONFIRM, timeout=30)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.code, error.status, error.details[0]["field"]) == ("invalid_request", 400, "timeout")
    with pytest.raises(AskwireError, match="quorom"):
        askwire.post(CONFIRM, quorom=2)


def test_a_secret_reaches_only_the_key_that_asked(askwire, broker):
    question = askwire.post({"type": "text", "prompt": "Token?", "secret": True})
    broker.answer(question, value="hunter2")
    result = askwire.wait(question)
    assert result.value == "hunter2"
    assert "hunter2" not in repr(result)
    with pytest.raises(AskwireError, match="can read this secret"):
        broker.admin.wait(question)


def test_each_message_gets_one_reply_across_waits(askwire, broker):
    question = askwire.post(CONFIRM, conversation=True)
    heard = []

    def on_message(message):
        heard.append(message["text"])
        return f"About {message['text']}"

    for text in ("Which notes?", "Why now?"):
        broker.answer(question, message=text)
        with pytest.raises(TimeoutError):
            askwire.wait(question, on_message=on_message, within=0.3)
    askwire.reply(question, "Is that all?")
    assert heard == ["Which notes?", "Why now?"]
    assert [each["text"] for each in askwire.messages(question)] == [
        "Which notes?",
        "About Which notes?",
        "Why now?",
        "About Why now?",
        "Is that all?",
    ]


def test_tags_are_asked_once(askwire):
    assert "<input-request" in askwire.prompt("interactive")
    text = 'One moment. <input-request>{"id": "go", "type": "confirm", "prompt": "Go?"}</input-request>'
    first, again = askwire.post_message(text), askwire.post_message(text)
    assert (first["visibleText"].strip(), first["errors"]) == ("One moment.", [])
    assert again["questions"][0]["id"] == first["questions"][0]["id"]


def test_files_go_both_ways(askwire, tmp_path):
    path = tmp_path / "reçu & co.png"
    path.write_bytes(PIXEL)
    file = askwire.upload(path)
    assert (file["name"], file["type"]) == (path.name, "image/png")
    assert askwire.post(CONFIRM, attachments=[file["id"]])["attachments"][0]["id"] == file["id"]
    assert askwire.download(file) == PIXEL
    with pytest.raises(AskwireError) as caught:
        askwire.upload(bytes(30_000_000), "large.bin")
    assert caught.value.code == "too_large"


def test_a_question_with_a_file_is_asked_once_across_runs(askwire, job):
    def run():
        file = askwire.upload(PIXEL, "receipt.png", idempotency_key=job)
        return askwire.post(CONFIRM, attachments=[file["id"]], idempotency_key=job)["id"]

    assert run() == run()


def test_what_another_program_printed_is_read(askwire):
    question = askwire.post({"type": "confirm", "prompt": "Delete caf\udce9.txt?"})
    assert askwire.get(f"{question['id']}\n")["request"]["prompt"].startswith("Delete caf")


def test_an_argument_of_the_wrong_kind_says_what_to_give(askwire):
    with pytest.raises(TypeError, match="A request is a dict"):
        askwire.ask("Archive 47 notes?")
    with pytest.raises(TypeError, match="Give an id"):
        askwire.wait("")


def test_the_example_asks_exits_and_is_resumed_by_another_process(broker):
    def run(*arguments):
        example = ROOT / "clients/python/examples/refund.py"
        return subprocess.check_output([sys.executable, example, *arguments], text=True).strip()

    question_id = run("ask", "1005")
    assert run("ask", "1005") == question_id
    broker.answer({"id": question_id}, text="yes")
    assert run("resume", question_id) == "Refunding $120 for order 1005, approved by ann."
