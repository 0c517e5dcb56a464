import asyncio
import contextlib
from collections.abc import AsyncIterator
from typing import Any

import pytest
from harness import HEARTBEAT, Proxy, Server, wait_for

from boardwire import BoardwireError, Client, Room, connect, count_down
from boardwire.protocol import Cell


def cell(row: int, col: int) -> Cell:
    return {"row": row, "col": col}


@contextlib.asynccontextmanager
async def players(first_url: str, second_url: str) -> AsyncIterator[tuple[Client, Client]]:
    options: dict[str, Any] = {"heartbeat": HEARTBEAT, "supports": ["swap2", "taraguchi10"]}
    async with connect(first_url, name="Ada", **options) as ada, connect(second_url, name="Bo", **options) as bo:
        yield ada, bo


async def start(ada: Client, bo: Client, game: str, **options: Any) -> tuple[Room, Room]:
    first = await ada.create(game, seat=0, **options)
    second = await bo.join(first.id)
    for room in (first, second):
        await room.until(lambda state: state["status"] == "playing")
    return first, second


async def move(room: Room, chosen: Cell) -> None:
    assert await room.move(chosen, await room.until(lambda state: state["my_turn"]))


@contextlib.contextmanager
def refused(code: str) -> Any:
    with pytest.raises(BoardwireError) as caught:
        yield
    assert caught.value.code == code


async def test_a_ticket_outlives_cuts_and_a_crash(server: Server, proxy: Proxy) -> None:
    async with players(proxy.url, proxy.url) as (ada, bo):
        search = asyncio.create_task(ada.queue("gomoku"))
        for fail in (proxy.cut, proxy.stall, server.crash):
            await ada.until(lambda: ada.status == "online" and ada.ticket)
            fail()
            await ada.until(lambda: ada.status == "reconnecting")
        assert (await bo.queue("gomoku")).id == (await search).id
        assert ada.ticket is None


async def test_a_bot_whose_match_was_not_heard_of_does_not_queue_again(server: Server, proxy: Proxy) -> None:
    async with connect(proxy.url, name="Ada", bot=True) as ada, connect(server.url, name="Bo") as bo:
        proxy.lose_answers()
        search = asyncio.create_task(ada.queue("gomoku"))
        theirs = await bo.queue("gomoku")
        proxy.cut()
        assert (await search).id == theirs.id
        await ada.request({"type": "ping"})
        assert (ada.ticket, server.get("/api/rooms")["queues"]) == (None, [])


async def test_a_ticket_that_a_stalled_socket_delivers_late_is_withdrawn(server: Server, proxy: Proxy) -> None:
    async with connect(proxy.url, name="Ada", bot=True, heartbeat=1) as ada, connect(server.url, name="Bo") as bo:
        proxy.stall()
        await asyncio.gather(ada.queue("gomoku"), bo.queue("gomoku"))
        heard: list[str] = []
        ada.on_message(lambda message: heard.append(message["type"]))
        proxy.deliver_late()
        await ada.until(lambda: "unqueued" in heard)
        assert server.get("/api/rooms")["queues"] == []


@pytest.mark.parametrize("hears_of_its_ticket", [True, False])
async def test_terms_are_read_as_the_server_reads_them(server: Server, proxy: Proxy, hears_of_its_ticket: bool) -> None:
    terms: dict[str, Any] = {"rated": None, "clock": {"initial_ms": 62_000, "tick_ms": None, "label": "blitz"}}
    async with connect(proxy.url, name="Ada") as ada, connect(server.url, name="Bo") as bo:
        if not hears_of_its_ticket:
            proxy.lose_answers()
        search = asyncio.create_task(ada.queue("gomoku", **terms))
        theirs = await bo.queue("gomoku", **terms)
        if not hears_of_its_ticket:
            proxy.cut()
        assert (await search).id == theirs.id


@pytest.mark.parametrize("is_bot", [True, False])
async def test_a_rematch_is_not_the_game_that_a_search_finds(server: Server, is_bot: bool) -> None:
    async with connect(server.url, name="Ada", bot=is_bot) as ada, connect(server.url, name="Bo") as bo:
        mine, theirs = await start(ada, bo, "tictactoe")
        await theirs.resign()
        await mine.until(lambda state: state["result"])
        search = asyncio.create_task(ada.queue("tictactoe"))
        await ada.until(lambda: ada.ticket)
        await mine.offer("rematch")
        await theirs.offer("rematch")
        await ada.until(lambda: mine not in ada.rooms)
        assert bool(ada.ticket) == is_bot
        if is_bot:
            async with connect(server.url, name="Cy") as cy:
                assert (await cy.queue("tictactoe")).id == (await search).id
        else:
            with refused("cancelled"):
                await search


async def test_a_search_ends_when_another_connection_replaces_its_ticket(server: Server) -> None:
    async with connect(server.url, name="Ada") as ada, connect(server.url, token=ada.token) as other:
        search = asyncio.create_task(ada.queue("gomoku"))
        await ada.until(lambda: ada.ticket)
        await other.request({"type": "queue", "game": "gomoku", "clock": {"per_move_ms": 7000}})
        with refused("cancelled"):
            await search


async def test_a_search_can_be_withdrawn_or_refused(server: Server) -> None:
    async with connect(server.url, name="Ada") as ada:
        search = asyncio.create_task(ada.queue("gomoku"))
        await ada.until(lambda: ada.ticket)
        await ada.unqueue()
        with refused("cancelled"):
            await search
        search = asyncio.create_task(ada.queue("snake"))
        await ada.until(lambda: ada.ticket and ada.ticket["game"] == "snake")
        search.cancel()
        await ada.until(lambda: not ada.ticket)
        with refused("unknown_game"):
            await ada.queue("chess")


async def test_a_room_and_a_line_whose_answers_are_lost_are_made_once(server: Server, proxy: Proxy) -> None:
    async with connect(proxy.url, name="Ada", bot=True) as ada, connect(server.url, name="Bo") as bo:
        proxy.lose_answers()
        creating = asyncio.create_task(ada.create("gomoku", public=True))
        await asyncio.to_thread(wait_for, lambda: server.get("/api/rooms")["rooms"])
        proxy.cut()
        mine = await creating
        assert ada.rooms == [mine]
        theirs = await bo.join(mine.id)
        proxy.lose_answers()
        saying = asyncio.create_task(mine.chat("once"))
        await theirs.until(lambda state: state["chat"])
        proxy.cut()
        await saying
        await mine.chat("end")
        for room in (mine, theirs):
            state = await room.until(lambda state: state["chat"] and state["chat"][-1]["text"] == "end")
            assert [line["text"] for line in state["chat"]] == ["once", "end"]


async def test_what_happened_during_an_outage_is_fetched(server: Server, proxy: Proxy) -> None:
    async with players(proxy.url, server.url) as (ada, bo), connect(proxy.url, name="Cy") as cy:
        mine, theirs = await start(ada, bo, "tictactoe")
        watched = await cy.watch(mine.id.upper())
        for turn, room in enumerate([mine, theirs, mine]):
            await move(room, cell(0, turn))
        proxy.cut(stay_down=True)
        stale = await mine.until(lambda state: state["stale"])
        assert count_down(stale, stale["as_of"] + 5)["clocks"] == stale["clocks"]
        await move(theirs, cell(2, 2))
        await theirs.resign()
        proxy.cut()
        for room in (mine, watched):
            last = [state async for state in room][-1]
            assert last["result"] == {"winner": 0, "reason": "resigned"}
            server.assert_recorded(last)


async def test_a_resignation_whose_answer_is_lost_succeeds(server: Server, proxy: Proxy) -> None:
    async with players(proxy.url, server.url) as (ada, bo):
        mine, theirs = await start(ada, bo, "gomoku")
        proxy.lose_answers()
        await mine.resign()
        assert (await theirs.until(lambda state: state["result"]))["status"] == "finished"


async def test_a_secret_move_that_a_crash_loses_is_made_again(server: Server, proxy: Proxy) -> None:
    async with players(proxy.url, proxy.url) as (ada, bo):
        mine, theirs = await start(ada, bo, "snake")
        assert await mine.move("up")
        server.crash()
        assert await theirs.move("down")
        assert (await mine.until(lambda state: state["turn"] == 1))["history"] == [["up", "down"]]


async def test_a_move_in_real_time_is_not_sent_late(server: Server, proxy: Proxy) -> None:
    async with players(proxy.url, server.url) as (ada, bo):
        mine, _ = await start(ada, bo, "snake", clock={"tick_ms": 250})
        proxy.stall()
        assert not await mine.move("up")
        proxy.cut(stay_down=True)
        offline = await mine.until(lambda state: state["stale"])
        moving = asyncio.create_task(mine.move("up", offline))
        await asyncio.sleep(0)
        proxy.cut()
        assert not await moving
        await ada.watch(mine.id)
        assert (mine.state["pending"], mine.state["my_turn"]) == (None, True)


async def test_a_move_is_pending_at_once_and_is_late_or_illegal(server: Server) -> None:
    async with players(server.url, server.url) as (ada, bo):
        mine, theirs = await start(ada, bo, "gomoku")
        opening = mine.state
        moving = asyncio.create_task(mine.move(cell(7, 7)))
        await asyncio.sleep(0)
        assert (mine.state["pending"], mine.state["my_turn"], opening["my_turn"]) == (cell(7, 7), False, True)
        assert await moving
        await theirs.until(lambda state: state["my_turn"])
        with refused("cell_taken"):
            await theirs.move(cell(7, 7))
        await move(theirs, cell(0, 0))
        state = await mine.until(lambda state: state["my_turn"] and not state["stale"])
        assert not await mine.move(cell(1, 1), opening)
        assert mine.state["my_turn"]
        assert count_down(state, state["as_of"] + 2)["clocks"] == [state["clocks"][0] - 2000, state["clocks"][1]]


async def test_a_takeback_whose_answer_is_lost_takes_back_one_move(server: Server, proxy: Proxy) -> None:
    async with connect(proxy.url, name="Ada", heartbeat=HEARTBEAT) as ada:
        room = await ada.create("gomoku", seat=0, opponent={"level": "easy"})
        await move(room, cell(7, 7))
        before = await room.until(lambda state: state["my_turn"])
        await move(room, cell(0, 0))
        await room.until(lambda state: state["my_turn"])
        proxy.lose_answers()
        await room.offer("takeback")
        state = await room.until(lambda state: state.get("takebacks") == 1)
        assert state["board"] == before["board"]
        assert not await room.move(cell(14, 14), before)
        await move(room, cell(0, 0))


async def test_steps_swap_the_seats_and_two_passes_end_the_game(server: Server, proxy: Proxy) -> None:
    async with players(proxy.url, server.url) as (ada, bo):
        mine, theirs = await start(ada, bo, "renju", opening_rule="taraguchi10")
        proxy.lose_answers()
        assert await mine.step("place", [cell(7, 7)])
        assert await theirs.step("swap", chosen_on=await theirs.until(lambda state: state["my_turn"]))
        for room, col in zip([mine, theirs] * 3, [8, 5, 10, 3, 0], strict=False):
            assert await room.step("place", [cell(7, col)], await room.until(lambda state: state["my_turn"]))
        for room, seat in ((theirs, 0), (mine, 1)):
            assert (await room.until(lambda state: state["my_turn"]))["seat"] == seat
            assert await room.pass_()
        last = await mine.until(lambda state: state["result"])
        assert last["result"] == {"winner": None, "reason": "passes"}
        server.assert_recorded(last)


async def test_an_invitation_is_listed_until_it_is_answered(server: Server, proxy: Proxy) -> None:
    async with players(proxy.url, server.url) as (ada, bo):
        declined = await bo.create("gomoku", opponent={"player": ada.player["id"]})
        [invitation] = await ada.until(lambda: ada.invitations)
        await ada.decline_invitation(invitation["room"])
        assert (await declined.until(lambda state: state["result"]))["cancelled"]
        await ada.until(lambda: not ada.invitations)
        proxy.cut(stay_down=True)
        accepted = await bo.create("snake", opponent={"player": ada.player["id"]})
        proxy.cut()
        [invitation] = await ada.until(lambda: ada.invitations)
        assert (await ada.join(invitation["room"])).id == accepted.id
        await ada.until(lambda: not ada.invitations)


async def test_failures_name_their_cause(server: Server, proxy: Proxy) -> None:
    with refused("bad_token"):
        await connect(server.url, token="wrong")
    with pytest.raises(ValueError, match="not a server's address"):
        connect("ftp://localhost", name="Ada")
    async with connect(proxy.url, name="Ada") as ada:
        room = await ada.create("gomoku")
        with refused("bad_message"):
            await room.chat("x" * 70_000)
        await room.chat("still here")
    with refused("closed"):
        await room.until(lambda state: state["result"])
    proxy.cut(stay_down=True)
    with refused("offline"):
        await connect(proxy.url, name="Ada", timeout=0.2)
