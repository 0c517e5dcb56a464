import { expect } from '@playwright/test';

import { test } from './support/fixtures';
import { alternate, BLACK_WINS, cell, meet, moveList, status } from './support/site';

const SERVER_IS_DOWN = /WebSocket connection to .* failed/;

test('a reload returns to the game', async ({ visit }) => {
  const [black, white] = await meet(await visit(), await visit(), 'Gomoku');
  await alternate([black, white], BLACK_WINS.slice(0, 4));
  await black.reload();
  await expect(moveList(black)).toHaveCount(4);
  await alternate([black, white], BLACK_WINS.slice(4));
  await expect(status(black)).toContainText('You win!');
});

test('a game outlives a crash of the server, as does a move made meanwhile', async ({
  visit,
  server,
  expectedErrors,
}) => {
  expectedErrors.push(SERVER_IS_DOWN);
  const [black, white] = await meet(await visit(), await visit(), 'Gomoku');
  await alternate([black, white], BLACK_WINS.slice(0, 4));
  await expect(status(black)).toHaveText('Your move');

  await server.kill();
  for (const page of [black, white]) await expect(page.getByText('Reconnecting…')).toBeVisible();
  await cell(black, BLACK_WINS[4]).click();
  await server.start();
  for (const page of [black, white]) await expect(page.getByRole('img', { name: 'Connected' })).toBeVisible();

  await alternate([white, black], BLACK_WINS.slice(5));
  await expect(status(black)).toContainText('You win!');
});

test("a snake's secret move is sent again after a crash", async ({ visit, server, expectedErrors }) => {
  expectedErrors.push(SERVER_IS_DOWN);
  const [blue, red] = await meet(await visit(), await visit(), 'Snake duel', 'Custom');
  await expect(status(blue)).toHaveText('Your move');
  await blue.keyboard.press('ArrowLeft');
  await expect(status(blue)).toHaveText('Waiting for your opponent');

  await server.kill();
  await expect(red.getByText('Reconnecting…')).toBeVisible();
  await server.start();
  await expect(red.getByRole('img', { name: 'Connected' })).toBeVisible();
  await red.keyboard.press('ArrowRight');
  await expect(status(blue)).toContainText('both snakes crashed');
});
