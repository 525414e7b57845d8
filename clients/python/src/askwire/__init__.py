"""The client of askwire, a question broker: an agent asks, and a person answers wherever they are."""

from ._async_client import AsyncAskwire
from ._client import Asking, Askwire
from ._error import AskwireError
from ._result import Answered, Cancelled, Expired, Result
from ._webhook import verify_webhook

__all__ = [
    "Answered",
    "Asking",
    "Askwire",
    "AskwireError",
    "AsyncAskwire",
    "Cancelled",
    "Expired",
    "Result",
    "verify_webhook",
]
