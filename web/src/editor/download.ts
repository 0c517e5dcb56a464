import type { BotCode, Language } from '../protocol';

const EXTENSIONS: Partial<Record<Language, string>> = { javascript: 'js', python: 'py', wasm: 'wasm' };

export function download(name: string, content: BlobPart): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function downloadCode(name: string, { language, code }: BotCode): void {
  const content = language === 'wasm' ? Uint8Array.from(atob(code), (char) => char.charCodeAt(0)) : code;
  download(`${name}.${EXTENSIONS[language] ?? 'txt'}`, content);
}
