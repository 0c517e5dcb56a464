/** The page's connection to the server: opened when first needed, and reopened as the same player when it drops. */

import { ref, watch } from 'vue';
import { notifyOf } from '../notices';
import type { Message, Request } from '../protocol';
import { account, guestName, renameGuest, session, sessionToken } from './identity';
import { RpcSocket } from './rpcSocket';
import { RequestError, failedWith } from './requestError';

const TOKEN_REVOKED = 4001;
const BANNED = 4003;
const LONGEST_RETRY_MS = 4_000;
/** Each failure in a row gives the next socket longer to open, so that a slow network gets through too. */
const OPEN_WITHIN_MS = { first: 4_000, added: 500, longest: 10_000 };
const WAIT_FOR_WELCOME_MS = 10_000;

export const connection = ref<'idle' | 'connecting' | 'online' | 'reconnecting' | 'banned'>('idle');

const listeners = new Set<(message: Message) => void>();
let rpcSocket: RpcSocket | null = null;
/** The token that `rpcSocket` uses. */
let socketToken: string | undefined;
let failures = 0;
let attemptedAt = 0;
/** Why the server put off the latest `hello`, if it did. */
let putOff: RequestError | null = null;
let retry: ReturnType<typeof setTimeout> | undefined;

/** Returns the function that stops listening. */
export function onMessage(listener: (message: Message) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function connect(): void {
  if (connection.value === 'idle') open('connecting');
}

/** Resolves with the answer, or rejects with `RequestError`. */
export async function ask(request: Request): Promise<Message> {
  if (connection.value !== 'online') await untilOnline();
  if (!rpcSocket) throw new RequestError();
  return rpcSocket.ask(request);
}

function untilOnline(): Promise<void> {
  connect();
  return new Promise((resolve, reject) => {
    if (connection.value === 'banned') return reject(banned());
    const stop = watch(connection, (now) => {
      if (now === 'online') resolve();
      else if (now === 'banned') reject(banned());
      else return;
      stop();
    });
    setTimeout(() => (stop(), reject(putOff ?? new RequestError())), WAIT_FOR_WELCOME_MS);
  });
}

function banned(): RequestError {
  return new RequestError({ code: 'banned', message: '' });
}

function open(state: 'connecting' | 'reconnecting'): void {
  clearTimeout(retry);
  rpcSocket?.close();
  connection.value = state;
  socketToken = session.value?.token;
  attemptedAt = performance.now();
  const { first, added, longest } = OPEN_WITHIN_MS;
  rpcSocket = new RpcSocket(
    { opened: () => void sayHello(), received, closed },
    Math.min(first + added * failures, longest),
  );
}

async function sayHello(): Promise<void> {
  try {
    await rpcSocket?.ask(
      socketToken ? { type: 'hello', token: socketToken } : { type: 'hello', name: guestName.value },
    );
  } catch (error) {
    if (failedWith(error, 'offline')) return;
    if (failedWith(error, 'bad_name')) {
      notifyOf(error);
      renameGuest(null);
    }
    const code = failedWith(error, 'bad_token') ? TOKEN_REVOKED : failedWith(error, 'banned') ? BANNED : 0;
    closed(code, failedWith(error, 'unavailable', 'rate_limited') ? error : null);
  }
}

function received(message: Message): void {
  if (message.type === 'welcome') {
    failures = 0;
    putOff = null;
    socketToken = message.token;
    session.value = { player: message.player, token: message.token };
    connection.value = 'online';
  }
  listeners.forEach((listener) => listener(message));
}

function closed(code: number, refusal: RequestError | null = null): void {
  putOff = refusal;
  // An attempt that hung has already waited, so it needs no further back-off.
  const waited = connection.value === 'online' ? 0 : performance.now() - attemptedAt;
  rpcSocket?.close();
  rpcSocket = null;
  connection.value = code === BANNED ? 'banned' : 'reconnecting';
  if (code === TOKEN_REVOKED) {
    if (account.value) notifyOf(new RequestError({ code: 'bad_token', message: '' }));
    session.value = null;
  } else if (code !== BANNED) {
    // The jitter spreads out a class whose server has just restarted.
    const delay = Math.min(250 * 2 ** failures++, LONGEST_RETRY_MS) * (0.5 + Math.random() / 2);
    retry = setTimeout(() => open('reconnecting'), Math.max(0, delay - waited) + (refusal?.retryAfterMs ?? 0));
  }
}

function wake(): void {
  if (document.hidden) return;
  if (rpcSocket) rpcSocket.probe();
  else if (connection.value === 'reconnecting') open('reconnecting');
}

// Logging in or out, here or in another tab, makes this page someone else.
watch(
  sessionToken,
  (token) => {
    if (token !== socketToken && (token || connection.value !== 'idle')) open('connecting');
  },
  { immediate: true, flush: 'sync' },
);
addEventListener('online', wake);
document.addEventListener('visibilitychange', wake);
