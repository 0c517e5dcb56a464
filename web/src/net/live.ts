/** What the player is doing on the server, whichever page is open: their ticket and the rooms that they follow. */

import { computed, shallowReactive, shallowRef, watch } from 'vue';
import { notifyOf } from '../notices';
import type { Message, State, Ticket } from '../protocol';
import { saveSearch, takeSavedSearch, type QueueRequest } from './savedSearch';
import { failedWith } from './requestError';
import { afterEvent, viewOf, type RoomView } from './roomView';
import { ask, connection, onMessage } from './socket';

/** A cluster takes about half of this to get over a failure. */
const LONGEST_WAIT_MS = 30_000;

export const rooms = shallowReactive(new Map<string, RoomView>());
export const ticket = shallowRef<Ticket | null>(null);

/** The waiting room or live game that the player has a seat in. */
export const ownRoom = computed(() =>
  [...rooms.values()].find((room) => room.seat != null && room.status !== 'finished'),
);

/** The latest game of theirs to begin while this page was open, and whether this tab asked the queue for it. */
export const begun = shallowRef<{ room: string; askedHere: boolean; inTournament: boolean } | null>(null);

/** The request behind a ticket that this tab was given. It is sent again if a dropped connection loses the ticket. */
let queuedRequest = takeSavedSearch();
/** The request that is on its way, or waiting to be sent again. A seat or a change of mind calls it off. */
let asking: QueueRequest | null = null;
let playerId: string | null = null;
/** Rooms that the player already had when the page loaded, unless a search from before a reload found them. */
let resumed: string[] = [];
/** The last views of games that ended while the connection was down. */
const outdated = new Map<string, RoomView>();

/** Retries while the server is busy or unreachable. A wait that is too long is reported instead. */
export async function joinQueue(request: QueueRequest): Promise<void> {
  const deadline = performance.now() + LONGEST_WAIT_MS;
  asking = request;
  while (asking === request) {
    try {
      await ask(request);
      if (asking === request) [queuedRequest, asking] = [request, null];
    } catch (error) {
      const mayPass = failedWith(error, 'unavailable', 'rate_limited', 'offline');
      if (mayPass && performance.now() + error.retryAfterMs < deadline) {
        await new Promise((resolve) => setTimeout(resolve, error.retryAfterMs));
      } else if (asking === request) {
        asking = null;
        throw error;
      }
    }
  }
}

export async function leaveQueue(): Promise<void> {
  queuedRequest = asking = null;
  try {
    await ask({ type: 'unqueue' });
    ticket.value = null;
  } catch (error) {
    // Too late: the game has begun, and the page is on its way there.
    if (!failedWith(error, 'already_playing')) throw error;
  }
}

/** Stops following a room in which the player has no game to play. */
export function leaveRoom(room: string): void {
  rooms.delete(room);
  // A refusal only means that there is nothing left to leave.
  if (connection.value === 'online') ask({ type: 'leave', room }).catch(() => undefined);
}

function welcomed(welcome: Extract<Message, { type: 'welcome' }>): void {
  if (welcome.player.id !== playerId) {
    if (playerId) queuedRequest = asking = null;
    playerId = welcome.player.id;
    resumed = queuedRequest ? [] : welcome.rooms;
    rooms.clear();
    outdated.clear();
  }
  for (const [id, room] of rooms) {
    if (room.seat == null || room.status === 'finished' || welcome.rooms.includes(id)) continue;
    outdated.set(id, room);
    rooms.delete(id);
  }
  ticket.value = welcome.ticket;
  if (queuedRequest && !welcome.ticket && !welcome.rooms.length) {
    joinQueue(queuedRequest).catch((error: unknown) => {
      if (!failedWith(error, 'offline')) queuedRequest = null;
      notifyOf(error);
    });
  }
}

function replaceState(state: State): void {
  const before = rooms.get(state.room);
  rooms.set(state.room, viewOf(state, performance.now(), before ?? outdated.get(state.room)));
  outdated.delete(state.room);
  if (state.seat == null || state.status === 'finished') return;

  const isNew = before ? before.status === 'waiting' : !resumed.includes(state.room);
  if (isNew && state.status === 'playing') {
    begun.value = {
      room: state.room,
      askedHere: Boolean(queuedRequest ?? asking),
      inTournament: Boolean(state.tournament),
    };
  }
  if (isNew) queuedRequest = asking = ticket.value = null;
}

onMessage((message) => {
  if (message.type === 'welcome') welcomed(message);
  else if (message.type === 'queued') ticket.value = message;
  else if (message.type === 'unqueued') queuedRequest = ticket.value = null;
  else if (message.type === 'state') replaceState(message);
  else if (message.type !== 'error' && 'room' in message) {
    const room = rooms.get(message.room);
    if (room) rooms.set(message.room, afterEvent(room, message, performance.now()));
  }
});

watch(
  connection,
  (_, before) => {
    if (before !== 'online') return;
    for (const [id, room] of rooms) rooms.set(id, { ...room, cutOffAt: room.cutOffAt ?? performance.now() });
  },
  { flush: 'sync' },
);

addEventListener('pagehide', () => saveSearch(asking ?? queuedRequest));
