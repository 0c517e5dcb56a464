import type { Refusal } from '../wire';

/** The server's refusal, or `offline` when there was no answer. */
export class Refused extends Error {
  readonly code: Refusal['code'] | 'offline';
  readonly retryAfterMs: number;

  constructor(refusal?: Refusal) {
    super(refusal?.message);
    this.code = refusal?.code ?? 'offline';
    this.retryAfterMs = refusal?.retry_after_ms ?? 1000;
  }
}

export function refusedWith(error: unknown, ...codes: Refused['code'][]): error is Refused {
  return error instanceof Refused && codes.includes(error.code);
}
