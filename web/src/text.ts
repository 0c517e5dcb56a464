/** Turns the bytes of users' files into text. The whole site does that here. */

/** A byte-order mark decides the encoding. Otherwise it is UTF-8, or what Windows saves in the site's language. */
export async function readText(file: Blob): Promise<string> {
  const legacy = document.documentElement.lang === 'en' ? 'windows-1252' : 'gb18030';
  const encoding = isUtf8(await file.arrayBuffer()) ? 'utf-8' : legacy;
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file, encoding);
  });
}

/** As the editor has them, so that opening code does not count as changing it. */
export function normalizeLineEnds(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

function isUtf8(bytes: ArrayBuffer): boolean {
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}
