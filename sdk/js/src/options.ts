import type { Feature } from './protocol.js';

/** How to connect. It needs a `name` or a `token`. */
export interface Options {
  /** Plays as a new guest with this name. */
  name?: string;
  /** Plays as an account or an earlier guest. It wins over `name` and `bot`. */
  token?: string | null;
  /** Marks the new guest as a program. */
  bot?: boolean;
  /** The opening rules that the application can play. It is never seated under any other. */
  supports?: Feature[];
  /** How long a request other than a move is tried for; 30,000 by default. */
  timeoutMs?: number;
  /** How long the server may be silent before it is pinged; 5,000 by default. It has a little longer to answer. */
  heartbeatMs?: number;
  /** How often a room gets a new snapshot while a time counts down; 1,000 by default, and 0 for never. */
  refreshMs?: number;
  /** For a runtime with no global `WebSocket`, such as Node 20: the class from the `ws` package. */
  WebSocket?: new (url: string) => unknown;
}

export type Settings = Options &
  Required<Pick<Options, 'timeoutMs' | 'heartbeatMs' | 'refreshMs' | 'WebSocket'>> & {
    url: string;
  };

/** Fills in the defaults, and throws a `TypeError` for what could never connect. */
export function settingsOf(address: string | URL, options: Options = {}): Settings {
  const { timeoutMs = 30_000, heartbeatMs = 5_000, refreshMs = 1_000, WebSocket = globalThis.WebSocket } = options;
  if (!WebSocket) {
    throw new TypeError(
      "there is no global WebSocket: use Node 22 or later, or pass { WebSocket } from the 'ws' package",
    );
  }
  if (options.name == null && !options.token) throw new TypeError('connect needs a name or a token');
  if (!(timeoutMs > 0 && heartbeatMs > 0 && refreshMs >= 0)) {
    throw new TypeError('timeoutMs and heartbeatMs must be above 0, and refreshMs at least 0');
  }
  return { ...options, url: socketUrl(String(address).trim()), timeoutMs, heartbeatMs, refreshMs, WebSocket };
}

function socketUrl(address: string): string {
  const hasScheme = address.includes('://');
  if (!address || address.startsWith('/') || (hasScheme && !/^(http|ws)s?:/i.test(address))) {
    throw new TypeError(`"${address}" is not a server's address, such as http://127.0.0.1:8080`);
  }
  const { origin, pathname, search } = new URL(hasScheme ? address.replace(/^http/i, 'ws') : `ws://${address}`);
  return `${origin}${pathname.replace(/(\/ws)?\/*$/, '')}/ws${search}`;
}
