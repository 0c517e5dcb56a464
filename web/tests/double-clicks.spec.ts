import { expect, type Locator, type Page } from '@playwright/test';

import type { Request } from '../src/protocol';
import { PHONE, test } from './support/fixtures';
import { alternate, button, cell, invite, link, meet, say, status, X_WINS } from './support/site';

/** A double click whose second half comes once the first has replaced its target. */
async function slowDoubleClick(target: Locator): Promise<void> {
  const box = await target.boundingBox();
  if (!box) throw new Error('the target is not shown');
  const { mouse } = target.page();
  await mouse.click(box.x + box.width / 2, box.y + box.height / 2);
  await expect(target).toHaveCount(0);
  await mouse.down({ clickCount: 2 });
  await mouse.up({ clickCount: 2 });
}

/** Returns the function that gives what the page has asked of its game since it was last called. */
function overhearRequests(page: Page): () => Promise<string[]> {
  const sent: string[] = [];
  page.on('websocket', (socket) =>
    socket.on('framesent', ({ payload }) => sent.push((JSON.parse(String(payload)) as Request).type)),
  );
  return async () => {
    // Requests are sent in order, so this one comes after any that a click made.
    await say(page, 'done');
    await expect.poll(() => sent).toContain('chat');
    return sent.splice(0).filter((type) => ['offer', 'decline', 'resign', 'leave'].includes(type));
  };
}

test('a double click on Decline or Accept does nothing more', async ({ visit }) => {
  const x = await visit();
  const requests = overhearRequests(x);
  const o = await visit(await invite(x, 'Tic-tac-toe'));
  await button(o, 'Join the game').click();
  await alternate([x, o], ['a1', 'b2']);

  await button(o, 'Offer a draw').click();
  await slowDoubleClick(button(x, 'Decline'));
  await expect(button(x, 'Resign')).toBeVisible();
  expect(await requests()).toEqual(['decline']);

  await alternate([x, o], ['a2', 'a3']);
  await button(o, 'Offer a draw').click();
  await slowDoubleClick(button(x, 'Accept'));
  expect(await requests()).toEqual(['offer']);
  await expect(status(x)).toContainText('by agreement');
});

test('a double click on "Yes, resign" leaves the result in view', async ({ visit }) => {
  const [x, o] = await meet(await visit(), await visit(), 'Tic-tac-toe');
  await alternate([x, o], ['a1', 'b2']);
  await slowDoubleClick(button(x, 'Resign'));
  await slowDoubleClick(button(x, 'Yes, resign'));
  await say(x, 'Well played');
  await expect(o.getByRole('log')).toContainText('Well played');
  await expect(status(x)).toContainText('you resigned');
});

test('a double click on Join plays no move, but an unchanged button takes both clicks', async ({ visit }) => {
  const host = await visit();
  await button(host, 'More options').click();
  await host.getByRole('radio', { name: 'Tic-tac-toe' }).check();
  await host.getByRole('radio', { name: 'Second' }).check();
  await button(host, 'Invite a friend').click();
  const friend = await visit(await host.getByLabel('Invitation link').inputValue());
  await slowDoubleClick(button(friend, 'Join the game'));
  await alternate([friend, host], X_WINS);
  await expect(cell(host, 'b2')).toHaveAccessibleName('b2, O');

  await link(host, 'Replay').click();
  await host.getByRole('slider').press('Home');
  await host.getByRole('button', { name: 'Next' }).dblclick();
  await expect(host.getByRole('slider')).toHaveValue('2');
});

test('a double tap is guarded in a browser that does not count taps', async ({ visit }) => {
  const phone = await visit('/', PHONE);
  const friend = await visit(await invite(phone, 'Tic-tac-toe'));
  await button(friend, 'Join the game').click();
  await alternate([phone, friend], ['a1', 'b2']);
  await button(phone, 'Resign').scrollIntoViewIfNeeded();
  await button(phone, 'Resign').evaluate(async (target) => {
    const { x, y } = target.getBoundingClientRect();
    const tap = { bubbles: true, cancelable: true, pointerType: 'touch', detail: 1, clientX: x + 9, clientY: y + 9 };
    for (const type of ['pointerdown', 'click', 'pointerdown', 'click']) {
      target.dispatchEvent(new PointerEvent(type, tap));
      await Promise.resolve();
    }
  });
  await expect(button(phone, 'Yes, resign')).toBeVisible();
});
