import { expect, type Page } from '@playwright/test';

import type { Message, Request } from '../src/protocol';
import { PHONE, test } from './support/fixtures';
import { button, choose, invite, status } from './support/site';

/** Its map has three free rows of four cells in blue's corner. */
const OPEN_CORNER_SEED = 10;

interface Duel {
  /** Blue's steps so far. */
  played: unknown[];
  /** While this is set, the page's moves reach the server just after the next step. */
  lagging: boolean;
}

/** Starts blue upwards against a bot in slow real time, and returns just after the first step. */
async function headUp(page: Page): Promise<Duel> {
  const duel: Duel = { played: [], lagging: false };
  await page.routeWebSocket('/ws', (socket) => {
    const server = socket.connectToServer();
    const late: string[] = [];
    socket.onMessage((text) => {
      const request = JSON.parse(String(text)) as Request;
      const terms = { seat: 0, seed: OPEN_CORNER_SEED, clock: { tick_ms: 2000 } };
      if (request.type === 'move' && duel.lagging) late.push(String(text));
      else server.send(request.type === 'create' ? JSON.stringify({ ...request, ...terms }) : text);
    });
    server.onMessage((text) => {
      const message = JSON.parse(String(text)) as Message;
      if (message.type === 'moved') {
        duel.played.push(message.moves[0]);
        duel.lagging = false;
        for (const move of late.splice(0)) server.send(move);
      }
      socket.send(text);
    });
  });
  await page.reload();
  await choose(page, 'Snake duel');
  await button(page, 'Medium').click();
  await expect(status(page)).toHaveText('Your move');
  await page.keyboard.press('ArrowUp');
  await page.waitForFunction(() => document.querySelector('.move-list li'));
  return duel;
}

const KEYS: [string, string[], string[], boolean?][] = [
  ['a second key within one step is kept for the next', ['Right', 'Down'], ['right', 'down']],
  ['and so is a third', ['Right', 'Down', 'Right'], ['right', 'down', 'right']],
  ['a key for the way that the snake already goes takes no step', ['Up', 'Down', 'Right'], ['right']],
  ['the opposite key corrects the last one', ['Left', 'Right'], ['right', 'right']],
  ['a kept key waits for a first one that came late', ['Right', 'Down'], ['up', 'right', 'down'], true],
];
for (const [title, keys, steps, lagging = false] of KEYS) {
  test(`in real time ${title}`, async ({ visit }) => {
    const page = await visit();
    const duel = await headUp(page);
    duel.lagging = lagging;
    for (const key of keys) await page.keyboard.press(`Arrow${key}`);
    await expect.poll(() => duel.played.slice(1, steps.length + 1)).toEqual(steps);
  });
}

test('in real time a second press of the pad is kept for the next step', async ({ visit }) => {
  const phone = await visit('/', PHONE);
  const duel = await headUp(phone);
  for (const name of ['Right', 'Down']) await button(phone, name).tap({ force: true });
  await expect.poll(() => duel.played.slice(0, 3)).toEqual(['up', 'right', 'down']);
});

test('in real time a swipe round a corner takes two steps', async ({ visit }) => {
  const phone = await visit('/', PHONE);
  const finger = await phone.context().newCDPSession(phone);
  const duel = await headUp(phone);
  for (const [type, x, y] of [
    ['touchStart', 120, 200],
    ['touchMove', 180, 200],
    ['touchMove', 180, 260],
  ] as const) {
    await finger.send('Input.dispatchTouchEvent', { type, touchPoints: [{ x, y }] });
  }
  await finger.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await expect.poll(() => duel.played.slice(0, 3)).toEqual(['up', 'right', 'down']);
});

test("each player's snake is marked until the first step", async ({ visit }) => {
  const blue = await visit();
  const red = await visit(await invite(blue, 'Snake duel'));
  await button(red, 'Join the game').click();
  const spectator = await visit(blue.url());
  await expect(spectator.getByRole('img', { name: 'Snake field' })).toBeVisible();
  await expect(spectator.getByText('This is you')).toHaveCount(0);

  for (const [page, isAtTheBottom] of [
    [blue, true],
    [red, false],
  ] as const) {
    await expect(status(page)).toHaveText('Your move');
    const field = await page.getByRole('img', { name: 'Snake field' }).boundingBox();
    const mark = await page.getByText('This is you').boundingBox();
    expect(field && mark && mark.y > field.y + field.height / 2).toBe(isAtTheBottom);
    await page.keyboard.press('ArrowUp');
  }
  for (const page of [blue, red]) await expect(page.getByText('This is you')).toHaveCount(0);
});
