import { Program } from './program';

/** The real server, on a free loopback port with a database of its own. */
export class Server {
  address = '127.0.0.1:0';
  private program?: Program;

  constructor(readonly folder: string) {}

  get url(): string {
    return `http://${this.address}`;
  }

  get log(): string {
    return this.program?.output ?? '';
  }

  /** After a `kill`, starts on the same port and database. */
  async start(flags: string[] = [], environment: NodeJS.ProcessEnv = {}): Promise<void> {
    const usual = ['--listen', this.address, '--rate-limits', 'off'];
    this.program = new Program('boardwire-server', [...usual, ...flags], this.folder, environment);
    this.address = await this.program.prints(/(?<=listening on http:\/\/)\S+(?=\n)/);
  }

  async kill(): Promise<void> {
    await this.program?.kill();
  }
}
