// A gomoku room at its cheapest in Colyseus: it checks moves, keeps no schema state and broadcasts at once.
import { Room, Server } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';

const SIZE = 15;
const AXES = [
  [0, 1],
  [1, 0],
  [1, 1],
  [1, -1],
];

class Gomoku extends Room {
  maxClients = 2;
  patchRate = null;
  stones = new Int8Array(SIZE * SIZE).fill(-1);
  turn = 0;
  over = false;

  onCreate() {
    this.onMessage('move', (client, { row, col }) => {
      const seat = this.clients.indexOf(client);
      if (this.over || seat !== this.turn % 2 || this.stoneAt(row, col) !== -1) {
        client.send('error', { code: 'illegal' });
        return;
      }
      this.stones[row * SIZE + col] = seat;
      this.over = AXES.some(
        ([down, across]) => this.run(row, col, down, across) + this.run(row, col, -down, -across) > 5,
      );
      this.broadcast('moved', { turn: this.turn++, row, col });
      if (this.over) this.broadcast('ended', { winner: seat });
    });
  }

  /** @type {(row: number, col: number) => number | undefined} */
  stoneAt(row, col) {
    return row >= 0 && row < SIZE && col >= 0 && col < SIZE ? this.stones[row * SIZE + col] : undefined;
  }

  /** @type {(row: number, col: number, down: number, across: number) => number} */
  run(row, col, down, across) {
    let length = 1;
    while (this.stoneAt(row + length * down, col + length * across) === this.stoneAt(row, col)) length++;
    return length;
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false });
server.define('gomoku', Gomoku);
await server.listen(0, '127.0.0.1', 4096);
console.log(`listening on http://127.0.0.1:${transport.server.address().port}`);
