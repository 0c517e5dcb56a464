/** The client on a good network. */

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { countDown } from 'boardwire';

import { Server } from './support/server.js';

describe('a client', { concurrency: 4 }, () => {
  test('comes back to its game with its token, and stops at a bad one', async (context) => {
    const server = await Server.start(context);
    const [ada] = await server.table({ game: 'gomoku' });
    const again = await server.player({ token: ada.client.getSnapshot().token });
    const { rooms } = await again.client.ready();
    assert.deepEqual(
      rooms.map(({ id }) => id),
      [ada.room.id],
    );
    await assert.rejects(again.client.queue({ game: 'gomoku' }), { code: 'already_playing' });

    const { client } = await server.player({ token: 'nonsense' });
    await assert.rejects(client.queue({ game: 'gomoku' }), { code: 'bad_token' });
    assert.equal(client.getSnapshot().status, 'closed');
  });

  test('calls a search off, or replaces it', async (context) => {
    const { client } = await (await Server.start(context)).player();
    await assert.rejects(client.queue({ game: 'chess' }), { code: 'unknown_game' });
    const [first, second] = [client.queue({ game: 'gomoku' }), client.queue({ game: 'renju' })];
    await assert.rejects(first, { code: 'cancelled' });
    await client.until(({ ticket }) => ticket?.game === 'renju');
    await client.unqueue();
    await assert.rejects(second, { code: 'cancelled' });
    assert.equal(client.getSnapshot().ticket, null);
  });

  test('shows a move at once, takes one a turn, and gives the turn back after an illegal one', async (context) => {
    const [{ room }] = await (await Server.start(context)).table({ game: 'tictactoe' });
    const before = room.getSnapshot();
    const copy = structuredClone(before);
    const illegal = room.move({ row: 9, col: 9 });
    assert.deepEqual([room.getSnapshot().pending, room.getSnapshot().my_turn], [{ row: 9, col: 9 }, false]);
    await assert.rejects(room.move({ row: 0, col: 0 }), { code: 'already_moved' });
    await assert.rejects(illegal, { code: 'off_board' });
    assert.equal(room.getSnapshot().my_turn, true);
    assert.equal(await room.move({ row: 1, col: 1 }), true);
    assert.deepEqual((await room.until(({ turn }) => turn)).board.cells, ['...', '.x.', '...']);
    assert.deepEqual(before, copy);
  });

  test('counts down the clock of the seat to move', async (context) => {
    const [ada, bo] = await (await Server.start(context)).table({ game: 'gomoku' }, { refreshMs: 20 });
    await ada.room.move({ row: 7, col: 7 });
    await bo.room.move({ row: 0, col: 0 }, await bo.room.until(({ my_turn }) => my_turn));
    const state = await ada.room.until(({ running }) => running);
    const [black, white] = state.clocks;
    assert.deepEqual(countDown(state, state.as_of + 1500).clocks, [black - 1500, white]);
    assert.deepEqual(countDown({ ...state, stale: true }, state.as_of + 1500).clocks, [black, white]);
    assert.equal((await ada.room.until(({ clocks }) => clocks[0] < black - 50)).clocks[1], white);
  });

  test('follows a rematch, and does not keep old games for ever', async (context) => {
    const server = await Server.start(context);
    const { client } = await server.player({ bot: true });
    const waiting = client.queue({ game: 'gomoku' });
    let room = await client.create({ game: 'gomoku', opponent: { level: 'easy' } });
    for (let games = 1; games < 5; games++) {
      await room.resign();
      await room.offer('rematch');
      const { next_room } = await room.until(({ next_room }) => next_room);
      const { rooms } = await client.until(({ rooms }) => rooms.some(({ id }) => id === next_room));
      assert.ok(rooms.length <= 2);
      room = rooms[rooms.length - 1];
    }
    await client.unqueue();
    await assert.rejects(waiting, { code: 'cancelled' });
  });

  test('ends its loops and its requests when it is closed', async (context) => {
    const [{ client, room }] = await (await Server.start(context)).table({ game: 'gomoku' });
    const ending = room.until(({ result }) => result);
    for await (const state of room) if (state.my_turn) client.close();
    await assert.rejects(ending, { code: 'closed' });
    await assert.rejects(room.chat('hello?'), { code: 'closed' });
  });

  test('may be closed as soon as its move is seen', async (context) => {
    const [{ client, room }] = await (await Server.start(context)).table({ game: 'gomoku' });
    room.subscribe(({ turn }) => turn && client.close());
    assert.equal(await room.move({ row: 7, col: 7 }), true);
  });
});
