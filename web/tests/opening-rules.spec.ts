/** A wide screen and a phone play each opening rule through every branch. */

import { expect, type Locator, type Page } from '@playwright/test';

import { PHONE, test } from './support/fixtures';
import { button, cell, choose, link, meet, moveList, register, roomOf, status, type Table } from './support/site';

const THREE_STONES = ['h8', 'h9', 'j10'];

const steps = (page: Page): Locator => page.getByRole('list', { name: 'The opening' }).getByRole('listitem');
const ownColour = (page: Page): Locator => page.locator('.bottom [data-seat]').getByRole('img').first();
const announced = (page: Page, text: string): Locator => page.locator('[aria-live]', { hasText: text });
const isPhone = (page: Page): boolean => page.viewportSize()?.width === PHONE.viewport.width;

async function press(page: Page, name: string): Promise<void> {
  const target = page.getByRole('button', { name: new RegExp(`^${name}`) });
  await expect(target).toBeInViewport({ ratio: 1 });
  // The site ignores a quick second click on a button that has just taken another's place.
  await target.press('Enter');
}

async function touch(page: Page, ...names: string[]): Promise<void> {
  for (const name of names) await (isPhone(page) ? cell(page, name).tap() : cell(page, name).click());
}

/** Plays a single stone, which on a phone takes two taps. */
async function play(page: Page, name: string, prompt = 'Your move'): Promise<void> {
  await expect(status(page)).toContainText(prompt);
  await touch(page, ...(isPhone(page) ? [name, name] : [name]));
  await expect(cell(page, name)).toHaveAccessibleName(/last move/);
}

async function expectColours(black: Page, white: Page): Promise<void> {
  await expect(ownColour(black)).toHaveAccessibleName('Black');
  await expect(ownColour(white)).toHaveAccessibleName('White');
}

async function sitDown(opener: Page, other: Page, game: string, rule: string): Promise<void> {
  await button(opener, 'More options').click();
  await choose(opener, game, rule, 'You open');
  await button(opener, 'Invite a friend').click();
  await other.goto(await opener.getByLabel('Invitation link').inputValue());
  await expect(other.getByText(`${game} · ${rule} · 5+2`)).toBeVisible();
  await button(other, 'Join the game').click();
}

async function placeThree(opener: Page): Promise<void> {
  await expect(status(opener)).toContainText('Place black, white and black');
  await touch(opener, ...THREE_STONES);
  await press(opener, 'Confirm');
}

/** Ends the game, and gives the table of the next, which the other player opens. */
async function rematch([opener, other]: Table): Promise<Table> {
  const room = roomOf(opener);
  await button(opener, 'Resign').click();
  await button(opener, 'Yes, resign').click();
  await expect(status(other)).toContainText('You win!');
  await button(other, 'Rematch').press('Enter');
  await button(opener, 'Accept').press('Enter');
  for (const page of [opener, other]) await expect(page).not.toHaveURL(`/room/${room}`);
  return [other, opener];
}

test('Swap2: the second player takes white, and then in a rematch black', async ({ visit }) => {
  const [wide, phone] = [await visit(), await visit('/', PHONE)];
  await sitDown(wide, phone, 'Gomoku', 'Swap2');
  await expect(status(phone)).toContainText('is placing the first three stones');
  await expect(button(phone, 'Abort')).toBeVisible();
  await touch(wide, 'a1', 'a2');
  await expect(cell(wide, 'a2')).toHaveAccessibleName('a2, empty, white stone 2, not confirmed');
  await press(wide, 'Undo');
  await touch(wide, 'a1');
  await placeThree(wide);

  await expect(status(phone)).toContainText('Pick the colour');
  await expect(ownColour(phone)).toHaveAccessibleName('Colour chosen in the opening');
  await expect(button(phone, 'Resign')).toBeVisible();
  await touch(phone, 'a1');
  await expect(phone.getByRole('alert')).toContainText('First make your choice');
  await press(phone, 'Add two stones');
  await press(phone, 'Back');
  await press(phone, 'Take white');
  await play(phone, 'i9', 'You take white');
  await expect(announced(wide, 'took white and played i9. The opening is over. You play black.')).toBeAttached();
  await expectColours(wide, phone);
  await play(wide, 'g9');

  await rematch([wide, phone]);
  await placeThree(phone);
  const spectator = await visit(wide.url());
  await expect(status(spectator)).toContainText('may pick a colour, or add two stones');
  const below = await spectator.locator('.bottom bdi').innerText();
  await press(wide, 'Take black');
  await expect(announced(phone, 'You play white.')).toBeAttached();
  await expectColours(wide, phone);
  await expect(ownColour(spectator)).toHaveAccessibleName('White');
  await expect(spectator.locator('.bottom bdi')).toHaveText(below);
  await play(phone, 'i9');
  await expect(cell(spectator, 'i9')).toHaveAccessibleName('i9, White, last move');
});

test('Swap2 from the queue: two more stones, and the opener takes each colour', async ({ visit }) => {
  let table = await meet(await visit(), await visit('/', PHONE), 'Standard gomoku', 'Swap2');
  for (const colour of ['black', 'white']) {
    const [opener, other] = table;
    await placeThree(opener);
    await press(other, 'Add two stones');
    await touch(other, 'i9', 'g9');
    await press(other, 'Confirm');
    await expect(status(other)).toContainText('is picking a colour');
    await opener.reload();
    await press(opener, `Take ${colour}`);
    const [black, white] = colour === 'black' ? [opener, other] : [other, opener];
    await play(white, 'g7');
    await expectColours(black, white);
    await play(black, 'a1');
    await expect(steps(white)).toHaveText([/placed h8, h9, j10/, /placed i9, g9/, new RegExp(`took ${colour}`)]);
    if (colour === 'black') table = await rematch(table);
  }
});

test('Taraguchi-10: no swap and then every swap, and two passes are a draw', async ({ visit }) => {
  const [wide, phone] = [await visit(), await visit('/', PHONE)];
  const stones = ['h8', 'h9', 'j10', 'k11', 'd4', 'a1'];
  await sitDown(wide, phone, 'Renju', 'Taraguchi-10');
  await expect(status(wide)).toContainText('Place stone 1, black, on the centre point');
  await touch(wide, 'h9');
  await expect(wide.getByRole('alert')).toHaveText('This stone must go on the centre point.');
  for (const [index, name] of stones.entries()) await play(index % 2 ? phone : wide, name, `Place stone ${index + 1}`);
  await expectColours(wide, phone);

  await rematch([wide, phone]);
  for (const [index, name] of stones.entries()) {
    if (index > 0) await press(wide, `Swap to ${index % 2 ? 'black' : 'white'}`);
    await expect(ownColour(phone)).toHaveAccessibleName(index % 2 ? 'White' : 'Black');
    await play(phone, name);
  }
  for (const page of [wide, phone]) {
    if (page === phone) await expect(page.getByText('Your opponent passed')).toBeVisible();
    await button(page, 'Pass').click();
    await page.getByRole('dialog').getByRole('button', { name: 'Pass' }).press('Enter');
  }
  await expect(status(wide)).toHaveText('Drawboth players passed');
  await expect(moveList(wide).last()).toHaveText('8Pass');
});

test('Taraguchi-10: ten offers, no two alike, are kept in the replay and its file', async ({
  visit,
  server,
  expectedErrors,
}) => {
  expectedErrors.push(/WebSocket connection to .* failed|net::ERR_/);
  const [phone, wide] = [await visit('/', PHONE), await visit()];
  await sitDown(phone, wide, 'Renju', 'Taraguchi-10');
  // The four stones are in one column, so its two sides are alike.
  for (const [index, name] of ['h8', 'h9', 'h7', 'h10'].entries()) await play(index % 2 ? wide : phone, name);
  await press(phone, 'Offer ten points');
  await touch(phone, 'g8', 'i8');
  await expect(phone.getByRole('alert')).toContainText('Alike to offer A');
  const [hint, corner] = [await phone.getByRole('alert').boundingBox(), await cell(phone, 'a1').boundingBox()];
  expect(hint?.y).toBeGreaterThan((corner?.y ?? Infinity) + (corner?.height ?? 0) - 1);
  await touch(phone, 'a1', 'g7', 'g6', 'g9', 'g10', 'a1', 'f8', 'f7', 'f6', 'f9', 'a15');
  await press(phone, 'Confirm');

  await expect(status(wide)).toContainText('Keep one of the ten offers');
  await server.kill();
  await server.start();
  await expect(wide.getByText('No connection')).toHaveCount(0);
  await touch(wide, 'a1');
  await expect(wide.getByRole('alert')).toHaveText('Choose one of the ten offers.');
  await play(wide, 'g6');
  await play(wide, 'i6');
  await expectColours(phone, wide);

  await button(wide, 'Resign').click();
  await button(wide, 'Yes, resign').click();
  await link(wide, 'Replay').click();
  const [download] = await Promise.all([wide.waitForEvent('download'), link(wide, 'Download as SGF').click()]);
  const told = await steps(wide).allTextContents();
  expect(told).toHaveLength(6);
  await steps(wide).filter({ hasText: 'offered g8, g7, g6' }).click();
  await expect(cell(wide, 'a15')).toHaveAccessibleName('a15, empty, offer J');
  await link(wide, 'Open a file').click();
  await wide.getByLabel('Choose a file').setInputFiles(await download.path());
  await expect(steps(wide)).toHaveText(told);
});

test('a bot opens Swap2, and a queue is listed with its rule', async ({ visit }) => {
  const page = await visit();
  await button(page, 'More options').click();
  await choose(page, 'Swap2', 'Your opponent opens');
  await button(page, 'Find an opponent').click();
  await expect((await visit()).getByText('Gomoku · Swap2 · 5+2 · Casual')).toBeVisible();
  await button(page, 'Easy').click();
  await press(page, 'Take black');
  await expect(moveList(page).filter({ hasText: /^4/ })).toBeVisible();
  await expect(ownColour(page)).toHaveAccessibleName('Black');
});

test('a tournament has an opening rule in place of set openings', async ({ visit }) => {
  const page = await visit();
  await register(page, 'ada');
  await page.goto('/tournament/new');
  await page.getByLabel('Title').fill('Club night');
  await page.getByLabel('Start from balanced openings').check();
  await choose(page, 'Renju', 'Taraguchi-10');
  await expect(page.getByLabel('Start from balanced openings')).toHaveCount(0);
  await page.getByRole('button', { name: /^Create/ }).click();
  await expect(page.getByText('Taraguchi-10 · 5+2')).toBeVisible();
});
