/** Whole games, through connections that are cut and stalled and through a kill of the server. */

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import type { Direction, Move, RoomState } from 'boardwire';
import type { Create, GameRecord } from 'boardwire/protocol';
import { WebSocket } from 'ws';

import { QUICK_HEARTBEAT, Server, type Seated } from './support/server.js';

const FAULTS = ['loseAnswers', 'stall', 'cut'] as const;
const CLOCK = { initial_ms: 600_000, increment_ms: 0 };
const STEPS: Record<Direction, [number, number]> = { up: [-1, 0], right: [0, 1], down: [1, 0], left: [0, -1] };

/** Each seat fills its own row. Black's gaps make points that renju forbids, and then white wins. */
function stone({ seat, turn }: RoomState): Move {
  const black = [
    [7, 5],
    [7, 6],
    [5, 7],
    [6, 7],
    [14, 0],
  ][turn >> 1];
  return seat === 0 ? { row: black[0], col: black[1] } : { row: 0, col: turn >> 1 };
}

/** The first way that is free, if there is one. */
function steer({ board, seat }: RoomState): Move {
  const [head] = board.snakes?.[seat ?? 0] ?? [];
  const isFree = (row: number, col: number): boolean =>
    board.cells[row][col] === '.' && !board.snakes?.flat().some((part) => part.row === row && part.col === col);
  const ways = Object.entries(STEPS).filter(([, [rows, cols]]) => isFree(head.row + rows, head.col + cols));
  return (ways[0]?.[0] ?? 'up') as Direction;
}

const firstLegal = ({ legal_moves }: RoomState): Move => legal_moves?.[0] ?? assert.fail('there is no legal move');

const GAMES: [Create, (state: RoomState) => Move][] = [
  [{ game: 'gomoku' }, stone],
  [{ game: 'renju' }, stone],
  [{ game: 'snake', seed: 3 }, steer],
  [{ game: 'connect-four' }, firstLegal],
  [{ game: 'liars-dice' }, firstLegal],
];

/** Each of the first moves, and a line of chat with it, meets a fault. Returns what was said. */
async function play(
  { room, proxy }: Seated,
  choose: (state: RoomState) => Move,
  kill?: () => Promise<void>,
): Promise<string[]> {
  const said: string[] = [];
  let moves = 0;
  for await (const state of room) {
    if (!state.my_turn) continue;
    const fault = FAULTS[moves++];
    const sending: Promise<unknown>[] = [];
    if (fault) proxy[fault]();
    if (moves <= FAULTS.length + 1) {
      said.push(`line ${moves} of seat ${state.seat}`);
      sending.push(room.chat(said[moves - 1]));
    }
    const moved = room.move(choose(state), state);
    if (kill && moves === FAULTS.length + 1) sending.push(kill());
    await Promise.all(sending);
    assert.equal(await moved, true);
    proxy.deliverLate();
  }
  assert.ok(moves > FAULTS.length, `the game was over after ${moves} moves, before the kill`);
  return said;
}

describe('a game on a bad network', { concurrency: true }, () => {
  for (const [index, [terms, choose]] of GAMES.entries()) {
    test(`${terms.game} ends as its record has it, with each line said once`, async (context) => {
      const server = await Server.start(context);
      // Both Node's own WebSocket and the `ws` package's get their turn.
      const seats = await server.table(
        { ...terms, clock: CLOCK },
        { ...QUICK_HEARTBEAT, ...(index % 2 && { WebSocket }) },
      );
      const { id } = seats[0].room;
      const spectator = await (await server.player()).client.watch(id);
      const forbidden = new Set<string>();
      // Only the mover is sure to see each position: the others may still be reconnecting after the kill.
      seats[0].room.subscribe(({ board }) =>
        board.forbidden?.forEach(({ row, col }) => forbidden.add(`${row},${col}`)),
      );

      const said = await Promise.all([play(seats[0], choose, () => server.killAndRestart()), play(seats[1], choose)]);

      const record = await server.get<GameRecord>(`records/${id}`);
      assert.notEqual(record.result?.reason, 'aborted');
      const latecomer = (await (await server.player()).client.watch(id)).getSnapshot();
      for (const room of [seats[0].room, seats[1].room, spectator]) {
        const state = await room.until(
          ({ result, stale, chat }) => result && !stale && chat.length >= said.flat().length,
        );
        assert.deepEqual([state.board, state.history, state.result], [record.board, record.history, record.result]);
        if (terms.game === 'connect-four') assert.deepEqual(state.view, latecomer.view);
        assert.deepEqual(state.chat.map(({ text }) => text).sort(), said.flat().sort());
      }
      assert.deepEqual(latecomer.chat.map(({ text }) => text).sort(), said.flat().sort());
      assert.deepEqual([...forbidden], terms.game === 'renju' ? ['7,7'] : []);
    });
  }
});
