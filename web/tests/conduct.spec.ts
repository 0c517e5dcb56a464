import { expect, type Page } from '@playwright/test';

import { Account } from './support/contest';
import { PHONE, test } from './support/fixtures';
import { button, invite, link, roomOf, say } from './support/site';

const chatLines = (page: Page) => page.getByRole('log').locator('p > bdi');

test('a speaker is reported and blocked from a room, and unblocked in the settings', async ({ visit }) => {
  const phone = await visit('/', PHONE);
  const pest = await visit(await invite(phone, 'Gomoku'));
  await say(pest, 'Something rude');
  await expect(chatLines(phone)).toHaveText(['Something rude']);

  await button(phone, 'Block or report').click();
  await phone.getByRole('button', { name: /^Report Guest/ }).click();
  await expect(phone.getByText('This room’s chat is kept with the report')).toBeVisible();
  await phone.keyboard.type('Insults\nin the chat');
  const sent = phone.waitForRequest('**/api/reports');
  await button(phone, 'Send the report').click();
  expect((await sent).postDataJSON()).toMatchObject({ room: roomOf(phone), reason: 'Insults in the chat' });
  await expect(phone.getByText('has been sent')).toBeFocused();
  await phone.getByRole('button', { name: /^Block Guest/ }).click();
  await expect(chatLines(phone)).toHaveCount(0);
  await phone.keyboard.press('Escape');
  await expect(button(phone, 'Block or report')).toBeFocused();

  await button(pest, 'Join the game').click();
  await expect(pest.getByRole('alert')).toContainText('not available for a game with you');
  await phone.goto('/user/account/settings/');
  await phone.getByRole('button', { name: /^Unblock Guest/ }).click();
  await expect(phone.getByRole('button', { name: /^Block Guest/ })).toBeFocused();
  await button(pest, 'Join the game').click();
  await expect(phone).toHaveURL(pest.url());
});

test('a visitor blocks and reports from a profile, and cannot then challenge', async ({ visit, server }) => {
  await Account.register(server, 'Bo');
  const page = await visit('/user/Bo');
  await button(page, 'Block Bo').click();
  await expect(button(page, 'Unblock Bo')).toBeVisible();
  await page.reload();
  await expect(page.getByText('You have blocked this player.')).toBeVisible();
  await expect(link(page, 'Challenge')).toHaveCount(0);

  await button(page, 'Report').click();
  await page.getByLabel('What happened?').fill('An offensive name');
  await button(page, 'Send the report').click();
  await expect(page.getByText('Your report of Bo has been sent.')).toBeVisible();

  await page.goto('/challenge?player=Bo');
  await button(page, 'Send the challenge').click();
  await expect(page.getByRole('alert')).toContainText('Bo is not available');
});

for (const [rule, why, mayAccounts] of [
  ['accounts', 'only players with an account can chat', true],
  ['off', 'Chat is turned off', false],
] as const) {
  test(`with --chat ${rule} the chat says why one cannot write`, async ({ visit, server }) => {
    await server.kill();
    await server.start(['--chat', rule]);
    const ada = await (await Account.register(server, 'Ada')).open(await visit(), '/pk/');
    const guest = await visit(await invite(ada, 'Gomoku'), PHONE);
    for (const page of mayAccounts ? [guest] : [guest, ada]) {
      await expect(page.getByText(why)).toBeVisible();
      await expect(page.getByLabel('Say something')).toHaveCount(0);
    }
    if (!mayAccounts) return;
    await say(ada, 'Welcome');
    await expect(chatLines(guest)).toHaveText(['Welcome']);
  });
}
