import { t } from '../i18n';
import type { BotCode, Hosting, Language } from '../protocol';
import { normalizeLineEnds, readText } from '../text';
import { infoOf, sizeLabel } from './hosting';

const LANGUAGE_OF: Partial<Record<string, Language>> = {
  js: 'javascript',
  mjs: 'javascript',
  cjs: 'javascript',
  py: 'python',
  wasm: 'wasm',
};

export const ACCEPTED = Object.keys(LANGUAGE_OF).map((extension) => `.${extension}`);

function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}

/** Rejects with the words for what is wrong with the file. */
export async function readCode(file: File, hosting: Hosting): Promise<BotCode> {
  const language = LANGUAGE_OF[/\.([a-z]{2,4})$/.exec(file.name.toLowerCase())?.[1] ?? ''];
  const info = language && infoOf(hosting, language);
  if (!info) throw t('bots.wrongFile', { name: file.name });
  if (info.unavailable) throw t('bots.unavailable', { language: info.name, why: info.unavailable });
  if (file.size > info.max_bytes) throw t('bots.tooLarge', { name: file.name, limit: sizeLabel(info.max_bytes) });
  if (language === 'wasm') return { language, code: toBase64(new Uint8Array(await file.arrayBuffer())) };
  return { language, code: normalizeLineEnds(await readText(file)) };
}
