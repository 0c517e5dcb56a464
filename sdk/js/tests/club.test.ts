/** Opening rules, takebacks and invitations. */

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import type { Cell, Room } from 'boardwire';
import type { GameRecord } from 'boardwire/protocol';

import { QUICK_HEARTBEAT, Server } from './support/server.js';

const cells = (...points: [number, number][]): Cell[] => points.map(([row, col]) => ({ row, col }));
const myTurn = (room: Room) => room.until(({ my_turn }) => my_turn);

describe('in a club, a client', { concurrency: 4 }, () => {
  test('claims no opening rule unless it is asked to', async (context) => {
    const { client } = await (await Server.start(context)).player();
    await assert.rejects(client.create({ game: 'gomoku', opening_rule: 'swap2' }), { code: 'not_allowed' });
  });

  test('takes each step once, and changes seats with the colours', async (context) => {
    const server = await Server.start(context);
    const [ada, bo] = await server.table(
      { game: 'gomoku', opening_rule: 'swap2' },
      { supports: ['swap2'], ...QUICK_HEARTBEAT },
    );
    ada.proxy.loseAnswers();
    const placing = ada.room.step('place', cells([7, 7], [7, 8], [8, 8]));
    assert.equal(ada.room.getSnapshot().my_turn, false);
    await bo.room.step('take_black', [], await myTurn(bo.room));
    assert.equal(await placing, true);

    const state = await myTurn(ada.room);
    assert.deepEqual([state.seat, state.opening_steps?.length, state.turn], [1, 2, 3]);
  });

  test("leaves a bot's steps to the server, and passes", async (context) => {
    const server = await Server.start(context);
    const terms = { game: 'renju', opening_rule: 'taraguchi10' };
    const seats = await server.table(terms, { supports: ['taraguchi10'], bot: true });
    await Promise.all(
      seats.map(async ({ room }) => {
        for await (const state of room) {
          if (!state.my_turn) continue;
          if (state.opening_options) await room.step();
          // The sixth stone cannot be a pass.
          else await (state.turn < 6 ? room.move({ row: 0, col: state.board.cells[0].indexOf('.') }) : room.pass());
        }
        const { result, board } = room.getSnapshot();
        assert.equal(result?.reason, 'passes');
        assert.deepEqual(board, (await server.get<GameRecord>(`records/${room.id}`)).board);
      }),
    );
  });

  test('does not replay a move that was taken back, or take back twice', async (context) => {
    const [ada, bo] = await (await Server.start(context)).table({ game: 'gomoku' }, QUICK_HEARTBEAT);
    const [first, second, third] = cells([7, 7], [0, 0], [7, 8]);
    await ada.room.move(first);
    await bo.room.move(second, await myTurn(bo.room));
    const chosenOn = await myTurn(ada.room);
    await ada.room.move(third);
    await ada.room.offer('takeback');
    await bo.room.until(({ offers }) => offers.length);
    bo.proxy.loseAnswers();
    await bo.room.offer('takeback');

    await ada.room.until(({ takebacks }) => takebacks);
    assert.equal(await ada.room.move(third, chosenOn), false);
    const { turn, takebacks, offers, my_turn } = ada.room.getSnapshot();
    assert.deepEqual([turn, takebacks, offers, my_turn], [2, 1, [], true]);
    assert.equal(await ada.room.move(third), true);
  });

  test('keeps the invitations that hold, across a reconnection', async (context) => {
    const server = await Server.start(context);
    const [host, guest] = [await server.player({ bot: true }), await server.player(QUICK_HEARTBEAT)];
    const opponent = { player: (await guest.client.ready()).player?.id };
    const invited = async (): Promise<Room> => {
      const room = await host.client.create({ game: 'gomoku', opponent });
      await guest.client.until(({ invitations }) => invitations.length === 1 && invitations[0].room === room.id);
      return room;
    };

    const declined = await invited();
    await guest.client.declineInvitation(declined.id);
    assert.equal((await declined.until(({ result }) => result)).forfeit_code, 'declined');

    const withdrawn = await invited();
    guest.proxy.stall();
    await withdrawn.leave();
    const accepted = await invited();
    await guest.client.join(accepted.id);
    await accepted.until(({ status }) => status === 'playing');
    await guest.client.until(({ invitations }) => !invitations.length);
  });
});
