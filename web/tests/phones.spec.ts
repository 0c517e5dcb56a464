import { expect, type Locator } from '@playwright/test';

import { Account } from './support/contest';
import { PHONE, test } from './support/fixtures';
import { alternate, button, choose, invite, link, say, status } from './support/site';

const WHOLLY = { ratio: 1 };
const SMALL = { width: 375, height: 560 };
const SIDEWAYS = { width: 667, height: 340 };
const OTHERS = [{ width: 320, height: 460 }, { width: 568, height: 270 }, { width: 844, height: 340 }, PHONE.viewport];

const boxOf = (part: Locator) => part.evaluate((element) => element.getBoundingClientRect().toJSON() as DOMRect);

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

  test(`a tournament's notice leaves the field clear at ${size}, whatever the names`, async ({ visit, server }) => {
    const [ada, bo] = [await Account.register(server, 'Ada'), await Account.register(server, 'W'.repeat(32))];
    const phone = await ada.open(await visit('/', { ...PHONE, viewport }), '/pk/');
    await choose(phone, 'Snake duel');
    await button(phone, 'Easy').tap();
    await expect(status(phone)).toHaveText('Your move');
    const [left, due] = [await bo.organise(), await bo.organise({ title: 'The long autumn tournament of class 4b' })];
    await ada.post(`tournaments/${left}/entrants`);
    await bo.send('DELETE', `tournaments/${left}/entrants/${ada.id}`);
    await expect(phone.getByRole('alert')).toContainText('removed Ada');
    for (const entrant of [ada, bo]) await entrant.post(`tournaments/${due}/entrants`);
    await bo.post(`tournaments/${due}/start`);

    await expect(button(phone, 'Resign and go to it')).toBeInViewport(WHOLLY);
    await expect(phone.getByRole('alert')).toHaveCount(1);
    const notice = await boxOf(phone.getByRole('region', { name: 'autumn' }));
    const field = await boxOf(phone.getByRole('img', { name: 'Snake field' }));
    expect(notice.bottom <= field.top || notice.left >= field.right, JSON.stringify([notice, field])).toBe(true);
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
  await say(friend, 'This looks like a draw to me, so shall we stop here?');
  await button(friend, 'Offer a draw').click();
  const offer = phone.getByRole('button', { name: 'offers a draw' });
  // It lies over the news of the chat, none of which may show around it.
  expect((await boxOf(offer)).width).toBeGreaterThanOrEqual((await boxOf(phone.getByTitle('Unread'))).width);
  await offer.tap();
  await expect(button(phone, 'Accept')).toBeInViewport(WHOLLY);
});
