import { shallowReactive } from 'vue';
import { t } from '../i18n';
import { call, withQuery } from '../net/api';
import { Refused, refusedWith } from '../net/refused';
import type { ImportedGame, Review } from '../wire';
import { errorText } from '../words';

/** The server's limit. It would hang up on a much larger file before the browser had heard why. */
const MAX_BYTES = 1 << 20;

/** How a file is read: by which rules, and which of its games. */
export type Reading = { game?: string; index?: number };

export interface Opened {
  file: File;
  reading: Reading;
  imported: ImportedGame;
}

export interface Opening {
  readonly opened: Opened | null;
  readonly busy: boolean;
  /** Why the last attempt failed. */
  readonly failure: string;
  open(file: File): Promise<void>;
  /** Reads the open file in another way. If that fails, it stays open as it was. */
  reread(change: Reading): Promise<void>;
  close(): void;
}

export function useOpening(): Opening {
  const state = shallowReactive({ opened: null as Opened | null, busy: false, failure: '', open, reread, close });
  let latest = 0;

  async function attempt(name: string, work: Promise<Opened>): Promise<void> {
    const own = ++latest;
    Object.assign(state, { busy: true, failure: '' });
    const outcome = await work.then(
      (opened) => ({ opened }),
      (error: unknown) => ({ failure: failureText(name, error) }),
    );
    if (own === latest) Object.assign(state, outcome, { busy: false });
  }

  function open(file: File): Promise<void> {
    close();
    return attempt(
      file.name,
      inMemory(file).then((copy) => read(copy, {})),
    );
  }

  async function reread(change: Reading): Promise<void> {
    const { opened } = state;
    if (opened) await attempt(opened.file.name, read(opened.file, { ...opened.reading, ...change }));
  }

  function close(): void {
    latest++;
    Object.assign(state, { opened: null, busy: false, failure: '' });
  }

  return state;
}

export function reviewOf({ file, reading }: Opened, signal: AbortSignal): Promise<Review> {
  return call('POST', withQuery('reviews', reading), file, signal);
}

async function read(file: File, reading: Reading): Promise<Opened> {
  return { file, reading, imported: await call('POST', withQuery('imports', reading), file) };
}

/** A copy, because the file is sent again for a review and may change on disk meanwhile. */
async function inMemory(file: File): Promise<File> {
  const unreadable = (cause: string): Refused => new Refused({ code: 'bad_message', message: t(`files.${cause}`) });
  if (file.size > MAX_BYTES) throw unreadable('tooLarge');
  const bytes = await file.arrayBuffer().catch(() => Promise.reject(unreadable('notAFile')));
  return new File([bytes], file.name);
}

function failureText(name: string, error: unknown): string {
  if (!refusedWith(error, 'bad_message')) return errorText(error);
  const [, line, cause] = /^line (\d+): (.*)/s.exec(error.message) ?? [];
  return line ? t('files.unreadableAt', { name, line, cause }) : t('files.unreadable', { name, cause: error.message });
}
