// The protocols that the Node players speak, each behind the same few steps. The Bun server speaks Boardwire's.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { pack, unpackMultiple } from '@colyseus/msgpackr';
import WebSocket from 'ws';

/**
 * @typedef {Record<string, string | number>} Move
 * @typedef {{ room: string, sockets: WebSocket[] }} Seated
 * @typedef {object} Protocol
 * @property {(address: string, game: string, source: string) => Promise<Seated>} seatTwo Begins a game.
 * @property {(room: string, turn: number, move: Move) => string | Buffer} encodeMove
 * @property {(data: Buffer) => { type: string, turn?: number, move?: Move, winner?: number }} decode
 */

/** @type {(url: string, source: string) => WebSocket} */
const connect = (url, source) => new WebSocket(url, { localAddress: source, perMessageDeflate: false });

/** @type {(socket: WebSocket, expected: string) => Promise<{ room: string }>} */
async function receive(socket, expected) {
  const [data] = await once(socket, 'message');
  const message = JSON.parse(data);
  assert.equal(message.type, expected, `unexpected ${data}`);
  return message;
}

/** @type {Protocol} */
export const boardwire = {
  async seatTwo(address, game, source) {
    const guest = async () => {
      const socket = connect(`ws://${address}/ws`, source);
      await once(socket, 'open');
      socket.send(JSON.stringify({ type: 'hello', name: 'Player' }));
      await receive(socket, 'welcome');
      return socket;
    };
    const sockets = [await guest(), await guest()];
    sockets[0].send(JSON.stringify({ type: 'create', game, seat: 0 }));
    const { room } = await receive(sockets[0], 'state');
    sockets[1].send(JSON.stringify({ type: 'join', room }));
    await Promise.all(sockets.map((socket) => receive(socket, 'state')));
    return { room, sockets };
  },
  encodeMove: (room, turn, move) => JSON.stringify({ type: 'move', room, turn, move }),
  decode(data) {
    const { type, turn, moves, result } = JSON.parse(data);
    return { type, turn, move: moves?.[turn % 2], winner: result?.winner };
  },
};

const JOIN_ROOM = 10;
const ROOM_DATA = 13;
const MOVE_HEADER = Buffer.from([ROOM_DATA, ...pack('move')]);

/** @type {(address: string, how: string, source: string) => Promise<{ room: string, socket: WebSocket }>} */
async function takeColyseusSeat(address, how, source) {
  const options = { method: 'POST', headers: { 'content-type': 'application/json' } };
  const [response] = await once(request(`http://${address}/matchmake/${how}`, options).end('{}'), 'response');
  const { room, sessionId } = await json(response);
  const socket = connect(`ws://${address}/${room.processId}/${room.roomId}?sessionId=${sessionId}`, source);
  const [confirmation] = await once(socket, 'message');
  assert.equal(confirmation[0], JOIN_ROOM);
  socket.send(Buffer.of(JOIN_ROOM));
  return { room: room.roomId, socket };
}

/** @type {Protocol} */
export const colyseus = {
  async seatTwo(address, game, source) {
    const { room, socket } = await takeColyseusSeat(address, `create/${game}`, source);
    return { room, sockets: [socket, (await takeColyseusSeat(address, `joinById/${room}`, source)).socket] };
  },
  encodeMove: (room, turn, move) => Buffer.concat([MOVE_HEADER, pack(move)]),
  decode(data) {
    const [type, payload] = unpackMultiple(data.subarray(1));
    return { type, turn: payload.turn, move: payload, winner: payload.winner };
  },
};
