import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';

import { test } from './support/fixtures';
import { alternate, BLACK_WINS, button, cell, link, meet, roomOf, status } from './support/site';

test('a finished game is listed, replayed to its last move and downloaded', async ({ visit }) => {
  const table = await meet(await visit(), await visit(), 'Gomoku');
  await alternate(table, BLACK_WINS);
  await expect(status(table[0])).toContainText('You win!');

  const page = await visit('/record/?game=snake');
  await expect(page.getByText('No games match.')).toBeVisible();
  await link(page, 'Gomoku').click();
  await page.getByRole('link', { name: '9 moves' }).click();
  await expect(page).toHaveURL(`/record/${roomOf(table[0])}`);
  await page.reload();

  const position = page.getByRole('slider');
  await button(page, 'First position').click();
  await expect(cell(page, 'h8')).toHaveAccessibleName('h8, empty');
  for (const key of ['ArrowRight', 'ArrowRight', 'ArrowLeft']) await page.keyboard.press(key);
  await expect(cell(page, 'h8')).toHaveAccessibleName('h8, Black, last move');
  await position.fill('6');
  await expect(cell(page, 'j9')).toHaveAccessibleName('j9, White, last move');

  await page.getByLabel('Speed').selectOption('4');
  await button(page, 'Play').click();
  await expect(position).toHaveValue('9');
  await expect(cell(page, 'l8')).toHaveAccessibleName('l8, Black, last move, winning line');
  await expect(status(page)).toContainText('by completing a line');

  for (const [format, firstMove] of Object.entries({ SGF: 'B[hh]', psq: '8,8,0' })) {
    await page.goto(`/record/${roomOf(table[0])}`);
    const [download] = await Promise.all([page.waitForEvent('download'), link(page, `Download as ${format}`).click()]);
    expect(await readFile(await download.path(), 'utf8')).toContain(firstMove);
    await link(page, 'Open a file').click();
    await page.getByLabel('Choose a file').setInputFiles(await download.path());
    await expect(cell(page, 'l8')).toHaveAccessibleName('l8, Black, last move, winning line');
  }
});
