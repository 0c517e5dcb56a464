import type { FileRefusal, Refusal } from '../protocol';

/** The server's refusal, or `offline` when there was no answer. */
export class RequestError extends Error {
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

export function failedWith(error: unknown, ...codes: RequestError['code'][]): error is RequestError {
  return error instanceof RequestError && codes.includes(error.code);
}
