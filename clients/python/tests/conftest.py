"""A real broker with its embedded Redis, which the client finds as the server on this machine."""

import contextlib
import json
import os
import socket
import subprocess
import threading
import time
import urllib.request
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from askwire import Askwire

ROOT = Path(__file__).parents[3]


def until(check):
    deadline = time.monotonic() + 120
    while not (found := check()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Broker:
    def __init__(self, folder):
        self.folder = folder

    def start(self):
        """Each start is on a new port, which a waiting client must follow."""
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        inherited = {
            name: os.environ[name] for name in ("PATH", "HOME", "XDG_CACHE_HOME") if name in os.environ
        }
        self.process = subprocess.Popen(
            ["node", ROOT / "dist/src/cli/main.js", "serve"],
            cwd=self.folder,
            env={**inherited, "ASKWIRE_DATA_DIR": str(self.folder), "PORT": str(port)},
            stdout=subprocess.DEVNULL,
        )
        self.keys = until(self._written)
        self.admin = Askwire(self.url, self.keys["adminKey"])
        self.admin.call("GET", "/readyz")

    def _written(self):
        assert self.process.poll() is None, "The broker did not start."
        with contextlib.suppress(OSError, ValueError):
            written = json.loads((self.folder / "server.json").read_text())
            return written["pid"] == self.process.pid and written

    def stop(self):
        self.process.terminate()
        self.process.wait()

    def questions(self, job, status="pending"):
        return self.admin.call("GET", f"/api/questions?jobId={job}&status={status}&order=oldest")["data"]

    def answer(self, question, **reply):
        return self.admin.call("POST", f"/api/questions/{question['id']}/answer", {"by": "ann", **reply})

    def openapi(self):
        with urllib.request.urlopen(f"{self.url}/openapi.json") as response:
            return json.load(response)


@pytest.fixture(scope="session")
def broker(tmp_path_factory):
    broker = Broker(tmp_path_factory.mktemp("data"))
    broker.start()
    yield broker
    broker.stop()


@pytest.fixture(autouse=True)
def environment(monkeypatch, broker):
    monkeypatch.setenv("ASKWIRE_DATA_DIR", str(broker.folder))
    for name in ("ASKWIRE_URL", "ASKWIRE_KEY", "LANGSMITH_TRACING", "LANGCHAIN_TRACING_V2"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def job(request):
    return "".join(each for each in request.node.name if each.isalnum())


@pytest.fixture
def askwire(job):
    return Askwire(job_id=job)


@pytest.fixture
def serve():
    """Starts a server that hands each request, with its body, to a function, and returns its URL."""
    servers = []

    def start(handle):
        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                reply = handle(self, self.rfile.read(int(self.headers.get("content-length", 0))))
                if reply:
                    self.send_response(reply[0])
                    self.send_header("location", "/elsewhere")
                    self.end_headers()
                    self.wfile.write(reply[1])

            do_POST = do_GET

            def log_message(self, *_):
                pass

        servers.append(ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        threading.Thread(target=servers[-1].serve_forever, args=(0.01,), daemon=True).start()
        return f"http://127.0.0.1:{servers[-1].server_port}"

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


def forward(broker, request, body):
    onward = urllib.request.Request(broker.url + request.path, body or None, dict(request.headers))
    onward.method = request.command
    with urllib.request.urlopen(onward) as response:
        return response.status, response.read()
