/** What the client does about each thing that a lost connection can lose. */

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import type { Clock, Rooms } from 'boardwire/protocol';

import { QUICK_HEARTBEAT, Server, type Player } from './support/server.js';

async function goOffline({ client, proxy }: Player): Promise<void> {
  proxy.isDown = true;
  proxy.cut();
  await client.until(({ status }) => status === 'reconnecting');
}

describe('after a lost connection', { concurrency: 4 }, () => {
  test('a search goes on, also after a kill', async (context) => {
    const server = await Server.start(context);
    const [ada, bo] = [await server.player(), await server.player()];
    const found = ada.client.queue({ game: 'gomoku' });
    await ada.client.until(({ ticket }) => ticket);
    await server.killAndRestart();
    assert.equal((await bo.client.queue({ game: 'gomoku' })).id, (await found).id);
    assert.equal(ada.client.getSnapshot().ticket, null);
  });

  test("a bot's search gives the game that it missed the news of, and no other", async (context) => {
    const server = await Server.start(context);
    const [ada, bo] = [await server.player({ bot: true, ...QUICK_HEARTBEAT }), await server.player()];
    const found = ada.client.queue({ game: 'gomoku' });
    await ada.client.until(({ ticket }) => ticket);
    ada.proxy.loseAnswers();
    const creating = ada.client.create({ game: 'gomoku', opponent: { level: 'easy' } });
    assert.equal((await bo.client.queue({ game: 'gomoku' })).id, (await found).id);
    assert.notEqual((await creating).id, (await found).id);
    assert.deepEqual((await server.get<Rooms>('rooms')).queues, []);
  });

  for (const isSearchingAgain of [false, true]) {
    const outcome = isSearchingAgain ? 'does not replace the next search' : 'is withdrawn';
    test(`a ticket that a stalled socket delivers late ${outcome}`, async (context) => {
      const server = await Server.start(context);
      const [{ client, proxy }, bo] = [await server.player({ bot: true }), await server.player()];
      await client.ready();
      proxy.stallNextRequest();
      await Promise.all([client.queue({ game: 'gomoku' }), bo.client.queue({ game: 'gomoku' })]);
      if (isSearchingAgain) void client.queue({ game: 'renju' });
      await client.until(({ ticket }) => Boolean(ticket) === isSearchingAgain);
      const heard = client.until(({ ticket }) => ticket?.game === 'gomoku');
      proxy.deliverLate('write');
      await heard;
      await client.until(({ ticket }) => ticket?.game !== 'gomoku');
      const queued = (await server.get<Rooms>('rooms')).queues.map(({ game }) => game);
      assert.deepEqual(queued, isSearchingAgain ? ['renju'] : []);
    });
  }

  test('terms are read as the server reads them, with or without the news of a ticket', async (context) => {
    const server = await Server.start(context);
    const [ada, bo] = [await server.player(), await server.player()];
    const clock = { initial_ms: 62_000, tick_ms: null, label: 'blitz' } as unknown as Clock;
    const terms = { game: 'gomoku', rated: null, clock };
    await ada.client.ready();
    ada.proxy.loseAnswers();
    const found = ada.client.queue(terms);
    const theirs = await bo.client.queue(terms);
    ada.proxy.cut();
    assert.equal((await found).id, theirs.id);
  });

  test('a room whose answer was lost is created once', async (context) => {
    const server = await Server.start(context);
    const { client, proxy } = await server.player({ bot: true, ...QUICK_HEARTBEAT });
    await client.ready();
    proxy.loseAnswers();
    const room = await client.create({ game: 'gomoku' });
    assert.deepEqual((await client.ready()).rooms, [room]);
  });

  test('a game that ended meanwhile is fetched, and its clocks stand still until then', async (context) => {
    const server = await Server.start(context);
    const [ada, bo] = await server.table({ game: 'gomoku' });
    await ada.room.move({ row: 7, col: 7 });
    await bo.room.move({ row: 0, col: 0 }, await bo.room.until(({ my_turn }) => my_turn));
    await ada.room.until(({ running }) => running);
    await goOffline(ada);
    assert.equal(ada.room.getSnapshot().stale, true);
    const late = ada.room.move({ row: 7, col: 8 });
    await bo.room.resign();
    ada.proxy.isDown = false;
    assert.deepEqual((await ada.room.until(({ result }) => result)).result, { winner: 0, reason: 'resigned' });
    assert.equal(await late, false);
  });

  test('a resignation whose answer was lost succeeds', async (context) => {
    const server = await Server.start(context);
    const [ada] = await server.table({ game: 'gomoku' }, QUICK_HEARTBEAT);
    ada.proxy.loseAnswers();
    await ada.room.resign();
    await ada.room.until(({ result }) => result);
  });

  test('a watched room that the server has forgotten is cancelled', async (context) => {
    const server = await Server.start(context);
    const [ada, bo] = [await server.player(), await server.player()];
    const room = await ada.client.create({ game: 'gomoku' });
    const watched = await bo.client.watch(room.id.toUpperCase());
    await goOffline(bo);
    await room.leave();
    assert.deepEqual(ada.client.getSnapshot().rooms, []);
    await server.killAndRestart();
    bo.proxy.isDown = false;
    const { cancelled, result } = await watched.until(({ result }) => result);
    assert.deepEqual([cancelled, result?.reason], [true, 'aborted']);
  });

  test('a secret move that a crash lost is sent again, without asking the player twice', async (context) => {
    const server = await Server.start(context);
    const [blue, red] = await server.table({ game: 'snake', clock: { per_move_ms: 600_000 } });
    await blue.room.move('left');
    blue.room.subscribe(({ my_turn }) => assert.equal(my_turn, false));
    await server.killAndRestart();
    await red.room.move('right');
    assert.deepEqual((await red.room.until(({ result }) => result)).history, [['left', 'right']]);
  });

  test('a move in real time is not sent late', async (context) => {
    const server = await Server.start(context);
    const [blue] = await server.table({ game: 'snake', clock: { tick_ms: 250 } }, QUICK_HEARTBEAT);
    blue.proxy.stall();
    assert.equal(await blue.room.move('up'), false);
    const { pending, my_turn } = await blue.room.until(({ stale }) => !stale);
    assert.deepEqual([pending, my_turn], [null, true]);
  });

  test('a request gives up in time, and says whom it could not reach', async (context) => {
    const server = await Server.start(context);
    const { client, proxy } = await server.player({ timeoutMs: 50 });
    proxy.isDown = true;
    const offline = { name: 'BoardwireError', code: 'offline', message: `no answer from ws://${proxy.address}/ws` };
    await assert.rejects(client.ready(), offline);
    await assert.rejects(client.queue({ game: 'gomoku' }), offline);
  });

  test('a request that is too big is not sent for ever', async (context) => {
    const server = await Server.start(context, ['--max-message-size', '4KiB']);
    const { client } = await server.player();
    const room = await client.create({ game: 'gomoku' });
    await assert.rejects(room.chat('x'.repeat(5000)), { code: 'bad_message' });
    await room.chat('short');
  });
});
