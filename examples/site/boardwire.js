// The calls to Boardwire. Its service key stays in this process.

import { randomInt, randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';

import { data, save } from './store.js';

const address = process.env.BOARDWIRE?.trim() || '127.0.0.1:8080';
export const BOARDWIRE = new URL(address.includes('://') ? address.replace(/^ws/, 'http') : `http://${address}`).origin;
const KEY = process.env.BOARDWIRE_SERVICE_KEY;
if (!KEY) throw new Error('Set BOARDWIRE_SERVICE_KEY to the key that the Boardwire server has.');

/** An error whose message is fit for the user. */
export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

async function call(method, path, body, bearer = KEY) {
  const response = await fetch(BOARDWIRE + path, {
    method,
    headers: { authorization: `Bearer ${bearer}`, 'content-type': 'application/json' },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(30_000),
  });
  const text = await response.text();
  if (response.ok) return text && JSON.parse(text);
  if ([400, 403, 409].includes(response.status)) throw new Refusal(response.status, JSON.parse(text).message);
  throw new Error(`Boardwire answered ${path} with ${response.status}: ${text}`);
}

/** Gives the user's `player`, which is always the same, and a new `token` for their browser. */
export function signIn(user) {
  return call('POST', '/api/service/players', { external_id: user.id, name: user.name });
}

export function signOut(token) {
  return call('DELETE', '/api/sessions/current', undefined, token);
}

/** Gives a `room` whose seats are reserved for the two. */
export function arrangeGame(one, other) {
  const players = (randomInt(2) ? [one, other] : [other, one]).map((user) => user.playerId);
  return call('POST', '/api/service/rooms', { game: 'tictactoe', players, reference: randomUUID() });
}

export async function followResults() {
  for (;;) {
    const query = new URLSearchParams({ wait: 25, ...(data.cursor && { after: data.cursor }) });
    const page = await call('GET', `/api/service/results?${query}`).catch((error) => {
      console.error(`Cannot read results, trying again: ${error.message}`);
      return sleep(2_000);
    });
    if (!page) continue;
    for (const { room, reference, external_ids: users, result } of page.results) {
      // Only the games that this site arranged have a reference.
      if (reference && result.reason !== 'aborted') data.results.push({ room, users, winner: result.winner });
    }
    // The cursor is saved in the same write as its results, so none is lost or counted twice.
    data.cursor = page.next;
    save();
  }
}
