"""How a question ended, in a form where nothing but an answer can pass for one."""

from dataclasses import dataclass, field
from typing import Any, Literal, NoReturn

from ._error import AskwireError

#: An object of the API, with its own camel-case names. The OpenAPI document gives each one's fields.
Json = dict[str, Any]


@dataclass(frozen=True)
class _Ending:
    question_id: str
    #: `person` when a person answered. Otherwise the rule that chose the value, or why there is none.
    reason: str
    settled_by: str | None
    #: What the person said beside their answer or dismissal.
    comment: str | None
    #: The `<input-response>` tag for a model.
    response: str = field(repr=False)
    checkpoint: Any = field(repr=False)
    metadata: Any = field(repr=False)
    #: The whole question, with its votes and deliveries.
    question: Json = field(repr=False)

    def __bool__(self) -> NoReturn:
        # Otherwise `if askwire.ask(...)` would take a refusal for a yes.
        raise TypeError('A result is neither true nor false. Check its "status", and then its "value".')


@dataclass(frozen=True)
class Answered(_Ending):
    #: It may be a secret, so it is kept out of logs.
    value: Any = field(repr=False)
    status: Literal["answered"] = "answered"


@dataclass(frozen=True)
class Cancelled(_Ending):
    """Dismissed by the person, or withdrawn. It has no `value`."""

    status: Literal["cancelled"] = "cancelled"


@dataclass(frozen=True)
class Expired(_Ending):
    """Nobody answered in time, or nobody could be reached. It has no `value`."""

    status: Literal["expired"] = "expired"


Result = Answered | Cancelled | Expired


def result_of(question: Json) -> Result:
    match question:
        case {"id": str(id), "status": status, "reason": str(reason), "response": str(response)}:
            answer = question.get("answer") or {}
            comment = answer.get("comment", question.get("comment"))
            carried = (question.get("checkpoint"), question.get("metadata"), question)
            ending = (id, reason, question.get("settledBy"), comment, response, *carried)
            if status == "answered" and "value" in answer:
                return Answered(*ending, answer["value"])
            if status == "cancelled":
                return Cancelled(*ending)
            if status == "expired":
                return Expired(*ending)
    raise unexpected_reply()


def unexpected_reply() -> AskwireError:
    message = "The reply is not what an askwire broker sends. Check the URL, and that the versions match."
    return AskwireError("bad_response", message)
