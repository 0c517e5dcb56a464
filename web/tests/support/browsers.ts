import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The path in the environment's `variable`, or else that of the first of `names` on PATH. */
export function findBrowser(variable: string, names: string[]): string {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const found = process.env[variable] ?? names.flatMap((name) => folders.map((it) => join(it, name))).find(existsSync);
  if (!found) throw new Error(`Put ${names[0]} on PATH, or set ${variable} to its path.`);
  return found;
}
