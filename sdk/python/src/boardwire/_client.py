import asyncio
import contextlib
import functools
from collections.abc import Callable, Generator, Sequence
from typing import Any, Literal, Self, TypeVar, cast

from ._changes import Changes
from ._connection import Connection, Fields, log
from ._errors import BoardwireError
from ._room import Room, new_key
from ._search import Search
from .protocol import (
    Clock,
    Feature,
    Invitation,
    Message,
    Move,
    OpeningRule,
    Opponent,
    Opponents,
    Player,
    Request,
    Seat,
    State,
    Ticket,
    Welcome,
)

T = TypeVar("T")

STATE_WAIT_SECONDS = 2


def connect(
    url: str,
    *,
    name: str | None = None,
    token: str | None = None,
    bot: bool = False,
    supports: Sequence[Feature] = (),
    timeout: float = 30,
    heartbeat: float = 5,
) -> "Client":
    """A client of the server at `url`, as a new guest with a `name` or as the player whose `token` is given.

    Use it with `async with`, or `await` it and `close` it later. `supports` names the opening rules whose steps you
    take. A request fails as `offline` after `timeout` seconds. The client pings the server every `heartbeat` seconds,
    and reconnects if the answer takes as long again.
    """
    if name is None and token is None:
        raise TypeError("connect needs a name or a token")
    if isinstance(supports, str):
        raise TypeError(f"supports is a list, such as [{supports!r}]")
    hello = {"name": name, "token": token, "bot": bot, "supports": list(supports)}
    return Client(Connection(url, hello, heartbeat), timeout)


class Client:
    """A player's connection to a server. `connect` makes these."""

    player: Player
    token: str
    """Connect with this to come back as the same player."""

    def __init__(self, connection: Connection, timeout: float) -> None:
        self.status: Literal["connecting", "online", "reconnecting", "closed"] = "connecting"
        self.ticket: Ticket | None = None
        self._connection = connection
        self._timeout = timeout
        self._changes = Changes()
        self._rooms: dict[str, Room] = {}
        self._invitations: dict[str, Invitation] = {}
        self._listeners: list[Callable[[Message], object]] = []
        self._search: Search | None = None
        self._last_search: Search | None = None
        # The rooms that `welcome` listed, whose states have yet to come.
        self._unheard: set[str] = set()
        self._task: asyncio.Task[None] | None = None

    @property
    def rooms(self) -> list[Room]:
        """The rooms that you sit in or watch. A game that you have finished drops out when you take another seat."""
        return list(self._rooms.values())

    @property
    def invitations(self) -> list[Invitation]:
        """The seats that are reserved for you. `join` accepts one."""
        return list(self._invitations.values())

    def __await__(self) -> Generator[Any, None, Self]:
        return self.__aenter__().__await__()

    async def __aenter__(self) -> Self:
        self._task = self._task or asyncio.create_task(self._run())
        try:
            async with asyncio.timeout(self._timeout):
                await self.until(lambda: self.status == "online")
        except BaseException as error:
            await self.close()
            if isinstance(error, TimeoutError):
                raise self._connection.offline() from None
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        """Disconnects for good. Whatever is waiting on the client or its rooms fails as `closed`."""
        self._end(BoardwireError("closed", "the client is closed"))
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def until(self, test: Callable[[], T | None]) -> T:
        """Waits for `test` to give something true, as in `await client.until(lambda: client.invitations)`."""
        return await self._changes.until(test)

    def on_message(self, listener: Callable[[Message], object]) -> Callable[[], None]:
        """Calls `listener` with each message from the server, until you call the function that this returns."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    async def request(self, request: Request) -> Message:
        """Sends any request of the protocol until it is answered, and returns the answer."""
        key = {"key": new_key()} if request["type"] in ("chat", "create") else {}
        return await self._connection.request({**key, **request}, self._timeout)

    async def queue(
        self,
        game: str,
        *,
        clock: Clock | None = None,
        rated: bool = False,
        opponents: Opponents | None = None,
        opening_rule: OpeningRule | None = None,
    ) -> Room:
        """Waits for an opponent, for as long as that takes. Cancelling it withdraws the ticket."""
        if self._connection.error:
            raise self._connection.error
        self._end_search(BoardwireError("cancelled", "a later search replaced this one"))
        self._connection.discard(lambda older: older["type"] == "unqueue")
        options = {"clock": clock, "rated": rated, "opponents": opponents, "opening_rule": opening_rule}
        search = self._search = self._last_search = Search({"type": "queue", "game": game, **options}, self._connection)
        try:
            if self.status == "online":
                search.resume(held=None)
            return await search.match
        except asyncio.CancelledError:
            if self._search is search:
                self._connection.request({"type": "unqueue"}, timeout=None)
            raise
        finally:
            search.pause()
            if self._search is search:
                self._search = None

    async def unqueue(self) -> None:
        """Withdraws the ticket, so that `queue` fails as `cancelled`. If it has just found a game, that is in `rooms`."""
        self._end_search(BoardwireError("cancelled", "the search was withdrawn"))
        await self.request({"type": "unqueue"})

    async def create(
        self,
        game: str,
        *,
        clock: Clock | None = None,
        rated: bool | None = None,
        seat: Seat | None = None,
        size: int | None = None,
        seed: int | None = None,
        opening: Sequence[Move] | None = None,
        opening_rule: OpeningRule | None = None,
        public: bool | None = None,
        opponent: Opponent | None = None,
    ) -> Room:
        """Opens a room. `opponent` is a built-in bot, as `{"level": "easy"}`, or a challenge, as `{"player": "Ada"}`."""
        board = {"size": size, "seed": seed, "opening": opening, "opening_rule": opening_rule}
        options = {"clock": clock, "rated": rated, "seat": seat, "public": public, "opponent": opponent}
        return await self._enter({"type": "create", "game": game, "key": new_key(), **board, **options})

    async def join(self, room: str) -> Room:
        """Takes the free seat of a room, or accepts an invitation to it."""
        return await self._enter({"type": "join", "room": room.strip().lower()})

    async def watch(self, room: str) -> Room:
        return await self._enter({"type": "watch", "room": room.strip().lower()})

    async def decline_invitation(self, room: str) -> None:
        await self.request({"type": "leave", "room": room})

    async def _enter(self, request: Fields) -> Room:
        state = cast(State, await self._connection.request(request, self._timeout))
        return self._rooms.get(state["room"]) or Room(state, self._connection, self._timeout)

    async def _run(self) -> None:
        try:
            await self._connection.run(self._receive, self._dropped)
        except BoardwireError as error:
            self._end(error)
        except Exception as cause:  # noqa: BLE001 - whoever waits on the client must hear of it
            failure = BoardwireError("closed", f"the client failed: {cause!r}")
            failure.__cause__ = cause
            self._end(failure)

    def _end(self, error: BoardwireError) -> None:
        if self.status != "closed":
            self.status = "closed"
            self._end_search(error)
            self._connection.end(error)
            self._changes.end(error)
            for room in self.rooms:
                room._changes.end(error)

    def _end_search(self, result: Room | BoardwireError) -> None:
        if self._search:
            self._search.end(result)
            self._search = None

    def _dropped(self) -> None:
        if self.status == "online":
            self.status = "reconnecting"
        if self._search:
            self._search.pause()
        for room in self.rooms:
            room._go_stale()
        self._changes.notify()

    def _receive(self, message: Message, answers: Fields | None) -> None:
        if self.status == "closed":
            return
        if message["type"] == "welcome":
            self._resume(message)
        elif message["type"] == "state":
            self._receive_state(message, answers)
        elif message["type"] == "queued":
            self.ticket = message
            if self._search and answers:
                self._search.take_ticket(message)
            elif self._search and self._search.has_ticket and not self._search.is_like(message):
                self._end_search(BoardwireError("cancelled", "another ticket replaced this one"))
            elif self._last_search and not (self._search or answers):
                self._last_search.withdraw_if_late(message)
        elif message["type"] == "unqueued":
            self.ticket = None
            if self._search and self._search.has_ticket:
                self._end_search(BoardwireError("cancelled", "the ticket was withdrawn"))
        elif message["type"] == "invitation":
            self._invitations[message["room"]] = message
        elif message["type"] == "invitation_closed":
            self._invitations.pop(message["room"], None)
        elif answers and answers["type"] == "leave":
            self._forget(answers["room"])
        elif room := self._rooms.get(str(message.get("room"))):
            room._apply(message)
        for listener in list(self._listeners):
            try:
                listener(message)
            except Exception:  # noqa: BLE001 - it must not end the connection
                log.exception("A listener failed")
        self._go_online_if_ready()

    def _go_online_if_ready(self) -> None:
        if self.status in ("connecting", "reconnecting") and not self._unheard and not self._connection.trouble:
            self.status = "online"
            if self._search:
                self._search.resume(self.ticket)
        self._changes.notify()

    def _resume(self, welcome: Welcome) -> None:
        self.player, self.token, self.ticket = welcome["player"], welcome["token"], welcome["ticket"]
        self._unheard = set(welcome["rooms"])
        # The server repeats those that still hold.
        self._invitations.clear()
        # It resumes only seats in open rooms: not what was being watched, nor a game that has since ended.
        for room in self.rooms:
            if room.id not in self._unheard:
                room._fetch()
        if self._unheard:
            asyncio.get_running_loop().call_later(STATE_WAIT_SECONDS, self._ask_for_unheard)

    def _ask_for_unheard(self) -> None:
        """A room that closed just after `welcome` listed it sends no state."""

        def stop_waiting(room: str, _: object) -> None:
            self._unheard.discard(room)
            self._go_online_if_ready()

        for room in self._unheard if self.status != "closed" else ():
            answer = self._connection.request({"type": "watch", "room": room}, timeout=None)
            answer.add_done_callback(functools.partial(stop_waiting, room))

    def _receive_state(self, state: State, answers: Fields | None) -> None:
        self._unheard.discard(state["room"])
        is_open_seat = state["seat"] is not None and state["status"] != "finished"
        if known := self._rooms.get(state["room"]):
            known._replace(state)
        elif is_open_seat:
            is_rematch = any(old.state.get("next_room") == state["room"] for old in self.rooms)
            for old in self.rooms:
                if old.state["seat"] is not None and old.state["status"] == "finished":
                    self._forget(old.id)
            room = self._rooms[state["room"]] = Room(state, self._connection, self._timeout)
            is_joining = self._connection.is_pending(lambda it: (it["type"], it.get("room")) == ("join", room.id))
            is_asked_for = is_rematch or is_joining or (answers is not None and answers["type"] == "create")
            if self._search and self._search.is_matched_by(state) and not is_asked_for:
                self.ticket = None
                self._end_search(room)
            elif not self.player["bot"]:
                # A person has one seat, so the server has withdrawn any ticket.
                self.ticket = None
                if self._search and self._search.was_sent:
                    self._end_search(BoardwireError("cancelled", "you took another seat"))
        elif answers:
            self._rooms[state["room"]] = Room(state, self._connection, self._timeout)

    def _forget(self, room: str) -> None:
        with contextlib.suppress(KeyError):
            self._rooms.pop(room)._changes.end(BoardwireError("closed", "you no longer follow this room"))
