"""A room's state, and what each event makes of it. It needs no rules, does no I/O and changes no state in place."""

import time
from typing import Any, cast

from .protocol import Board, Cell, Message, MovedMessage, OpenOffer, State

CHAT_LINES = 200
DIRECTIONS = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}


class RoomState(State):
    """The protocol's `state`, kept current. Its `pending` is your move from the moment that you choose it."""

    my_turn: bool
    """The game awaits your move or step, and you have not chosen it."""
    stale: bool
    """The client is cut off from the room, so the game may have gone on. The times stand still meanwhile."""
    as_of: float
    """The `time.monotonic()` at which the times were true."""
    cancelled: bool
    """The room closed before its game began."""


def count_down(state: RoomState, now: float | None = None) -> RoomState:
    """The state with its `clocks`, `first_move_in_ms` and `forfeit_in_ms` as they are now."""
    now = time.monotonic() if now is None else now
    elapsed_ms = 0 if state["stale"] else round((now - state["as_of"]) * 1000)

    def left(ms: int | None) -> int | None:
        return None if ms is None else max(0, ms - elapsed_ms)

    counting = state["to_move"] if state["running"] else []
    return {
        **state,
        "as_of": now,
        "clocks": [max(0, ms - elapsed_ms) if seat in counting else ms for seat, ms in enumerate(state["clocks"])],
        "first_move_in_ms": left(state["first_move_in_ms"]),
        "forfeit_in_ms": [left(ms) for ms in state["forfeit_in_ms"]],
    }


def received(message: State, before: RoomState | None = None) -> RoomState:
    fields = {name: value for name, value in message.items() if name not in ("type", "re")}
    state = cast(RoomState, {**fields, "my_turn": False, "stale": False, "as_of": time.monotonic(), "cancelled": False})
    # The server repeats only the latest lines.
    if before and state["chat"] and before["chat"][-len(state["chat"]) :] == state["chat"]:
        state["chat"] = before["chat"]
    return state


def called_off(state: RoomState) -> RoomState:
    """A room that never began leaves no record, so one that closed during an outage is simply gone."""
    state = _finished(state)
    return {**state, "result": {"winner": None, "reason": "aborted"}, "stale": False, "cancelled": True}


def after(state: RoomState, event: Message) -> RoomState | None:
    """None if the event does not follow from the state, which then needs replacing."""
    state = count_down(state)
    if event["type"] == "moved":
        return _after_turn(state, event) if event["turn"] == state["turn"] else None
    if event["type"] == "ended":
        fields = _fields(event, "result", "clocks", "ratings", "forfeit_cause", "forfeit_code")
        return cast(RoomState, {**_finished(state), **fields, "cancelled": state["status"] == "waiting"})
    if event["type"] == "committed":
        state["to_move"] = [seat for seat in state["to_move"] if seat != event["seat"]]
        if event["seat"] == state["seat"] and state.get("legal_moves"):
            state["legal_moves"] = []
    elif event["type"] == "offered" or event["type"] == "declined":
        offer: OpenOffer = {"seat": event["seat"], "offer": event["offer"]}
        others = [other for other in state["offers"] if other != offer]
        state["offers"] = [*others, offer] if event["type"] == "offered" else others
    elif event["type"] == "rematched":
        state["next_room"], state["offers"] = event["next_room"], []
    elif event["type"] == "presence":
        state["connected"] = list(state["connected"])
        state["connected"][event["seat"]] = event["connected"]
        state["forfeit_in_ms"][event["seat"]] = event["forfeit_in_ms"]
    elif event["type"] == "chat":
        state["chat"] = [*state["chat"][1 - CHAT_LINES :], {"from": event["from"], "text": event["text"]}]
    return state


def _fields(event: Message, *names: str) -> dict[str, Any]:
    return {name: value for name, value in event.items() if name in names}


def _finished(state: RoomState) -> RoomState:
    state = {**state, "status": "finished", "running": False, "to_move": [], "offers": [], "pending": None}
    state["first_move_in_ms"], state["forfeit_in_ms"] = None, [None, None]
    state.pop("opening_options", None)
    state.pop("bot_wait", None)
    if state.get("legal_moves"):
        state["legal_moves"] = []
    return state


def _after_turn(state: RoomState, moved: MovedMessage) -> RoomState:
    state.pop("picture", None)
    state["board"] = _board_after(state["board"], moved)
    state["history"] = [*state["history"], moved["moves"]]
    state["offers"] = [offer for offer in state["offers"] if offer["offer"] != "takeback"]
    state["turn"], state["pending"] = moved["turn"] + 1, None
    fields = _fields(moved, "to_move", "clocks", "running", "first_move_in_ms", "view", "picture", "legal_moves")
    return cast(RoomState, {**state, **fields})


def _board_after(before: Board, moved: MovedMessage) -> Board:
    board = before.copy()
    board.pop("forbidden", None)
    if moved.get("forbidden") is not None:
        board["forbidden"] = moved["forbidden"]
    for seat, move in enumerate(moved["moves"]):
        if isinstance(move, str) and (snakes := list(board.get("snakes") or [])):
            (down, across), snake = DIRECTIONS[move], snakes[seat]
            head: Cell = {"row": snake[0]["row"] + down, "col": snake[0]["col"] + across}
            snakes[seat] = [head, *(snake if moved.get("grew") else snake[:-1])]
            board["snakes"] = snakes
        elif isinstance(move, dict) and "row" in move:
            cell, rows = cast(Cell, move), list(board["cells"])
            row = rows[cell["row"]]
            rows[cell["row"]] = row[: cell["col"]] + "xo"[seat] + row[cell["col"] + 1 :]
            board["cells"] = rows
    return board
