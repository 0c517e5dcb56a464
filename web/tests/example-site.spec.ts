import { join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

import { PHONE, test as base } from './support/fixtures';
import { Program, repository } from './support/program';
import type { Server } from './support/server';

const KEY = { BOARDWIRE_SERVICE_KEY: 'a key that only this test ever uses' };
const PASSWORD = 'correct horse';
const MARKUP = '<img src=x onerror=alert(1)>';

/** `examples/site`, which after a `kill` starts on the same port and data. */
class Site {
  url = 'http://127.0.0.1:0';
  private program?: Program;

  constructor(private readonly server: Server) {}

  async start(): Promise<void> {
    const environment = { ...KEY, BOARDWIRE: new URL(this.server.url).host, PORT: new URL(this.url).port };
    const script = join(repository, 'examples/site/server.js');
    this.program = new Program(process.execPath, [script], this.server.folder, environment);
    this.url = await this.program.prints(/http:\S+(?=\n)/);
  }

  async kill(): Promise<void> {
    await this.program?.kill();
  }
}

const test = base.extend<{ site: Site }>({
  site: async ({ server }, use) => {
    await server.kill();
    await server.start([], KEY);
    const site = new Site(server);
    await site.start();
    await use(site);
    await site.kill();
  },
});

const button = (page: Page, name: string) => page.getByRole('button', { name });
const rowOf = (page: Page, name: string) => page.getByRole('row').filter({ hasText: name });

async function enter(page: Page, action: string, name: string, password = PASSWORD): Promise<void> {
  await page.getByLabel('Name').fill(name);
  await page.getByLabel('Password').fill(password);
  await button(page, action).click();
}

/** Gives the page of the player who is X, and then the other. */
async function startGame(host: Page, guest: Page): Promise<[Page, Page]> {
  await button(host, 'Play').click();
  await expect(host.getByRole('status')).toContainText('Waiting');
  await button(guest, 'Accept').click();
  await expect(host.getByRole('status')).toContainText(/Your move|is thinking/);
  return (await host.getByText('You are X').isVisible()) ? [host, guest] : [guest, host];
}

async function place([x, o]: [Page, Page], squares: number[]): Promise<void> {
  for (const [turn, square] of squares.entries()) await (turn % 2 ? o : x).locator('#board button').nth(square).click();
}

test('two users sign up and play, and each result counts once across crashes', async ({ browser, server, site }) => {
  const [ada, bo] = [await browser.newPage(), await browser.newPage(PHONE)];
  const faults: Error[] = [];
  for (const [page, name] of [
    [ada, 'Ada'],
    [bo, MARKUP],
  ] as const) {
    page.on('pageerror', (error) => faults.push(error));
    await page.goto(site.url);
    await enter(page, 'Sign up', name);
    await expect(page.getByRole('banner')).toContainText(name);
  }

  await bo.evaluate(async (url) => {
    const { connect } = await import(`${url}/sdk.js`);
    const stranger = connect(url, { name: 'Stranger' });
    const { player } = await connect(url, await (await fetch('/me')).json()).ready();
    await stranger.create({ game: 'gomoku', opponent: { player: player.id } });
  }, server.url);
  await button(ada, 'Play').click();
  await expect(ada.getByRole('status')).toContainText('Waiting');
  await expect(bo.locator('#invitations bdi')).toHaveText(['Ada']);
  await button(bo, 'Decline').click();
  await expect(ada.getByRole('status')).toContainText('called off');

  const [x, o] = await startGame(ada, bo);
  await place([x, o], [0, 3]);
  await button(x, 'Play').click();
  await expect(x.getByRole('alert')).toHaveText('Finish your game first.');
  await x.reload();
  await place([x, o], [1, 4, 2]);
  await expect(x.getByRole('status')).toHaveText('You won!');
  const [winner, loser] = x === ada ? ['Ada', MARKUP] : [MARKUP, 'Ada'];
  await expect(o.getByRole('status')).toHaveText(`${winner} won.`);
  await expect(rowOf(x, winner).getByRole('cell')).toHaveText([winner, '1', '0', '0', '']);

  const seats = await startGame(bo, ada);
  await place(seats, [0, 1]);
  await site.kill();
  await server.kill();
  await server.start([], KEY);
  await place(seats, [2, 4, 3, 5, 7, 6, 8]);
  await expect(ada.getByRole('status')).toHaveText('It is a draw.');
  await site.start();
  await expect(rowOf(x, winner).getByRole('cell')).toHaveText([winner, '1', '1', '0', '']);
  await expect(rowOf(x, loser).getByRole('cell')).toHaveText([loser, '0', '1', '1', 'Play']);

  expect((await new AxeBuilder({ page: bo }).setLegacyMode().analyze()).violations).toEqual([]);
  expect(await bo.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  expect(faults).toEqual([]);
  await Promise.all([ada.close(), bo.close()]);
});

test('the login refuses what it should, and logging out revokes the token', async ({ page, server, site }) => {
  const post = async (path: string, data: unknown) => (await page.request.post(site.url + path, { data })).status();
  expect(await post('/games', {})).toBe(401);
  expect(await post('/sign-up', { name: 'Ada', password: 'short' })).toBe(400);
  expect(await post('/sign-up', { name: 'x'.repeat(5000), password: PASSWORD })).toBe(413);
  expect(await post('/sign-up', { name: 'Ada', password: PASSWORD })).toBe(200);
  expect(await post('/sign-up', { name: 'ADA', password: PASSWORD })).toBe(409);
  expect(await post('/sign-up', { name: '\u0410da', password: PASSWORD })).toBe(409);
  expect((await page.request.post(`${site.url}/log-out`, { form: {} })).status()).toBe(415);

  await page.goto(site.url);
  const [cookie] = await page.context().cookies();
  expect(cookie).toMatchObject({ httpOnly: true, sameSite: 'Lax' });
  const { token } = await (await page.request.get(`${site.url}/me`)).json();
  await button(page, 'Log out').click();
  await enter(page, 'Log in', 'Ada', 'not the password');
  await expect(page.getByRole('alert')).toHaveText('Wrong name or password.');
  expect(await (await fetch(`${site.url}/me`, { headers: { cookie: `session=${cookie?.value}` } })).json()).toBeNull();
  const asHer = { headers: { authorization: `Bearer ${token}` } };
  expect((await fetch(`${server.url}/api/accounts/current`, asHer)).status).toBe(401);

  await enter(page, 'Log in', 'ada');
  await expect(page.getByRole('banner')).toContainText('Ada');
  await expect.poll(() => post('/log-in', {}), { intervals: [0] }).toBe(429);
});
