import { expect, type Page } from '@playwright/test';

import type { Message } from '../src/protocol';
import { test } from './support/fixtures';
import { alternate, button, invite, link, meet, roomOf, status } from './support/site';

/** What the winner, the loser and a spectator read. The loser is Bo. */
const WORDS: Record<string, Record<string, string[]>> = {
  en: {
    line: ['by completing a line', 'they completed a line', 'by completing a line'],
    collision: ['the other snake crashed', 'your snake crashed', 'Bo’s snake crashed'],
    resigned: ['your opponent resigned', 'you resigned', 'Bo resigned'],
    timeout: ['your opponent ran out of time', 'you ran out of time', 'Bo ran out of time'],
    abandoned: ['your opponent was away too long', 'you were away too long', 'Bo was away too long'],
    forfeit: ['your opponent forfeited', 'you forfeited', 'Bo forfeited'],
  },
  zh: {
    line: ['连成一线', '对方连成一线', '连成一线'],
    collision: ['对方的蛇撞上了', '你的蛇撞上了', 'Bo 的蛇撞上了'],
    resigned: ['对方认输', '你认输了', 'Bo 认输'],
    timeout: ['对方超时', '你超时了', 'Bo 超时'],
    abandoned: ['对方离开太久', '你离开太久', 'Bo 离开太久'],
    forfeit: ['对方被判负', '你被判负', 'Bo 被判负'],
  },
};

async function resign(page: Page): Promise<void> {
  await button(page, 'Resign').click();
  await button(page, 'Yes, resign').click();
}

/** Reloads a finished room, and returns the function that tells the page another reason for its result. */
async function retelling(page: Page): Promise<(reason: string) => void> {
  let retell: (reason: string) => void;
  await page.routeWebSocket('/ws', (socket) => {
    socket.connectToServer().onMessage((text) => {
      const message = JSON.parse(String(text)) as Message;
      if (message.type === 'state') {
        retell = (reason) => socket.send(JSON.stringify({ ...message, re: null, result: { winner: 0, reason } }));
      }
      socket.send(text);
    });
  });
  await page.reload();
  await expect(page.getByRole('grid')).toBeVisible();
  return (reason) => retell(reason);
}

for (const [language, words] of Object.entries(WORDS)) {
  test(`every reason is worded for its reader in ${language}`, async ({ visit }) => {
    const winner = await visit();
    const loser = await visit(await invite(winner, 'Tic-tac-toe'));
    await button(loser, 'Change name').click();
    await loser.getByLabel('Your name').fill('Bo');
    await button(loser, 'Save').click();
    await button(loser, 'Join the game').click();
    await alternate([winner, loser], ['a1', 'b2']);
    await resign(loser);
    await expect(status(winner)).toContainText('You win!');

    for (const [reader, page] of [winner, loser, await visit(winner.url())].entries()) {
      await page.evaluate((chosen) => localStorage.setItem('boardwire.language', JSON.stringify(chosen)), language);
      const retell = await retelling(page);
      for (const [reason, texts] of Object.entries(words)) {
        retell(reason);
        await expect(status(page).locator('p')).toHaveText(texts[reader]);
      }
    }
    await loser.goto(`/record/${roomOf(loser)}`);
    await loser.getByRole('slider').press('End');
    await expect(status(loser).locator('p')).toHaveText(words.resigned[2]);
  });
}

test('a game that ends while its player is on another page is shown there, with the rematch', async ({ visit }) => {
  const [x, o] = await meet(await visit(), await visit(), 'Tic-tac-toe');
  await alternate([x, o], ['a1', 'b2']);
  await link(x, 'Rankings').click();
  await resign(o);
  const banner = x.getByRole('region', { name: 'Your game is over.' });
  await expect(banner).toContainText('You win! · your opponent resigned');

  await button(o, 'Rematch').click();
  await expect(banner).toContainText('wants a rematch');
  await button(x, 'Accept').click();
  await alternate([o, x], ['b2', 'a1']);
  await expect(banner).toHaveCount(0);
});

test('a game that ended while the site was closed is shown on return, until it is seen', async ({ visit }) => {
  const [x, o] = await meet(await visit(), await visit(), 'Tic-tac-toe');
  await alternate([x, o], ['a1', 'b2']);
  await x.goto('about:blank');
  await resign(o);
  await expect(status(o)).toContainText('you resigned');

  await x.goto('/');
  await expect(x.getByText('Your game is over.')).toContainText('You win!');
  await link(x, 'See it').click();
  await expect(status(x)).toContainText('You win!');
  for (const page of [x, o]) {
    await link(page, 'New game').click();
    await expect(button(page, 'Find an opponent')).toBeVisible();
    await expect(page.getByText('Your game is over.')).toHaveCount(0);
  }
});

test('a result that was missed can be dismissed', async ({ visit }) => {
  const [x, o] = await meet(await visit(), await visit(), 'Tic-tac-toe');
  await link(x, 'Rankings').click();
  await button(o, 'Abort').click();
  await expect(x.getByText('Your game is over.')).toContainText('Game aborted');
  await button(x, 'Close').click();
  await expect(x.getByText('Your game is over.')).toHaveCount(0);
});
