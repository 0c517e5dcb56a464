import { t } from '../i18n';
import type { BotCode, Hosting, Language } from '../protocol';
import { infoOf, sizeLabel } from './hosting';

const LANGUAGE_OF: Partial<Record<string, Language>> = {
  js: 'javascript',
  mjs: 'javascript',
  cjs: 'javascript',
  py: 'python',
  wasm: 'wasm',
};

export const ACCEPTED = Object.keys(LANGUAGE_OF).map((extension) => `.${extension}`);

/** As the editor has it, so that opening code does not count as changing it. */
export function withPlainLines(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

/** Windows saves "Unicode" as UTF-16, and Chinese text as GBK. */
function decode(bytes: Uint8Array): string {
  const marked = { '255,254': 'utf-16le', '254,255': 'utf-16be' }[bytes.subarray(0, 2).join()];
  try {
    return new TextDecoder(marked ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder(document.documentElement.lang === 'en' ? 'windows-1252' : 'gb18030').decode(bytes);
  }
}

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
  const bytes = new Uint8Array(await file.arrayBuffer());
  return { language, code: language === 'wasm' ? toBase64(bytes) : withPlainLines(decode(bytes)) };
}
