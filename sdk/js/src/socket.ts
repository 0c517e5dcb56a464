/** One WebSocket, which notices when the other end has gone quiet. A browser alone can take minutes to. */

import type { Settings } from './options.js';
import type { Message, Request } from './protocol.js';
import { Timer } from './timer.js';

const OPEN = 1;
const ABNORMAL_CLOSURE = 1006;
/** The time that the server has for an answer, in heartbeats. */
const ANSWER_WITHIN = 1.2;

interface Handlers {
  opened(): void;
  received(message: Message): void;
  closed(code: number): void;
}

export interface Socket {
  send(request: Request): void;
  /** Closes the socket unless it soon shows a sign of life. */
  probe(): void;
  /** Closes without telling the handlers. */
  close(): void;
}

export function openSocket(settings: Settings, openWithinMs: number, handlers: Handlers): Socket {
  const { url, heartbeatMs } = settings;
  const socket = new settings.WebSocket(url) as WebSocket & { terminate?(): void };
  const [heartbeat, giveUp] = [new Timer(), new Timer()];

  function send(request: Request): void {
    if (socket.readyState === OPEN) socket.send(JSON.stringify(request));
  }

  function probe(): void {
    send({ type: 'ping' });
    if (!giveUp.isRunning) giveUp.start(ANSWER_WITHIN * heartbeatMs, end);
  }

  function close(): void {
    heartbeat.stop();
    giveUp.stop();
    socket.onopen = socket.onmessage = socket.onclose = null;
    // With no listener at all, the `ws` package would throw the error.
    socket.onerror = () => undefined;
    // Also one that is still opening: a browser opens one socket to a server at a time, so it would hold up the next.
    socket.close();
  }

  function end(code = ABNORMAL_CLOSURE): void {
    close();
    // The `ws` package would keep the process alive while it waited for a dead peer to agree.
    socket.terminate?.();
    handlers.closed(code);
  }

  giveUp.start(openWithinMs, end);
  socket.onopen = () => {
    giveUp.start(ANSWER_WITHIN * heartbeatMs, end);
    handlers.opened();
  };
  socket.onmessage = ({ data }: MessageEvent<string>) => {
    const message = parse(data);
    if (!message) return;
    giveUp.stop();
    heartbeat.start(heartbeatMs, probe);
    handlers.received(message);
  };
  socket.onclose = ({ code }) => end(code);
  // Node's own WebSocket may report a failure to open with no `close` event. Otherwise that follows, and has the code.
  socket.onerror = () => giveUp.start(0, end);
  return { send, probe, close };
}

function parse(text: string): Message | undefined {
  try {
    const message = JSON.parse(text) as Message;
    return message.type ? message : undefined;
  } catch {
    return undefined;
  }
}
