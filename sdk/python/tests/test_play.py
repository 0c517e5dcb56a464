import asyncio
import random
import re
import runpy
import signal
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from unittest.mock import AsyncMock

import numpy
import pytest
from harness import HEARTBEAT, PATIENCE_SECONDS, ROOT, Proxy, Server, wait_for

from boardwire import BoardwireError, BotState, Room, connect, play

# The function that the server can also host.
example_move: Callable[[BotState], Any] = runpy.run_path(str(ROOT / "examples/bot.py"))["move"]


def first_move(state: BotState) -> Any:
    return state["legal_moves"][0]


def last_move(state: BotState) -> Any:
    return state["legal_moves"][-1]


@pytest.mark.parametrize(("game", "move"), [("gomoku", first_move), ("snake", example_move), ("liars-dice", last_move)])
def test_games_outlive_cuts_stalls_and_a_crash(
    server: Server, proxy: Proxy, game: str, move: Callable[[BotState], Any]
) -> None:
    failures = [proxy.cut, proxy.lose_answers, server.crash, proxy.stall]

    def unlucky_move(state: BotState) -> Any:
        if failures:
            failures.pop(0)()
        return move(state)

    options: dict[str, Any] = {"games": 4 if game == "snake" else 2, "heartbeat": HEARTBEAT}
    options["clock"] = {"per_move_ms": 60_000}
    with ThreadPoolExecutor() as threads:
        other = threads.submit(play, proxy.url, move, game, **options)
        mine, theirs = play(proxy.url, unlucky_move, game, **options), other.result()
    assert not failures
    assert [state["room"] for state in mine] == [state["room"] for state in theirs]
    assert len(server.get("/api/records")["records"]) == options["games"]
    for state in mine + theirs:
        assert state["result"] and state["result"]["reason"] in ("line", "collision", "rules")
        server.assert_recorded(state)


def test_a_real_time_game_ends_with_the_recorded_board(server: Server) -> None:
    def move(state: BotState) -> Any:
        return example_move(state) if state["turn"] < 14 else "left"

    [state] = play(server.url, move, "snake", level="easy", clock={"tick_ms": 50})
    server.assert_recorded(state)


@pytest.mark.parametrize(("game", "rule"), [("gomoku", "swap2"), ("renju", "taraguchi10")])
def test_the_server_takes_the_steps_of_an_opening_rule(server: Server, game: str, rule: str) -> None:
    chance = random.Random(1)
    [state] = play(
        server.url, lambda state: chance.choice(state["legal_moves"]), game, level="medium", opening_rule=rule
    )
    assert state["opening_steps"] and state["result"] and state["result"]["reason"] == "line"
    server.assert_recorded(state)


def test_move_gets_what_a_hosted_bot_gets_and_may_answer_with_numpy(server: Server) -> None:
    seen = []

    def move(state: BotState) -> Any:
        seen.append((set(state), state["time_ms"]))
        empty = numpy.argwhere(numpy.array([list(row) for row in state["board"]["cells"]]) == ".")
        assert state["legal_moves"] == [{"row": row, "col": col} for row, col in empty]
        state["board"]["cells"].clear()
        return {"row": empty[0][0], "col": empty[0][1]}

    [state] = play(server.url, move, "tictactoe", level="easy", clock={"per_move_ms": 8000})
    server.assert_recorded(state)
    assert seen[0] == ({"game", "seat", "turn", "board", "history", "legal_moves", "time_ms"}, 800)


def test_an_action_may_be_answered_by_its_text(server: Server) -> None:
    [state] = play(server.url, lambda state: first_move(state)["action"], "connect-four", level="easy")
    assert state["result"] and state["result"]["reason"] == "rules"


def test_the_heartbeat_goes_on_while_move_blocks(proxy: Proxy) -> None:
    def move(state: BotState) -> Any:
        if state["turn"] < 2:
            before = proxy.writes_by_clients
            wait_for(lambda: proxy.writes_by_clients >= before + 2)
        return first_move(state)

    [state] = play(proxy.url, move, "tictactoe", level="easy", heartbeat=HEARTBEAT)
    assert state["turn"] >= 5


async def test_it_plays_where_a_loop_is_running_as_in_jupyter(server: Server) -> None:
    results: list[object] = []
    assert play(server.url, first_move, "tictactoe", level="easy", games=2, on_result=results.append) == results
    assert len(results) == 2


async def test_in_a_room_it_offers_rematches_until_one_is_refused(server: Server, proxy: Proxy) -> None:
    async with connect(server.url, name="Ada") as ada:
        room = await ada.create("tictactoe")
        bot = asyncio.create_task(asyncio.to_thread(play, proxy.url, first_move, room=room.id, games=5))
        for answer in ("offer", "decline"):
            async for state in room:
                if state["my_turn"]:
                    empty = "".join(state["board"]["cells"]).index(".")
                    await room.move({"row": empty // 3, "col": empty % 3}, state)
            await room.until(lambda state: state["offers"])
            if answer == "offer":
                proxy.cut(stay_down=True)
                await room.until(lambda state: not state["offers"])
                proxy.cut()
                await room.until(lambda state: state["offers"])
            await getattr(room, answer)("rematch")
            [room] = await ada.until(lambda: ada.rooms if answer == "decline" or room not in ada.rooms else None)  # noqa: B023
        assert [state["turn"] for state in await bot] == [7, 7]


@pytest.mark.parametrize(
    ("answer", "code"),
    [({"row": 9, "col": 9}, "off_board"), (None, "bad_message"), ((0, 0), "bad_message"), ({0, 1}, "illegal_move")],
)
def test_an_illegal_answer_is_named(server: Server, answer: object, code: str) -> None:
    with pytest.raises(BoardwireError, match=re.escape(f"move returned {answer!r} on turn")) as caught:
        play(server.url, lambda _: answer, "tictactoe", level="easy")
    assert caught.value.code == code


def test_another_refusal_is_not_blamed_on_the_move(server: Server, monkeypatch: pytest.MonkeyPatch) -> None:
    refusal = BoardwireError("no_such_room", "no room has that id")
    monkeypatch.setattr(Room, "move", AsyncMock(side_effect=refusal))
    with pytest.raises(BoardwireError) as caught:
        play(server.url, first_move, "tictactoe", level="easy")
    assert caught.value is refusal


def test_an_exception_resigns_and_is_raised(server: Server) -> None:
    def move(state: BotState) -> Any:
        return first_move(state) if state["turn"] < 2 else 1 / 0

    with ThreadPoolExecutor() as threads:
        other = threads.submit(play, server.url, first_move, "gomoku")
        with pytest.raises(ZeroDivisionError):
            play(server.url, move, "gomoku")
        [state] = other.result()
    assert state["result"] == {"winner": state["seat"], "reason": "resigned"}


SLEEPER = """
import signal, sys, time, boardwire
signal.signal(signal.SIGINT, signal.default_int_handler)
def move(state):
    print("thinking", flush=True)
    while True:
        time.sleep(0.05)
boardwire.play(sys.argv[1], move, "gomoku")
"""


@pytest.mark.parametrize("is_playing", [False, True])
async def test_ctrl_c_ends_the_program_quietly(server: Server, is_playing: bool) -> None:
    pipe = subprocess.PIPE
    bot = await asyncio.create_subprocess_exec(sys.executable, "-c", SLEEPER, server.url, stdout=pipe, stderr=pipe)
    async with connect(server.url, name="Ada") as ada:
        await asyncio.to_thread(wait_for, lambda: server.get("/api/rooms")["queues"])
        if is_playing:
            room = await ada.queue("gomoku")
            if room.state["my_turn"]:
                await room.move({"row": 7, "col": 7})
            assert bot.stdout and await bot.stdout.readline() == b"thinking\n"
        bot.send_signal(signal.SIGINT)
        assert (await bot.communicate(), bot.returncode) == ((b"", b""), 130)
        await ada.until(lambda: all(room.state["result"] for room in ada.rooms))
        assert server.get("/api/rooms")["queues"] == []


@pytest.mark.parametrize("page", ["docs/sdk-python.md", "sdk/python/README.md"])
def test_the_documented_programs_run(server: Server, page: str) -> None:
    programs = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    assert programs
    for program in programs:
        command = [sys.executable, "-c", program.replace("localhost:8080", server.url)]
        done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_SECONDS, check=False)
        assert (done.returncode, done.stderr) == (0, "")
        assert "'reason': " in done.stdout
