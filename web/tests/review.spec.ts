import { expect } from '@playwright/test';

import { PHONE, test } from './support/fixtures';
import {
  alternate,
  button,
  cell,
  chart,
  invite,
  link,
  meet,
  moveList,
  openText,
  review,
  status,
  UNBLOCKED_FOUR,
  X_WINS,
} from './support/site';

test('a review shows the blunder and the better move, by chart, list and keys', async ({ visit }) => {
  const table = await meet(await visit(), await visit(), 'Tic-tac-toe');
  await alternate(table, X_WINS);
  const [page] = table;
  await link(page, 'Replay').click();
  await expect(button(page, 'Review')).toBeVisible();
  await Promise.all([page.waitForRequest(/\/assets\/views.*\.js/), review(page)]);
  await expect(moveList(page).nth(1).getByRole('img', { name: 'blunder' })).toBeVisible();

  const [position, panel] = [page.getByRole('slider'), page.getByRole('region', { name: 'Review' })];
  await chart(page).click({ position: { x: 1, y: 40 } });
  await expect(position).toHaveValue('0');
  await expect(panel).toContainText('X 50% · O 50%');

  await page.keyboard.press('n');
  await expect(cell(page, 'a2')).toHaveAccessibleName('a2, O, last move, blunder');
  await expect(cell(page, 'b2')).toHaveAccessibleName('b2, empty, better move');
  await expect(panel).toContainText('Better: b2');
  await expect(panel).toContainText('X 100% · O 0%');

  await page.keyboard.press('End');
  await expect(cell(page, 'b2')).toHaveAccessibleName('b2, O');
  await page.getByRole('button', { name: 'Better: b2' }).click();
  await expect(position).toHaveValue('2');
});

test('a file is reviewed on a phone, and the next file starts afresh', async ({ visit }) => {
  const page = await visit('/record/open', PHONE);
  await openText(page, UNBLOCKED_FOUR);
  await review(page);
  await button(page, 'Previous mistake').tap();
  await expect(cell(page, 'e1')).toHaveAccessibleName('e1, empty, better move');
  await page.getByRole('button', { name: 'Better: e1' }).last().tap();
  await expect(cell(page, 'e1')).toBeInViewport();
  await chart(page).tap({ position: { x: 1, y: 40 } });
  await expect(page.getByRole('slider')).toHaveValue('0');

  await page.getByRole('combobox', { name: 'Rules' }).selectOption('Renju');
  await expect(button(page, 'Review')).toBeVisible();
  await expect(chart(page)).toHaveCount(0);
});

test('a snake that turns into the wall is shown a better way', async ({ visit }) => {
  const host = await visit();
  const friend = await visit(await invite(host, 'Snake duel'));
  await button(friend, 'Join the game').click();
  await expect(status(host)).toHaveText('Your move');
  await button(host, 'Left').click();
  await button(friend, 'Right').click();
  await link(host, 'Replay').click();
  await review(host);
  await expect(host.getByRole('region', { name: 'Review' })).toContainText(/Left.*Better: (Up|Right)/);
});

test('a player in a game is refused the review of a file', async ({ visit, expectedErrors }) => {
  expectedErrors.push(/status of 409/);
  const [page] = await meet(await visit(), await visit(), 'Gomoku');
  await page.goto('/record/open');
  await openText(page, 'h8 i9');
  await button(page, 'Review').click();
  await expect(page.getByRole('alert')).toContainText('You are already in a game');
});

test('a review is asked for again while the queue is full', async ({ visit, expectedErrors }) => {
  expectedErrors.push(/status of 429/);
  const page = await visit('/record/open');
  const json = { code: 'rate_limited', message: 'too many reviews', retry_after_ms: 50 };
  await page.route(/\/api\/reviews/, (route) => route.fulfill({ status: 429, json }), { times: 2 });
  await openText(page, UNBLOCKED_FOUR);
  await review(page);
  await expect(chart(page)).toBeVisible();
});
