// Gomoku at its cheapest on Bun's own WebSockets. It checks each move and syncs it to SQLite before announcing it. It
// speaks the few messages of Boardwire's protocol that a game needs, and has no clocks, limits or recovery.
import { Database } from 'bun:sqlite';
import { Gomoku } from './gomoku.js';

const COMMIT_EVERY_MS = 2;

/** @typedef {{ id: string, game: Gomoku, sockets: import('bun').ServerWebSocket[] }} Room */

const database = new Database('moves.db');
// Holding the lock saves the system calls that would take it for each commit.
database.run('PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL');
// Without an index, a commit only appends.
database.run('CREATE TABLE moves (room TEXT, turn INTEGER, row INTEGER, col INTEGER, won INTEGER)');
const insert = database.prepare('INSERT INTO moves VALUES (?, ?, ?, ?, ?)');

/** @type {Map<string, Room>} */
const waiting = new Map();
let rooms = 0;
/** @type {{ room: Room, turn: number, row: number, col: number, won: boolean }[]} */
let batch = [];

const commit = database.transaction(() => {
  for (const { room, turn, row, col, won } of batch) insert.run(room.id, turn, row, col, won);
});

setInterval(() => {
  if (batch.length === 0) return;
  commit();
  for (const { room, turn, row, col, won } of batch) {
    const cell = `{"row":${row},"col":${col}}`;
    const moves = turn % 2 ? `null,${cell}` : `${cell},null`;
    // Publishing measured a little cheaper than sending to each socket.
    server.publish(room.id, `{"type":"moved","room":"${room.id}","turn":${turn},"moves":[${moves}]}`);
    if (won) server.publish(room.id, `{"type":"ended","room":"${room.id}","result":{"winner":${turn % 2}}}`);
  }
  batch = [];
}, COMMIT_EVERY_MS);

/** @type {(socket: import('bun').ServerWebSocket, room: Room) => void} */
function takeSeat(socket, room) {
  socket.subscribe(room.id);
  socket.data.room = room;
  socket.data.seat = room.sockets.push(socket) - 1;
  for (const seated of room.sockets) seated.sendText(`{"type":"state","room":"${room.id}"}`);
}

const server = Bun.serve({
  hostname: '127.0.0.1',
  port: 0,
  fetch(request, server) {
    if (!server.upgrade(request, { data: { room: null, seat: 0 } })) return new Response(null, { status: 426 });
  },
  websocket: {
    message(socket, text) {
      const { type, room: id, turn, move } = JSON.parse(text);
      const { room, seat } = socket.data;
      if (type === 'move' && room?.game.turn === turn && room.game.play(seat, move.row, move.col)) {
        batch.push({ room, turn, row: move.row, col: move.col, won: room.game.won });
      } else if (type === 'hello') {
        socket.sendText('{"type":"welcome"}');
      } else if (type === 'create') {
        const created = { id: String(rooms++), game: new Gomoku(), sockets: [] };
        waiting.set(created.id, created);
        takeSeat(socket, created);
      } else if (type === 'join' && waiting.has(id)) {
        takeSeat(socket, waiting.get(id));
        waiting.delete(id);
      } else socket.sendText('{"type":"error"}');
    },
  },
});
console.log(`listening on http://127.0.0.1:${server.port}`);
