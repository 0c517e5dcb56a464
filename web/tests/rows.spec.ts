import { expect, type Page } from '@playwright/test';

import { test } from './support/fixtures';
import { alternate, button, cell, choose, meet, moveList, openText } from './support/site';

const topLeft = (page: Page) => page.getByRole('gridcell').first();

async function countFromTheTop(page: Page): Promise<void> {
  const settings = await page.context().newPage();
  await settings.goto('/user/account/settings/');
  await choose(settings, 'At the top');
}

test('each player sees the same stones under their own row numbers', async ({ visit }) => {
  const [black, white] = await meet(await visit(), await visit(), 'Gomoku');
  await alternate([black, white], ['a15', 'b1']);
  await countFromTheTop(white);
  await expect(topLeft(black)).toHaveAccessibleName('a15, Black');
  await expect(topLeft(white)).toHaveAccessibleName('a1, Black');
  await expect(moveList(black)).toHaveText([/a15$/, /b1$/]);
  await expect(moveList(white)).toHaveText([/a1$/, /b15$/]);
  await expect(white.getByText('White played b15')).toBeAttached();
});

test('a position string says how it was read, and can be read the other way', async ({ visit }) => {
  const page = await visit('/record/open');
  await openText(page, 'h8h9j10');
  await expect(page.getByText('read with row 1 at the bottom')).toBeVisible();
  await expect(moveList(page)).toHaveText([/h8/, /h9/, /j10/]);

  await button(page, 'Read with row 1 at the top').click();
  await expect(page.getByText('its row numbers differ')).toBeVisible();
  await expect(moveList(page)).toHaveText([/h8/, /h7/, /j6/]);

  await button(page, 'Open another').click();
  await openText(page, '(;B[hh];W[hg];B[jf])');
  await expect(cell(page, 'j10')).toHaveAccessibleName('j10, Black, last move');
  await expect(page.getByText('read with row 1')).toHaveCount(0);
});

test('a file’s fault names its cell as the board would', async ({ visit, expectedErrors }) => {
  expectedErrors.push(/status of 400/);
  const page = await visit('/record/open');
  await openText(page, '(;B[aa];W[aa])');
  await expect(page.getByRole('alert')).toContainText('a15 is already taken');
  await countFromTheTop(page);
  await expect(page.getByText('is read with row 1 at the top')).toBeVisible();
  await button(page, 'Open').click();
  await expect(page.getByRole('alert')).toContainText('a1 is already taken');
});
