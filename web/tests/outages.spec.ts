import { expect, type Page } from '@playwright/test';

import { test } from './support/fixtures';
import { button, cell, choose, meet, say, seatOf } from './support/site';

/** An error code to answer with, or a close code. */
type Fate = string | number;

const RETRY_AFTER_MS = 300;
const TROUBLES: Fate[] = ['unavailable', 'rate_limited', 1012, 1013, 4008];

/** Requests of each type meet these fates in turn, and then pass. Returns the types that were repeated too soon. */
async function trouble(page: Page, fates: Record<string, Fate[]>): Promise<string[]> {
  const left = new Map(Object.entries(fates).map(([type, list]) => [type, [...list]]));
  const notBefore = new Map<string, number>();
  const tooSoon: string[] = [];
  await page.routeWebSocket('/ws', (socket) => {
    const server = socket.connectToServer();
    socket.onMessage(async (text) => {
      const { type, id } = JSON.parse(String(text)) as { type: string; id?: number };
      if (performance.now() < (notBefore.get(type) ?? 0)) tooSoon.push(type);
      const fate = left.get(type)?.shift();
      if (fate === undefined) return server.send(text);
      if (typeof fate === 'number') {
        await socket.close({ code: fate });
        return server.close();
      }
      notBefore.set(type, performance.now() + RETRY_AFTER_MS / 2);
      const refusal = { code: fate, message: 'you are muted', retry_after_ms: RETRY_AFTER_MS };
      socket.send(JSON.stringify({ type: 'error', re: id, ...refusal }));
    });
  });
  await page.reload();
  return tooSoon;
}

for (const type of ['hello', 'queue', 'move']) {
  test(`the site gets over every passing trouble with ${type}`, async ({ visit }) => {
    const pages = [await visit(), await visit()] as const;
    const tooSoon = await Promise.all(pages.map((page) => trouble(page, { [type]: TROUBLES })));
    for (const page of pages) {
      await choose(page, 'Gomoku');
      await button(page, 'Find an opponent').click();
    }
    for (const page of pages) await expect(page).toHaveURL(/\/room\//, { timeout: 40_000 });
    const black = (await seatOf(pages[0])) === 0 ? pages[0] : pages[1];
    await expect(black.getByRole('status')).toHaveText('Your move');
    await cell(black, 'h8').click();
    const white = black === pages[0] ? pages[1] : pages[0];
    await expect(white.getByRole('status')).toHaveText('Your move', { timeout: 25_000 });
    expect(tooSoon.flat()).toEqual([]);
  });
}

for (const fate of ['banned', 4003]) {
  test(`the site stops at ${fate}, and says why`, async ({ visit }) => {
    const page = await visit();
    await trouble(page, { hello: [fate] });
    await button(page, 'Find an opponent').click();
    await expect(page.getByRole('alert')).toHaveText('You are banned from this server.');
  });
}

test('a refused chat line is explained and stays in the box', async ({ visit }) => {
  const page = await visit();
  await trouble(page, { chat: ['rate_limited', 'not_allowed'] });
  await meet(page, await visit(), 'Gomoku');
  for (const [line, reason] of [
    ['too fast', 'Please wait 1 s'],
    ['muted', 'you are muted'],
    ['长'.repeat(503), 'Too long to send, by 3.'],
  ] as const) {
    await say(page, line);
    await expect(page.getByText(reason)).toBeVisible();
    await expect(page.getByLabel('Say something')).toHaveValue(line);
  }
  await expect(page.getByRole('log')).toHaveText('');
});
