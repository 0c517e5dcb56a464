import { expect, type Locator, type Page } from '@playwright/test';

import { Account, FRAGILE, freezeLadder, ladderRows, markedLine, PLAYED, save } from './support/contest';
import { PHONE, test } from './support/fixtures';
import { button, link, review, status } from './support/site';

const ladderSwitch = (page: Page): Locator => page.getByRole('switch', { name: 'On the ladder: Noughts' });

test('a bot is entered, and a better version rises past the first', async ({ visit, server }) => {
  const ada = await Account.register(server, 'Ada');
  const id = await ada.addBot('Noughts', FRAGILE);
  const watcher = await visit('/ladder/tictactoe');
  await expect(ladderRows(watcher)).toHaveText([/built in/, /built in/, /built in/]);
  const page = await ada.open(await visit(), '/user/mybots/');
  await ladderSwitch(page).press('Space');
  await expect(ladderSwitch(page)).toBeChecked();
  await expect(page.getByRole('link', { name: /^Rank 4 of 4/ })).toBeVisible(PLAYED);

  await page.goto(`/user/mybots/${id}`);
  await expect(page.getByText(/^It forfeited \d+ game/)).toBeVisible();
  await button(page, 'JavaScript starter').click();
  await save(page, 2);
  await expect(page.getByText('Version 2 is better than version 1.')).toBeVisible(PLAYED);
  await expect(page.getByRole('link', { name: /^Rank [1-4] of 5/ })).toBeVisible();

  await link(page, 'Ladder').click();
  await expect(page).toHaveURL('/ladder/?game=tictactoe');
  await expect(ladderRows(page).filter({ hasText: 'Your bot' })).toHaveText([/Noughts\s*v2/, /Noughts\s*v1/]);
  await watcher.evaluate(() => dispatchEvent(new Event('focus')));
  await expect(ladderRows(watcher).last()).toContainText(/^5\s*Ada\/Noughts\s*v1/);
  await expect(watcher.getByText('Your bot')).toHaveCount(0);
  await page.getByLabel('Newest versions only').check();
  await expect(ladderRows(page)).toHaveCount(4);

  await ladderSwitch(page).click();
  await expect(ladderRows(page)).toHaveCount(3);
  await expect(status(page)).toContainText('No one has entered a bot yet.');
});

test('a lost game is replayed for anyone, and with its log for the owner', async ({ visit, server }) => {
  const ada = await Account.register(server, 'Ada');
  const id = await ada.addBot('<b>Noughts', FRAGILE);
  await ada.send('PUT', `bots/${id}/ladder`);
  await freezeLadder(server);
  const page = await ada.open(await visit(), '/ladder/');
  await expect(status(page)).toHaveText('The ladder is turned off on this server.');
  await link(page, 'Ada/<b>Noughts').click();
  await expect(page.getByRole('table', { name: 'Head to head' })).toContainText('Easy bot');
  await page.getByRole('link', { name: 'the bot crashed' }).first().click();
  await expect(page.getByText('out of ideas')).toBeVisible();
  await button(page, 'Show line 3').click();
  await expect(markedLine(page)).toContainText('out of ideas');

  const guest = await visit(page.url());
  await expect(guest.getByText('Only a bot’s owner can read its log.')).toBeVisible();
  await expect(status(guest)).toContainText('Ada/<b>Noughts v1 forfeited');
  await expect(guest.getByText('out of ideas')).toHaveCount(0);
  await review(guest);

  const phone = await ada.open(await visit('/404/', PHONE), page.url());
  await expect(phone.getByRole('heading', { name: /^Log of/ })).toBeInViewport();

  // With the ladder off, this version plays no game. It has no rank, and takes no one's.
  await ada.post(`bots/${id}/versions`, { language: 'javascript', code: `${FRAGILE} // Again.` });
  await page.goto('/ladder/tictactoe');
  await expect(ladderRows(page)).toHaveText([/^1/, /^2/, /^3/, /^4/, /^–\s*Ada\/<b>Noughts\s*v2/]);
});

test('the table outlasts an outage, and a hidden tab asks for nothing', async ({ visit, expectedErrors }) => {
  expectedErrors.push(/net::ERR_FAILED/);
  const page = await visit('/404/');
  await page.clock.install();
  await page.goto('/ladder/tictactoe');
  await expect(ladderRows(page)).toHaveCount(3);

  await page.route('**/api/ladders/*', (route) => route.abort());
  await page.clock.fastForward(30_000);
  await expect(status(page)).toContainText('This may be out of date.');
  await expect(ladderRows(page)).toHaveCount(3);
  await page.unrouteAll();
  await page.clock.fastForward(3_000);
  await expect(status(page)).toContainText('No one has entered a bot yet.');

  await page.evaluate(() => {
    Object.defineProperty(document, 'hidden', { value: true });
    const send = fetch;
    window.fetch = (address, request) => {
      if (String(address).includes('ladders')) document.body.dataset.asked = 'yes';
      return send(address, request);
    };
  });
  await page.clock.fastForward(60_000);
  await expect(page.locator('body')).not.toHaveAttribute('data-asked');
});
