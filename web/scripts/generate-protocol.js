// Writes sdk/js/src/protocol.ts from the protocol crate's schemas. With --check, fails if the file is out of date.

import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compile } from 'json-schema-to-typescript';
import { resolveConfig } from 'prettier';

const target = join(import.meta.dirname, '../../sdk/js/src/protocol.ts');

function run(program, ...args) {
  return execFileSync(program, args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'], maxBuffer: Infinity });
}

// `cargo run` takes one package, whose dependencies it would build again with fewer features than the workspace's.
const built = run(
  'cargo',
  'build',
  '--quiet',
  '--workspace',
  '--example=schemas',
  '--message-format=json-render-diagnostics',
);
const artifacts = built
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const schema = JSON.parse(run(artifacts.findLast((artifact) => artifact.executable).executable));

const generated = await compile(schema, 'Wire', {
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
