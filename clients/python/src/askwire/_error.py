from collections.abc import Mapping, Sequence


class AskwireError(Exception):
    """A call that failed. `code` is the API's, or one of the client's own.

    Those are `not_configured`, `unreachable`, `bad_response` and `bad_signature`.
    """

    def __init__(
        self,
        code: str,
        message: str,
        status: int | None = None,
        details: Sequence[Mapping[str, str]] = (),
    ) -> None:
        # Passing all of them lets the error be pickled, as task queues do.
        super().__init__(code, message, status, details)
        self.code = code
        self.message = message
        self.status = status
        self.details = details

    def __str__(self) -> str:
        return self.message
