/** The page's client: made when first needed, and replaced whenever the page becomes someone else. */

import * as boardwire from 'boardwire';
import { computed, shallowRef, watch } from 'vue';
import { OPENING_RULES } from '../games';
import { notifyOf } from '../notices';
import type { Message, Request } from '../protocol';
import { account, guestName, renameGuest, session, sessionToken } from './identity';
import { failedWith } from './requestError';

export const client = shallowRef<boardwire.Client | null>(null);
export const clientState = shallowRef<boardwire.ClientState | null>(null);

export const connection = computed(() => {
  const status = clientState.value?.status ?? 'idle';
  if (status !== 'closed') return status;
  return failedWith(clientState.value?.error, 'banned') ? 'banned' : 'reconnecting';
});

const listeners = new Set<(message: Message) => void>();
let unsubscribe: (() => void) | undefined;

/** Returns the function that stops listening. */
export function onMessage(listener: (message: Message) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Runs `use` on the client, and again on the next if the server would not have this one's name or token. */
export async function withClient<T>(use: (client: boardwire.Client) => Promise<T>): Promise<T> {
  const used = client.value ?? open();
  try {
    return await use(used);
  } catch (error) {
    if (failedWith(error, 'bad_token', 'bad_name') && used !== client.value) return withClient(use);
    throw error;
  }
}

/** Resolves with the answer, or rejects with `BoardwireError`. */
export function ask(request: Request): Promise<Message> {
  return withClient((used) => used.request(request));
}

/** Does something in a room that the page shows. */
export function inRoom<T>(id: string, use: (room: boardwire.Room) => Promise<T>): Promise<T> {
  return withClient(async (used) =>
    use(used.getSnapshot().rooms.find((room) => room.id === id) ?? (await used.watch(id))),
  );
}

function open(): boardwire.Client {
  unsubscribe?.();
  client.value?.close();
  // Each clock on the page counts down by itself, so the rooms need no refreshing.
  const opened = boardwire.connect(location.origin, {
    token: sessionToken.value,
    name: guestName.value,
    supports: OPENING_RULES,
    refreshMs: 0,
  });
  opened.onMessage((message) => listeners.forEach((listener) => listener(message)));
  unsubscribe = opened.subscribe(changed);
  return (client.value = opened);
}

function changed(state: boardwire.ClientState): void {
  const { player, token, error } = state;
  const isWelcomed = player !== clientState.value?.player;
  clientState.value = state;
  if (failedWith(error, 'bad_name')) {
    notifyOf(error);
    renameGuest(null);
    open();
  } else if (failedWith(error, 'bad_token')) {
    if (account.value) notifyOf(error);
    session.value = null;
  } else if (error && !failedWith(error, 'banned')) notifyOf(error);
  else if (isWelcomed && player && token) session.value = { player, token };
}

// Logging in or out, here or in another tab, makes this page someone else.
watch(
  sessionToken,
  (token) => {
    if ((token ?? null) !== (clientState.value?.token ?? null)) open();
  },
  { immediate: true, flush: 'sync' },
);
