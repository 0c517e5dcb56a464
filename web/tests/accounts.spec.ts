import { expect } from '@playwright/test';

import { test } from './support/fixtures';
import { alternate, button, link, meet, PASSWORD, playRated, register, roomOf, say, X_WINS } from './support/site';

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

test('logging out during a rated game asks first', async ({ visit }) => {
  const [one, another] = [await visit(), await visit()];
  await Promise.all([register(one, 'Ada'), register(another, 'Bo')]);
  for (const page of [one, another]) await page.getByLabel('Rated').check();
  await meet(one, another, 'Gomoku');
  await link(one, 'Settings').click();
  await expect(one.getByText('A new password logs your other devices out')).toBeVisible();

  await button(one, 'Log out').click();
  await expect(one.getByRole('dialog')).toContainText('You are playing a rated game');
  await button(one, 'Go back').click();
  await button(one, 'Log out everywhere').click();
  await button(one, 'Log out anyway').click();
  await expect(link(one, 'Log in')).toBeVisible();
});

test('a guest who registers during a game keeps it, and the earlier ones', async ({ visit }) => {
  const [one, another] = [await visit(), await visit()];
  await alternate(await meet(one, another, 'Tic-tac-toe'), X_WINS);
  for (const page of [one, another]) await page.goto('/pk/');
  const table = await meet(one, another, 'Tic-tac-toe');
  const game = one.url();
  await alternate(table, X_WINS.slice(0, 2));

  await one.goto('/user/account/login/');
  await expect(button(one, 'Log in')).toBeDisabled();
  await link(one.locator('form'), 'Register').click();
  await expect(one.getByText('will belong to the account')).toBeVisible();
  await register(one, 'Cora');
  await one.goto(game);
  await alternate(table, X_WINS.slice(2));
  await link(one.getByRole('banner'), 'Cora').click();
  await expect(one.getByText(/(2 won · 0 drawn · 0|1 won · 0 drawn · 1|0 won · 0 drawn · 2) lost/)).toBeVisible();
});

test('a form with no name blames only the password, and deleting does what it says', async ({
  visit,
  expectedErrors,
}) => {
  expectedErrors.push(/status of 401/);
  const [leaver, other] = await playRated(await visit(), await visit(), ['Ada', 'Bo']);
  const record = `/api/records/${roomOf(leaver)}`;
  await link(leaver, 'Settings').click();
  await leaver.getByLabel('Current password').fill('not the password');
  for (const label of ['New password', 'Repeat the password']) await leaver.getByLabel(label).fill(PASSWORD);
  await button(leaver, 'Change password').click();
  await button(leaver, 'Delete account…').click();
  await leaver.getByLabel('Password', { exact: true }).fill('not the password');
  await button(leaver, 'Delete my account for good').click();
  await expect(leaver.getByRole('alert')).toHaveText(['That is not your password.', 'That is not your password.']);

  await expect(leaver.getByText('each game still shows the ratings that it was played at')).toBeVisible();
  await leaver.getByLabel('Password', { exact: true }).fill(PASSWORD);
  await button(leaver, 'Delete my account for good').click();
  await expect(leaver).toHaveURL('/pk/');
  const read = async (path: string) => (await other.request.get(path)).json();
  expect(await read(record)).toMatchObject({ players: [{ name: 'Anonymous' }, {}], ratings: [{ after: 1662 }, {}] });
  expect((await read('/api/rankings/tictactoe')).rankings).toHaveLength(1);
});
