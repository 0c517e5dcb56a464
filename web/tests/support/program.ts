import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect } from '@playwright/test';

export const repository = resolve(import.meta.dirname, '../../..');

/** One of the workspace's debug binaries, running in `folder`. */
export class Program {
  output = '';
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly exited: Promise<unknown>;

  constructor(name: string, flags: string[], folder: string, environment: NodeJS.ProcessEnv = {}) {
    const path = resolve(repository, process.env.CARGO_TARGET_DIR ?? 'target', 'debug', name);
    if (!existsSync(path)) throw new Error(`${path} is not built; run \`cargo build --workspace\``);
    this.child = spawn(path, flags, { cwd: folder, env: { ...process.env, XDG_STATE_HOME: folder, ...environment } });
    this.exited = once(this.child, 'close');
    for (const stream of [this.child.stdout, this.child.stderr]) {
      stream.setEncoding('utf8').on('data', (text: string) => (this.output += text));
    }
  }

  /** Waits until the output matches, and returns the matching text. */
  async prints(pattern: RegExp): Promise<string> {
    await expect.poll(() => this.output, { intervals: [25] }).toMatch(pattern);
    return pattern.exec(this.output)?.[0] ?? '';
  }

  type(line: string): void {
    this.child.stdin.write(`${line}\n`);
  }

  async kill(): Promise<void> {
    this.child.kill('SIGKILL');
    await this.exited;
  }
}
