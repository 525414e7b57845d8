"""What the client sends and reads is what the broker's OpenAPI document describes."""

import json
import re
from urllib.parse import parse_qs, urlsplit

from conftest import forward
from jsonschema import Draft202012Validator

from askwire import Asking, Askwire


def test_the_asking_keywords_are_the_documents_asking_fields(broker):
    fields = broker.openapi()["components"]["schemas"]["AskBody"]["properties"]
    snake_case = {re.sub("[A-Z]", lambda found: f"_{found[0].lower()}", name) for name in fields}
    assert set(Asking.__annotations__) - {"idempotency_key"} == snake_case - {"request"}


def test_every_call_and_reply_fits_the_document(broker, serve, job):
    exchanges = []

    def record(request, body):
        exchanges.append(
            (request.command.lower(), urlsplit(request.path), body, forward(broker, request, body))
        )
        return exchanges[-1][-1]

    client = Askwire(serve(record), broker.keys["agentKey"], job_id=job)
    file = client.upload(b"a,b\n", "totals.csv")
    client.download(file)
    client.prompt("interactive")
    client.post_message("No tags here.")
    question = client.post(
        {"id": "count", "type": "number", "prompt": "How many?"}, conversation=True, attachments=[file["id"]]
    )
    broker.answer(question, message="Of what?")
    client.reply(question, "Of chairs.", suggest=12)
    client.cancel(question)
    client.wait(question, on_message=print)

    document = broker.openapi()

    def check(described, body):
        if content := described.get("content", {}).get("application/json"):
            schema = {**content["schema"], "components": document["components"]}
            Draft202012Validator(schema).validate(json.loads(body))

    called = set()
    for method, url, body, (status, reply) in exchanges:
        [path] = [
            each for each in document["paths"] if re.fullmatch(re.sub(r"{\w+}", "[^/]+", each), url.path)
        ]
        operation = document["paths"][path][method]
        assert set(parse_qs(url.query)) <= {each["name"] for each in operation["parameters"]}
        check(operation.get("requestBody", {}), body)
        check(operation["responses"][str(status)], reply)
        called.add(operation["operationId"])
    assert len(called) == 10
