import { expect } from '@playwright/test';

import { PHONE, test } from './support/fixtures';
import { alternate, button, cell, choose, meet, moveList, place } from './support/site';

test('a takeback is declined, lapses at a move, and is granted', async ({ visit }) => {
  const [x, o] = await meet(await visit(), await visit('/', PHONE), 'Tic-tac-toe');
  await alternate([x, o], ['a1']);
  await expect(button(o, 'Take back')).toBeDisabled();

  await button(x, 'Take back').click();
  await expect(button(x, 'Takeback asked')).toBeDisabled();
  await button(o, 'Decline').click();
  await expect(x.getByText('The takeback was not granted.')).toBeVisible();

  await button(x, 'Take back').click();
  await expect(button(o, 'Accept')).toBeVisible();
  await place(o, 'b2');
  await expect(button(o, 'Accept')).toHaveCount(0);

  await button(x, 'Take back').click();
  await button(o, 'Accept').click();
  for (const page of [x, o]) {
    await expect(page.getByText('2 moves were taken back.')).toBeVisible();
    await expect(moveList(page)).toHaveCount(0);
  }
  await alternate([x, o], ['a1', 'b2']);
  for (const page of [x, o]) await expect(moveList(page)).toHaveCount(2);
});

test('a move that was on its way does not outlive a takeback', async ({ visit }) => {
  const pages = [await visit(), await visit()] as const;
  let held: (() => void)[] | undefined;
  let refusals = 0;
  for (const page of pages) {
    await page.routeWebSocket('**/ws', (socket) => {
      const server = socket.connectToServer();
      socket.onMessage((frame) => {
        if (held && frame.includes('"type":"move"')) held.push(() => server.send(frame));
        else server.send(frame);
      });
      server.onMessage((frame) => {
        if (frame.includes('wrong_turn')) refusals++;
        socket.send(frame);
      });
    });
    await page.reload();
  }
  const [x, o] = await meet(...pages, 'Tic-tac-toe');
  await alternate([x, o], ['a1', 'b2']);
  await button(x, 'Take back').click();
  await expect(button(o, 'Accept')).toBeVisible();
  held = [];
  await cell(x, 'c3').click();
  await expect(x.locator('.pending')).toHaveCount(1);

  await button(o, 'Accept').click();
  await expect(x.getByText('2 moves were taken back.')).toBeVisible();
  await expect(x.locator('.pending')).toHaveCount(0);
  for (const send of held) send();
  held = undefined;
  await expect.poll(() => refusals).toBeGreaterThan(0);
  await alternate([x, o], ['a2', 'c3']);
  await expect(moveList(x)).toHaveText([/a2/, /c3/]);
});

test('a built-in bot grants a takeback at once', async ({ visit }) => {
  const page = await visit();
  await button(page, 'More options').click();
  await choose(page, 'Gomoku', /^First/);
  await button(page, 'Easy').click();
  await place(page, 'h8');
  await expect(moveList(page)).toHaveCount(2);
  await button(page, 'Take back').click();
  await expect(cell(page, 'h8')).toHaveAccessibleName(/empty/);
  await place(page, 'h8');
  await expect(moveList(page)).toHaveCount(2);
});
