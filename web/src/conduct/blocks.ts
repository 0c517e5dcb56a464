/** The players whom this one has blocked. The server hides their new chat, and the page hides what it already holds. */

import { shallowRef, watch } from 'vue';
import { decline, invitations } from '../challenges/invitations';
import { isBuiltIn, isDeleted } from '../labels';
import { call, get } from '../net/api';
import { withClient } from '../net/client';
import { session, sessionToken } from '../net/identity';
import type { Player, Players } from '../protocol';

/** The latest first. It is empty until a page that shows blocks has loaded them. */
export const blocked = shallowRef<Player[]>([]);
/** Counts the changes, so that a list that was asked for before one does not undo it. */
let changes = 0;

export function isBlocked({ id }: Player): boolean {
  return blocked.value.some((player) => player.id === id);
}

/** Whether there is someone else behind this player, to block or to report. */
export function isSomeoneElse(player: Player): boolean {
  const own = session.value?.player.id;
  return !isBuiltIn(player) && !isDeleted(player) && (player.owner ?? player.id) !== own;
}

export async function loadBlocks(): Promise<Player[]> {
  const before = changes;
  const players = sessionToken.value ? (await get<Players>('blocks')).players : [];
  return before === changes ? (blocked.value = players) : loadBlocks();
}

/** Makes a guest of a visitor who has no token yet. */
export async function callAsPlayer(method: string, path: string, body?: object): Promise<void> {
  if (!sessionToken.value) await withClient((used) => used.ready());
  await call(method, path, body);
}

export async function setBlocked(player: Player, isWanted: boolean): Promise<void> {
  await callAsPlayer(isWanted ? 'PUT' : 'DELETE', `blocks/${player.id}`);
  changes++;
  const others = blocked.value.filter(({ id }) => id !== player.id);
  blocked.value = isWanted ? [player, ...others] : others;
  for (const { room, challenge, opponent } of invitations.value) {
    if (challenge && isBlocked(opponent)) await decline(room);
  }
}

watch(sessionToken, () => (changes++, (blocked.value = [])), { flush: 'sync' });
