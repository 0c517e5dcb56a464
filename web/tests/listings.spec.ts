import { expect, type Page } from '@playwright/test';

import type { Records } from '../src/protocol';
import { Account } from './support/contest';
import { test } from './support/fixtures';
import { alternate, button, invite, link, meet, register, X_WINS } from './support/site';

const scrollOf = (page: Page) => page.evaluate(() => Math.round(scrollY));

test('more rows take the focus, and Back returns to them', async ({ visit, server }) => {
  for (let organisers = 0; organisers < 6; organisers++) {
    const organiser = await Account.register(server, `Teacher ${organisers}`);
    for (let each = 0; each < 10; each++) await organiser.organise({ title: `Cup ${10 * organisers + each}.` });
  }
  const page = await visit('/tournament/');
  await button(page, 'Show more').press('Enter');
  await expect(page.getByRole('link', { name: 'Cup 9.' })).toBeFocused();
  const last = page.getByRole('link', { name: 'Cup 0.' });
  await last.scrollIntoViewIfNeeded();
  const place = await scrollOf(page);
  await last.click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Cup 0.');
  await page.goBack();
  await expect(last).toBeInViewport();
  expect(await scrollOf(page)).toBe(place);

  await link(page, 'Rankings').click();
  await link(page, 'Tournaments').click();
  await expect(button(page, 'Show more')).toBeVisible();
});

test('records are found by part of a name, and a replay leads back to the same place', async ({ visit }) => {
  const [account, guest] = [await visit(), await visit()];
  await register(account, 'Ångström');
  await alternate(await meet(account, guest, 'Tic-tac-toe'), X_WINS);
  const page = await visit('/record/', { viewport: { width: 900, height: 500 } });
  const rows = page.getByRole('link', { name: /Tic-tac-toe ·/ });
  const search = async (text: string) => {
    await page.getByRole('searchbox').fill(text);
    await button(page, 'Search').click();
  };
  await search('nobody');
  await expect(page.getByText('No one with “nobody” in their name')).toBeVisible();
  for (const part of ['ÅNG', 'guest']) {
    await search(part);
    await expect(page.getByRole('navigation', { name: `Names with “${part}”` }).getByRole('link')).toHaveCount(1);
    await expect(rows).toHaveCount(1);
  }

  // A profile loads its games afresh, so its place can be found only once they have come.
  await page.route(/api\/records\?/, async (route) => {
    const { records } = (await (await route.fetch()).json()) as Records;
    await route.fulfill({ json: { records: Array(10).fill(records[0]), next: null } });
  });
  await page.goto('/user/Ångström');
  await rows.nth(9).scrollIntoViewIfNeeded();
  const place = await scrollOf(page);
  await rows.nth(9).click();
  for (const control of [page.getByRole('slider'), button(page, 'First position')]) {
    await control.click();
    await page.keyboard.press('Space');
    await expect(button(page, 'Pause')).toBeVisible();
  }
  await page.goBack();
  await expect(rows.nth(9)).toBeInViewport();
  expect(await scrollOf(page)).toBe(place);
});

test('a profile says that its results include private games', async ({ visit }) => {
  const host = await visit();
  await register(host, 'Ada');
  const friend = await visit(await invite(host, 'Tic-tac-toe'));
  await button(friend, 'Join the game').click();
  await alternate([host, friend], X_WINS);
  const stranger = await visit('/user/Ada');
  await expect(stranger.getByText('1 won')).toBeVisible();
  await expect(stranger.getByText('The results above include games in private rooms')).toBeVisible();
  await expect(stranger.getByText('No games to show')).toHaveCount(0);
});
