/** What the player is doing on the server, whichever page is open: their ticket and the rooms that they follow. */

import type { Client, Room, RoomState } from 'boardwire';
import { computed, shallowReactive, shallowRef, watch } from 'vue';
import { t } from '../i18n';
import { notifyOf } from '../notices';
import { ask, client, clientState, onMessage, withClient } from './client';
import { failedWith } from './requestError';
import { saveSearch, takeSavedSearch, type QueueRequest } from './savedSearch';

export const rooms = shallowReactive(new Map<string, RoomState>());
export const ticket = computed(() => clientState.value?.ticket ?? null);

/** The waiting room or live game that the player has a seat in. */
export const ownRoom = computed(() =>
  [...rooms.values()].find((room) => room.seat != null && room.status !== 'finished'),
);

/** The latest game of theirs to begin while this page was open, and whether this tab asked the queue for it. */
export const begun = shallowRef<{ room: string; askedHere: boolean; inTournament: boolean } | null>(null);

const subscriptions = new Map<Room, () => void>();
/** What this tab is looking for. */
let search = takeSavedSearch();
/** Rooms that the player already had when the page loaded, unless a search from before a reload found them. */
let resumed: string[] | null = null;

/** Resolves once the player has a ticket or a game. A search that fails later gets a notice. */
export function joinQueue(request: QueueRequest): Promise<void> {
  return withClient((used) => {
    const earlier = used.getSnapshot().ticket;
    const mine = (search = { ...request });
    return new Promise((resolve, reject) => {
      let report = reject;
      const stop = used.subscribe(({ ticket }) => {
        if (!ticket || ticket === earlier) return;
        report = notifyOf;
        resolve();
      });
      used
        .queue(request)
        .catch((error: unknown) => failedWith(error, 'cancelled', 'closed') || report(error))
        .finally(() => {
          if (search === mine) search = null;
          stop();
          resolve();
        });
    });
  });
}

export function leaveQueue(): Promise<void> {
  search = null;
  return withClient((used) => used.unqueue());
}

export function joinRoom(id: string): Promise<Room> {
  return withClient((used) => used.join(id)).catch((error: unknown) => {
    throw failedWith(error, 'not_allowed') ? t('errors.blocked') : error;
  });
}

/** Stops following a room in which the player has no game to play. */
export function leaveRoom(room: string): void {
  // A refusal only means that there is nothing left to leave.
  ask({ type: 'leave', room }).catch(() => undefined);
}

function show(state: RoomState): void {
  const before = rooms.get(state.room);
  rooms.set(state.room, state);
  if (state.seat == null || state.status === 'finished') return;

  const isNew = before ? before.status === 'waiting' : !resumed?.includes(state.room);
  if (isNew && state.status === 'playing') {
    begun.value = { room: state.room, askedHere: search !== null, inTournament: Boolean(state.tournament) };
  }
  if (isNew) search = null;
}

async function searchAgain(used: Client): Promise<void> {
  await used.ready();
  if (search) await joinQueue(search);
}

watch(
  () => clientState.value?.rooms,
  (followed = []) => {
    for (const [room, unsubscribe] of subscriptions) {
      if (followed.includes(room)) continue;
      unsubscribe();
      subscriptions.delete(room);
      rooms.delete(room.id);
    }
    for (const room of followed) if (!subscriptions.has(room)) subscriptions.set(room, room.subscribe(show));
  },
  { flush: 'sync' },
);

watch(client, (_, before) => before && (search = resumed = null), { flush: 'sync' });

onMessage((message) => {
  if (message.type === 'welcome') resumed ??= search ? [] : message.rooms;
});

if (search) withClient(searchAgain).catch(notifyOf);
addEventListener('pagehide', () => saveSearch(search));
