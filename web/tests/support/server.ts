import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { Program } from './program';

/** The real server, on a free loopback port with a database of its own. */
export class Server {
  address = '127.0.0.1:0';
  private program?: Program;
  private gameFlags: string[] = [];

  constructor(readonly folder: string) {}

  get url(): string {
    return `http://${this.address}`;
  }

  get log(): string {
    return this.program?.output ?? '';
  }

  /** A server that is running sees the change only if it had a game file when it started. */
  saveGame(id: string, source: string): void {
    mkdirSync(join(this.folder, 'games'), { recursive: true });
    writeFileSync(join(this.folder, 'games', `${id}.js`), source);
    this.gameFlags = ['--games', 'games', '--watch'];
  }

  removeGame(id: string): void {
    rmSync(join(this.folder, 'games', `${id}.js`));
  }

  /** After a `kill`, starts on the same port and database. */
  async start(flags: string[] = [], environment: NodeJS.ProcessEnv = {}): Promise<void> {
    const usual = ['--listen', this.address, '--rate-limits', 'off', ...this.gameFlags];
    this.program = new Program('boardwire-server', [...usual, ...flags], this.folder, environment);
    this.address = await this.program.prints(/(?<=listening on http:\/\/)\S+(?=\n)/);
  }

  async kill(): Promise<void> {
    await this.program?.kill();
  }
}
