import { expect, type Page } from '@playwright/test';

import { Account } from './support/contest';
import { test } from './support/fixtures';
import { button, choose, link } from './support/site';

const MAX_SCRIPT_BYTES = 150_000;

async function isDark(page: Page): Promise<boolean> {
  const colour = await page.locator('body').evaluate((body) => getComputedStyle(body).backgroundColor);
  return Number(/\d+/.exec(colour)) < 128;
}

test('the first page loads under 150 KB of compressed script', async ({ visit }) => {
  const page = await visit();
  await expect(page).toHaveURL('/pk/');
  await expect(page.getByText('No one is waiting just now.')).toBeVisible();
  const bytes = await page.evaluate(() => {
    const loaded = performance.getEntriesByType('resource') as PerformanceResourceTiming[];
    return loaded.filter(({ name }) => name.endsWith('.js')).reduce((sum, it) => sum + it.encodedBodySize, 0);
  });
  console.log(`The first page loaded ${bytes} bytes of script.`);
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThan(MAX_SCRIPT_BYTES);
});

test('an unknown address, record, player or tournament is not found', async ({ visit, expectedErrors }) => {
  expectedErrors.push(/status of 404/);
  const page = await visit('/no/such/page');
  await expect(page).toHaveURL('/404/');
  for (const path of ['/404/', '/record/k3x9qm2d7t', '/user/no.one', '/tournament/k3x9qm2d7t']) {
    await page.goto(path);
    await expect(page.getByRole('heading', { name: 'Page not found' }), path).toBeVisible();
  }
  await link(page, 'Play a game').click();
  await expect(page).toHaveURL('/pk/');
});

test("the language is the browser's until another is chosen", async ({ visit }) => {
  const page = await visit('/', { locale: 'zh-CN' });
  await expect(page.getByRole('radio', { name: '井字棋' })).toBeAttached();
  await expect(page.locator('html')).toHaveAttribute('lang', 'zh-Hans');

  await page.goto('/user/account/settings/');
  await choose(page, 'English');
  await page.reload();
  await expect(page.getByRole('heading', { name: 'Settings' })).toBeVisible();
});

test("the theme is the device's until another is chosen", async ({ visit }) => {
  const page = await visit('/user/account/settings/', { colorScheme: 'dark' });
  await expect.poll(() => isDark(page)).toBe(true);
  await choose(page, 'Light');
  await page.reload();
  await expect.poll(() => isDark(page)).toBe(false);
});

test('a game begins with a sound, unless that is muted', async ({ visit }) => {
  const notesPlayed = [];
  for (const muted of [false, true]) {
    const page = await visit();
    const notes = await page.evaluateHandle(() => {
      const started: unknown[] = [];
      const { start } = OscillatorNode.prototype;
      OscillatorNode.prototype.start = function (when) {
        started.push(when);
        start.call(this, when);
      };
      return started;
    });
    if (muted) await button(page, 'Mute sound').click();
    await button(page, 'Easy').click();
    await expect(page).toHaveTitle(/Your move/);
    notesPlayed.push(await notes.evaluate((started) => started.length > 0));
  }
  expect(notesPlayed).toEqual([true, false]);
});

test('pages load in a browser without AbortSignal.any, such as Safari 16', async ({ visit, server }) => {
  const id = await (await Account.register(server, 'Ada')).organise();
  const page = await visit();
  await page.addInitScript(() => Reflect.deleteProperty(AbortSignal, 'any'));
  await page.goto('/tournament/');
  await page.getByRole('link', { name: 'Class 4b' }).click();
  await expect(page).toHaveURL(`/tournament/${id}`);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Class 4b');
  await page.goBack();
  await expect(page.getByRole('link', { name: 'Class 4b' })).toBeVisible();
});
