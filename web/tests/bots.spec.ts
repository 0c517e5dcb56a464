import { expect, type Page } from '@playwright/test';

import { Account, editor, FIRST_FREE, FRAGILE, markedLine, newBot, save, upload, write } from './support/contest';
import { test } from './support/fixtures';
import { button, cell, choose, link, PASSWORD, place, register, seatOf, status } from './support/site';

const storageOf = (page: Page) => page.evaluate(() => JSON.stringify(localStorage));
const hex = (text: string) => Buffer.from(text).toString('hex');
/** A module, section by section, whose `_start` reads its input once. That is enough to be saved. */
const READER = [
  '0061736d01000000',
  '010c0260047f7f7f7f017f600000',
  `02220116${hex('wasi_snapshot_preview1')}07${hex('fd_read')}0000`,
  '03020101',
  '0503010001',
  `07130206${hex('memory')}020006${hex('_start')}0001`,
  '0a1601140041044108360200410041004101411010001a0b',
];

test('errors are marked on their lines, and a trial shows each turn', async ({ visit, expectedErrors }) => {
  expectedErrors.push(/status of 400/);
  const page = await visit();
  await register(page, 'Ada');
  await newBot(page, 'Noughts', 'Tic-tac-toe');

  await write(page, 'function move(state) {\n  return 1 +* 2;\n}');
  await page.keyboard.press('ControlOrMeta+s');
  await expect(page.getByRole('alert')).toContainText(/^Line 2: SyntaxError/);
  await expect(markedLine(page)).toHaveText('return 1 +* 2;');
  await expect(page.getByText('Unsaved changes')).toBeVisible();

  await write(page, FRAGILE);
  await page.getByLabel('Your bot plays').selectOption('X');
  await button(page, 'Try').click();
  await expect(page.getByText('It failed on move 3')).toBeVisible();
  await expect(markedLine(page)).toContainText('out of ideas');

  await write(page, FIRST_FREE);
  await page.keyboard.press('ControlOrMeta+Enter');
  const turns = page.getByRole('list', { name: 'Log' }).getByRole('listitem');
  await expect(turns.first()).toHaveText(/^Move 1\s*a1\s*[\d.]+ ms\s*<b>turn<\/b> 0\s*$/);
  await expect(markedLine(page)).toHaveCount(0);
  await turns.first().getByRole('button').click();
  await expect(page.getByRole('slider')).toHaveValue('1');

  // A space in the editor is not the replay's key.
  await editor(page).press('ControlOrMeta+End');
  await page.keyboard.type('// a b');
  await expect(editor(page)).toContainText('// a b');
  await page.keyboard.press('Escape');
  await page.keyboard.press('Tab');
  await expect(button(page, 'JavaScript starter')).toBeFocused();
  await save(page, 2);
});

test('unsaved code outlives a reload and a navigation, and is replaced only by consent', async ({ visit, server }) => {
  const ada = await Account.register(server, 'Ada');
  const page = await ada.open(await visit(), `/user/mybots/${await ada.addBot('Noughts', FIRST_FREE)}`);
  await write(page, FRAGILE);
  await page.reload();
  await expect(editor(page)).toContainText('out of ideas');

  await link(page, 'My bots').click();
  await page.getByRole('link', { name: /Noughts.*Unsaved changes/ }).click();
  await button(page, 'JavaScript starter').click();
  await button(page, 'Go back').click();
  await expect(editor(page)).toContainText('out of ideas');

  await save(page, 2);
  await button(page, 'Restore version 1').click();
  await expect(editor(page)).toContainText('<b>turn</b>');
  await button(page, 'Discard changes').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Discard changes' }).click();
  await expect(editor(page)).toContainText('out of ideas');
});

test('logging out removes unsaved code, after a warning', async ({ visit, server }) => {
  const ada = await Account.register(server, 'Ada');
  const page = await ada.open(await visit(), `/user/mybots/${await ada.addBot('Noughts', FIRST_FREE)}`);
  await write(page, FRAGILE);
  await page.goto('/user/account/settings/');
  await button(page, 'Log out').click();
  await expect(page.getByRole('dialog')).toContainText('One bot has unsaved code.');
  await button(page, 'Go back').click();
  expect(await storageOf(page)).toContain('out of ideas');

  await button(page, 'Log out').click();
  await button(page, 'Discard it and log out').click();
  await expect(link(page, 'Log in')).toBeVisible();
  expect(await storageOf(page)).not.toContain('out of ideas');
});

test('deleting the account on another device removes unsaved code', async ({ visit, server, expectedErrors }) => {
  expectedErrors.push(/status of 401/);
  const ada = await Account.register(server, 'Ada');
  const school = await ada.open(await visit(), `/user/mybots/${await ada.addBot('Noughts', FIRST_FREE)}`);
  await write(school, FRAGILE);
  await school.goto('about:blank');

  const home = await ada.open(await visit(), '/user/account/settings/');
  await button(home, 'Delete account…').click();
  await home.getByLabel('Password', { exact: true }).fill(PASSWORD);
  await button(home, 'Delete my account for good').click();
  await expect(link(home, 'Log in')).toBeVisible();

  await school.goto(`${server.url}/pk/`);
  await expect(link(school, 'Log in')).toBeVisible();
  expect(await storageOf(school)).not.toContain('out of ideas');
});

test('typing replaces the selected code', async ({ visit, server, expectedErrors }) => {
  expectedErrors.push(/inline style/);
  const ada = await Account.register(server, 'Ada');
  const page = await ada.open(await visit(), `/user/mybots/${await ada.addBot('Noughts', FIRST_FREE)}`);
  for (const key of ['ControlOrMeta+Home', 'Shift+ArrowDown', 'Shift+End']) await editor(page).press(key);
  await page.keyboard.type('// gone');
  await expect(page.locator('.cm-line')).toHaveText(['// gone', 'return state.legal_moves[0];', '}']);
});

test('files are uploaded as people save them, and a bot is renamed and deleted', async ({ visit, server }) => {
  const ada = await Account.register(server, 'Ada');
  const page = await ada.open(await visit(), `/user/mybots/${await ada.addBot('Noughts', FIRST_FREE)}`);
  await upload(page, 'notes.txt', Buffer.from('hello'));
  await expect(page.getByRole('alert')).toHaveText('notes.txt is not a .js, .py or .wasm file.');
  await upload(page, 'big.js', Buffer.alloc(256 * 1024 + 1, ' '));
  await expect(page.getByRole('alert')).toHaveText('big.js is too large: the limit is 256 KiB.');

  await upload(page, 'BOT.JS', Buffer.from(`\ufeff// 你好\n${FRAGILE}`.replaceAll('\n', '\r\n'), 'utf16le'));
  await expect(page.getByText('Saved as version 2')).toBeVisible();
  await expect(editor(page)).toContainText('// 你好');

  await upload(page, 'bot.wasm', Buffer.from(READER.join(''), 'hex'));
  await expect(page.getByRole('heading', { name: /A WebAssembly module/ })).toBeVisible();
  await expect(page.getByText('Saved as version 3')).toBeVisible();
  const [starter] = await Promise.all([page.waitForEvent('download'), button(page, 'Download a starter in C').click()]);
  expect(starter.suggestedFilename()).toBe('bot.c');

  await page.getByLabel('Title').fill('Crosses');
  await button(page, 'Save the details').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Crosses');
  await button(page, 'Delete the bot…').click();
  await button(page, 'Delete for good').click();
  await expect(page.getByText('You have no bots yet.')).toBeVisible();
});

test('an owner plays their bot, and its log leads to the line that failed', async ({ visit, server }) => {
  const ada = await Account.register(server, 'Ada');
  const page = await ada.open(await visit(), `/user/mybots/${await ada.addBot('Fragile', FRAGILE)}`);
  await button(page, 'Play it yourself').click();
  await expect(page).toHaveURL(/\/room\//);
  await place(page, 'c3');
  if ((await seatOf(page)) === 0) await place(page, 'b3');
  await expect(status(page)).toContainText('You win!');
  await expect(status(page)).not.toContainText('out of ideas');

  await link(page, 'Replay').click();
  await expect(page.getByTitle('Version 1')).toBeVisible();
  await link(page, 'Ada/Fragile').click();
  await expect(link(page, 'Written by Ada')).toBeVisible();
  await link(page, 'Edit this bot').click();
  await write(page, FIRST_FREE);
  await save(page, 2);
  await page.getByRole('button', { name: /Your bot lost.*out of ideas/ }).click();
  await button(page, 'Show line 3').click();
  await expect(markedLine(page)).toContainText('out of ideas');
  await expect(page.getByText('This is version 1, as it played that game.')).toBeVisible();
  await page.keyboard.type('typed');
  await expect(markedLine(page)).not.toContainText('typed');
  expect(await storageOf(page)).not.toContain('out of ideas');
  await button(page, 'Back to your code').click();
  await expect(editor(page)).toContainText('<b>turn</b>');
  await expect(page.getByText('Saved as version 2')).toBeVisible();

  await button(page, 'Show line 3').click();
  await button(page, 'Restore').click();
  await expect(page.getByText('Unsaved changes')).toBeVisible();
  await expect(markedLine(page)).toContainText('out of ideas');
});

test('saving a draft asks first if another version was saved since it was begun', async ({ visit, server }) => {
  const ada = await Account.register(server, 'Ada');
  const id = await ada.addBot('Noughts', FIRST_FREE);
  const page = await ada.open(await visit(), `/user/mybots/${id}`);
  await write(page, FRAGILE);
  await ada.post(`bots/${id}/versions`, { language: 'javascript', code: `${FIRST_FREE} // from a terminal` });
  await button(page, 'Save').click();
  await expect(page.getByRole('dialog')).toContainText('begun on version 1, and version 2 has been saved since');
  await button(page, 'Go back').click();

  await page.reload();
  await editor(page).press('Enter');
  await button(page, 'Save').click();
  await button(page, 'Save anyway').click();
  await expect(page.getByText('Saved as version 3')).toBeVisible();
  await editor(page).press('Enter');
  await save(page, 4);
});

test('a failure to start shows its output, in place of an earlier connection error', async ({
  visit,
  server,
  expectedErrors,
}) => {
  expectedErrors.push(/status of 400/, /ERR_FAILED/);
  const ada = await Account.register(server, 'Ada');
  const page = await ada.open(await visit(), `/user/mybots/${await ada.addBot('Noughts', FIRST_FREE)}`);
  await write(page, "console.log('<b>loading</b>');\nmissing();");
  await page.route(/versions$/, (route) => route.abort(), { times: 1 });
  await button(page, 'Save').click();
  await expect(page.getByRole('alert')).toBeVisible();
  await button(page, 'Try').click();
  await expect(page.getByRole('region', { name: 'Code' }).getByRole('alert')).toHaveText(/^Line 2: ReferenceError/);
  await button(page, 'Save').click();
  await expect(page.getByRole('figure')).toContainText('It printed:<b>loading</b>');
});

test('a bot in the queue meets a person, and is taken out', async ({ visit, server }) => {
  const ada = await Account.register(server, 'Ada');
  const page = await ada.open(await visit(), `/user/mybots/${await ada.addBot('Noughts', FIRST_FREE)}`);
  await page.getByLabel('Rated in the queue').uncheck();
  await button(page, 'Send to the queue').click();
  await expect(page.getByText('20 more games against bots')).toBeVisible();

  const guest = await visit();
  await choose(guest, 'Tic-tac-toe');
  await button(guest, 'Find an opponent').click();
  await expect(link(guest, 'Ada/Noughts')).toBeVisible();
  await expect(link(page, 'Watch')).toBeVisible();
  await button(page, 'Take out of the queue').click();
  await expect(button(page, 'Send to the queue')).toBeVisible();
});

test('the page says why a language or hosting is unavailable', async ({ visit, server }) => {
  await server.kill();
  await server.start([], { PATH: server.folder });
  const page = await visit('/user/mybots/');
  await expect(page.getByText(/Python bots cannot run here.*python3 is not installed/)).toBeVisible();

  await server.kill();
  await server.start(['--hosted-bots', 'off']);
  await page.reload();
  await expect(page.getByText('operator has turned hosted bots off')).toBeVisible();
});

test('a room says in Chinese that its bot waits for a process, and why it forfeited', async ({ visit, server }) => {
  await server.kill();
  await server.start(['--bot-processes', '4']);
  const sit = async (name: string) => {
    const owner = await Account.register(server, name);
    const page = await owner.open(await visit(), `/user/mybots/${await owner.addBot('Fragile', FRAGILE)}`);
    await button(page, 'Play it yourself').click();
    await expect(page).toHaveURL(/\/room\//);
    if ((await seatOf(page)) === 0) await place(page, 'c3');
    return page;
  };
  const first = await sit('Ada');
  await expect(cell(first, 'a1')).not.toHaveAccessibleName(/empty/);
  const second = await sit('Bob');
  await expect(status(second)).toContainText('waiting for a free process');
  await second.evaluate(() => localStorage.setItem('boardwire.language', '"zh"'));
  await second.reload();
  await expect(status(second)).toContainText('等待空闲进程');

  await place(first, 'b3');
  await expect(cell(second, 'a1')).not.toHaveAccessibleName(/空/);
  await cell(second, 'b3').click();
  await expect(status(second)).toContainText('机器人崩溃了');
});
