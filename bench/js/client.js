// The benchmark's Node players. `src/compare/node_client.rs` sends a line to seat a round and another to play it, and
// `src/compare/round.rs` explains the fields. Anything unexpected throws, which ends the process and fails the run.
import { createInterface } from 'node:readline';
import * as protocols from './protocols.js';

const CONNECTING_AT_ONCE = 32;

/**
 * @typedef {import('./protocols.js').Move} Move
 * @typedef {{ source: string, think_ms: number[] }} Game
 * @typedef {{ protocol: string, address: string, game: string, moves: Move[], winner: number, games: Game[] }} Round
 * @typedef {Game & import('./protocols.js').Seated & { sentAt: number[] }} SeatedGame
 * @typedef {{ mover_ms: number[], opponent_ms: number[] }} Waits
 */

/** @type {(round: Round) => Promise<SeatedGame[]>} */
async function seatAll({ protocol, address, game, games }) {
  const seated = [];
  const unseated = games.values();
  const seatInTurn = async () => {
    for (const planned of unseated) {
      seated.push({ ...planned, ...(await protocols[protocol].seatTwo(address, game, planned.source)), sentAt: [] });
    }
  };
  await Promise.all(Array.from({ length: CONNECTING_AT_ONCE }, seatInTurn));
  return seated;
}

/** @type {(announced: Move | undefined, sent: Move) => boolean} */
function isSameMove(announced, sent) {
  for (const field in sent) if (announced?.[field] !== sent[field]) return false;
  return true;
}

/** @type {(round: Round, game: SeatedGame, seat: number, waits: Waits) => Promise<void>} */
function play({ protocol, moves, winner }, { room, sockets, think_ms, sentAt }, seat, waits) {
  const { encodeMove, decode } = protocols[protocol];
  const socket = sockets[seat];
  let turn = 0;
  const move = () => {
    sentAt[turn] = performance.now();
    socket.send(encodeMove(room, turn, moves[turn]));
  };
  const moveIfAwaited = () => {
    if (turn === moves.length || turn % 2 !== seat) return;
    if (think_ms[turn] > 0) setTimeout(move, think_ms[turn]);
    else move();
  };
  return new Promise((resolve, reject) => {
    socket.on('close', (code) => reject(new Error(`the server hung up with ${code} at turn ${turn}`)));
    socket.on('message', (data) => {
      const heard = decode(data);
      if (heard.type === 'moved' && heard.turn === turn && turn in sentAt && isSameMove(heard.move, moves[turn])) {
        (turn % 2 === seat ? waits.mover_ms : waits.opponent_ms).push(performance.now() - sentAt[turn]);
        turn++;
        moveIfAwaited();
      } else if (heard.type === 'ended' && turn === moves.length && heard.winner === winner) resolve();
      else reject(new Error(`unexpected at turn ${turn}: ${data}`));
    });
    moveIfAwaited();
  });
}

/** @type {Round} */
let round;
/** @type {SeatedGame[]} */
let games = [];
for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  if (request.type === 'seat') {
    for (const socket of games.flatMap((game) => game.sockets)) socket.terminate();
    round = request.round;
    games = await seatAll(round);
    console.log('{}');
  } else {
    const waits = { mover_ms: [], opponent_ms: [] };
    await Promise.all(games.flatMap((game) => [0, 1].map((seat) => play(round, game, seat, waits))));
    console.log(JSON.stringify(waits));
  }
}
