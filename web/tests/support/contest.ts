/** Writing bots and running tournaments: on the site where that is under test, and otherwise through the API. */

import { randomUUID } from 'node:crypto';
import { expect, type Locator, type Page } from '@playwright/test';

import type { HostedBot, Ladder, NewTournament, Session, Tournament } from '../../src/protocol';
import type { Server } from './server';
import { button, choose, link, PASSWORD } from './site';

/** Plays the first free square, so it wins as X against itself. */
export const FIRST_FREE = `function move(state) {
  console.log('<b>turn</b>', state.turn);
  return state.legal_moves[0];
}`;

/** Fails on line 3, on its second move. */
export const FRAGILE = `function move(state) {
  if (state.turn < 2) return state.legal_moves[0];
  throw new Error('out of ideas');
}`;

/** The ladder plays in whatever time a busy machine can spare. */
export const PLAYED = { timeout: 60_000 };

export const editor = (page: Page): Locator => page.getByRole('textbox', { name: 'Code' });
export const markedLine = (page: Page): Locator => page.locator('.cm-line:has(.cm-lintRange-error)');
export const standings = (page: Page): Locator => page.getByRole('table', { name: 'Standings' }).locator('tbody tr');
export const ladderRows = (page: Page): Locator => page.getByRole('table', { name: 'Ladder' }).locator('tbody tr');

export async function write(page: Page, code: string): Promise<void> {
  await editor(page).press('ControlOrMeta+a');
  // Typing over coloured text has Chromium try an inline style, and log that the page's policy refused it.
  await page.keyboard.press('Delete');
  await page.keyboard.insertText(code);
}

export async function save(page: Page, version: number): Promise<void> {
  await button(page, 'Save').click();
  await expect(page.getByText(`Saved as version ${version}`)).toBeVisible();
}

export async function upload(page: Page, name: string, buffer: Buffer): Promise<void> {
  await page.getByLabel('Upload a file').setInputFiles({ name, buffer, mimeType: 'application/octet-stream' });
}

export async function newBot(page: Page, title: string, ...options: string[]): Promise<void> {
  await link(page, 'My bots').click();
  await link(page, 'New bot').click();
  await choose(page, ...options);
  await page.getByLabel('Title').fill(title);
  await button(page, 'Create the bot').click();
  await expect(editor(page)).toContainText('move');
}

/** Lets every entry play, and then turns the ladder off, so that no game is dropped from under a test. */
export async function freezeLadder(server: Server): Promise<void> {
  const load = async () => (await (await fetch(`${server.url}/api/ladders/tictactoe`)).json()) as Ladder;
  await expect.poll(async () => (await load()).entries.every(({ games }) => games > 0), PLAYED).toBe(true);
  await server.kill();
  await server.start(['--ladder-share', '0']);
}

export class Account {
  private constructor(
    private readonly server: Server,
    private session?: Partial<Session>,
  ) {}

  static async register(server: Server, name: string): Promise<Account> {
    const account = new Account(server);
    account.session = await account.post<Session>('accounts', { name, password: PASSWORD });
    return account;
  }

  /** Restarts the server with a service key, and acts as the site that holds it. */
  static async backEnd(server: Server): Promise<Account> {
    const token = randomUUID();
    await server.kill();
    await server.start([], { BOARDWIRE_SERVICE_KEY: token });
    return new Account(server, { token });
  }

  /** As a back end, signs one of its users in. */
  async signIn(name: string): Promise<Account> {
    return new Account(this.server, await this.post<Session>('service/players', { external_id: name, name }));
  }

  get id(): string | undefined {
    return this.session?.player?.id;
  }

  post<T>(path: string, body: object = {}): Promise<T> {
    return this.send('POST', path, body);
  }

  async send<T>(method: string, path: string, body?: object): Promise<T> {
    const headers = this.session && { authorization: `Bearer ${this.session.token}` };
    const response = await fetch(`${this.server.url}/api/${path}`, { method, headers, body: JSON.stringify(body) });
    const text = await response.text();
    expect(response.ok, text).toBe(true);
    return JSON.parse(text) as T;
  }

  /** Logs a browser in as this account, and opens an address. */
  async open(page: Page, address: string): Promise<Page> {
    await page.evaluate((session) => localStorage.setItem('boardwire.session', session), JSON.stringify(this.session));
    await page.goto(address);
    return page;
  }

  /** Returns the bot's id. */
  async addBot(title: string, code: string): Promise<string> {
    return (await this.post<HostedBot>('bots', { game: 'tictactoe', title, language: 'javascript', code })).player.id;
  }

  /** Returns the tournament's id. */
  async organise(terms: Partial<NewTournament> = {}): Promise<string> {
    const usual = { title: 'Class 4b', game: 'tictactoe', format: 'round_robin', entries_per_owner: 11, cpu_ms: 1000 };
    return (await this.post<Tournament>('tournaments', { ...usual, ...terms })).id;
  }

  async enterBot(tournament: string, title: string, code: string): Promise<void> {
    await this.post(`tournaments/${tournament}/entrants`, { bot: await this.addBot(title, code) });
  }
}
