import time

import pytest
from conftest import until

from askwire import AskwireError, verify_webhook


@pytest.fixture
def post(askwire, broker, serve, job):
    """A real outcome, posted while the secret is being rotated."""
    posts = []
    url = serve(lambda request, body: posts.append((body, dict(request.headers))) or (204, b""))
    old = broker.admin.call("PUT", f"/api/webhooks/{job[:40]}", {"url": url, "for": "resumes"})["secret"]
    new = broker.admin.call("POST", f"/api/webhooks/{job[:40]}/rotate", {"overlap": "1h"})["secret"]
    broker.answer(askwire.post({"type": "text", "prompt": "Name?"}, resume={"url": url}), text="Zoë")
    return (old, new), *until(lambda: posts)[0]


def test_a_post_verifies_with_either_secret(post):
    secrets, body, headers = post
    shouted = {name.upper(): value for name, value in headers.items()}
    assert verify_webhook(secrets[0], body, headers)["data"]["answer"]["value"] == "Zoë"
    assert verify_webhook(secrets[1], body.decode(), shouted)["type"] == "question.answered"


def test_anything_changed_or_old_is_refused(post, monkeypatch):
    (secret, _), body, headers = post

    def code_of(*arguments):
        with pytest.raises(AskwireError) as caught:
            verify_webhook(*arguments)
        return caught.value.code

    assert code_of(secret, body + b" ", headers) == "bad_signature"
    assert code_of("whsec_b3RoZXI=", body, headers) == "bad_signature"
    for name in ("webhook-id", "webhook-timestamp", "webhook-signature"):
        for value in ("", "é", "1"):
            assert code_of(secret, body, {**headers, name: value}) == "bad_signature"
    assert code_of("", body, headers) == code_of("whsec_é", body, headers) == "not_configured"
    later = time.time() + 400
    monkeypatch.setattr(time, "time", lambda: later)
    assert code_of(secret, body, headers) == "bad_signature"
