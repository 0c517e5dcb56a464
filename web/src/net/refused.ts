import type { Refusal } from '../wire';

/** The server's refusal, or `offline` when there was no answer. */
export class Refused extends Error {
  readonly code: Refusal['code'] | 'offline';
  readonly retryAfterMs: number;
  /** Where a bot's source is at fault. */
  readonly line: number | null;

  constructor(refusal?: Refusal) {
    super(refusal?.message);
    this.code = refusal?.code ?? 'offline';
    this.retryAfterMs = refusal?.retry_after_ms ?? 1000;
    this.line = refusal?.line ?? null;
  }
}

export function refusedWith(error: unknown, ...codes: Refused['code'][]): error is Refused {
  return error instanceof Refused && codes.includes(error.code);
}
