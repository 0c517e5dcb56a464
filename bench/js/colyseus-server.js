// A gomoku room at its cheapest in Colyseus: it checks moves, keeps no schema state and broadcasts at once.
import { Room, Server } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { Gomoku } from './gomoku.js';

class GomokuRoom extends Room {
  maxClients = 2;
  patchRate = null;
  game = new Gomoku();

  onCreate() {
    this.onMessage('move', (client, { row, col }) => {
      const seat = this.clients.indexOf(client);
      const turn = this.game.turn;
      if (!this.game.play(seat, row, col)) {
        client.send('error', { code: 'illegal' });
        return;
      }
      this.broadcast('moved', { turn, row, col });
      if (this.game.won) this.broadcast('ended', { winner: seat });
    });
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false });
server.define('gomoku', GomokuRoom);
await server.listen(0, '127.0.0.1', 4096);
console.log(`listening on http://127.0.0.1:${transport.server.address().port}`);
