import asyncio
import contextlib
import json
import secrets
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass

from . import _state
from ._changes import Changes
from ._connection import Connection, Fields, encode
from ._errors import BoardwireError
from ._state import RoomState
from .protocol import Cell, Message, Move, Offer, OpeningChoice, State

TOO_LATE = ("wrong_turn", "game_over", "already_moved", "cancelled")


def new_key() -> str:
    return secrets.token_urlsafe(16)


def _moment(state: State) -> tuple[int, int | None, int]:
    """Tells apart the occasions to act in a game. The turn alone repeats after a takeback or a swap."""
    return state["turn"], state.get("takebacks"), len(state.get("opening_steps") or [])


@dataclass
class _Choice:
    """The move or the step that this client chose last."""

    moment: tuple[int, int | None, int]
    request: Fields
    answer: asyncio.Future[Message]


class Room:
    """One game, kept current across reconnections. A `Client` makes these.

    `async for state in room` gives the present state, and then the latest whenever it has changed, up to the finished one.
    """

    def __init__(self, state: State, connection: Connection, timeout: float) -> None:
        self._connection = connection
        self._timeout = timeout
        self._changes = Changes()
        self._choice: _Choice | None = None
        self._show(_state.received(state))

    def __repr__(self) -> str:
        return f"<Room {self.id}: {self.state['game']}, {self.state['status']}>"

    @property
    def id(self) -> str:
        return self._known["room"]

    @property
    def state(self) -> RoomState:
        """The latest state. Each change makes a new one, which shares parts with the last, so do not modify it."""
        return self._shown

    async def until(self, test: Callable[[RoomState], object]) -> RoomState:
        """Waits for a state that passes the test, which may be the present one."""
        return await self._changes.until(lambda: self.state if test(self.state) else None)

    async def __aiter__(self) -> AsyncIterator[RoomState]:
        state = self.state
        yield state
        while state["status"] != "finished":
            state = await self.until(lambda latest: latest is not state)  # noqa: B023
            yield state

    async def move(self, move: Move, chosen_on: RoomState | None = None) -> bool:
        """Plays a move, however long the server takes to return. It is False if the move came too late to be played.

        Give the state that you chose it on, so that it cannot be played in a position that you have not seen. In real
        time a move is sent only once, and is False if the connection fails before its answer.
        """
        state = chosen_on or self.state
        plain = json.loads(encode(move))
        return await self._choose(state, type="move", turn=state["turn"], move=plain, takebacks=state.get("takebacks"))

    async def pass_(self, chosen_on: RoomState | None = None) -> bool:
        """Passes, in renju with an opening rule."""
        return await self.move({"action": "pass"}, chosen_on)

    async def step(
        self,
        choice: OpeningChoice | None = None,
        cells: Sequence[Cell] | None = None,
        chosen_on: RoomState | None = None,
    ) -> bool:
        """Takes one of the state's `opening_options`, as `move` plays a move. A bot may leave the choice to the server."""
        state = chosen_on or self.state
        return await self._choose(state, type="step", step=_moment(state)[2], choice=choice, cells=cells)

    async def resign(self) -> None:
        await self._request(type="resign")

    async def offer(self, offer: Offer) -> None:
        """Offers a `draw`, a `rematch` or a `takeback`, or accepts the other seat's offer."""
        await self._answer_offer("offer", offer)

    async def decline(self, offer: Offer) -> None:
        await self._answer_offer("decline", offer)

    async def chat(self, text: str) -> None:
        await self._request(type="chat", text=text, key=new_key())

    async def leave(self) -> None:
        """Stops watching, or leaves a waiting room or a finished game. The state changes no more."""
        await self._request(type="leave")

    def _request(self, **fields: object) -> asyncio.Future[Message]:
        return self._connection.request({**fields, "room": self.id}, self._timeout)

    async def _answer_offer(self, kind: str, offer: Offer) -> None:
        takebacks = self.state.get("takebacks") if offer == "takeback" else None
        await self._request(type=kind, offer=offer, takebacks=takebacks)

    async def _choose(self, state: RoomState, **fields: object) -> bool:
        def would_undo_it(older: Fields) -> bool:
            is_steering = older["type"] == "move" and "tick_ms" in state["clock"]
            return older.get("room") == self.id and (is_steering or older.get("offer") == "takeback")

        if "tick_ms" in state["clock"] and self._known["stale"]:
            # It waits, so that a loop that chooses again at once does not keep the client from reconnecting.
            await self.until(lambda latest: not latest["stale"] or latest["status"] == "finished")
            return False
        self._connection.discard(would_undo_it)
        answer = self._send_choice(_moment(state), {**fields, "room": self.id})
        self._show(self._known)
        try:
            await asyncio.shield(answer)
        except BoardwireError as error:
            if error.code in TOO_LATE:
                return False
            raise
        return True

    def _send_choice(self, moment: tuple[int, int | None, int], request: Fields) -> asyncio.Future[Message]:
        is_real_time = "tick_ms" in self._known["clock"]
        choice = _Choice(moment, request, self._connection.request(request, timeout=None, once=is_real_time))
        if moment == _moment(self._known):
            self._choice = choice

        def forget_if_refused(answer: asyncio.Future[Message]) -> None:
            if answer.exception() and self._choice is choice:
                self._choice = None
                self._show(self._known)

        choice.answer.add_done_callback(forget_if_refused)
        return choice.answer

    def _replace(self, state: State) -> None:
        choice = self._choice
        if choice and choice.answer.done() and choice.moment == _moment(state) and _is_awaited(state):
            # A crash loses a secret move. In real time, sending it again would set the snakes off unwatched.
            self._choice = None
            if "tick_ms" not in state["clock"]:
                self._send_choice(choice.moment, choice.request)
        self._show(_state.received(state, self._known))

    def _apply(self, event: Message) -> None:
        if state := _state.after(self._known, event):
            self._show(state)
        else:
            self._fetch()

    def _fetch(self) -> None:
        """Asks for a fresh state, unless that is under way or the room is being left."""
        if self._connection.is_pending(lambda it: it.get("type") in ("watch", "leave") and it.get("room") == self.id):
            return

        def end_if_refused(answer: asyncio.Future[Message]) -> None:
            if isinstance(error := answer.exception(), BoardwireError):
                if error.code == "no_such_room" and self._known["status"] != "finished":
                    self._show(_state.called_off(self._known))
                self._changes.end(error)

        with contextlib.suppress(BoardwireError):
            self._connection.request({"type": "watch", "room": self.id}, None).add_done_callback(end_if_refused)

    def _go_stale(self) -> None:
        if not self._known["stale"]:
            self._show({**_state.count_down(self._known), "stale": True})

    def _show(self, known: RoomState) -> None:
        """Publishes what the server has said, together with what this client has chosen since."""
        self._known = known
        self._shown: RoomState = {**known, "my_turn": _is_awaited(known)}
        if self._choice and self._choice.moment == _moment(known) and known["status"] == "playing":
            self._shown["my_turn"], self._shown["pending"] = False, self._choice.request.get("move")
        self._changes.notify()


def _is_awaited(state: State) -> bool:
    return state["status"] == "playing" and state["seat"] in state["to_move"] and state["pending"] is None
