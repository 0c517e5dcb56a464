import type { Refusal } from './protocol.js';

/** Why a request failed: the server's refusal, or one of the client's own codes. */
export class BoardwireError extends Error {
  override name = 'BoardwireError';
  /**
   * One of the server's codes, or else `offline` (no answer came in time, so the request may have worked), `cancelled`
   * (the search was called off) or `closed` (the client was closed, or the room left).
   */
  readonly code: Refusal['code'] | 'offline' | 'cancelled' | 'closed';
  /** How long to wait before trying again, if that can help. */
  readonly retryAfterMs: number;

  constructor(code: BoardwireError['code'], message: string, retryAfterMs?: number | null) {
    super(message);
    this.code = code;
    this.retryAfterMs = retryAfterMs ?? 1000;
  }
}

export function hasCode(error: unknown, ...codes: BoardwireError['code'][]): error is BoardwireError {
  return error instanceof BoardwireError && codes.includes(error.code);
}
