import { expect } from '@playwright/test';

import { test } from './support/fixtures';
import { button, link, meet, PASSWORD, playRated, register, say } from './support/site';

test('a rated game shows in the rankings and on a profile', async ({ visit }) => {
  const [one, another] = [await visit(), await visit()];
  const [winner] = await playRated(one, another, ['Ada.js', 'Bo 波']);
  const [winnerName, loserName] = winner === one ? ['Ada.js', 'Bo 波'] : ['Bo 波', 'Ada.js'];
  await expect(winner.getByText('+162')).toBeVisible();

  await link(winner, 'Rankings').click();
  await link(winner, 'Tic-tac-toe').click();
  await expect(winner.getByRole('row')).toContainText(['Player', winnerName, loserName]);
  await expect(winner.getByRole('row').nth(1)).toContainText('1662');

  await link(winner.getByRole('table'), winnerName).click();
  await expect(winner).toHaveURL(`/user/${encodeURIComponent(winnerName)}`);
  await winner.reload();
  await expect(winner.getByText('1 won · 0 drawn · 0 lost')).toBeVisible();
  await expect(winner.getByRole('img', { name: 'the highest was 1662' })).toBeVisible();
  await expect(winner.getByText(loserName)).toBeVisible();
});

test('logging out and in, with a wrong password explained', async ({ visit, expectedErrors }) => {
  expectedErrors.push(/status of 401/);
  const page = await visit();
  await register(page, 'Ada');
  await link(page, 'Settings').click();
  await button(page, 'Log out').click();
  await expect(page).toHaveURL('/pk/');
  await link(page, 'Log in').click();

  await page.getByLabel('Name').fill('Ada');
  await page.getByLabel('Password').fill('not the password');
  await button(page, 'Log in').click();
  await expect(page.getByRole('alert')).toHaveText('Wrong name or password.');
  await page.getByLabel('Password').fill(PASSWORD);
  await button(page, 'Log in').click();
  await expect(link(page, 'Ada')).toBeVisible();
});

test('markup in a name and in chat is only text', async ({ visit }) => {
  const name = '<img src=x onerror=alert(1)>';
  const remark = '<script>alert(1)</script><marquee>{name} @:room.chat</marquee>';
  const [joker, other] = [await visit(), await visit()];
  await button(joker, 'Change name').click();
  await joker.getByLabel('Your name').fill(name);
  await button(joker, 'Save').click();
  await meet(joker, other, 'Gomoku');
  await say(joker, remark);

  await expect(other.locator('.top')).toContainText(name);
  await expect(other.getByRole('log')).toContainText(name);
  await expect(other.getByRole('log')).toContainText(remark);
  await expect(other.locator('main').locator('img[src=x], script, marquee')).toHaveCount(0);
});

test('a registration code is asked for only where it is needed', async ({ visit, server, expectedErrors }) => {
  expectedErrors.push(/status of 403/);
  const page = await visit('/user/account/register/');
  await page.waitForLoadState('networkidle');
  await expect(page.getByLabel('Registration code')).toHaveCount(0);

  await server.kill();
  await server.start(['--registration-code', 'class-4b']);
  await page.getByLabel('Name').fill('Ada');
  await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
  await page.getByLabel('Repeat the password').fill(PASSWORD);
  await button(page, 'Register').click();
  await page.getByLabel('Registration code').fill('class-5a');
  await button(page, 'Register').click();
  await expect(page.getByRole('alert')).toHaveText('That is not the registration code.');
  await page.getByLabel('Registration code').fill(' class-4b ');
  await button(page, 'Register').click();
  await expect(link(page, 'Ada')).toBeVisible();
});

test('closed registration is told in place of the form', async ({ visit, server }) => {
  await server.kill();
  await server.start(['--registration', 'closed']);
  const page = await visit('/user/account/register/');
  await expect(page.getByRole('status')).toContainText('takes no new accounts');
  await expect(page.getByLabel('Name')).toHaveCount(0);
});
