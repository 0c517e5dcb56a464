import { expect } from '@playwright/test';

import { test } from './support/fixtures';
import { alternate, button, cell, choose, invite, link, meet, say, status, X_WINS } from './support/site';

test('someone waiting is counted, and can cancel or play a bot instead', async ({ visit }) => {
  const page = await visit();
  await button(page, 'Find an opponent').click();
  await expect(page.getByText('1 waiting')).toBeVisible();
  await button(page, 'Cancel').click();
  await expect(page.getByText('No one is waiting just now.')).toBeVisible();

  await button(page, 'Find an opponent').click();
  await page.getByRole('group', { name: 'Or play a bot instead' }).getByRole('button', { name: 'Easy' }).click();
  await expect(status(page)).toHaveText('Your move');
});

test('an invitation link seats the first to join, and then lets others watch', async ({ visit }) => {
  const host = await visit();
  const invitation = await invite(host, 'Tic-tac-toe');
  const friend = await visit(invitation);
  await button(friend, 'Join the game').click();
  await alternate([host, friend], X_WINS.slice(0, 2));

  const spectator = await visit(invitation);
  await expect(spectator.getByText('You are watching.')).toBeVisible();
  await expect(cell(spectator, 'a1')).toHaveAccessibleName('a1, X');
  await say(spectator, 'Block the top row');
  await expect(spectator.getByRole('log')).toContainText('Block the top row');
  await alternate([host, friend], X_WINS.slice(2, 4));
  await expect(friend.getByRole('log')).toBeEmpty();

  await alternate([host, friend], X_WINS.slice(4));
  await expect(status(spectator)).toContainText('wins');
  await expect(friend.getByRole('log')).toContainText('Block the top row');
});

test('a game from the queue can be watched from the lobby', async ({ visit }) => {
  const table = await meet(await visit(), await visit(), 'Gomoku');
  await alternate(table, ['h8', 'h9']);
  const spectator = await visit();
  await link(spectator, 'Watch').click();
  await expect(spectator).toHaveURL(table[0].url());
  await alternate(table, ['i8']);
  await expect(cell(spectator, 'i8')).toHaveAccessibleName('i8, Black, last move');
});

test('a search outlives a reload, unless it was cancelled', async ({ visit }) => {
  const page = await visit();
  await choose(page, 'Renju', '3+2');
  await button(page, 'Find an opponent').click();
  await button(page, 'Cancel').click();
  await expect(button(page, 'Find an opponent')).toBeVisible();
  await page.reload();
  await expect(page.getByRole('img', { name: 'Connected' })).toBeVisible();

  await choose(page, 'Renju', '3+2');
  await button(page, 'Find an opponent').click();
  await expect(page.getByText('1 waiting')).toBeVisible();
  await page.reload();
  await expect(page.getByRole('heading', { name: 'Looking for an opponent' })).toBeVisible();
  const opponent = await visit();
  await choose(opponent, 'Renju', '3+2');
  await button(opponent, 'Find an opponent').click();
  await expect(page).toHaveURL(/\/room\//);
});
