/** Requests from when they are made until they are answered, however many connections that takes. */

import { BoardwireError, hasCode } from './error.js';
import type { Settings } from './options.js';
import type { Message, Request } from './protocol.js';
import { Timer } from './timer.js';

const MESSAGE_TOO_BIG = 1009;
/** Repeating these would do them twice, unless they have a `key`. */
const KEYED: Request['type'][] = ['chat', 'create'];
/** What the repeat of a request may be told when the first attempt worked. */
const ALREADY_DONE: Partial<Record<Request['type'], string[]>> = {
  resign: ['game_over', 'no_such_room'],
  offer: ['game_over'],
  leave: ['no_such_room', 'not_a_player'],
};

export interface Sending {
  /** Replaces the client's time limit. */
  timeoutMs?: number;
  /** The request would do harm if it came late, so it is never repeated. */
  once?: boolean;
  /** An earlier request to the same effect may have worked. */
  inDoubt?: boolean;
  /** Keeps the request back while this holds. */
  holdWhile?(): boolean;
  /** Withdraws the request, which then counts as `ok`. */
  signal?: AbortSignal;
}

interface Entry extends Sending {
  request: Request;
  /** Set while it awaits an answer on this connection. */
  id?: number;
  pause: Timer;
  deadline: number;
  /** Why the server last put it off. */
  refusal?: BoardwireError;
  settle(outcome: Message | BoardwireError): void;
}

export type Outbox = ReturnType<typeof createOutbox>;

export function createOutbox(settings: Settings, transmit: (request: Request) => void) {
  const entries = new Set<Entry>();
  let lastId = 0;
  let isOnline = false;
  let helloRefusal: BoardwireError | undefined;
  let closed: BoardwireError | undefined;

  const unanswered = (): BoardwireError =>
    helloRefusal ?? new BoardwireError('offline', `no answer from ${settings.url}`);
  const entryOf = ({ re }: Message): Entry | undefined => [...entries].find(({ id }) => id && id === re);

  function send(request: Request, sending: Sending = {}): Promise<Message> {
    return new Promise((resolve, reject) => {
      if (closed) throw closed;
      const { timeoutMs = settings.timeoutMs } = sending;
      const timeout = new Timer();
      const entry: Entry = {
        ...sending,
        // A copy through JSON, so that every attempt is the same, and what cannot be sent fails here.
        request: JSON.parse(JSON.stringify(withKey(request))) as Request,
        pause: new Timer(),
        deadline: performance.now() + timeoutMs,
        settle(outcome) {
          entries.delete(entry);
          entry.pause.stop();
          timeout.stop();
          if (outcome instanceof BoardwireError) reject(outcome);
          else resolve(outcome);
        },
      };
      timeout.start(timeoutMs, () => entry.settle(entry.refusal ?? unanswered()));
      sending.signal?.addEventListener('abort', () => entry.settle({ type: 'ok' }));
      entries.add(entry);
      flush();
    });
  }

  function flush(): void {
    for (const entry of isOnline ? entries : []) {
      if (entry.id || entry.pause.isRunning || entry.holdWhile?.()) continue;
      entry.id = ++lastId;
      transmit({ ...entry.request, id: entry.id });
    }
  }

  function refused(entry: Entry, error: BoardwireError): void {
    const { request, inDoubt } = entry;
    if (inDoubt && ALREADY_DONE[request.type]?.includes(error.code)) return entry.settle({ type: 'ok' });
    const mayPass =
      hasCode(error, 'unavailable') ||
      // Someone who chats or creates too fast is told so, and is not made to wait unawares.
      (hasCode(error, 'rate_limited') && (inDoubt || !KEYED.includes(request.type))) ||
      // The first ticket gave a game, whose `state` is on its way.
      (hasCode(error, 'already_playing') && inDoubt && request.type === 'queue');
    if (!mayPass || entry.once || performance.now() + error.retryAfterMs > entry.deadline) return entry.settle(error);
    entry.inDoubt ||= error.code === 'unavailable';
    [entry.id, entry.refusal] = [undefined, error];
    entry.pause.start(error.retryAfterMs, flush);
  }

  return {
    send,
    flush,
    /** The error for having waited too long. */
    unanswered,
    /** Whether a request of one of these types is unanswered. */
    has: (...types: Request['type'][]): boolean => [...entries].some(({ request }) => types.includes(request.type)),
    /** Settles the request that `message` answers, if any, and returns it. */
    receive(message: Message): Request | undefined {
      const entry = entryOf(message);
      if (!entry) return;
      if (message.type !== 'error') entry.settle(message);
      else refused(entry, new BoardwireError(message.code, message.message, message.retry_after_ms));
      return entry.request;
    },
    /** Withdraws the requests that a newer one makes wrong. They count as `ok`. */
    withdraw(isUnwanted: (request: Request) => boolean): void {
      for (const entry of entries) if (isUnwanted(entry.request)) entry.settle({ type: 'ok' });
    },
    welcomed(): void {
      [isOnline, helloRefusal] = [true, undefined];
      flush();
    },
    /** Returns the requests that were sent and not answered. */
    dropped(code: number, refusal?: BoardwireError): Request[] {
      [isOnline, helloRefusal] = [false, refusal];
      const sent = [...entries].filter(({ id }) => id);
      if (code === MESSAGE_TOO_BIG) {
        const size = ({ request }: Entry): number => JSON.stringify(request).length;
        const [largest] = sent.sort((one, other) => size(other) - size(one));
        largest?.settle(new BoardwireError('bad_message', 'the request is too big for this server'));
      }
      for (const entry of sent) {
        [entry.id, entry.inDoubt] = [undefined, true];
        if (entry.once) entry.settle(unanswered());
      }
      return sent.map(({ request }) => request);
    },
    close(why: BoardwireError): void {
      closed = why;
      entries.forEach((entry) => entry.settle(why));
    },
  };
}

function withKey(request: Request): Request {
  if (!KEYED.includes(request.type) || ('key' in request && request.key)) return request;
  // `randomUUID` is missing on pages that are not served over HTTPS.
  const key = [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join('-');
  return { ...request, key } as Request;
}
