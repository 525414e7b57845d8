"""Works out which broker to call, and with which key."""

import json
import os
import re
import sys
from dataclasses import dataclass, field
from pathlib import Path

from ._error import AskwireError

DEFAULT_URL = "http://127.0.0.1:8787"
WEB_URL = re.compile(r"https?://(\[[\da-f:.]+\]|[\w.-]+)(?::(\d{1,5}))?(/[!$-;=@-~]*)?", re.IGNORECASE)


@dataclass(frozen=True)
class Endpoint:
    url: str
    key: str = field(repr=False)


def find_endpoint(url: str | None, key: str | None) -> Endpoint:
    url = (url or os.environ.get("ASKWIRE_URL", "")).strip().rstrip("/")
    key = (key or os.environ.get("ASKWIRE_KEY", "")).strip()
    if url and not _is_web_url(url):
        raise _unset(f"The broker's URL is not valid. Write it like {DEFAULT_URL}, with no user or password.")
    if not (key.isascii() and key.isprintable()):
        raise _unset("The key holds a character that no key has. Copy it again.")
    if url and key:
        return Endpoint(url, key)
    local = _local_server()
    if key:
        return Endpoint(local.url if local else DEFAULT_URL, key)
    # The local server's key goes to its own address and nowhere else.
    if local and (not url or _numeric(url) == _numeric(local.url)):
        return local
    if url:
        raise _unset(f"There is no key for {url}. Set ASKWIRE_KEY.")
    raise _unset(
        'No askwire server was found. Start one with "askwire serve", or set ASKWIRE_URL and ASKWIRE_KEY.'
    )


def _is_web_url(url: str) -> bool:
    # The system would wrap a larger port round, and send the key to another.
    return (found := WEB_URL.fullmatch(url)) is not None and int(found[2] or 0) < 2**16


def _local_server() -> Endpoint | None:
    """A running one first, and the plain one before the sandbox."""
    folder = Path(os.environ.get("ASKWIRE_DATA_DIR") or _state_folder() / "askwire")
    stopped = None
    for file in (folder / "server.json", folder / "sandbox" / "server.json"):
        try:
            written = json.loads(file.read_bytes())
        except (OSError, ValueError):
            continue
        match written:
            case {"url": str(url), "agentKey": str(key), "pid": int(pid)} if pid > 0:
                if _is_running(pid):
                    return Endpoint(url, key)
                stopped = stopped or Endpoint(url, key)
    return stopped


def _state_folder() -> Path:
    named = Path(os.environ.get("XDG_STATE_HOME", ""))
    if named.is_absolute():
        return named
    if sys.platform == "win32":
        return Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData/Local")
    return Path.home() / ("Library/Application Support" if sys.platform == "darwin" else ".local/state")


def _is_running(pid: int) -> bool:
    # On Windows, os.kill would end the server rather than look for it.
    if sys.platform == "win32":
        return True
    try:
        os.kill(pid, 0)
    except OSError as error:
        return isinstance(error, PermissionError)
    return True


def _numeric(url: str) -> str:
    return re.sub(r"//localhost(?=[:/]|$)", "//127.0.0.1", url)


def _unset(message: str) -> AskwireError:
    return AskwireError("not_configured", message)
