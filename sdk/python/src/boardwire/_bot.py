"""Plays a `move(state)` function. It runs on the caller's thread, and the connection on another."""

import asyncio
import contextlib
import inspect
import json
from collections.abc import Callable
from typing import Any, NotRequired, TypedDict, cast

from ._background import BackgroundLoop
from ._client import Client, connect
from ._connection import encode, log
from ._errors import BoardwireError
from ._room import Room
from ._state import DIRECTIONS, RoomState, count_down
from .protocol import Board, Clock, Level, Message, Move, OpeningRule, Seat

OPENING_RULES = ("swap2", "taraguchi10")
REMATCH_SECONDS = 60
FAULTS_OF_A_MOVE = ("bad_message", "off_board", "cell_taken", "forbidden_move", "illegal_move")
GOODBYE_SECONDS = 3
# The server's figures for the thinking time of its own bots.
LONGEST_MS, RESERVE_MS, MOVES_AHEAD = 1_000, 10_000, 25


class BotState(TypedDict):
    """What `move` is given. A bot that the server hosts gets the same."""

    game: str
    seat: Seat
    turn: int
    board: Board
    history: list[list[Move | None]]
    legal_moves: list[Any]
    time_ms: int
    """A safe share of the clock to think for. Only the clock itself can make a move late."""
    view: NotRequired[Any]
    """In a game file: what your seat may know."""


class _Interrupted(SystemExit, KeyboardInterrupt):
    """Ctrl-C. It can be caught as usual, and if it is not, it ends the program without a traceback."""


def play(
    url: str,
    move: Callable[[BotState], object],
    game: str | None = None,
    *,
    room: str | None = None,
    level: Level | None = None,
    games: int = 1,
    name: str = "Python bot",
    token: str | None = None,
    clock: Clock | None = None,
    rated: bool = False,
    opening_rule: OpeningRule | None = None,
    on_result: Callable[[RoomState], object] | None = None,
    timeout: float = 30,
    heartbeat: float = 5,
) -> list[RoomState]:
    """Plays `games` games, one after another, and returns the final state of each.

    It queues for `game`, or plays it against the built-in bot at `level`, or joins `room` and offers rematches until
    one is refused.

    `move` returns one of its state's `legal_moves`. If it raises an exception or its move is illegal, the game is
    resigned and the error is raised.
    """
    if not callable(move) or inspect.iscoroutinefunction(move):
        raise TypeError("move must be a plain function; use connect for an async one")
    if (game is None) == (room is None):
        raise TypeError("play needs either a game or a room")
    if room and (level or clock or rated or opening_rule):
        raise TypeError("a room has its own opponent, clock, rating and opening rule")
    client = connect(
        url, name=name, token=token, bot=True, supports=OPENING_RULES, timeout=timeout, heartbeat=heartbeat
    )
    bot = _Bot(client, game, room, level, {"clock": clock, "rated": rated, "opening_rule": opening_rule})
    results: list[RoomState] = []
    try:
        with BackgroundLoop(finish=bot.stop) as loop:
            loop.run(client.__aenter__())
            while len(results) < games and loop.run(bot.find_game()):
                while state := loop.run(bot.next_turn()):
                    loop.run(bot.answer(state, move(_bot_state(state))))
                results.append(loop.run(bot.finish(is_last=len(results) + 1 >= games)))
                if on_result:
                    on_result(results[-1])
    except KeyboardInterrupt:
        raise _Interrupted(130) from None
    return results


class _Bot:
    """The steps of `play` that use the connection."""

    def __init__(
        self, client: Client, game: str | None, room: str | None, level: Level | None, settings: dict[str, Any]
    ) -> None:
        self._client = client
        self._game = game
        self._room_to_join = room
        self._level = level
        self._settings = settings
        self._room: Room | None = None
        self._is_searching = False

    async def find_game(self) -> bool:
        self._is_searching = True
        if self._game is None:
            room = await (self._rematch(self._room) if self._room else self._client.join(str(self._room_to_join)))
        elif resumed := self._game_in_play(self._game):
            # It is from before the program was restarted with the same token, or a tournament arranged it.
            room = resumed
        elif self._level:
            room = await self._client.create(self._game, opponent={"level": self._level}, **self._settings)
        else:
            room = await self._client.queue(self._game, **self._settings)
        self._is_searching = False
        if not room:
            log.warning("The offer of a rematch was not taken up")
            return False
        self._room = room
        log.info("Playing in room %s", room.id)
        return True

    async def next_turn(self) -> RoomState | None:
        """Waits until a move is wanted, or gives None at the end of the game."""
        assert self._room
        async for state in self._room:
            if state["my_turn"] and not state.get("opening_options"):
                return state
            if state["my_turn"]:
                await self._room.step(chosen_on=state)
            for offer in state["offers"]:
                if offer["seat"] != state["seat"] and state["status"] == "playing":
                    # The offer may lapse, or the game end, before this arrives.
                    with contextlib.suppress(BoardwireError):
                        await self._room.decline(offer["offer"])
        return None

    async def answer(self, state: RoomState, answer: object) -> None:
        assert self._room
        blame = f"move returned {answer!r} on turn {state['turn']}, which is not one of its legal_moves"
        try:
            chosen = json.loads(encode(answer))
        except (TypeError, ValueError) as error:
            raise BoardwireError("illegal_move", f"{blame}: {error}") from None
        if state.get("legal_moves") is not None and isinstance(chosen, str | int):
            chosen = {"action": str(chosen)}
        try:
            await self._room.move(chosen, state)
        except BoardwireError as error:
            if error.code not in FAULTS_OF_A_MOVE:
                raise
            raise BoardwireError(error.code, f"{blame}: {error.message}") from None

    async def finish(self, is_last: bool) -> RoomState:
        assert self._room
        with contextlib.suppress(BoardwireError):
            # Either answer comes after the state that reveals a game's secrets.
            await (self._room.leave() if is_last or self._game else self._client.watch(self._room.id))
        return self._room.state

    async def stop(self) -> None:
        """Leaves no opponent waiting for a bot that has gone."""
        with contextlib.suppress(BoardwireError, TimeoutError):
            async with asyncio.timeout(GOODBYE_SECONDS):
                room = self._room
                if self._is_searching and self._game:
                    # If the ticket has just found a game, the refusal comes after that game's state.
                    with contextlib.suppress(BoardwireError):
                        await self._client.unqueue()
                    room = self._game_in_play(self._game)
                if room and room.state["status"] != "finished":
                    await (room.resign() if room.state["status"] == "playing" else room.leave())
        await self._client.close()

    def _game_in_play(self, game: str) -> Room | None:
        playing = (room for room in self._client.rooms if room.state["status"] == "playing")
        return next((room for room in playing if room.state["game"] == game), None)

    async def _rematch(self, room: Room) -> Room | None:
        client, game = self._client, room.state["game"]
        refusals: list[Message] = []

        def notice_refusal(message: Message) -> None:
            if message["type"] == "declined" and (message["room"], message["seat"]) == (room.id, room.state["seat"]):
                refusals.append(message)

        stop_listening = client.on_message(notice_refusal)
        with contextlib.suppress(BoardwireError, TimeoutError):
            async with asyncio.timeout(REMATCH_SECONDS):
                # A lost connection withdraws the offer.
                while not (refusals or self._game_in_play(game)):
                    await room.offer("rematch")
                    await client.until(lambda: refusals or self._game_in_play(game) or room.state["stale"])
                    await client.until(lambda: self._game_in_play(game) or not room.state["stale"])
        stop_listening()
        return self._game_in_play(game)


def _bot_state(room: RoomState) -> BotState:
    assert room["seat"] is not None
    state: BotState = {
        "game": room["game"],
        "seat": room["seat"],
        "turn": room["turn"],
        "board": room["board"],
        "history": room["history"],
        "legal_moves": _legal_moves(room),
        "time_ms": _think_ms(cast(dict[str, int], room["clock"]), count_down(room)["clocks"][room["seat"]]),
    }
    if "view" in room:
        state["view"] = room["view"]
    # A copy, since a search may well play on the board that it is given.
    return cast(BotState, json.loads(encode(state)))


def _legal_moves(state: RoomState) -> list[Any]:
    if (listed := state.get("legal_moves")) is not None:
        return listed
    board = state["board"]
    if board.get("snakes"):
        return list(DIRECTIONS)
    forbidden = board.get("forbidden") or []
    marks = ((row, col, mark) for row, line in enumerate(board["cells"]) for col, mark in enumerate(line))
    empty = ({"row": row, "col": col} for row, col, mark in marks if mark == ".")
    return [cell for cell in empty if cell not in forbidden]


def _think_ms(clock: dict[str, int], left_ms: int) -> int:
    if "initial_ms" in clock:
        spare_ms = max(0, left_ms - min(RESERVE_MS, clock["initial_ms"] // 2))
        share_ms = spare_ms // MOVES_AHEAD + clock["increment_ms"] // 2
    else:
        share_ms = clock["tick_ms"] // 5 if "tick_ms" in clock else clock["per_move_ms"] // 10
    return min(share_ms, left_ms // 4, LONGEST_MS)
