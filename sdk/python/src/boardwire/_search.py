import asyncio

from ._connection import Connection, Fields
from ._errors import BoardwireError
from ._room import Room
from .protocol import Message, State, Ticket

# A `queue` that is sent again after it has found a game is refused, and that game's state may come a little later.
LATE_STATE_SECONDS = 1.0


class Search:
    """One call of `queue`, from its first ticket to its game. A ticket does not outlive a connection, but this does."""

    def __init__(self, request: Fields, connection: Connection) -> None:
        self._request = request
        self._connection = connection
        self._answer: asyncio.Future[Message] | None = None
        self._lost_requests = 0
        # The terms as the server understood them, with its defaults filled in.
        self._ticket: Ticket | None = None
        self.has_ticket = False
        self.was_sent = False
        self.match: asyncio.Future[Room] = asyncio.get_running_loop().create_future()

    def resume(self, held: Ticket | None) -> None:
        """Queues, unless the server still holds the ticket: asking again just as it is matched would give two games."""
        self.was_sent = True
        if held and self.is_like(held):
            self.take_ticket(held)
        else:
            self._ticket, self.has_ticket = None, False
            self._answer = self._connection.request(self._request, timeout=None)
            self._answer.add_done_callback(self._fail_if_refused)

    def take_ticket(self, ticket: Ticket) -> None:
        self._ticket, self.has_ticket = ticket, True

    def pause(self) -> None:
        """Keeps the request from being sent again before the client knows whether it found a game."""
        self.has_ticket = False
        if self._answer and self._answer.cancel():
            self._lost_requests += 1

    def withdraw_if_late(self, ticket: Ticket) -> None:
        """An unanswered `queue` can take effect after the search is over, and would then give a bot a second game."""
        if self._lost_requests and self.is_like(ticket):
            self._lost_requests -= 1
            self._connection.request({"type": "unqueue"}, timeout=None)

    def is_matched_by(self, state: State) -> bool:
        return state["status"] == "playing" and not state.get("tournament") and self.is_like(state)

    def end(self, result: Room | BoardwireError) -> None:
        self.pause()
        if self.match.done():
            return
        if isinstance(result, Room):
            self.match.set_result(result)
        else:
            self.match.set_exception(result)

    def is_like(self, found: Ticket | State) -> bool:
        """Until there is a ticket, it reads the request as the server does: with defaults, and without unknown fields."""
        wanted: Fields = self._ticket or self._request
        clock = wanted["clock"]
        return (
            (found["game"], found["rated"]) == (wanted["game"], bool(wanted["rated"]))
            and found.get("opening_rule") == wanted.get("opening_rule")
            and (not isinstance(clock, dict) or all((clock.get(key) or 0) == ms for key, ms in found["clock"].items()))
        )

    def _fail_if_refused(self, answer: asyncio.Future[Message]) -> None:
        if not answer.cancelled() and isinstance(error := answer.exception(), BoardwireError):
            delay = LATE_STATE_SECONDS if error.code == "already_playing" else 0
            answer.get_loop().call_later(delay, self.end, error)
