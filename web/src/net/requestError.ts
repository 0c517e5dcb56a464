import { BoardwireError } from 'boardwire';
import type { FileRefusal, Refusal } from '../protocol';

/** An HTTP request's refusal, or `offline` when there was no answer. */
export class RequestError extends BoardwireError {
  /** Where a bot's source or a record file is at fault. */
  readonly line: number | null;
  readonly aboutFile: FileRefusal | null;

  constructor(refusal?: Refusal | FileRefusal) {
    super(refusal?.code ?? 'offline', refusal?.message ?? '', refusal?.retry_after_ms);
    this.line = refusal?.line ?? null;
    this.aboutFile = refusal && 'problem' in refusal ? refusal : null;
  }
}

/** The failure of any request, by HTTP or on the socket. */
export type Failure = BoardwireError & Partial<RequestError>;

export function failedWith(error: unknown, ...codes: Failure['code'][]): error is Failure {
  return error instanceof BoardwireError && codes.includes(error.code);
}
