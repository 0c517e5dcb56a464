import { shallowReactive } from 'vue';
import { t } from '../i18n';
import { call, withQuery } from '../net/api';
import { RequestError } from '../net/requestError';
import { gomokuRows } from '../preferences';
import type { ImportedGame, Review, Rows } from '../protocol';

/** The server's limit. It would hang up on a much larger file before the browser had heard why. */
const MAX_BYTES = 1 << 20;

/** How a file is read: by which rules, which of its games, and where a position string has row 1. */
export type Reading = { game?: string; index?: number; rows?: Rows };

export interface Opened {
  file: File;
  reading: Reading;
  imported: ImportedGame;
}

export interface Failure {
  file: File;
  reading: Reading;
  error: unknown;
  /** How many games the file holds, as far as is known. */
  games: number;
}

/** The open file, and why the last attempt failed. A file stays open until another has been read. */
export const opening = shallowReactive({ opened: null as Opened | null, failure: null as Failure | null, busy: false });

let latest = 0;

export async function openFile(chosen: File, wanted: Reading = {}): Promise<void> {
  // A refusal names its cells by `rows` too.
  const reading = { rows: gomokuRows.value, ...wanted };
  const own = ++latest;
  Object.assign(opening, { busy: true, failure: null });
  let file = chosen;
  let outcome: { opened: Opened } | { failure: Failure };
  try {
    if (file !== opening.opened?.file) file = await inMemory(file);
    outcome = { opened: { file, reading, imported: await call('POST', withQuery('imports', reading), file) } };
  } catch (error) {
    const games = (error instanceof RequestError && error.aboutFile?.games_in_file) || 1;
    outcome = { failure: { file, reading, error, games } };
  }
  if (own === latest) Object.assign(opening, outcome, { busy: false });
}

export function closeFile(): void {
  latest++;
  Object.assign(opening, { opened: null, failure: null, busy: false });
}

export function pastedFile(text: string): File {
  return new File([text], t('files.pasted'));
}

export function reviewOf({ file, reading }: Opened, signal: AbortSignal): Promise<Review> {
  return call('POST', withQuery('reviews', reading), file, signal);
}

/** A copy, because the file is sent again for a review and may change on disk meanwhile. */
async function inMemory(file: File): Promise<File> {
  const unreadable = (cause: string): RequestError =>
    new RequestError({ code: 'bad_message', message: t(`files.${cause}`) });
  if (file.size > MAX_BYTES) throw unreadable('tooLarge');
  const bytes = await file.arrayBuffer().catch(() => Promise.reject(unreadable('notAFile')));
  return new File([bytes], file.name);
}
