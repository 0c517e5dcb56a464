import { expect } from '@playwright/test';

import { PHONE, test } from './support/fixtures';
import { button, cell, invite, meet, moveList, place, status } from './support/site';

test('gomoku is played by keyboard, and moves are announced', async ({ visit }) => {
  const [black, white] = await meet(await visit(), await visit(), 'Gomoku');
  await expect(status(black)).toHaveText('Your move');
  await expect(async () => {
    await black.keyboard.press('Tab');
    expect(await black.locator(':focus').getAttribute('aria-label')).toBe('h8, empty');
  }).toPass({ intervals: [0] });

  for (const key of ['ArrowRight', 'ArrowUp', 'Enter']) await black.keyboard.press(key);
  await expect(white.locator('[aria-live]', { hasText: 'Black played i9' })).toBeAttached();
  await place(white, 'h8');
  await expect(status(black)).toHaveText('Your move');
  for (const key of ['Home', 'Space']) await black.keyboard.press(key);
  await expect(moveList(white)).toContainText(['i9', 'h8', 'a9']);
});

test('on a large board a touch selects and a second confirms', async ({ visit }) => {
  const phone = await visit('/', PHONE);
  const friend = await visit(await invite(phone, 'Gomoku'));
  await button(friend, 'Join the game').click();
  await expect(status(phone)).toHaveText('Your move');

  for (const name of ['c3', 'h8']) {
    await cell(phone, name).tap();
    await expect(cell(phone, name)).toHaveAttribute('aria-selected', 'true');
  }
  await cell(phone, 'h8').tap();
  await expect(moveList(friend)).toContainText(['h8']);
  await expect(moveList(friend)).toHaveCount(1);
});

test('a swipe steers a snake', async ({ visit }) => {
  const phone = await visit('/', PHONE);
  const friend = await visit(await invite(phone, 'Snake duel'));
  await button(friend, 'Join the game').click();
  await expect(status(phone)).toHaveText('Your move');

  const field = phone.getByRole('img', { name: 'Snake field' });
  await field.scrollIntoViewIfNeeded();
  const middle = await field.evaluate((canvas) => canvas.getBoundingClientRect().top + canvas.clientHeight / 2);
  const finger = await phone.context().newCDPSession(phone);
  for (const [type, x] of [
    ['touchStart', 120],
    ['touchMove', 160],
    ['touchMove', 200],
  ] as const) {
    await finger.send('Input.dispatchTouchEvent', { type, touchPoints: [{ x, y: middle }] });
  }
  await finger.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await expect(button(phone, 'Right')).toHaveAttribute('aria-pressed', 'true');
});
