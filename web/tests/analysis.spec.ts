import { expect, type Locator, type Page } from '@playwright/test';

import { forbiddenPoints } from '../src/analysis/rules';
import type { Cell, ImportedGame } from '../src/protocol';
import { PHONE, test } from './support/fixtures';
import { button, cell, choose, link, meet, openText, status } from './support/site';

const lines = (page: Page): Locator => page.getByRole('group', { name: 'Moves' }).getByRole('group');
const shownMove = (page: Page): Locator => page.locator('[aria-current=step]');

async function put(page: Page, ...cells: string[]): Promise<void> {
  for (const name of cells) {
    await cell(page, name).click();
    await expect(cell(page, name)).toHaveAccessibleName(/last move/);
  }
}

test('variations are made, promoted, deleted, and kept over a reload', async ({ visit }) => {
  const page = await visit();
  await link(page, 'Analysis').click();
  // A click on the board takes the arrow keys back from a field.
  await page.getByLabel('Board size').focus();
  await put(page, 'h8', 'h9', 'j10');
  for (const key of ['ArrowLeft', 'ArrowLeft']) await page.keyboard.press(key);
  await put(page, 'i9', 'g7');
  await expect(cell(page, 'i9')).toHaveAccessibleName('i9, White, move 2');
  await expect(lines(page)).toHaveText([/h8.*h9/, /i9.*g7/, /j10/]);
  await page.keyboard.press('ArrowUp');
  await expect(shownMove(page)).toContainText('h9');

  await button(page, '3 Black g7').click();
  await button(page, 'Make main line').click();
  const promoted = [/h8.*i9/, /h9.*j10/, /g7/];
  await expect(lines(page)).toHaveText(promoted);
  await button(page, '2 White h9').click();
  await button(page, 'Delete from here').click();
  await expect(lines(page)).toHaveText([/h8.*i9.*g7/]);
  await button(page, 'Undo').click();

  await expect(page).toHaveURL('/analysis?game=gomoku&size=15&moves=hh(iggi)(hgjf)&at=4');
  await page.reload();
  await expect(lines(page)).toHaveText(promoted);
  await expect(shownMove(page)).toContainText('h9');
});

test('a link shows the same stones to a reader who counts rows the other way', async ({ visit }) => {
  const phone = await visit('/analysis', PHONE);
  await phone.getByLabel('Board size').selectOption('9');
  await cell(phone, 'a9').tap();
  await expect(cell(phone, 'a9')).toHaveAccessibleName(/Black/);

  const reader = await visit('/user/account/settings/');
  await choose(reader, 'At the top');
  await reader.goto(await phone.getByLabel('Link to this position').inputValue());
  await expect(reader.getByRole('gridcell')).toHaveCount(81);
  await expect(reader.getByRole('gridcell').first()).toHaveAccessibleName('a1, Black, move 1, last move');

  for (const damaged of ['moves=hhhh', 'moves=hh(ii', 'moves=h8i9', 'size=99', 'game=snake', 'game=renju&size=9']) {
    await reader.goto(`/analysis?${damaged}`);
    await expect(reader.getByText('This link is damaged')).toBeVisible();
  }
});

test('a replay goes to the board at the move shown, where the engine finds the win', async ({ visit }) => {
  const page = await visit('/record/open');
  await openText(page, 'h8 a1 i8 a3 j8 a5 a15');
  await button(page, 'Previous move').click();
  await link(page, 'Analyse').click();
  await expect(shownMove(page)).toContainText('a5');
  await expect(page.getByRole('gridcell', { name: /^[gk]8, empty, engine’s choice 1/ })).toBeVisible();
  await page.getByRole('button', { name: 'Black has a forced win' }).click();
  await expect(status(page)).toHaveText('Black wins');
  await expect(lines(page)).toHaveCount(2);
});

test('renju has its forbidden points and its passes, even with the engine off', async ({ visit }) => {
  const page = await visit('/analysis');
  await page.getByRole('switch', { name: 'Engine' }).uncheck();
  await put(page, 'f8', 'a1', 'g8', 'a3', 'h6', 'a5', 'h7', 'a7', 'h8');
  await page.getByRole('combobox', { name: 'Rules' }).selectOption('Renju');
  await expect(page.getByText('Some moves do not fit')).toBeVisible();
  await cell(page, 'h8').click();
  await expect(page.getByText('h8 is forbidden')).toBeVisible();
  await button(page, 'Pass').click();
  await button(page, 'Pass').click();
  await expect(status(page)).toHaveText('Draw');
});

test('the board’s forbidden points are the server’s', async ({ server, request }) => {
  let seed = 1;
  const random = (below: number): number => (seed = (seed * 48271) % 2147483647) % below;
  const letters = ({ row, col }: Cell): string => String.fromCharCode(97 + col, 97 + row);
  let found = 0;
  for (let round = 0; round < 150; round++) {
    // Black crowds a corner or the centre, and white is scattered.
    const points = Array.from({ length: 15 }, () => Array<string>(15).fill('.'));
    const stones: Record<string, string[]> = { x: [], o: [] };
    for (const [mark, side, from] of [['x', 8, (round % 2) * 4] as const, ['o', 15, 0] as const]) {
      while (stones[mark]?.length !== 16) {
        const [row, col] = [from + random(side), from + random(side)];
        if (points[row]?.[col] !== '.') continue;
        points[row].splice(col, 1, mark);
        stones[mark]?.push(`[${letters({ row, col })}]`);
      }
    }
    const data = `(;SZ[15]AB${stones.x?.join('')}AW${stones.o?.join('')})`;
    const response = await request.post(`${server.url}/api/imports?game=renju`, { data });
    // The stones may hold a five or a foul already.
    if (!response.ok()) continue;
    const { board, result, forbidden_by_turn: byTurn } = (await response.json()) as ImportedGame;
    if (result) continue;
    expect(forbiddenPoints(board), data).toEqual(byTurn?.at(-1));
    found += byTurn?.at(-1)?.length ?? 0;
  }
  expect(found).toBeGreaterThan(100);
});

test('a player with a game in play is told why there is no analysis', async ({ visit }) => {
  const [black, white] = await meet(await visit(), await visit(), 'Gomoku');
  await black.goto('/analysis?moves=hhii');
  await expect(black.getByText('You have a game in play. To keep it fair')).toBeVisible();
  await expect(black.getByRole('grid')).toHaveCount(0);
  await button(white, 'Abort').click();
  await expect(black.getByRole('heading', { name: 'Best for Black' })).toBeVisible();
});
