import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { connect } from 'boardwire';

import { Server } from './support/server.js';

const MAX_GZIPPED_BYTES = 8_000;

test('the package is one script of under 8 KB gzipped, which needs no other package', (context) => {
  const isPackage = (name: string): boolean => !name.startsWith('.');
  assert.deepEqual(readdirSync('node_modules').filter(isPackage), ['boardwire']);
  const scripts = readdirSync('node_modules/boardwire/dist').filter((name) => name.endsWith('.js'));
  assert.deepEqual(scripts, ['index.js']);
  const { length } = gzipSync(readFileSync('node_modules/boardwire/dist/index.js'));
  context.diagnostic(`${length} bytes gzipped`);
  assert.ok(length < MAX_GZIPPED_BYTES);
});

test('the server serves the same module to any origin', async (context) => {
  const server = await Server.start(context);
  const response = await fetch(`${server.url}/sdk.js`, { headers: { origin: 'https://example.org' } });
  assert.equal(response.headers.get('access-control-allow-origin'), '*');
  assert.equal(response.headers.get('content-type'), 'text/javascript; charset=utf-8');
  const source = await response.text();
  assert.ok(gzipSync(source).length < MAX_GZIPPED_BYTES);
  const served = (await import(`data:text/javascript,${encodeURIComponent(source)}`)) as object;
  assert.deepEqual(Object.keys(served), Object.keys(await import('boardwire')));
});

test('an address may be written in any usual way', () => {
  for (const [address, expected] of [
    ['localhost:8080', 'ws://localhost:8080/ws'],
    ['http://[::1]:8080/', 'ws://[::1]:8080/ws'],
    ['HTTPS://games.example/boardwire', 'wss://games.example/boardwire/ws'],
    ['wss://games.example/ws', 'wss://games.example/ws'],
  ]) {
    const opened: string[] = [];
    class WebSocket {
      constructor(url: string) {
        opened.push(url);
      }
      close(): void {}
    }
    connect(address, { name: 'Ada', WebSocket }).close();
    assert.deepEqual(opened, [expected]);
  }
});

test('what could never connect is refused at once', () => {
  assert.throws(() => connect('ftp://127.0.0.1', { name: 'Ada' }), /not a server's address/);
  assert.throws(() => connect('/ws', { name: 'Ada' }), /not a server's address/);
  assert.throws(() => connect('127.0.0.1:1', {}), /needs a name or a token/);
  assert.throws(() => connect('127.0.0.1:1', { name: 'Ada', heartbeatMs: 0 }), /heartbeatMs/);
});

test('a Node with no WebSocket is told what to do', () => {
  const script = "import { connect } from 'boardwire'; connect('127.0.0.1:1', { name: 'Ada' });";
  const flags = ['--no-experimental-websocket', '--input-type=module', '--eval', script];
  assert.match(spawnSync(process.execPath, flags).stderr.toString(), /^TypeError: .* Node 22 .* 'ws' package$/m);
});
