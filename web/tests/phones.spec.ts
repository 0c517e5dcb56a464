import { expect } from '@playwright/test';

import { PHONE, test } from './support/fixtures';
import { alternate, button, invite, link, say, status } from './support/site';

const WHOLLY = { ratio: 1 };
const SMALL = { width: 375, height: 560 };
const SIDEWAYS = { width: 667, height: 340 };
const OTHERS = [{ width: 320, height: 460 }, { width: 568, height: 270 }, { width: 844, height: 340 }, PHONE.viewport];

for (const game of ['Snake duel', 'Wide snake duel']) {
  test(`the field, the pad and the clocks of the ${game} fit a phone either way up`, async ({ visit }) => {
    const phone = await visit('/', PHONE);
    await button(await visit(await invite(phone, game)), 'Join the game').click();
    await expect(status(phone)).toHaveText('Your move');

    const field = phone.getByRole('img', { name: 'Snake field' });
    const pad = phone.getByRole('group', { name: 'Steer' });
    for (const viewport of [SMALL, SIDEWAYS, ...OTHERS]) {
      await phone.setViewportSize(viewport);
      for (const part of [field, pad, status(phone), ...(await phone.getByRole('timer').all())]) {
        await expect(part, JSON.stringify(viewport)).toBeInViewport(WHOLLY);
      }
      expect(await phone.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport.width);
    }
  });
}

for (const viewport of [SMALL, SIDEWAYS]) {
  const size = `${viewport.width}×${viewport.height}`;

  test(`new chat is shown at ${size}, and leads to the rest`, async ({ visit }) => {
    const phone = await visit('/', { ...PHONE, viewport });
    const friend = await visit(await invite(phone, 'Gomoku'));
    await button(friend, 'Join the game').click();
    await say(friend, 'Good luck');

    const news = phone.getByTitle('Unread in the chat: 1');
    await expect(news).toContainText('Good luck');
    await expect(news).toBeInViewport(WHOLLY);
    await expect(phone.getByRole('grid')).toBeInViewport(WHOLLY);
    await news.tap();
    await expect(phone.getByRole('log')).toBeInViewport(WHOLLY);
    await expect(news).toHaveCount(0);
  });

  test(`the lobby's refusal comes into view at ${size}`, async ({ visit }) => {
    const phone = await visit('/', { ...PHONE, viewport });
    await invite(phone, 'Gomoku');
    await link(phone, 'Boardwire').tap();
    await button(phone, 'Find an opponent').tap();
    await expect(phone.getByRole('alert')).toContainText('You are already in a game');
    await expect(phone.getByRole('alert')).toBeInViewport(WHOLLY);
  });
}

test('an offer that is off the screen is announced, and leads to its buttons', async ({ visit }) => {
  const phone = await visit('/', { ...PHONE, viewport: { width: 320, height: 460 } });
  const friend = await visit(await invite(phone, 'Tic-tac-toe'));
  await button(friend, 'Join the game').click();
  await alternate([phone, friend], ['a1', 'b2']);
  await button(friend, 'Offer a draw').click();
  await phone.getByRole('button', { name: 'offers a draw' }).tap();
  await expect(button(phone, 'Accept')).toBeInViewport(WHOLLY);
});
