/** The connection to the server, which is opened again as the same player whenever it drops. */

import { BoardwireError, hasCode } from './error.js';
import type { Settings } from './options.js';
import type { Message, Request } from './protocol.js';
import { openSocket, type Socket } from './socket.js';
import { Timer } from './timer.js';

/** The outbox numbers its requests from 1. */
const HELLO_ID = 0;
const TOKEN_REVOKED = 4001;
const BANNED = 4003;
const RETRY_MS = { first: 250, longest: 4_000 };
/** Each failure in a row gives the next socket longer to open, so that a slow network gets through too. */
const OPEN_WITHIN_MS = { first: 4_000, added: 500, longest: 10_000 };

interface Handlers {
  received(message: Message): void;
  /** Another attempt follows. `refusal` is why the server put off the `hello`, if it did. */
  dropped(code: number, refusal?: BoardwireError): void;
  /** The server will not have this player. */
  refused(error: BoardwireError): void;
}

export interface Connection {
  send(request: Request): void;
  close(): void;
}

export function openConnection(settings: Settings, handlers: Handlers): Connection {
  const { name, bot, supports } = settings;
  const retry = new Timer();
  const closing = new AbortController();
  let token = settings.token || undefined;
  let socket: Socket | undefined;
  let failures = 0;
  /** When the attempt began, until it is welcomed. */
  let attemptedAt: number | undefined;

  function open(): void {
    const { first, added, longest } = OPEN_WITHIN_MS;
    retry.stop();
    attemptedAt = performance.now();
    socket = openSocket(settings, Math.min(first + added * failures, longest), {
      opened: () => socket?.send({ type: 'hello', id: HELLO_ID, supports, ...(token ? { token } : { name, bot }) }),
      received,
      closed,
    });
  }

  function received(message: Message): void {
    if (message.type === 'error' && message.re === HELLO_ID) {
      const error = new BoardwireError(message.code, message.message, message.retry_after_ms);
      return hasCode(error, 'unavailable', 'rate_limited') ? closed(0, error) : handlers.refused(error);
    }
    if (message.type === 'welcome') [token, failures, attemptedAt] = [message.token, 0, undefined];
    handlers.received(message);
  }

  function closed(code: number, refusal?: BoardwireError): void {
    socket?.close();
    socket = undefined;
    if (code === TOKEN_REVOKED) return handlers.refused(new BoardwireError('bad_token', 'the token was revoked'));
    if (code === BANNED) return handlers.refused(new BoardwireError('banned', 'you are banned from this server'));
    // An attempt that hung has already waited, so it needs no further back-off.
    const waited = attemptedAt === undefined ? 0 : performance.now() - attemptedAt;
    // The jitter spreads out the clients of a server that has just restarted.
    const delay = Math.min(RETRY_MS.first * 2 ** failures++, RETRY_MS.longest) * (0.5 + Math.random() / 2);
    retry.start(Math.max(0, delay - waited) + (refusal?.retryAfterMs ?? 0), open);
    handlers.dropped(code, refusal);
  }

  /** A page that is back in view, or back on a network, does not wait for its timers. */
  function wake(): void {
    if (document.hidden) return;
    if (socket) socket.probe();
    else open();
  }

  open();
  if (globalThis.document) {
    document.defaultView?.addEventListener('online', wake, { signal: closing.signal });
    document.addEventListener('visibilitychange', wake, { signal: closing.signal });
  }
  return {
    send: (request) => socket?.send(request),
    close() {
      closing.abort();
      retry.stop();
      socket?.close();
    },
  };
}
