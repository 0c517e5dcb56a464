"""One logical connection over any number of sockets. It keeps each request until it is answered."""

import asyncio
import itertools
import json
import logging
import random
import ssl
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol, cast
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from ._changes import Changes
from ._errors import BoardwireError
from .protocol import ErrorMessage, Message

log = logging.getLogger("boardwire")

Fields = Mapping[str, Any]

DEFAULT_PORT = 8080
FIRST_PAUSE, LONGEST_PAUSE = 0.1, 3.0
RETRY_PAUSE_MS = 500
SHORTEST_HANDSHAKE_TIMEOUT = 3.0
# The state of a long game in a game file can be larger than the library's default of 1 MiB.
MAX_MESSAGE_BYTES = 16 << 20
MESSAGE_TOO_BIG = 1009
FINAL_CLOSE_CODES = {4001: ("bad_token", "the token was revoked"), 4003: ("banned", "you are banned")}
PASSING_ERRORS = ("unavailable", "rate_limited")
# What a request is told if it is sent again after it has worked.
ERRORS_OF_REPEATS = {("resign", "game_over"), ("offer", "game_over"), ("leave", "no_such_room")}


def socket_url(address: str) -> str:
    """Takes `host`, `host:port`, or an http, https, ws or wss URL."""
    scheme, _, rest = address.strip().rpartition("://")
    parts = urlsplit(f"//{rest}")
    socket_scheme = {"": "ws", "http": "ws", "ws": "ws", "https": "wss", "wss": "wss"}.get(scheme.lower())
    if not socket_scheme or not parts.hostname:
        raise ValueError(f"{address!r} is not a server's address, such as localhost:8080 or https://example.com")
    default_port = f":{DEFAULT_PORT}" if parts.port is None and not scheme else ""
    return f"{socket_scheme}://{parts.netloc}{default_port}{parts.path.rstrip('/').removesuffix('/ws')}/ws"


def encode(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), allow_nan=False, default=_from_array)


def _from_array(value: Any) -> object:
    """The numbers and arrays of numpy, PyTorch and JAX all have `tolist`."""
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"a {type(value).__name__} cannot be sent as JSON")


def _error(refusal: ErrorMessage) -> BoardwireError:
    return BoardwireError(refusal["code"], refusal["message"], refusal.get("retry_after_ms"))


class Listener(Protocol):
    def __call__(self, message: Message, answers: Fields | None) -> None: ...


@dataclass
class _Pending:
    request: Fields
    text: str
    answer: asyncio.Future[Message]
    deadline: float | None
    once: bool
    is_due: bool = True
    # Whether an earlier attempt may have taken effect.
    is_in_doubt: bool = False


class Connection:
    def __init__(self, url: str, hello: Fields, heartbeat: float) -> None:
        self._url = socket_url(url)
        self._hello = hello
        self._heartbeat = heartbeat
        self._handshake_timeout = max(2 * heartbeat, SHORTEST_HANDSHAKE_TIMEOUT)
        self._ids = itertools.count(1)
        self._pending: dict[int, _Pending] = {}
        self._outbox = Changes()
        self._was_welcomed = False
        self.error: BoardwireError | None = None
        # Why there is no socket, while there is none.
        self.trouble: str | None = None

    def request(self, request: Fields, timeout: float | None, *, once: bool = False) -> asyncio.Future[Message]:
        """Sends the request until it is answered, `timeout` seconds pass or the future is cancelled.

        With `once`, for a request that would do harm if it came late, it fails as `cancelled` instead of being repeated.
        """
        if self.error:
            raise self.error
        loop = asyncio.get_running_loop()
        number = next(self._ids)
        text = encode({**{name: value for name, value in request.items() if value is not None}, "id": number})
        deadline = None if timeout is None else loop.time() + timeout
        pending = _Pending(request, text, loop.create_future(), deadline, once)
        self._pending[number] = pending
        pending.answer.add_done_callback(lambda _: self._pending.pop(number))
        if pending.deadline is not None:
            timer = loop.call_at(pending.deadline, lambda: _fail(pending, self.offline()))
            pending.answer.add_done_callback(lambda _: timer.cancel())
        self._outbox.notify()
        return pending.answer

    def is_pending(self, test: Callable[[Fields], bool]) -> bool:
        return any(test(pending.request) for pending in self._unanswered())

    def discard(self, test: Callable[[Fields], bool]) -> None:
        for pending in self._unanswered():
            if test(pending.request):
                _fail(pending, BoardwireError("cancelled", "a later request replaced this one"))

    def offline(self) -> BoardwireError:
        return BoardwireError("offline", f"{self._url} does not answer: {self.trouble or 'it timed out'}")

    def end(self, error: BoardwireError) -> None:
        self.error = error
        for pending in self._unanswered():
            _fail(pending, error)

    async def run(self, on_message: Listener, on_drop: Callable[[], None]) -> None:
        """Reconnects for ever, unless it raises a `BoardwireError` that another attempt would only repeat."""
        pause = FIRST_PAUSE
        while True:
            try:
                async with connect(
                    self._url,
                    compression=None,
                    max_size=MAX_MESSAGE_BYTES,
                    open_timeout=self._handshake_timeout,
                    ping_interval=self._heartbeat,
                    ping_timeout=self._heartbeat,
                    close_timeout=min(self._heartbeat, 1),
                ) as socket:
                    welcome = await self._say_hello(socket)
                    self.trouble, pause = None, FIRST_PAUSE
                    on_message(welcome, None)
                    await self._converse(socket, on_message)
            except (OSError, EOFError, WebSocketException, json.JSONDecodeError) as error:
                self._dropped(error)
            on_drop()
            await asyncio.sleep(pause * random.uniform(0.5, 1))
            pause = min(2 * pause, LONGEST_PAUSE)

    async def _say_hello(self, socket: ClientConnection) -> Message:
        await socket.send(encode({"type": "hello", "protocol": 1, **self._hello}))
        async with asyncio.timeout(self._handshake_timeout):
            while (answer := cast(Message, json.loads(await socket.recv())))["type"] not in ("welcome", "error"):
                pass
        if answer["type"] == "error":
            if answer["code"] not in PASSING_ERRORS:
                raise _error(answer)
            await asyncio.sleep((answer.get("retry_after_ms") or 0) / 1000)
            raise ConnectionError(answer["message"])
        if answer["type"] == "welcome":
            self._hello, self._was_welcomed = {**self._hello, "token": answer["token"]}, True
        return answer

    async def _converse(self, socket: ClientConnection, on_message: Listener) -> None:
        writer = asyncio.create_task(self._write(socket))
        try:
            while True:
                self._receive(json.loads(await socket.recv()), on_message)
        finally:
            writer.cancel()

    async def _write(self, socket: ClientConnection) -> None:
        try:
            while True:
                pending = await self._outbox.until(lambda: next((it for it in self._unanswered() if it.is_due), None))
                pending.is_due = False
                await socket.send(pending.text)
        except ConnectionClosed:
            pass  # The reader meets it too.

    def _receive(self, message: Message, on_message: Listener) -> None:
        pending = self._pending.get(message.get("re") or 0)
        if not pending or pending.answer.done():
            on_message(message, None)
        elif message["type"] == "error":
            self._refused(pending, message)
        else:
            on_message(message, pending.request)
            if not pending.answer.done():
                pending.answer.set_result(message)

    def _refused(self, pending: _Pending, refusal: ErrorMessage) -> None:
        loop = asyncio.get_running_loop()
        kind, code = pending.request.get("type"), refusal["code"]
        retry_at = loop.time() + (refusal.get("retry_after_ms") or RETRY_PAUSE_MS) / 1000
        pending.is_in_doubt |= code == "unavailable"
        # Someone who chats too fast should hear of it, and not have their lines delivered late.
        can_wait = pending.is_in_doubt or (kind != "chat" and (pending.deadline or retry_at) >= retry_at)
        if code in PASSING_ERRORS and can_wait:
            loop.call_at(retry_at, self._make_due, pending)
        elif pending.is_in_doubt and (kind, code) in ERRORS_OF_REPEATS:
            pending.answer.set_result({"type": "ok"})
        else:
            _fail(pending, _error(refusal))

    def _make_due(self, pending: _Pending) -> None:
        if pending.once:
            _fail(pending, BoardwireError("cancelled", "it is too late to send this again"))
        pending.is_due = True
        self._outbox.notify()

    def _dropped(self, error: Exception) -> None:
        close_code = error.rcvd.code if isinstance(error, ConnectionClosed) and error.rcvd else 0
        if close_code in FINAL_CLOSE_CODES:
            raise BoardwireError(*FINAL_CLOSE_CODES[close_code])
        is_not_there = isinstance(error, InvalidStatus) and error.response.status_code in (200, 401, 403, 404)
        if not self._was_welcomed and (is_not_there or isinstance(error, ssl.SSLCertVerificationError)):
            raise BoardwireError("offline", f"cannot use {self._url}: {error}")
        sent = [pending for pending in self._unanswered() if not pending.is_due]
        if close_code == MESSAGE_TOO_BIG and sent:
            largest = max(sent, key=lambda pending: len(pending.text))
            _fail(largest, BoardwireError("bad_message", "the request is larger than the server takes"))
        for pending in sent:
            pending.is_in_doubt = True
        for pending in self._unanswered():
            self._make_due(pending)
        is_news, self.trouble = self.trouble is None, str(error) or "it timed out"
        if is_news:
            log.warning("No connection to %s, trying again: %s", self._url, self.trouble)

    def _unanswered(self) -> list[_Pending]:
        return [pending for pending in self._pending.values() if not pending.answer.done()]


def _fail(pending: _Pending, error: BoardwireError) -> None:
    if not pending.answer.done():
        pending.answer.set_exception(error)
        # Keeps asyncio from logging the errors of requests that no one awaits.
        pending.answer.exception()
