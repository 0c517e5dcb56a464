/** One WebSocket connection: it matches answers to requests, and notices when the other end has gone quiet. */

import type { Message, Request } from '../protocol';
import { RequestError } from './requestError';

const CHECK_EVERY_MS = 5_000;
const ANSWER_WITHIN_MS = 6_000;
const ABNORMAL_CLOSURE = 1006;

interface Handlers {
  opened(): void;
  received(message: Message): void;
  closed(code: number): void;
}

export class RpcSocket {
  private readonly socket = new WebSocket(`${location.origin.replace(/^http/, 'ws')}/ws`);
  private readonly unanswered = new Map<number, (answer: Message | null) => void>();
  private readonly checking = setInterval(() => this.check(), CHECK_EVERY_MS);
  private giveUp?: ReturnType<typeof setTimeout>;
  private heardSinceCheck = false;
  private lastId = 0;

  /** Gives up if the socket has not opened in time. A browser would wait minutes for a proxy that says nothing. */
  constructor(
    private readonly handlers: Handlers,
    openWithinMs: number,
  ) {
    this.giveUpAfter(openWithinMs);
    this.socket.onopen = () => {
      this.giveUpAfter(ANSWER_WITHIN_MS);
      handlers.opened();
    };
    this.socket.onmessage = (event: MessageEvent<string>) => this.receive(JSON.parse(event.data) as Message);
    this.socket.onclose = (event) => this.end(event.code);
  }

  ask(request: Request): Promise<Message> {
    if (this.socket.readyState !== WebSocket.OPEN) return Promise.reject(new RequestError());
    const id = ++this.lastId;
    this.socket.send(JSON.stringify({ ...request, id }));
    return new Promise((resolve, reject) => {
      this.unanswered.set(id, (answer) => {
        if (answer && answer.type !== 'error') resolve(answer);
        else reject(new RequestError(answer ?? undefined));
      });
    });
  }

  /** Closes the socket unless it soon shows a sign of life. A browser can take minutes to see that a socket is dead. */
  probe(): void {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify({ type: 'ping' }));
    if (this.giveUp === undefined) this.giveUpAfter(ANSWER_WITHIN_MS);
  }

  /** Closes without telling the handlers. */
  close(): void {
    clearInterval(this.checking);
    clearTimeout(this.giveUp);
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    // Also one that is still opening: a browser opens one socket to a server at a time, so it would hold up the next.
    this.socket.close();
    this.unanswered.forEach((settle) => settle(null));
    this.unanswered.clear();
  }

  private giveUpAfter(ms: number): void {
    clearTimeout(this.giveUp);
    this.giveUp = setTimeout(() => this.end(ABNORMAL_CLOSURE), ms);
  }

  private check(): void {
    if (!this.heardSinceCheck) this.probe();
    this.heardSinceCheck = false;
  }

  private receive(message: Message): void {
    this.heardSinceCheck = true;
    clearTimeout(this.giveUp);
    this.giveUp = undefined;
    this.handlers.received(message);
    if (message.re == null) return;
    this.unanswered.get(message.re)?.(message);
    this.unanswered.delete(message.re);
  }

  private end(code: number): void {
    this.close();
    this.handlers.closed(code);
  }
}
