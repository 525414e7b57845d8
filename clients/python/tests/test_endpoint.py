import json
import os

import pytest
from conftest import free_port

from askwire import Askwire, AskwireError


def code_of(client):
    with pytest.raises(AskwireError) as caught:
        client.get("q")
    return caught.value.code


def test_the_local_key_goes_only_to_the_local_server(broker, serve):
    assert Askwire(broker.url.replace("127.0.0.1", "localhost")).call("GET", "/api/me")["role"] == "agent"
    assert code_of(Askwire(serve(lambda *_: pytest.fail("It was called.")))) == "not_configured"


def test_a_running_sandbox_comes_before_a_server_that_has_stopped(broker, tmp_path, monkeypatch):
    monkeypatch.setenv("ASKWIRE_DATA_DIR", str(tmp_path))
    assert code_of(Askwire()) == "not_configured"
    stopped = {"url": f"http://127.0.0.1:{free_port()}", "agentKey": "old", "pid": 2**22 + 1}
    (tmp_path / "server.json").write_text(json.dumps(stopped))
    assert code_of(Askwire(retry_for=0)) == "unreachable"
    (tmp_path / "sandbox").mkdir()
    (tmp_path / "sandbox/server.json").write_text(json.dumps({**broker.keys, "pid": os.getpid()}))
    assert Askwire().call("GET", "/api/me")["role"] == "agent"


def test_settings_are_read_as_people_paste_them(broker, monkeypatch):
    monkeypatch.setenv("ASKWIRE_URL", f" {broker.url}/\r\n")
    monkeypatch.setenv("ASKWIRE_KEY", f"{broker.keys['adminKey']}\n")
    assert Askwire().call("GET", "/api/me")["role"] == "admin"


@pytest.mark.parametrize(
    ("url", "key"),
    [
        ("localhost:1", "k"),
        ("http://a:b@localhost:1", "k"),
        ("http://localhost:1?a", "k"),
        ("http://localhost:65536", "k"),
        (None, "k\u200bey"),
    ],
)
def test_a_bad_setting_is_refused(url, key):
    assert code_of(Askwire(url, key)) == "not_configured"


@pytest.mark.parametrize("reply", [(302, b""), (200, b"<html>"), (200, b"[]"), (200, b"{}"), (404, b"Nope")])
def test_what_is_not_a_broker_gives_no_result_and_is_not_followed(serve, reply):
    paths = []
    client = Askwire(serve(lambda request, _: paths.append(request.path) or reply), "key")
    with pytest.raises(AskwireError) as caught:
        client.wait("q")
    assert (caught.value.code, len(paths)) == ("bad_response", 1)
