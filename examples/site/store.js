// All that the site keeps, in one JSON file. A larger site would have a table for each list.

import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';

const FILE = 'site-data.json';

export const data = existsSync(FILE)
  ? JSON.parse(readFileSync(FILE, 'utf8'))
  : { users: [], sessions: [], results: [], cursor: null };

/** Replaces the file in one step, so a crash leaves either all of a change or none of it. */
export function save() {
  writeFileSync(`${FILE}.new`, JSON.stringify(data), { mode: 0o600, flush: true });
  renameSync(`${FILE}.new`, FILE);
}
