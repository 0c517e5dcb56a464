import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import type { TestContext } from 'node:test';
import { connect, type Client, type Options, type Room } from 'boardwire';
import type { Create } from 'boardwire/protocol';

import { Proxy } from './proxy.js';

const repository = process.env.BOARDWIRE_REPOSITORY ?? '';
const binaries = process.env.BOARDWIRE_BIN ?? resolve(repository, process.env.CARGO_TARGET_DIR ?? 'target', 'debug');

/** For a client whose connection the test makes silent. The others never give one up, however slow the machine is. */
export const QUICK_HEARTBEAT = { heartbeatMs: 500 };

/** A client behind a proxy of its own. */
export interface Player {
  client: Client;
  proxy: Proxy;
}

export interface Seated extends Player {
  room: Room;
}

/** The real server, on a free loopback port with a database of its own. It and its clients end with the test. */
export class Server {
  port?: number;
  private readonly folder = mkdtempSync(join(tmpdir(), 'boardwire-'));
  private readonly players: Player[] = [];
  private child?: ChildProcess;

  private constructor(private readonly flags: string[]) {}

  static async start(test: TestContext, flags = ['--rate-limits', 'off']): Promise<Server> {
    const server = new Server(flags);
    test.after(() => server.stop());
    await server.spawn();
    return server;
  }

  get url(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  async player(options: Options = {}): Promise<Player> {
    const proxy = await Proxy.before(this);
    const player = { proxy, client: connect(proxy.address, { name: 'Ada', heartbeatMs: 60_000, ...options }) };
    this.players.push(player);
    return player;
  }

  /** Two players in a game that has begun, by seat. */
  async table(terms: Create, options?: Options): Promise<[Seated, Seated]> {
    const [host, guest] = [await this.player(options), await this.player(options)];
    const room = await host.client.create({ ...terms, seat: 0 });
    const joined = await guest.client.join(room.id);
    for (const each of [room, joined]) await each.until(({ status }) => status === 'playing');
    return [
      { ...host, room },
      { ...guest, room: joined },
    ];
  }

  async get<T>(path: string): Promise<T> {
    return (await (await fetch(`${this.url}/api/${path}`)).json()) as T;
  }

  async killAndRestart(): Promise<void> {
    await this.kill();
    await this.spawn();
  }

  private async spawn(): Promise<void> {
    const flags = ['--listen', '127.0.0.1:0', '--games', join(repository, 'examples/games'), ...this.flags];
    const child = spawn(join(binaries, 'boardwire-server'), flags, { cwd: this.folder });
    this.child = child;
    let output = '';
    this.port = await new Promise((resolve, reject) => {
      child.on('error', reject).on('close', () => reject(new Error(`the server stopped:\n${output}`)));
      for (const input of [child.stdout, child.stderr]) {
        createInterface({ input }).on('line', (line) => {
          output += `${line}\n`;
          const port = /listening on http:\/\/\S+:(\d+)/.exec(line)?.[1];
          if (port) resolve(Number(port));
        });
      }
    });
  }

  private async kill(): Promise<void> {
    this.port = undefined;
    if (this.child?.kill('SIGKILL')) await once(this.child, 'close');
  }

  private async stop(): Promise<void> {
    for (const { client, proxy } of this.players) {
      client.close();
      proxy.close();
    }
    await this.kill();
    rmSync(this.folder, { recursive: true });
  }
}
