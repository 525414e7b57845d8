"""Checks a post's signature, by the Standard Webhooks scheme."""

import base64
import hmac
import json
import re
import time
from collections.abc import Mapping

from ._error import AskwireError
from ._result import Json

TOLERANCE_SECONDS = 300


def verify_webhook(secret: str, body: bytes | str, headers: Mapping[str, str]) -> Json:
    """Returns the post, `{type, timestamp, data}`, if askwire signed it in the last five minutes.

    Give the body as it arrived, and not parsed. A post may arrive twice, with the same `webhook-id` header.
    """
    key = _key_of(secret)
    named = {name.lower(): value for name, value in headers.items()}
    id, at, signatures = (named.get(f"webhook-{name}", "") for name in ("id", "timestamp", "signature"))
    if not (id and signatures and re.fullmatch(r"[0-9]{1,12}", at)):
        raise _refused("The post lacks a webhook-id, webhook-timestamp or webhook-signature header.")
    if abs(time.time() - int(at)) > TOLERANCE_SECONDS:
        raise _refused("The post was not signed in the last five minutes. Check both machines' clocks.")
    signed = f"{id}.{at}.".encode() + (body.encode() if isinstance(body, str) else body)
    expected = b"v1," + base64.b64encode(hmac.digest(key, signed, "sha256"))
    # While a secret is being rotated, there is a signature for each.
    if not any(hmac.compare_digest(expected, each.encode()) for each in signatures.split()):
        raise _refused("The signature is wrong. Check the secret, and give the body as it arrived.")
    post: Json = json.loads(body)
    return post


def _key_of(secret: str) -> bytes:
    try:
        if key := base64.b64decode(secret.strip().removeprefix("whsec_"), validate=True):
            return key
    except ValueError:
        pass
    raise AskwireError("not_configured", 'That is not a webhook\'s secret, which starts with "whsec_".')


def _refused(message: str) -> AskwireError:
    return AskwireError("bad_signature", message)
