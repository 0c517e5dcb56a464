import { expect, type Page } from '@playwright/test';

import { test } from './support/fixtures';
import { alternate, button, invite, link, meet, say, status, X_WINS } from './support/site';

const chatLines = (page: Page) => page.getByRole('log').locator('p > bdi');

test("the chat keeps its lines at the result, and gains the spectators' in their places", async ({ visit }) => {
  const [x, o] = await meet(await visit(), await visit(), 'Tic-tac-toe');
  await alternate([x, o], X_WINS.slice(0, 4));
  const spectator = await visit(x.url());
  const lines = Array.from({ length: 25 }, (_, index) => (index === 22 ? 'aside' : `line ${index % 10}`));
  for (const [index, line] of lines.entries()) {
    await say(line === 'aside' ? spectator : x, line);
    await expect(chatLines(spectator)).toHaveCount(index + 1);
  }
  await expect(chatLines(o)).toHaveCount(24);
  await alternate([x, o], X_WINS.slice(4));
  for (const page of [x, o, spectator]) await expect(chatLines(page)).toHaveText(lines);
});

test('while the server is down the clocks stand still, and the chat outlives it', async ({
  visit,
  server,
  expectedErrors,
}) => {
  expectedErrors.push(/WebSocket connection to .* failed/);
  const [black, white] = await meet(await visit(), await visit(), 'Gomoku');
  await white.clock.install();
  await alternate([black, white], ['h8', 'h9']);
  await say(black, 'Hello');
  await expect(chatLines(white)).toHaveText(['Hello']);

  await server.kill();
  await expect(white.getByText('No connection.')).toBeVisible();
  const shown = await white.getByRole('timer').allTextContents();
  await white.clock.runFor(5_000);
  await expect(white.getByRole('timer')).toHaveText(shown);

  await server.start();
  await expect(white.getByText('No connection.')).toHaveCount(0);
  await expect(white.getByRole('timer')).not.toHaveText(shown);
  await expect(chatLines(white)).toHaveText(['Hello']);
});

test('a withdrawn invitation says so, to those who had it open and those who come later', async ({ visit }) => {
  const host = await visit();
  const invitation = await invite(host, 'Gomoku');
  const early = await visit(invitation);
  await expect(button(early, 'Join the game')).toBeVisible();
  await button(host, 'Cancel').click();
  await expect(host).toHaveURL('/pk/');

  for (const page of [early, await visit(invitation)]) {
    await expect(page.getByRole('heading', { name: 'This invitation is not open' })).toBeVisible();
    await expect(page.getByText('It was withdrawn or has expired')).toBeVisible();
  }
});

test('whoever joins a room whose host is away is told for how long, and can leave', async ({ visit }) => {
  const host = await visit();
  const invitation = await invite(host, 'Tic-tac-toe');
  const friend = await visit(invitation);
  await host.goto('about:blank');
  await expect(friend.getByText('The host is away. If you join')).toBeVisible();

  await button(friend, 'Join the game').click();
  await expect(friend.getByRole('heading', { name: 'The host is away' })).toBeVisible();
  await expect(friend.getByText(/The room closes in 1[2-4]:\d\d/)).toBeVisible();
  await button(friend, 'Leave').click();
  await button(friend, 'Find an opponent').click();
  await button(friend, 'Cancel').click();

  await friend.goto(invitation);
  await button(friend, 'Join the game').click();
  await link(friend, 'Rankings').click();
  await expect(friend.getByText('The room that you joined is waiting for its host.')).toBeVisible();
  await host.goto(invitation);
  await alternate([host, friend], ['a1', 'b2']);
});

test('a rematch offer can be withdrawn, and none is made to someone who has left', async ({ visit }) => {
  const [x, o] = await meet(await visit(), await visit(), 'Tic-tac-toe');
  await alternate([x, o], X_WINS);
  await button(x, 'Rematch').click();
  await expect(button(o, 'Accept')).toBeVisible();
  await button(x, 'Withdraw the offer').click();
  await expect(button(o, 'Accept')).toHaveCount(0);

  await button(x, 'Rematch').click();
  await expect(button(o, 'Accept')).toBeVisible();
  await link(o, 'New game').click();
  await expect(x.getByText('Your opponent has left.')).toBeVisible();
  await expect(button(x, 'Rematch')).toBeDisabled();
  await o.goBack();
  await expect(button(x, 'Rematch')).toBeEnabled();
});

test('after a restart both players of a finished game are still there', async ({ visit, server, expectedErrors }) => {
  expectedErrors.push(/WebSocket connection to .* failed/);
  const [x, o] = await meet(await visit(), await visit(), 'Tic-tac-toe');
  await alternate([x, o], X_WINS);
  await expect(status(o)).toContainText('wins');
  await server.kill();
  for (const page of [x, o]) await expect(page.getByText('Reconnecting…')).toBeVisible();
  await server.start();
  for (const page of [x, o]) await expect(page.getByRole('img', { name: 'Connected' })).toBeVisible();
  await button(x, 'Rematch').click();
  await expect(button(o, 'Accept')).toBeVisible();
  for (const page of [x, o]) await expect(page.getByText('Has left')).toHaveCount(0);
});

test('after a declined draw the next offer waits for a move', async ({ visit }) => {
  const [x, o] = await meet(await visit(), await visit(), 'Tic-tac-toe');
  await alternate([x, o], ['a1', 'b2']);
  await button(o, 'Offer a draw').click();
  await button(x, 'Decline').click();
  await expect(o.getByText('Move before you offer again.')).toBeVisible();
  await alternate([x, o], ['a2']);
  await expect(status(o)).toHaveText('Your move');
  await expect(button(o, 'Offer a draw')).toBeDisabled();
  await o.reload();
  await button(o, 'Offer a draw').click();
  await expect(o.getByText('you must move before you offer another draw.')).toBeVisible();
  await alternate([o, x], ['a3']);
  await button(o, 'Offer a draw').click();
  await expect(button(x, 'Accept')).toBeVisible();
});
