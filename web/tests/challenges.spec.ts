import { expect, type Page } from '@playwright/test';

import { Account } from './support/contest';
import { PHONE, test } from './support/fixtures';
import { alternate, button, choose, invite, link, status } from './support/site';

const heading = (page: Page, name: string) => page.getByRole('heading', { name });

async function challenge(page: Page, name: string): Promise<void> {
  await page.getByLabel('Player’s name').fill(name);
  await button(page, 'Send the challenge').click();
}

test('a challenge from a profile reaches any page, and starts a game on its terms', async ({ visit, server }) => {
  const bo = await (await Account.register(server, 'Bo')).open(await visit('/', PHONE), '/ranklist/');
  const ada = await (await Account.register(server, 'Ada')).open(await visit(), '/user/Bo');
  await link(ada, 'Challenge').click();
  await choose(ada, 'Gomoku', 'Swap2');
  await ada.getByLabel('Rated').check();
  await button(ada, 'Send the challenge').click();
  await expect(heading(ada, 'Waiting for Bo')).toBeVisible();

  const stranger = await visit(ada.url());
  await expect(stranger.getByText(/Only (Ada and Bo|Bo and Ada) can play here/)).toBeVisible();
  await expect(bo).toHaveTitle(/^● Ada challenges you/);
  await expect(bo.getByRole('region', { name: 'Ada challenges you' })).toContainText(/Gomoku · Swap2 · .* · Rated/);
  await button(bo, 'Accept').click();
  await expect(bo).toHaveURL(ada.url());
  for (const page of [ada, bo]) await expect(button(page, 'Abort')).toBeVisible();
  await expect(button(bo, 'Take back')).toHaveCount(0);
  await expect(button(bo, 'Decline')).toHaveCount(0);
  await expect(status(stranger)).toContainText('to move');
});

test('a challenge by name is refused, withdrawn, put off and declined', async ({ visit, server }) => {
  const bo = await (await Account.register(server, 'Bo')).open(await visit('/', PHONE), '/pk/');
  const guest = await visit();
  await link(guest, 'Challenge a player').click();
  await challenge(guest, 'Nobody');
  await expect(guest.getByRole('alert')).toContainText('No account is called Nobody.');

  await challenge(guest, ' bo ');
  await expect(button(bo, 'Accept')).toBeVisible();
  await button(guest, 'Cancel').click();
  await expect(button(bo, 'Accept')).toHaveCount(0);

  await link(guest, 'Challenge a player').click();
  await challenge(guest, 'Bo');
  await button(bo, 'Close').click();
  // Looking at the room and going away is no answer.
  await link(bo, 'Answer').click();
  await expect(heading(bo, 'challenges you')).toBeVisible();
  await bo.goBack();
  await link(bo, 'Answer').click();
  await button(bo, 'Decline').click();
  await expect(heading(guest, 'Bo declined the challenge')).toBeVisible();
  await expect(bo).toHaveURL('/pk/');

  await link(guest, 'Play a game').click();
  await link(guest, 'Challenge a player').click();
  await challenge(guest, 'Bo');
  await expect(heading(guest, 'Waiting for Bo')).toBeVisible();
  await link(guest, 'Rankings').click();
  await button(bo, 'Decline').click();
  await expect(guest.getByRole('alert')).toHaveText('Bo declined the challenge');
});

test("a back end's users play the game that it arranged, and have no password", async ({ visit, server }) => {
  const backEnd = await Account.backEnd(server);
  const users = [await backEnd.signIn('Ada'), await backEnd.signIn('Bo')] as const;
  const ada = await users[0].open(await visit(), '/pk/');
  await invite(ada, 'Gomoku');
  const terms = { game: 'tictactoe', players: users.map(({ id }) => id) };
  const { room } = await backEnd.post<{ room: string }>('service/rooms', terms);

  await expect(ada.getByRole('alert')).toHaveText('Your game with Bo is ready');
  await button(ada, 'Accept').click();
  await button(ada, 'Give it up and accept').click();
  await expect(heading(ada, 'Waiting for Bo')).toBeVisible();
  const bo = await users[1].open(await visit('/', PHONE), `/room/${room}`);
  await expect(heading(bo, 'Your game with Ada is ready')).toBeVisible();
  await button(bo, 'Accept').click();
  await alternate([ada, bo], ['a1', 'b2']);

  await link(ada, 'Settings').click();
  await expect(ada.getByText('this account has no password')).toBeVisible();
  await expect(ada.getByRole('button', { name: /Change password|Delete account/ })).toHaveCount(0);
});
