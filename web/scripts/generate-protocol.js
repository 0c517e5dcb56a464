// Writes sdk/js/src/protocol.ts from the protocol crate's schemas. With --check, fails if the file is out of date.

import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compile } from 'json-schema-to-typescript';
import { resolveConfig } from 'prettier';

const target = join(import.meta.dirname, '../../sdk/js/src/protocol.ts');

/** The generator reads draft 7, which has one home for definitions and ignores whatever stands beside a `$ref`. */
function toDraft7(_key, node) {
  if (typeof node?.$ref !== 'string') return node;
  const reference = { $ref: `#/definitions/${node.$ref.split('/').at(-1)}` };
  const { properties, required } = node;
  return properties ? { allOf: [{ type: 'object', properties, required }, reference] } : reference;
}

const printed = execFileSync('cargo', ['run', '--quiet', '--package=boardwire-protocol', '--example=schemas'], {
  encoding: 'utf8',
  stdio: ['ignore', 'pipe', 'inherit'],
});
const { socket, http } = JSON.parse(printed, toDraft7);
const definitions = { ...socket, ...http };
const anyOf = Object.keys(definitions).map((name) => ({ $ref: `#/definitions/${name}` }));

const generated = await compile({ description: 'Anything that crosses the wire.', anyOf, definitions }, 'Wire', {
  additionalProperties: false,
  bannerComment: '// Generated from the protocol crate by `npm run generate`. Do not edit.',
  style: await resolveConfig(import.meta.filename),
});

if (!process.argv.includes('--check')) {
  writeFileSync(target, generated);
} else if (readFileSync(target, 'utf8') !== generated) {
  console.error('sdk/js/src/protocol.ts is out of date; run `npm run generate`');
  process.exitCode = 1;
}
