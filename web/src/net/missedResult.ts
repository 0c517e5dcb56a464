/** The player's latest game, when it ended while they were on another page, offline or gone. */

import type { RoomState } from 'boardwire';
import { computed, ref, watch, watchEffect } from 'vue';
import { opponentsOffer } from '../room/offers';
import { stored } from '../stored';
import { leaveRoom, ownRoom, rooms } from './live';
import { ask, onMessage } from './client';

/** The room whose result no tab of this browser has shown yet. */
const unseen = stored<string | null>('unseen-result', null, (value) => typeof value === 'string');
/** The latest game of the player's that this connection follows. */
const followed = ref<string | null>(null);
const isVisible = ref(!document.hidden);

/** That game while its result is unseen, or the opponent wants a rematch. */
export const missedResult = computed(() => {
  const room = rooms.get(followed.value ?? '');
  return room?.result && (unseen.value === room.room || opponentsOffer(room)) ? room : undefined;
});

export function dismissResult(room: string): void {
  unseen.value = null;
  leaveRoom(room);
}

/** For the page that shows a room's result itself. */
export function useResultShown(room: () => RoomState | undefined): void {
  watchEffect(() => {
    if (isVisible.value && room()?.result && room()?.room === unseen.value) unseen.value = null;
  });
}

watch([() => ownRoom.value?.room, () => ownRoom.value?.status], ([room, status]) => {
  if (room) unseen.value = followed.value = status === 'playing' ? room : null;
});

onMessage((message) => {
  if (message.type !== 'welcome' || message.rooms.length) return;
  followed.value = message.last_room === unseen.value ? unseen.value : null;
  // After a refusal the result stays unseen, and the next connection asks again.
  if (followed.value) ask({ type: 'watch', room: followed.value }).catch(() => undefined);
});

document.addEventListener('visibilitychange', () => (isVisible.value = !document.hidden));
