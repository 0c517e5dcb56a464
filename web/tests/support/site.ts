/** What a person does on the site, in the words that they see. */

import { expect, type Locator, type Page } from '@playwright/test';

export const PASSWORD = 'correct horse battery';
export const X_WINS = ['a1', 'a2', 'b1', 'b2', 'c1'];
export const BLACK_WINS = ['h8', 'h9', 'i8', 'i9', 'j8', 'j9', 'k8', 'k9', 'l8'];
/** White does not block a four at the edge, which only e1 would. */
export const UNBLOCKED_FOUR = 'a1 a3 b1 c3 c1 e3 d1 g3 e1';

/** The players' pages, by seat. */
export type Table = [Page, Page];

export const button = (page: Page, name: string): Locator => page.getByRole('button', { name, exact: true });
export const link = (within: Page | Locator, name: string): Locator => within.getByRole('link', { name, exact: true });
export const cell = (page: Page, name: string): Locator => page.locator(`[data-cell="${name}"]`);
export const status = (page: Page): Locator => page.getByRole('status');
export const moveList = (page: Page): Locator => page.getByRole('group', { name: 'Moves' }).getByRole('listitem');
export const chart = (page: Page): Locator => page.getByRole('img', { name: 'Winning chances by move' });
export const roomOf = (page: Page): string => new URL(page.url()).pathname.replace('/room/', '');

export async function choose(page: Page, ...options: (string | RegExp)[]): Promise<void> {
  for (const name of options) await page.getByRole('radio', { name, exact: true }).check();
}

export async function seatOf(page: Page): Promise<number> {
  return Number(await page.locator('.bottom [data-seat]').getAttribute('data-seat'));
}

/** Two people in the lobby make the same choices and meet through the queue. */
export async function meet(one: Page, another: Page, ...options: string[]): Promise<Table> {
  for (const page of [one, another]) {
    await choose(page, ...options);
    await button(page, 'Find an opponent').click();
  }
  for (const page of [one, another]) await expect(page).toHaveURL(/\/room\//);
  return (await seatOf(one)) === 0 ? [one, another] : [another, one];
}

/** Opens a room as seat 0, and returns its link. */
export async function invite(
  host: Page,
  game: string | RegExp,
  side: string | RegExp = /^(First|Player 1)/,
): Promise<string> {
  await button(host, 'More options').click();
  await choose(host, game, side);
  await button(host, 'Invite a friend').click();
  return host.getByLabel('Invitation link').inputValue();
}

export async function place(page: Page, name: string): Promise<void> {
  await expect(status(page)).toHaveText('Your move');
  await cell(page, name).click();
  await expect(cell(page, name)).not.toHaveAccessibleName(/empty/);
}

/** The two take turns, beginning with the first. */
export async function alternate([first, second]: Table, cells: string[]): Promise<void> {
  for (const [index, name] of cells.entries()) await place(index % 2 === 0 ? first : second, name);
}

export async function openText(page: Page, text: string): Promise<void> {
  await page.getByLabel('Or paste the game').fill(text);
  await button(page, 'Open').click();
}

export async function review(page: Page): Promise<void> {
  await button(page, 'Review').click();
  await expect(chart(page)).toBeVisible({ timeout: 60_000 });
}

export async function say(page: Page, text: string): Promise<void> {
  await page.getByLabel('Say something').fill(text);
  await button(page, 'Send').click();
}

export async function register(page: Page, name: string): Promise<void> {
  await page.goto('/user/account/register/');
  await page.getByLabel('Name').fill(name);
  await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
  await page.getByLabel('Repeat the password').fill(PASSWORD);
  await button(page, 'Register').click();
  await expect(page).toHaveURL('/pk/');
}

/** Registers two visitors, and has them play a rated game that the first of the returned table wins. */
export async function playRated(one: Page, another: Page, names: [string, string]): Promise<Table> {
  await Promise.all([register(one, names[0]), register(another, names[1])]);
  for (const page of [one, another]) await page.getByLabel('Rated').check();
  const table = await meet(one, another, 'Tic-tac-toe');
  await alternate(table, X_WINS);
  await expect(status(table[0])).toContainText('You win!');
  return table;
}
