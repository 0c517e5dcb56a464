import { expect } from '@playwright/test';

import { test } from './support/fixtures';
import { alternate, button, cell, choose, link, meet, moveList, place, status } from './support/site';

const FORBIDDEN = 'h8, empty, forbidden for black';

test('a forbidden point is marked, explained when tried, and kept in the replay', async ({ visit }) => {
  const [black, white] = await meet(await visit(), await visit(), 'Renju');
  await alternate([black, white], ['f8', 'a1', 'g8', 'a3', 'h6', 'a5', 'h7', 'a7']);
  await expect(cell(black, 'h8')).toHaveAccessibleName(FORBIDDEN);
  await cell(black, 'h8').click();
  await expect(black.getByRole('alert')).toContainText('h8 is forbidden');

  await black.reload();
  await expect(status(black)).toHaveText('Your move');
  await cell(black, 'h8').press('Enter');
  await expect(black.getByRole('alert')).toContainText('h8 is forbidden');
  await expect(moveList(black)).toHaveCount(8);

  await place(black, 'o15');
  await expect(black.getByRole('alert')).toHaveCount(0);
  await place(white, 'h8');
  await button(black, 'Resign').click();
  await button(black, 'Yes, resign').click();
  await link(black, 'Replay').click();
  await black.getByRole('slider').fill('8');
  await expect(cell(black, 'h8')).toHaveAccessibleName(FORBIDDEN);
  await button(black, 'Next move').click();
  await expect(cell(black, 'h8')).toHaveAccessibleName('h8, empty');
});

test('renju is played on 15×15, whatever size was chosen for gomoku', async ({ visit }) => {
  const page = await visit();
  await button(page, 'More options').click();
  await choose(page, '9×9', 'Renju');
  await expect(page.getByRole('group', { name: 'Board size' })).toHaveCount(0);
  await button(page, 'Easy').click();
  await expect(page.getByRole('grid', { name: 'Board, 15 by 15' })).toBeVisible();
});
