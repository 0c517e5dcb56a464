import type { FileRefusal, Refusal } from '../wire';

/** The server's refusal, or `offline` when there was no answer. */
export class Refused extends Error {
  readonly code: Refusal['code'] | 'offline';
  readonly retryAfterMs: number;
  /** Where a bot's source or a record file is at fault. */
  readonly line: number | null;
  readonly aboutFile: FileRefusal | null;

  constructor(refusal?: Refusal | FileRefusal) {
    super(refusal?.message);
    this.code = refusal?.code ?? 'offline';
    this.retryAfterMs = refusal?.retry_after_ms ?? 1000;
    this.line = refusal?.line ?? null;
    this.aboutFile = refusal && 'problem' in refusal ? refusal : null;
  }
}

export function refusedWith(error: unknown, ...codes: Refused['code'][]): error is Refused {
  return error instanceof Refused && codes.includes(error.code);
}
