import { expect, type Page } from '@playwright/test';

import { Account, newBot } from './support/contest';
import { PHONE, test } from './support/fixtures';
import { clickable, EXAMPLES, picture, playCells, RED_WINS, sitDown, untilOffered } from './support/gameFiles';
import { button, link, moveList, roomOf, status } from './support/site';

test.use({ gameFiles: EXAMPLES });

const placeOfGrid = (page: Page) => page.getByRole('grid').first().boundingBox();
const hiddenDice = (page: Page) => page.getByRole('gridcell', { name: '?', exact: true });

test('Connect Four is played to its end, and again after a rematch', async ({ visit }) => {
  const table = await sitDown(visit, 'Connect Four', PHONE);
  const [red, yellow] = table;
  await expect(clickable(red)).toHaveCount(42);
  await expect(clickable(yellow)).toHaveCount(0);
  for (const [turn, column] of RED_WINS.entries()) await playCells(table[turn % 2], column);
  await expect(status(red)).toContainText('You win!');
  await expect(status(yellow)).toContainText(/Guest \d+ wins/);
  await expect(yellow.getByRole('gridcell', { name: '4, Player 1, marked' })).toHaveCount(4);

  await button(yellow, 'Rematch').click();
  await button(red, 'Accept').click();
  await playCells(yellow, '1');
  await expect(yellow.getByRole('gridcell', { name: 'your piece' })).toHaveCount(1);
});

test('Reversi is played to its end, with passes, on a board that stays where it is', async ({ visit }) => {
  const table = await sitDown(visit, 'Reversi', PHONE);
  await expect(clickable(table[0])).toHaveCount(4);
  const places = await Promise.all(table.map((page) => placeOfGrid(page)));
  // Taking the first legal square each time gives 64 turns, of which four are passes.
  for (let turn = 0; turn < 64; turn++) {
    // Searching by role is slow on 64 cells.
    await table[turn % 2].locator('.open, [role="toolbar"] [aria-disabled="false"]').first().dispatchEvent('click');
  }
  await expect(status(table[1])).toHaveText('You win!45 discs to 19');
  await expect(moveList(table[0]).filter({ hasText: 'pass' })).toHaveCount(4);
  expect(await Promise.all(table.map((page) => placeOfGrid(page)))).toEqual(places);
});

test("liar's dice keeps its secrets until the replay, which shows each seat's view", async ({ visit }) => {
  const table = await sitDown(visit, "Liar's dice", PHONE);
  const spectator = await visit(table[0].url());
  for (const page of table) await expect(hiddenDice(page)).toHaveCount(5);
  await expect(hiddenDice(spectator)).toHaveCount(10);
  const dice = (page: Page) => page.getByRole('grid').first().ariaSnapshot();
  const secondSeatsDice = (await dice(table[1])).replaceAll('your piece', 'Player 2');

  // Whoever opens a round bids that every die is a six, and the other calls it.
  for (let left = 10; !(await link(spectator, 'Replay').isVisible()); left--) {
    for (const page of table) await expect(moveList(page)).toHaveCount(2 * (10 - left));
    const [bidder, caller] = (await clickable(table[0]).count()) ? table : [table[1], table[0]];
    await playCells(bidder, String(left), 'x6');
    await button(caller, 'liar').click();
    await expect(moveList(spectator)).toHaveCount(2 * (11 - left));
    await expect(hiddenDice(spectator).first().or(link(spectator, 'Replay'))).toBeVisible();
  }
  await expect(status(spectator)).toContainText('wins');

  await link(spectator, 'Replay').click();
  await button(spectator, 'First position').click();
  await expect(hiddenDice(spectator)).toHaveCount(10);
  await spectator.getByLabel('As seen by').selectOption({ index: 2 });
  await expect.poll(() => dice(spectator)).toBe(secondSeatsDice);
  await expect(button(spectator, 'Review')).toHaveCount(0);
  await expect(spectator.getByRole('link', { name: /^Download/ })).toHaveText(['JSON']);

  await table[1].goto(`/record/${roomOf(table[1])}`);
  await button(table[1], 'First position').click();
  await expect.poll(() => dice(table[1])).toBe(secondSeatsDice);
});

test("a hosted bot's trial and its logged games show the picture, even once the file is gone", async ({
  visit,
  server,
  expectedErrors,
}) => {
  expectedErrors.push(/status of 40[04]/);
  const page = await (await Account.register(server, 'Ada')).open(await visit(), '/pk/');
  await newBot(page, 'Dropper', 'Connect Four');
  await button(page, 'Try').click();
  await expect(page.getByRole('gridcell', { name: 'Player 1' }).nth(3)).toBeVisible();
  await button(page, 'First position').click();
  await expect(page.getByRole('gridcell', { name: 'empty' })).toHaveCount(42);

  const workbench = page.url();
  await button(page, 'Play it yourself').click();
  await playCells(page, '1');
  await playCells(page, '2');
  await button(page, 'Resign').click();
  await button(page, 'Yes, resign').click();
  await expect(status(page)).toContainText('you resigned');
  server.removeGame('connect-four');
  await untilOffered(server, 'reversi', 'connect-four');
  await page.goto(workbench);
  await expect(page.getByText('no longer has this bot’s game')).toBeVisible();
  await page.getByRole('button', { name: /Ada/ }).filter({ hasText: 'won' }).click();
  await expect(picture(page).getByRole('gridcell', { name: 'Player 1' }).nth(1)).toBeVisible();
});
