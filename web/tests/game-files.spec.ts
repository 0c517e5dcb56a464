import { expect, type Page } from '@playwright/test';

import { test } from './support/fixtures';
import { clickable, picture, playCells, sitDown, step, TRIALS, untilOffered } from './support/gameFiles';
import { button, choose, link, moveList, status } from './support/site';

test.use({ gameFiles: TRIALS });

const moves = (page: Page) => moveList(page).locator('bdi');

test('cells spell moves, which can be undone, and the other moves are buttons', async ({ visit }) => {
  const [page] = await sitDown(visit, 'Steps');
  await expect(clickable(page)).toHaveCount(4);
  await step(page, 'a').click();
  await expect(step(page, 'a')).toHaveAttribute('aria-selected', 'true');
  await expect(clickable(page)).toHaveAccessibleName(/^b,/);
  await button(page, 'Undo').click();
  await expect(clickable(page)).toHaveCount(4);

  // Another first step is a change of mind, and a move that begins a longer one waits.
  for (const name of ['c', 'a', 'b']) await step(page, name).click();
  await button(page, 'Play ab').click();
  await expect(moves(page)).toHaveText(['ab']);
  await playCells(page, 'a', 'b', 'c');
  await playCells(page, '1');

  await expect(page.getByRole('toolbar').getByRole('button')).toHaveCount(201);
  await page.getByLabel('Type to find one of 201 moves').fill('BID 19');
  await expect(page.getByRole('toolbar').getByRole('button')).toHaveCount(11);
  await page.keyboard.press('Enter');
  await expect(moves(page)).toHaveText(['ab', 'abc', '1', 'bid 19']);
  // The other seat has not moved, but a seat that is on the clock for a further move cannot abort.
  await expect(button(page, 'Resign')).toBeVisible();
});

test('the keyboard plays a ragged grid and the buttons', async ({ visit }) => {
  const [page] = await sitDown(visit, 'Steps');
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await step(page, 'a').focus();
  await press('Enter', 'Escape', 'End', 'Space', 'ArrowLeft', 'Enter');
  await expect(moves(page)).toHaveText(['cb']);
  await press('End', 'ArrowDown', 'Enter');
  await expect(moves(page)).toHaveText(['cb', '11']);
  await press('Tab', 'Tab', 'ArrowRight', 'Enter');
  await expect(moves(page)).toHaveText(['cb', '11', 'bid 0']);
  await expect(button(page, 'bid 0')).toBeFocused();
  await expect(picture(page).locator('[aria-live]')).toHaveText('Player 1 played bid 0');
});

test("a fault in a game's code aborts it, and names the line", async ({ visit }) => {
  const table = await sitDown(visit, 'Steps');
  await button(table[0], 'fail').click();
  for (const page of table) await expect(status(page)).toContainText(/Game aborted.*has a fault: .*steps\.js:12/);
  await expect(table[0].getByRole('toolbar')).toHaveCount(0);
});

test('a secret choice outlasts a reload and a restart', async ({ visit, server, expectedErrors }) => {
  expectedErrors.push(/WebSocket connection to .* failed|net::ERR_/);
  const [one, other] = await sitDown(visit, 'Snake eyes');
  const spectator = await visit(one.url());
  await expect(status(spectator)).toHaveText('Both are choosing');
  await expect(picture(one)).toContainText('round: 1');

  await button(one, 'odd').click();
  await expect(one.getByText('You chose odd')).toBeVisible();
  await one.reload();
  await expect(one.getByText('You chose odd')).toBeVisible();
  await button(other, 'even').click();
  await expect(moves(one)).toHaveText(['odd', '?']);
  await spectator.close();

  await button(one, 'even').click();
  await expect(one.getByText('You chose even')).toBeVisible();
  await server.kill();
  await button(other, 'even').click();
  await server.start();
  await expect(status(one)).toContainText('You win!');
  await expect(moves(one)).toHaveText(['odd', 'even', 'even', 'even']);
});

test("a game's text stays text", async ({ visit }) => {
  const [page] = await sitDown(visit, /^<img/);
  const text = '<img src=x onerror=alert(1)> {name} @:room.youWin |';
  await expect(page.getByRole('heading', { level: 1 })).toContainText('<img src=x onerror=alert(1)> {name}');
  await expect(page.getByRole('region', { name: 'Rules' })).toContainText(text);
  await expect(picture(page)).toContainText(text);
  await expect(step(page, 'a')).toHaveText('<b>x</b>');
  await button(page, '<i>{move}|@:x</i>').click();
  await expect(moves(page)).toHaveText(['<i>{move}|@:x</i>']);
  await expect(status(page)).toContainText(text);
  await expect(page.locator('main').locator('img, b')).toHaveCount(0);
  await link(page, 'Games').click();
  await link(page, 'My games').click();
  await expect(page.getByRole('link', { name: text })).toBeVisible();
});

test("the lobby has each file's name, rules, clock and bots, in either language", async ({ visit }) => {
  const page = await visit();
  await choose(page, 'Steps');
  await expect(page.getByText('Any move will do.')).toBeVisible();
  await expect(page.getByRole('radio', { name: '90 s a move' })).toBeChecked();
  await button(page, 'More options').click();
  await expect(page.getByRole('group', { name: 'Board size' })).toHaveCount(0);
  await choose(page, 'Snake eyes');
  await expect(page.getByRole('radio', { name: /Real time/ })).toHaveCount(0);
  await expect(page.getByRole('group', { name: 'Play a bot' }).getByRole('button')).toHaveText(['Easy']);

  const chinese = await visit('/', { locale: 'zh-CN' });
  await choose(chinese, 'Steps', '蛇眼');
  await expect(chinese.getByText('双方选择相同则先手获胜。')).toBeVisible();
});

test('files are added and removed while the site is open', async ({ visit, server }) => {
  const [page, friend] = await sitDown(visit, 'Steps');
  const lobby = await visit();
  await choose(lobby, 'Steps');
  server.removeGame('steps');
  for (let number = 1; number <= 30; number++) {
    server.saveGame(`game-${number}`, TRIALS['snake-eyes'].replace('Snake eyes', `Game ${number}`));
  }
  await untilOffered(server, 'game-30', 'steps');
  await lobby.evaluate(() => dispatchEvent(new Event('focus')));
  await expect(lobby.getByRole('radio', { name: 'Gomoku', exact: true })).toBeChecked();
  await choose(lobby, 'Game 30');
  await expect(button(lobby, 'Find an opponent')).toBeInViewport();
  await button(lobby, 'Easy').click();
  await expect(button(lobby, 'odd')).toBeVisible();

  await playCells(page, '11');
  await button(friend, 'Abort').click();
  await link(page, 'Replay').click();
  await page.reload();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('steps');
  await expect(step(page, '11')).toBeVisible();
  await page.goto('/ranklist/?game=steps');
  await expect(page.getByLabel('Game', { exact: true })).toHaveValue('steps');
  await page.getByLabel('Game', { exact: true }).selectOption('Game 7');
  await expect(page).toHaveURL('/ranklist/?game=game-7');
});
