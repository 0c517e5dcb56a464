class BoardwireError(Exception):
    """A request that the server refused, or that could not be completed.

    `code` is one of the server's error codes, or `offline` (no answer in time, so the request may have worked),
    `cancelled` (withdrawn or replaced by a later request) or `closed` (the client has stopped for good).
    """

    def __init__(self, code: str, message: str, retry_after_ms: int | None = None) -> None:
        super().__init__(code, message, retry_after_ms)
        self.code = code
        self.message = message
        self.retry_after_ms = retry_after_ms

    def __str__(self) -> str:
        return f"{self.message} ({self.code})"
